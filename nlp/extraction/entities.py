"""Clusters of spellings as entities: a name, a kind, and how sure we are that it is one."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from nlp.extraction import cues
from nlp.extraction.certainty import confidence, is_descriptive
from nlp.extraction.mentions import Mention
from nlp.extraction.neighbours import listed_together, said_to_be_one
from nlp.extraction.recogniser import sample_labels
from nlp.extraction.spellings import Variant
from nlp.extraction.usage import Usage
from nlp.extraction.values import FoundAlias, FoundEntity, Kind
from nlp.extraction.variants import Cluster, cluster
from nlp.names import name_key

if TYPE_CHECKING:
    from spacy.language import Language

_TOPIC = 0.85
_QUOTE_REACH = 25


@dataclass(frozen=True, eq=False)
class Named:
    """An entity with what the search for facts needs to know of it."""

    entity: FoundEntity
    mentions: list[Mention]
    phrase: str  # How a sentence about it begins: "The Miller".
    gender: str | None


def find_entities(mentions: Sequence[Mention], topics: dict[str, Kind], usage: Usage, parser: Language) -> list[Named]:
    """`topics` gives the kinds that notes state for the names in their headings."""
    spellings: dict[str, list[Mention]] = defaultdict(list)
    for mention in mentions:
        spellings[mention.key].append(mention)
    labels = sample_labels(spellings, parser)
    variants = (Variant(key, found, labels[key], usage) for key, found in spellings.items())
    names = {each.key: each for each in variants if each.key in topics or not _is_mere_word(each, usage)}
    _share_kinds(names, mentions)
    clusters = cluster(names, said_to_be_one(mentions))
    found = [_named(each, topics, usage) for each in clusters if each.known or not _is_no_entity(each)]
    return sorted(found, key=lambda named: (-named.entity.mentions, named.entity.passage, named.entity.name))


def _share_kinds(names: dict[str, Variant], mentions: Sequence[Mention]) -> None:
    """In "Orm and Saltmere", what is known of one is a hint about the other."""
    pairs = {(names[a], names[b]) for a, b in listed_together(mentions) if a in names and b in names and a != b}
    hints = [
        (taker, kind)
        for pair in pairs
        for giver, taker in (pair, pair[::-1])
        for kind, weight in giver.votes.most_common(1)
        if weight > max(taker.votes.total(), 1) and kind in ("CHARACTER", "LOCATION")
    ]
    for taker, kind in sorted(hints, key=lambda hint: hint[1]):
        taker.votes[kind] += 2


def _is_mere_word(variant: Variant, usage: Usage) -> bool:
    """A word that the source uses more often without a capital, and that never acts as a name does."""
    if variant.known or usage.lower[variant.key] <= len(variant.mentions) or not usage.is_english(variant.key):
        return False
    acts = any(each.span.root.dep_ == "nsubj" and not each.before for each in variant.mentions)
    return not (acts or variant.is_introduced)


def _is_no_entity(names: Cluster) -> bool:
    first = names.variants[0]
    is_address = len(names.variants) == 1 and first.key in cues.TITLES | cues.KIN and not first.has_article
    return is_address or all(map(is_descriptive, names.mentions))


def _named(names: Cluster, topics: dict[str, Kind], usage: Usage) -> Named:
    stated = next((topics[each.key] for each in names.variants if each.key in topics), None)
    best = _best(names.variants, usage)
    kind = _kind(names, best, stated, usage)
    name = _cited(best)
    entity = FoundEntity(
        name=name.name,
        kind=kind,
        aliases=tuple(_cited(each) for each in names.variants if each is not best),
        confidence=round(max(_TOPIC if stated else 0, confidence(names, best, kind, usage)), 2),
        mentions=names.size,
        passage=name.passage,
        quote=name.quote,
    )
    by_use = sorted(names.variants, key=lambda each: -len(each.mentions))
    gender = next((each.gender for each in by_use if each.gender), None)
    takes_article = best.has_article and not name.name.lower().startswith("the ")
    if entity.kind == "CHARACTER":
        # The article of "the late Ansa Roe" belongs to the adjective.
        takes_article &= any(each.span.start and each.span[0].nbor(-1).lower_ == "the" for each in best.mentions)
    return Named(entity, names.mentions, f"The {name.name}" if takes_article else name.name, gender)


def _kind(names: Cluster, best: Variant, stated: Kind | None, usage: Usage) -> Kind:
    votes: Counter[Kind] = sum((variant.votes for variant in names.variants), Counter())
    if names.known:
        return max((entity.kind for entity in names.known), key=votes.__getitem__)
    fallback: Kind = "CHARACTER"
    if best.has_article:
        # Rivers and regions take an article, and seldom do anything.
        fallback = "CONCEPT" if any(word in usage.lower for word in best.core) or best.core[1:] else "LOCATION"
    return stated or max(votes, key=lambda kind: (votes[kind], kind == fallback, kind), default=fallback)


def _best(variants: list[Variant], usage: Usage) -> Variant:
    """The fullest spelling in real use, with a title only where the source mostly gives one."""
    usual = max(variants, key=lambda each: len(each.mentions))

    wholes = [each for each in variants if len(each.core) == 2]

    def merit(variant: Variant) -> tuple[bool, int, int]:
        is_settled = len(variant.mentions) > 2 or not usage.is_common(variant.core[0])
        is_personal = is_settled and not variant.has_article and not variant.tail
        # One meeting of a word and a whole name, as in "from Orm Ansa Roe", is likelier chance than a middle name.
        is_personal &= len(variant.mentions) > 1 or not any(each.core == variant.core[1:3] for each in wholes)
        share = 3 if variant.tail and len(usual.core) > 1 else 12
        in_use = is_personal or share * len(variant.mentions) >= len(usual.mentions)
        # A first word that also goes alone with an article is a rank, and makes the name no fuller.
        has_rank = any(each.has_article and each.core == variant.core[:1] != variant.core for each in variants)
        return in_use, len(variant.core) + bool(variant.tail) - has_rank, len(variant.mentions)

    return max(variants, key=merit)


def _cited(variant: Variant) -> FoundAlias:
    counts = Counter(mention.span.text for mention in variant.mentions)
    spelling = max(counts, key=lambda text: (not text.isupper(), counts[text]))
    spelled = [mention for mention in variant.mentions if mention.span.text == spelling]
    # Best is a name that no line break or markup interrupts.
    mention = next((each for each in spelled if spelling in each.paragraph.quote(each.span)), spelled[0])
    span, sentence = mention.span, mention.span.sent
    start = min(span.start, max(sentence.start, span.start - _QUOTE_REACH))
    end = max(span.end, min(sentence.end, span.end + _QUOTE_REACH))
    in_canon = (name for entity in variant.known for name in entity.names if name_key(name) == variant.key)
    return FoundAlias(next(in_canon, spelling), mention.paragraph.index, mention.paragraph.quote(span.doc[start:end]))
