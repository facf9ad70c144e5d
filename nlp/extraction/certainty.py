"""How sure we are that a cluster of spellings is an entity, and not a word with a capital."""

import math
from collections import Counter

from nlp.extraction import cues
from nlp.extraction.kinds import USED, by_context, is_addressed, is_plural
from nlp.extraction.mentions import Mention
from nlp.extraction.spellings import Variant
from nlp.extraction.topics import is_section_label
from nlp.extraction.usage import Usage, opens
from nlp.extraction.values import Kind
from nlp.extraction.variants import Cluster

# In tokens. A note or a chapter names a thing once; a book that does so is only passing by.
_NOTE, _CHAPTER = 1_000, 6_000
_MUCH_USED = 20
_KNOWN = 0.9
_DOUBTFUL = 0.4
_NAMES = ("PERSON", "GPE", "LOC")
_NO_NAMES = ("NORP", "LANGUAGE", "DATE", "TIME")


def confidence(names: Cluster, best: Variant, kind: Kind, usage: Usage) -> float:
    """From 0.6 up, growing with its use, once it is mentioned as often as a name of its sort must be."""
    is_introduced = any(each.is_introduced for each in names.variants)
    is_plain = _is_plain(best, usage)
    is_real_place = best.labels["GPE"] > 0 and usage.is_english(best.core[-1]) and not is_plain
    mentions = [each for each in names.mentions if not is_descriptive(each)]
    count = sum(
        _weight(each, is_real_place) for each in mentions if not is_plain or is_introduced or _is_in_running_text(each)
    )
    sure = 0.97 - 0.37 / math.sqrt(max(count, 1) + 2 * is_introduced)
    if names.known:
        return max(sure, _KNOWN)
    needed = _needed(names, best, kind, usage, is_plain=is_plain, is_introduced=is_introduced)
    # A much-used bare name is somebody, even if we cannot tell which of its longer forms it goes with.
    stands_alone = not best.has_article and count >= max(_MUCH_USED, sum(each.size for each in names.rivals))
    is_label = (
        is_plain and not best.has_article and is_section_label(best.key) and not (is_introduced and best.core[1:])
    )
    is_idle = usage.size > _CHAPTER and kind == "CHARACTER" and not is_introduced and not _acts(names, is_plain)
    if (names.rivals and not stands_alone) or names.is_doubled or count < needed or is_label or is_idle:
        return _DOUBTFUL - 0.2 / names.size
    return sure


def is_descriptive(mention: Mention) -> bool:
    """As in "an Ormish ship" or "a Lancer": one of a sort, not one thing."""
    root = mention.span.root
    is_adjective = root.pos_ == "ADJ" and root.dep_ in ("amod", "acomp") and len(mention.span) == 1
    return is_adjective or (mention.before in ("a", "an") and root.dep_ != "compound")


def _acts(names: Cluster, is_plain: bool) -> bool:
    """Over a whole book, anybody does something, has something or bears a title."""
    votes = [
        weight
        for mention in names.mentions
        for kind, weight in by_context(mention)
        if kind == "CHARACTER" and not is_addressed(mention)
        if weight >= USED or mention.span.root.dep_ in ("nsubj", "poss")
    ]
    return any(each.titles for each in names.variants) or sum(votes) >= (USED if is_plain else 1)


def _weight(mention: Mention, is_real_place: bool) -> float:
    """A word that only describes another, or is cried out at the start of a sentence, is weak evidence."""
    span = mention.span
    root = span.root
    after = span.doc[span.end : span.end + 1].text
    if root.dep_ in ("compound", "amod", "nmod") and root.head.is_lower and not cues.kind_of_noun(root.head.lower_):
        return 1 if is_real_place and mention.before not in ("a", "an") else 0.5
    is_one_word = not any(token.whitespace_ for token in span[:-1])
    is_idle = after in ("!", ",", "—") or root.dep_ in ("ROOT", "intj", "advmod", "dep")
    is_cry = is_one_word and is_idle and (opens(span[0]) or mention.before == "—")
    if is_cry and not is_real_place and not any(child.dep_ == "conj" for child in root.rights):
        return 0.2
    if mention.paragraph.quote(span).startswith("_") and not mention.paragraph.passage.is_markdown:
        return 0.5  # Italics: a book, a foreign word, or a ship that will be mentioned again.
    # Whoever is spoken to is there, and the narrator may call them something else.
    return 0.5 if is_addressed(mention) else 1


