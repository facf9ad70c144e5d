"""Clusters of spellings as entities: a name, a kind, and how sure we are that it is one."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from nlp.extraction import cues
from nlp.extraction.introductions import is_speaker, stated_kind
from nlp.extraction.kinds import USED
from nlp.extraction.mentions import Mention, Usage
from nlp.extraction.topics import is_section_label
from nlp.extraction.values import FoundAlias, FoundEntity, Kind
from nlp.extraction.variants import Cluster, Variant, cluster

# In tokens. A note names a thing once; a book that does so is only passing by.
_NOTE_SIZE = 4000
_MUCH_USED = 20
_DOUBTFUL = 0.4
_QUOTE_REACH = 25


@dataclass(frozen=True, eq=False)
class Named:
    """An entity with what the search for facts needs to know of it."""

    entity: FoundEntity
    mentions: list[Mention]
    phrase: str  # How a sentence about it begins: "The Miller".
    gender: str | None


def find_entities(mentions: Sequence[Mention], topics: dict[str, Kind], usage: Usage) -> list[Named]:
    """`topics` gives the kinds that notes state for the names in their headings."""
    spellings: dict[str, list[Mention]] = defaultdict(list)
    for mention in mentions:
        spellings[mention.key].append(mention)
    words = {key for key, found in spellings.items() if key not in topics and _is_mere_word(found, usage)}
    clusters = cluster([mention for mention in mentions if mention.key not in words])
    found = [_named(each, topics, usage) for each in clusters if not _is_no_entity(each)]
    return sorted(found, key=lambda named: (-named.entity.mentions, named.entity.passage, named.entity.name))


def _is_mere_word(mentions: list[Mention], usage: Usage) -> bool:
    """A word that the source uses more often without a capital, and that never acts as a name does."""
    if usage.lower[mentions[0].key] <= len(mentions):
        return False
    return not any(_is_introduced(each) or (each.span.root.dep_ == "nsubj" and not each.before) for each in mentions)


def _is_introduced(mention: Mention) -> bool:
    return stated_kind(mention) is not None or is_speaker(mention)


def _is_in_running_text(mention: Mention) -> bool:
    """Labels and list entries capitalise ordinary words as well."""
    root = mention.span.root
    has_verb = any(token.tag_ in ("VBD", "VBZ", "VBP", "MD") for token in mention.span.sent)
    return mention.has_article or root.dep_ == "pobj" or (has_verb and mention.span.start >= mention.paragraph.label)


def _is_no_entity(names: Cluster) -> bool:
    first = names.variants[0]
    is_address = len(names.variants) == 1 and first.key in cues.TITLES and not first.has_article
    return is_address or all(map(_is_descriptive, names.mentions))


def _is_descriptive(mention: Mention) -> bool:
    """As in "an Ormish ship" or "a Lancer": one of a sort, not one thing."""
    root = mention.span.root
    is_adjective = root.pos_ == "ADJ" and root.dep_ in ("amod", "acomp") and len(mention.span) == 1
    return is_adjective or (mention.before in ("a", "an") and root.dep_ != "compound")


def _named(names: Cluster, topics: dict[str, Kind], usage: Usage) -> Named:
    mentions = names.mentions
    votes: Counter[Kind] = sum((variant.votes for variant in names.variants), Counter())
    stated = next((topics[each.key] for each in names.variants if each.key in topics), None)
    best = _best(names.variants, usage)
    fallback: Kind = "CONCEPT" if best.has_article else "CHARACTER"
    kind = stated or next((kind for kind, _ in votes.most_common(1)), fallback)
    name = _cited(best)
    entity = FoundEntity(
        name=name.name,
        kind=kind,
        aliases=tuple(_cited(each) for each in names.variants if each is not best),
        confidence=0.85 if stated else round(_confidence(names, best, votes[kind], usage), 2),
        mentions=len(mentions),
        passage=name.passage,
        quote=name.quote,
    )
    by_use = sorted(names.variants, key=lambda each: -len(each.mentions))
    gender = next((each.gender for each in by_use if each.gender), None)
    return Named(entity, mentions, f"The {name.name}" if best.has_article else name.name, gender)


def _best(variants: list[Variant], usage: Usage) -> Variant:
    """The fullest spelling in real use, with a title only where the source mostly gives one."""
    usual = max(variants, key=lambda each: len(each.mentions))

    def merit(variant: Variant) -> tuple[bool, int, int]:
        is_settled = len(variant.mentions) > 2 or not usage.is_common(variant.core[0])
        is_personal = is_settled and not variant.has_article and not variant.tail
        share = 3 if variant.tail and len(usual.core) > 1 else 12
        in_use = is_personal or share * len(variant.mentions) >= len(usual.mentions)
        return in_use, len(variant.core) + bool(variant.tail), len(variant.mentions)

    return max(variants, key=merit)


def _cited(variant: Variant) -> FoundAlias:
    spelling = Counter(mention.span.text for mention in variant.mentions).most_common(1)[0][0]
    spelled = [mention for mention in variant.mentions if mention.span.text == spelling]
    # Best is a name that no line break or markup interrupts.
    mention = next((each for each in spelled if spelling in each.paragraph.quote(each.span)), spelled[0])
    span, sentence = mention.span, mention.span.sent
    start = min(span.start, max(sentence.start, span.start - _QUOTE_REACH))
    end = max(span.end, min(sentence.end, span.end + _QUOTE_REACH))
    return FoundAlias(spelling, mention.paragraph.index, mention.paragraph.quote(span.doc[start:end]))


def _confidence(names: Cluster, best: Variant, support: int, usage: Usage) -> float:
    mentions, words = names.mentions, best.key.split()
    is_plain = all(map(usage.is_common, words)) and not best.titles
    is_introduced = any(map(_is_introduced, mentions))
    count = sum(
        not _is_descriptive(each) and (not is_plain or is_introduced or _is_in_running_text(each)) for each in mentions
    )
    needed = 1 if usage.size <= _NOTE_SIZE else 2 if is_introduced or best.titles else 3
    if is_plain and not is_introduced:
        # "The Palace" or "the Captain" is a name only if the source keeps using it as one.
        needed += usage.lower[best.key] + 2 * (cues.kind_of_noun(best.key) is not None and len(words) == 1)
    acts = any(each.span.root.dep_ in ("nsubj", "dobj", "poss") for each in mentions)
    is_hinted = support > 0 if acts else support > 1 and not is_plain
    has_kind = support >= USED or is_hinted
    # A much-used bare name is somebody, even if we cannot tell which of its longer forms it goes with.
    stands_alone = not best.has_article and count >= max(_MUCH_USED, sum(len(each.mentions) for each in names.rivals))
    is_label = is_plain and not is_introduced and not best.has_article and is_section_label(best.key)
    if (names.rivals and not stands_alone) or count < needed or not has_kind or is_label:
        return _DOUBTFUL - 0.2 / len(mentions)
    return 0.97 - 0.37 / math.sqrt(count + 2 * is_introduced)
