"""The parts of a name, the shorter forms that it may take, and what tells two names apart."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

import regex
from rapidfuzz.distance import OSA

from nlp.extraction.cues import FEMALE_TITLES, MALE_TITLES, TITLES, kind_of_noun, word_set
from nlp.names import is_proper_name, name_key

_SPELT_OUT = {"dr": "doctor", "capt": "captain", "prof": "professor", "mister": "mr", "rev": "reverend"}
# Words that are there to tell one from another.
_MARK = regex.compile(
    r"""\p{N}+|(?=[ivx])x{0,3}(?:ix|iv|v?i{0,3})|\p{Latin}|first|second|third|(?:four|fif|six|seven|eigh|nin|ten)th
    |one|two|three|[js]n?r|junior|senior|elder|younger|old|young|new|little|big|greater|lesser|upper|lower|inner|outer
    |left|right|(?:(?:north|south)(?:east|west)?|east|west)(?:ern)?""",
    regex.X,
)
_OF_ANOTHER = regex.compile(r"\w['’]s\b|s['’] |\band\b|[&/(]", regex.I)
_LINKS = word_set("of the")
_SEATS = word_set("land city town village kingdom realm isle island")
_ALSO_SURNAMES = word_set("smith baker cook miller hunter hall hill wood ward lane moor fox wolf bell stone marsh vale")
_SHORTEST_MISSPELT = 5
_LONGEST_MISSPELT = 40

Words = tuple[str, ...]


@dataclass(frozen=True)
class Form:
    """Queen | Ansa Roe | of Orm."""

    titles: frozenset[str]
    core: Words
    tail: Words
    marks: frozenset[str]
    # Not "Haru's mother", "Ansa and Tam" or "baboon spirit".
    is_own: bool

    @property
    def words(self) -> Words:
        return self.core + self.tail

    @property
    def is_common(self) -> bool:
        """Such as "the Captain" or "the Inn", which any number may be called."""
        return len(self.words) == 1 and kind_of_noun(self.core[0]) is not None

    @property
    def gendered(self) -> frozenset[str]:
        return self.titles & (MALE_TITLES | FEMALE_TITLES)


@lru_cache(maxsize=65_536)
def form_of(name: str, kind: str) -> Form:
    words, titles = name_key(name).split(), set()
    while kind == "CHARACTER" and len(words) > 1 and words[0] in TITLES and words[1] not in _LINKS:
        titles.add(_SPELT_OUT.get(words[0], words[0]))
        del words[0]
    cut = next((at for at, word in enumerate(words) if at and word in _LINKS), len(words))
    marks = frozenset(word for word in words if _MARK.fullmatch(word))
    is_own = is_proper_name(name) and not _OF_ANOTHER.search(name)
    return Form(frozenset(titles), tuple(words[:cut]), tuple(words[cut:]), marks, is_own)


def differ(one: Form, other: Form) -> bool:
    """Whether something in the names says that they are two: II and III, Mr and Mrs, of Orm and of Vell."""
    if one.marks != other.marks or ("mrs" in one.titles) != ("mrs" in other.titles):
        return True
    if one.gendered and other.gendered and bool(one.titles & FEMALE_TITLES) != bool(other.titles & FEMALE_TITLES):
        return True
    ranks, other_ranks = one.titles - {"mr"}, other.titles - {"mr"}
    if ranks and other_ranks and ranks.isdisjoint(other_ranks):
        return True
    return bool(one.tail and other.tail) and one.core == other.core and one.tail != other.tail


def short_forms(full: Form, kind: str) -> Iterator[Words]:
    """What else it might be called, titles aside. York is not New York, nor Orm the harbour named after it."""
    core, tail = full.core, tuple(word for word in full.tail if word not in _LINKS)
    if not full.is_own:
        return
    if kind == "CHARACTER":
        yield from [core] if tail else []
        yield from (core[at:] for at in range(1, len(core)))
        # The Harbour Guard is not called Harbour, though John Smith is called John.
        if kind_of_noun(core[-1]) is None or core[-1] in _ALSO_SURNAMES:
            yield from (core[:at] for at in range(1, len(core)))
        yield from [(core[0], core[-1])] if len(core) > 2 else []
    elif len(core) == 1 and core[0] in _SEATS and tail:
        yield tail
    elif len(core) > 1 and not tail:
        yield core[-1:]


def is_shortened(short: Form, full: Form) -> bool:
    """Given that its words are a short form of the other's. Mr Bennet may be Jane Bennet's father."""
    is_a_relative = short.gendered - full.titles and short.core[-1] == full.core[-1]
    return short.is_own and not is_a_relative and short.core[-1] not in TITLES


def skeleton(form: Form, kind: str) -> str:
    """Equal for "Mist Walkers" and "Mistwalker", and for "City of Emeralds" and "Emerald City"."""
    if kind == "CHARACTER":
        # The King of the Crows is the Crow King, but Ansa of Orm is not Orm Ansa.
        is_office = form.tail[:1] == ("of",) and kind_of_noun(form.core[-1]) is not None
        held = (word.removesuffix("s") for word in form.tail if word not in _LINKS)
        return " ".join((*held, *form.core) if is_office else form.words)
    words = (*(word for word in form.tail if word not in _LINKS), *form.core)
    # An isle may be one of the isles, where a people is named in either number.
    kept = words[-1] if kind != "FACTION" else words[-1].removesuffix("s")
    return "".join(word.removesuffix("s") for word in words[:-1]) + kept


def slips(form: Form) -> set[str]:
    """Two spellings that are one slip apart share one of these."""
    spelt = " ".join(form.words)
    if not _SHORTEST_MISSPELT <= len(spelt) <= _LONGEST_MISSPELT:
        return set()
    return {spelt, *(spelt[:at] + spelt[at + 1 :] for at in range(len(spelt)))}


def is_misspelt(one: Form, other: Form) -> bool:
    """One slip, in a word long enough for that to be no other name. Maria is not Mario, nor Juliana Julian."""
    if OSA.distance(" ".join(one.words), " ".join(other.words)) != 1:
        return False
    if len(one.words) != len(other.words):
        return True
    word, slip = next(pair for pair in zip(one.words, other.words, strict=True) if pair[0] != pair[1])
    is_long = max(len(word), len(slip)) >= _SHORTEST_MISSPELT - (len(one.words) > 1)
    return is_long and word[0] == slip[0] and word.rstrip("aeo") != slip.rstrip("aeo")
