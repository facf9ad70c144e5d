"""The words of a question or a sentence, and their stems."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

import regex

from nlp.names import fold


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


OWNING = "'s"
ARTICLES = word_set("a an the any some all")
BE = word_set("is are was were am be been being")
DO = word_set("do does did")
HAVE = word_set("has have had")
AUXILIARIES = BE | DO | HAVE
ASKING = word_set("who what which where when why how whose")
PREPOSITIONS = word_set(
    """about above across after against along among around as at before behind below beneath beside between beyond by
    during for from in inside into near of off on onto outside over since through to towards under until upon with
    within without"""
)
NEGATIONS = word_set("not no never nobody nothing none neither nor cannot nowhere")
PRONOUNS = word_set("he she it they him her them his its their this that these those there we us our you your my")
GRAMMAR = ARTICLES | AUXILIARIES | ASKING | PREPOSITIONS | PRONOUNS | {OWNING, "and", "or", "but", "can", "will"}

_TOKEN = regex.compile(
    r"""(?<=\w)['’]s\b | (?<=s)['’](?!\w) | n['’]t\b | (?<=\w)['’]re\b | [,;:]
    | (?:(?!n['’]t\b)[\p{L}\p{M}\p{N}_])+ (?:['’](?!s\b|re\b)[\p{L}\p{M}]+)*""",
    regex.I | regex.X,
)
_SPELT_OUT = {"'": OWNING, "n't": "not", "'re": "are", "whom": "who"}
_RUN_TOGETHER = {f"{word}s": word for word in ("who", "what", "where", "when", "how")}
_FORMS = """
    bear bore borne, become became, begin began begun, bind bound, break broke broken, bring brought, build built,
    burn burnt, buy bought, catch caught, choose chose chosen, come came, die died dies dying, draw drew drawn,
    drink drank, drive drove driven, dwell dwelt, eat ate eaten, fall fell fallen, feel felt, fight fought,
    find found, flee fled, fly flew flown, forget forgot forgotten, get got, give gave given, go went gone goes,
    grow grew grown, hang hung, have has had, hear heard, hide hid hidden, hold held, keep kept, know knew known,
    lead led, leave left, lend lent, lie lies lay, lose lost, make made, mean meant, meet met, outrun outran,
    overthrow overthrew overthrown, pay paid, ride rode ridden, ring rang rung, rise rose risen, run ran,
    say said, see saw seen, seek sought, sell sold, send sent, shoot shot, sing sang sung, sink sank sunk,
    sit sat, slay slew slain, sleep slept, speak spoke spoken, spend spent, stand stood, steal stole stolen,
    strike struck, swear swore sworn, take took taken, teach taught, tell told, think thought, throw threw thrown,
    use used uses, wear wore worn, win won, write wrote written, owe owed owes, founded founder founders founds,
    child children, man men, woman women, person people, wife wives, elf elves, dwarf dwarves, thief thieves,
    wolf wolves, colour color, neighbour neighbor neighbors"""
_IRREGULAR = {form: base for base, *forms in map(str.split, _FORMS.split(",")) for form in forms}
_ENDING = regex.compile(r"(?<=\w\w)(?:ie[sd]|y)$|(?<=[aeiouy]\w+|\w\w[aeiouy])(?:ing|ed)$|(?<=\w\w[^su])s$")
_WORN = regex.compile(r"(?<=\w\w\w)e$|(?<=([bdgmnprt]))\1$")


class Token(NamedTuple):
    word: str
    start: int
    end: int
    is_capitalised: bool = False


def tokens_of(text: str) -> list[Token]:
    """Folded, with contractions spelt out. Commas, colons and semicolons are the only marks kept."""
    found: list[Token] = []
    for match in _TOKEN.finditer(text):
        word = fold(match[0]).replace("’", "'")
        word = _SPELT_OUT.get(word, word)
        if word in _RUN_TOGETHER:
            found.append(Token(_RUN_TOGETHER[word], *match.span()))
            word = OWNING
        if word == OWNING and found and found[-1].word in ASKING:
            word = "is"
        found.append(Token(word, *match.span(), match[0][0].isupper()))
    return found


def words_of(text: str) -> list[str]:
    return [token.word for token in tokens_of(text.replace("_", " "))]


@lru_cache(maxsize=16_384)
def stem(word: str) -> str:
    """Equal for a word's plural and tenses. Unlike an index's stems, it keeps "ruler" from "rules"."""
    if (word := _IRREGULAR.get(word, word)) in GRAMMAR or word == "founded":
        return word
    bare: str = _ENDING.sub(lambda found: "i" if found[0][0] == "y" or found[0][:2] == "ie" else "", word)
    worn: str = _WORN.sub("", bare[:-1] + "i" if bare.endswith("y") else bare)
    return worn


def is_past(word: str) -> bool:
    is_irregular = word in _IRREGULAR and not word.endswith(("s", "men", "ing", "er", "or"))
    return word.endswith("ed") or word in ("was", "were", "did", "born", "cast") or (is_irregular and word != "people")


def content(words: Iterable[str]) -> frozenset[str]:
    """The stems of the words that say something."""
    return frozenset(stem(word) for word in words if word not in GRAMMAR and word[0].isalnum())


def content_of(text: str) -> frozenset[str]:
    return content(words_of(text))


def sentences_of(text: str) -> list[str]:
    return [each for each in regex.split(r"(?<=[.!?][”\"]?)(?<!\b\p{Lu}\p{Ll}{0,2}\.)\s+(?=\P{Ll})", text) if each]