def _is_plain(variant: Variant, usage: Usage) -> bool:
    """Whether it is made of everyday words. The dictionary has London and Harry too, but they are not used so."""
    words = variant.key.split()
    if (variant.titles and not variant.has_article) or not all(map(usage.is_common, words)):
        return False
    if all(usage.lower[word] for word in words):
        return True
    nouns = [word for word in words if usage.is_only_a_noun(word) and word not in usage.lower]
    rare = [word for word in nouns if not cues.kind_of_noun(word) and not word.endswith(cues.ABSTRACT_ENDINGS)]
    is_recognised = any(variant.labels[label] for label in _NAMES)
    if variant.has_article:
        return not (rare and variant.leaning in ("LOCATION", None))
    if len(words) == 1:
        is_everyday = variant.key in usage.lower or variant.key.endswith(cues.ABSTRACT_ENDINGS)
        is_recognised |= bool(variant.labels["ORG"]) and variant.votes["CHARACTER"] > 1
        return not (rare or (is_recognised and not is_everyday))
    return not (variant.leaning == "LOCATION" or (is_recognised and rare) or variant.labels["PERSON"])


def _is_in_running_text(mention: Mention) -> bool:
    """Labels and list entries capitalise ordinary words as well."""
    root = mention.span.root
    has_verb = any(token.tag_ in ("VBD", "VBZ", "VBP", "MD") for token in mention.span.sent)
    return mention.has_article or root.dep_ == "pobj" or (has_verb and mention.span.start >= mention.paragraph.label)


def _needed(names: Cluster, best: Variant, kind: Kind, usage: Usage, *, is_plain: bool, is_introduced: bool) -> int:
    length = (usage.size > _NOTE) + (usage.size > _CHAPTER)
    labels: Counter[str] = sum((each.labels for each in names.variants), Counter())
    support = sum(each.votes[kind] for each in names.variants)
    is_one_word = " " not in best.key
    if is_plain:
        # "The Voice" or "the Captain" is a name only if the source mostly uses it as one.
        needed = 1 + length * (best.has_article or length > 1) + 2 * (support < USED)
        if is_one_word and (best.has_article or not is_introduced):
            needed += usage.lower[best.key] + 2 * (_is_a_role(best, length) and (length == 1 or not is_introduced))
        is_vague = is_one_word or not (is_introduced or any(map(cues.kind_of_noun, best.core)))
        return needed + 2 * (length > 1 and is_vague)
    in_a_note = any(usage.size_around(each.mentions[0].paragraph) <= _CHAPTER for each in names.variants)
    needed = 1 + (length > 1) * ((1 if is_introduced or best.titles else 2) - in_a_note)
    is_a_people = 2 * sum(labels[label] for label in _NO_NAMES) > labels.total()
    is_a_people &= not best.titles
    is_a_people |= best.has_article and is_plural(best.core[-1]) and kind == "FACTION"
    only_opens = is_one_word and all(opens(each.span[0]) for each in names.mentions)
    is_recognised = any(labels[label] for label in ("GPE", "LOC", "FAC"))
    is_unclear = not support and (only_opens or length > 0 or labels.total() == labels[""]) and not is_recognised
    # An office, a firm or a title is often brought in only to describe someone.
    is_described = (
        bool(best.tail) or kind in ("FACTION", "CONCEPT") or (best.has_article and not (is_recognised or best.titles))
    )
    return needed + (not is_introduced) * ((length > 0 and (is_a_people or is_described)) + is_unclear)


def _is_a_role(variant: Variant, length: int) -> bool:
    is_abstract = variant.key.endswith(cues.ABSTRACT_ENDINGS)
    return (variant.has_article and length > 0) or is_abstract or cues.kind_of_noun(variant.key) is not None
