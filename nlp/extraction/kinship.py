"""Whether one spelling can be short for another, or is more likely a relative's or a neighbour's."""

from collections import Counter
from collections.abc import Mapping, Sequence

from nlp.extraction import cues
from nlp.extraction.kinds import STATED, USED
from nlp.extraction.spellings import Variant

_LEARNED = frozenset({"doctor", "professor"})  # Two ranks that one person holds at once.
# What anyone may be called, whatever their rank.
_ANY_RANK = cues.word_set("hon mr monsieur herr signor uncle aunt auntie cousin madam madame mistress")
# No one is called by two of these at one time.
_STATIONS = (cues.word_set("mr master sir lord"), cues.word_set("miss madame"))
_HANDED_DOWN = cues.ROYAL_TITLES | cues.word_set("uncle aunt grandfather grandmother")
_SETTLEMENTS = cues.word_set("city town village isle island kingdom county parish port land republic")
_SELDOM = 10
_FEMININE = ("a", "ine", "tte", "elle", "ie", "beth", "anne", "een", "lyn")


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
        return short.has_article and len(short.mentions) > 1  # The Judge.
    if not short.titles & cues.ROYAL_TITLES <= full.titles:
        return False
    is_place = short.votes["LOCATION"] >= max(USED, 2 * short.votes["CHARACTER"])
    is_person = all(each.kind in ("CHARACTER", None) for each in (short, full)) and full.leaning == "CHARACTER"
    # "Silver" may be John Silver, but "Soup" is not Turtle Soup, nor "Rising" the Pre-Rising.
    is_person &= short.key not in short.usage.lower or full.kind is not None or short.is_introduced
    is_person &= " " in full.mentions[0].span.text and not is_place
    is_person &= full.core[0] not in ("st", "saint", "san", "santa")
    if short.core == full.core[-len(short.core) :]:
        # York is not New York, though the Tower may be the Glass Tower.
        return short.has_article or bool(short.tail) or is_person
    if not is_person or (full.has_article and not full.titles) or short.has_article:
        return _is_river(short, full)
    noun = cues.kind_of_noun(full.core[-1])
    if full.kind is None and noun not in ("CHARACTER", None):
        # Orm Harbour is named after Orm, though Tom Hill is Tom.
        is_surname = full.core[-1] in cues.SURNAME_NOUNS and short.leaning == "CHARACTER"
        return is_surname and short.core == full.core[:1]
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
    if short.epithets and other.epithets and short.epithets != other.epithets:
        return True
    if other.titles & cues.PEERAGES and not short.titles and short.leaning == "LOCATION" and len(short.core) == 1:
        return short.votes["LOCATION"] >= USED and short.core[0] == other.core[-1]  # A peer has the name of his seat.
    if not (short.titles and other.titles):
        return False
    if bool(short.titles & cues.FEMALE_TITLES) != bool(other.titles & cues.FEMALE_TITLES) and "hon" not in other.titles:
        return True
    if any(len((short.titles | other.titles) & stations) > 1 for stations in _STATIONS):
        return True
    ranks, other_ranks = short.titles - _ANY_RANK, other.titles - _ANY_RANK
    return bool(ranks and other_ranks and not ranks & other_ranks) and ranks | other_ranks != _LEARNED


def is_unsafe(
    short: Variant, home: Sequence[Variant], namesakes: Sequence[Sequence[Variant]], variants: Mapping[str, Variant]
) -> bool:
    """Whether "Mr Roe" or "Mrs Roe" could as well be a relative of the Roe who has a given name."""
    if short.has_article:
        return False
    if not short.titles:
        return _is_namesake(short, home, namesakes, variants)
    if _meet(short, home):
        return True
    gendered = short.titles & (cues.MALE_TITLES | cues.FEMALE_TITLES)
    if not gendered or short.core[-1] != home[0].core[-1]:
        return False
    if any(each.core == short.core for each in home):
        return False
    if titled := [each for each in home if each.titles & gendered]:
        # The senior of a family has the title and surname alone, and the others keep their given names.
        is_wife = "mrs" in gendered and " ".join(titled[0].core) in variants
        return is_wife or (short.place < titled[0].place and len(short.mentions) < 3 * len(titled[0].mentions))
    return _may_be_kin(short, home, namesakes, variants)


