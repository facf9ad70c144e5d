"""How sure we are that a cluster of spellings is an entity, and not a word with a capital."""

import math
from collections import Counter

from nlp.extraction import cues
from nlp.extraction.kinds import is_plural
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
    mentions = [each for each in names.mentions if not is_descriptive(each)]
    count = sum(not is_plain or is_introduced or _is_in_running_text(each) for each in mentions)
    sure = 0.97 - 0.37 / math.sqrt(max(count, 1) + 2 * is_introduced)
    if names.known:
        return max(sure, _KNOWN)
    needed = _needed(names, best, kind, usage, is_plain=is_plain, is_introduced=is_introduced)
    # A much-used bare name is somebody, even if we cannot tell which of its longer forms it goes with.
    stands_alone = not best.has_article and count >= max(_MUCH_USED, sum(each.size for each in names.rivals))
    is_label = is_plain and not is_introduced and not best.has_article and is_section_label(best.key)
    if (names.rivals and not stands_alone) or count < needed or is_label:
        return _DOUBTFUL - 0.2 / names.size
    return sure


def is_descriptive(mention: Mention) -> bool:
    """As in "an Ormish ship" or "a Lancer": one of a sort, not one thing."""
    root = mention.span.root
    is_adjective = root.pos_ == "ADJ" and root.dep_ in ("amod", "acomp") and len(mention.span) == 1
    return is_adjective or (mention.before in ("a", "an") and root.dep_ != "compound")


def _is_plain(variant: Variant, usage: Usage) -> bool:
    """Whether it is made of everyday words. The dictionary has London and Harry too, but they are not used so."""
    words = variant.key.split()
    if (variant.titles and not variant.has_article) or not all(map(usage.is_common, words)):
        return False
    nouns = [word for word in words if usage.is_only_a_noun(word) and word not in usage.lower]
    rare = [word for word in nouns if not cues.kind_of_noun(word) and not word.endswith(cues.ABSTRACT_ENDINGS)]
    is_recognised = any(variant.labels[label] for label in _NAMES)
    if variant.has_article:
        return not (rare and is_recognised and not variant.labels["PERSON"])
    return not (is_recognised and (rare or variant.key not in usage.lower))


def _is_in_running_text(mention: Mention) -> bool:
    """Labels and list entries capitalise ordinary words as well."""
    root = mention.span.root
    has_verb = any(token.tag_ in ("VBD", "VBZ", "VBP", "MD") for token in mention.span.sent)
    return mention.has_article or root.dep_ == "pobj" or (has_verb and mention.span.start >= mention.paragraph.label)


def _needed(names: Cluster, best: Variant, kind: Kind, usage: Usage, *, is_plain: bool, is_introduced: bool) -> int:
    length = (usage.size > _NOTE) + (usage.size > _CHAPTER)
    labels: Counter[str] = sum((each.labels for each in names.variants), Counter())
    has_kind = any(each.votes[kind] for each in names.variants)
    is_one_word = " " not in best.key
    if is_plain:
        # "The Voice" or "the Captain" is a name only if the source mostly uses it as one.
        needed = 1 + length * (best.has_article or length > 1) + (not has_kind)
        if is_one_word and (best.has_article or not is_introduced):
            needed += usage.lower[best.key] + (length or not is_introduced) * 2 * _is_a_role(best)
        return needed + (length > 1 and is_one_word) * 2
    needed = 1 + (length > 1) * (1 if is_introduced or best.titles else 2)
    is_a_people = 2 * sum(labels[label] for label in _NO_NAMES) > labels.total()
    is_a_people |= best.has_article and is_plural(best.core[-1]) and kind == "FACTION"
    only_opens = is_one_word and all(opens(each.span[0]) for each in names.mentions)
    is_unclear = not has_kind and (only_opens or not labels.total() > labels[""])
    return needed + (not is_introduced) * (2 * bool(length) * is_a_people + is_unclear)


def _is_a_role(variant: Variant) -> bool:
    is_abstract = variant.key.endswith(cues.ABSTRACT_ENDINGS)
    return variant.has_article or is_abstract or cues.kind_of_noun(variant.key) is not None
