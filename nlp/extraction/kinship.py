"""Whether one spelling can be short for another, or is more likely a relative's or a neighbour's."""

from collections import Counter
from collections.abc import Mapping, Sequence

from nlp.extraction import cues
from nlp.extraction.spellings import Variant

_LEARNED = frozenset({"doctor", "professor"})  # Two ranks that one person holds at once.
# What anyone may be called, whatever their rank.
_ANY_RANK = cues.word_set("mr master monsieur herr signor uncle aunt auntie cousin madam madame mistress")
_MARRIED = cues.word_set("mrs madame")
_SETTLEMENTS = cues.word_set("city town village isle island kingdom county parish port land republic")
_FEMININE = ("a", "ine", "ette", "elle", "ie", "beth", "anne", "een", "lyn")


def shortens(short: Variant, full: Variant) -> bool:
    if full.tail and not short.tail:
        if short.core == [*full.tail.removesuffix("s").split(), *full.core]:
            return True  # The Hall of Mirrors is the Mirror Hall.
        if short.key == full.tail and _SETTLEMENTS.issuperset(full.core):
            return short.leaning != "CHARACTER"  # The Isle of Orm is Orm, unless Orm is its owner.
    if short.tail and not f" {full.tail}".endswith(f" {short.tail}"):
        return False
    if short.core == full.core:
        return True
    if short.key in full.titles - cues.ROYAL_TITLES:
        return short.has_article  # The Judge.
    if not short.titles & cues.ROYAL_TITLES <= full.titles:
        return False
    is_person = all(each.kind in ("CHARACTER", None) for each in (short, full)) and full.votes["CHARACTER"] > 0
    if short.core == full.core[-len(short.core) :]:
        # York is not New York, though the Tower may be the Glass Tower.
        return short.has_article or bool(short.tail) or (is_person and full.leaning != "LOCATION")
    if not is_person or (full.has_article and not full.titles) or short.has_article:
        return _is_river(short, full)
    noun = cues.kind_of_noun(full.core[-1])
    if full.kind is None and noun not in ("CHARACTER", None) and full.core[-1] not in cues.SURNAME_NOUNS:
        return False  # Orm Harbour is named after Orm.
    return short.core == full.core[: len(short.core)] or short.core == [full.core[0], full.core[-1]]


def _is_river(short: Variant, full: Variant) -> bool:
    """The Orm River is the Orm, and so with inns and seas."""
    is_described = short.core == full.core[:-1] and cues.kind_of_noun(full.core[-1]) == "LOCATION"
    return is_described and short.has_article and full.has_article and short.leaning in ("LOCATION", None)


def differ(short: Variant, other: Variant) -> bool:
    if short.kind and other.kind and short.kind != other.kind:
        is_namesake = short.titles != other.titles and not short.has_article and not other.has_article
        if is_namesake or short.core[-1] != other.core[-1] or short.known or other.known:
            return True
    if "mrs" in other.titles and not short.titles and short.core[-1] == other.core[-1] and short.gender != "she":
        return True  # Without its title, the name may be her husband's.
    if not (short.titles and other.titles):
        return False
    if bool(short.titles & cues.FEMALE_TITLES) != bool(other.titles & cues.FEMALE_TITLES):
        return True
    ranks, other_ranks = short.titles - _ANY_RANK, other.titles - _ANY_RANK
    return bool(ranks and other_ranks and not ranks & other_ranks) and ranks | other_ranks != _LEARNED


def is_unsafe(
    short: Variant, home: Sequence[Variant], namesakes: Sequence[Sequence[Variant]], variants: Mapping[str, Variant]
) -> bool:
    """Whether "Mr Roe" or "Mrs Roe" could as well be a relative of the Roe who has a given name."""
    gendered = short.titles & (cues.MALE_TITLES | cues.FEMALE_TITLES)
    if not gendered or any(each.titles & gendered or each.core == short.core for each in home):
        return False
    if short.core[-1] != home[0].core[-1]:
        return False
    if likely_gender(home, variants) != short.gender:
        return True
    # Beside a Miss Roe, the Roe with a given name may be either.
    others = [each.titles for names in namesakes for each in names if each.core[-1] == short.core[-1]]
    return short.gender == "she" and any(titles & cues.FEMALE_TITLES for titles in others)


def likely_gender(names: Sequence[Variant], variants: Mapping[str, Variant]) -> str:
    """By a title, the pronouns after the whole name or the given name, or else the sound of the given name."""
    if titled := next((each.gender for each in names if each.titles and each.gender), None):
        return titled
    given = names[0].core[0]
    spellings = [*names, variants[given]] if given in variants else names
    pronouns: Counter[str] = sum((each.pronouns for each in spellings), Counter())
    lead = pronouns["she"] - pronouns["he"] + (1.5 if given.endswith(_FEMININE) else -0.5)
    return "she" if lead > 0 else "he"