def _may_be_kin(
    short: Variant, home: Sequence[Variant], namesakes: Sequence[Sequence[Variant]], variants: Mapping[str, Variant]
) -> bool:
    if likely_gender(home, variants) != short.gender:
        return True
    if home[0].core[0] in variants and _meet(short, [variants[home[0].core[0]]]):
        return True
    relatives = [names for names in namesakes if names[0].core[-1] == short.core[-1]]
    if short.gender == "she":
        is_mother = "mrs" in short.titles and len(short.mentions) < _SELDOM // 2
        return is_mother or any(likely_gender(names, variants) == "she" for names in relatives)
    return bool(relatives) or any(f"{title} {short.core[-1]}" in variants for title in ("mrs", "miss"))


def _meet(short: Variant, others: Sequence[Variant]) -> bool:
    """Two names in one sentence are seldom one person's."""
    meetings = sum(len(short.sentences & each.sentences) for each in others)
    return _SELDOM * meetings > len(short.mentions)


def _is_namesake(
    bare: Variant, home: Sequence[Variant], namesakes: Sequence[Sequence[Variant]], variants: Mapping[str, Variant]
) -> bool:
    """Whether plain Roe is other than Miss Roe, or Ansa than the Queen Ansa whom the text comes to later."""
    if len(bare.core) > 1 or bare.core[0] != home[0].core[-1] or bare.tail:
        return False
    if all(each.titles & _HANDED_DOWN and bare.place < each.place for each in home):
        return True
    if home[0].titles & cues.FEMALE_TITLES - cues.ROYAL_TITLES and not home[0].has_article:
        return likely_gender([bare], variants) != "she" and bare.votes["CHARACTER"] < STATED
    has_family = f"{bare.key}s" in variants or any(names[0].core[-1] == bare.key for names in namesakes)
    return has_family and len(bare.mentions) < 3


def may_be_one(first: Variant, second: Variant) -> bool:
    """Whether two people's names that were not joined are alike enough for someone to look: Deb and Deborah."""
    if first.tail or second.tail or first.has_article or second.has_article:
        return False
    if first.core[-1] == second.core[-1] and bool(first.titles) != bool(second.titles):
        titled = first if first.titles else second
        # Mrs Roe may be Joan Roe, or plain Roe.
        return len(titled.core) == 1
    if differ(first, second):
        return False
    if len(first.core) == 1 and not first.titles and first.core[0] == second.core[-1]:
        return True
    shorter, longer = sorted((first.core[0], second.core[0]), key=len)
    if len(first.core) > 1 and len(second.core) > 1:
        # With one surname, Larry may be Lawrence and Ben may be Benjamin.
        return first.core[-1] == second.core[-1] and shorter[:2] == longer[:2] and shorter != longer
    is_clipped = longer.startswith(shorter) or (len(shorter) > 3 and longer.endswith(shorter))
    return is_clipped and len(longer) > len(shorter) + 2 and not (first.titles or second.titles)


def shown_genders(names: Sequence[Variant]) -> set[str]:
    """What its titles, pronouns and given name show, if anything."""
    by_sound = {"she" for each in names if len(each.core) > 1 and each.core[0].endswith(_FEMININE)}
    return {each.gender for each in names if each.gender} or by_sound


def likely_gender(names: Sequence[Variant], variants: Mapping[str, Variant]) -> str:
    """By a title, the pronouns after the whole name or the given name, or else the sound of the given name."""
    if titled := next((each.gender for each in names if each.titles and each.gender), None):
        return titled
    given = names[0].core[0]
    spellings = [*names, variants[given]] if given in variants else names
    pronouns: Counter[str] = sum((each.pronouns for each in spellings), Counter())
    lead = pronouns["she"] - pronouns["he"] + (1.5 if given.endswith(_FEMININE) else -0.5)
    return "she" if lead > 0 else "he"
