"""A claim's sentence in a form that patterns can read: folded words, with a mark for each mention of an entity."""

from functools import lru_cache
from itertools import groupby

import regex

from graph.canon.claims import Claim
from graph.canon.entity import Entity
from nlp.names import fold

_TOKEN = regex.compile(r"(?<=\w)['’]s\b|n['’]t\b|\w+?(?=n['’]t\b)|\w+|[,.;:!?\"“”]")
_SPELT = {"’s": "'s", "n't": "not", "n’t": "not", "“": '"', "”": '"', "!": "."}
_TITLES = regex.compile(
    r"king|queen|prince|princess|lord|lady|sir|dame|duke|duchess|baron|count|emperor|empress|captain|general|master"
    r"|father|mother|brother|sister|doctor|dr|mr|mrs|miss|old"
)
_OPENERS = regex.compile(r"the|an?|then|later|now|today|yesterday|when|but|and|in|at|on")
_COPULAS = ("is", "was", "has", "died", "dies")
_PRONOUNS = ("he", "she", "it", "they")
_VERB = regex.compile(r"\w{2,}ed|is|was|has|dies|lies|rose|came|fell|slain")
_ANSWERS = {"yes": True, "true": True, "y": True, "1": True, "no": False, "false": False, "n": False, "0": False}
_UNREAL = regex.compile(
    r"\b(?:not|never|cannot|almost|nearly|if|would|might|whether|rumou?r\w*|dream\w*|pretend\w*|imagin\w+"
    r"|(?:tr(?:y|ies|ied|ying)|(?:attempt|fail|refus|want|wish|hop|plan|plot|threaten|offer|promis|vow|long|claim)\w*"
    r"|unable) to|(?:believe[sd]?|thinks?|thought|claim(?:s|ed)) (?:that|he|she|they))\b"
)


def is_unreal(said: str) -> bool:
    """Whether the words deny a thing, or have it only tried, wanted or supposed."""
    return bool(_UNREAL.search(said))


def answer_in(value: str) -> bool | None:
    return _ANSWERS.get(fold(value).strip(" ."))


@lru_cache(maxsize=4_096)
def tokens(text: str) -> tuple[str, ...]:
    return tuple(_SPELT.get(word := fold(each), word) for each in _TOKEN.findall(text))


def unmarked(text: str | None) -> str:
    """A text as the patterns read it, with nobody's name replaced."""
    return " ".join(tokens(text or ""))


def marked(claim: Claim, entity: Entity, other: Entity | None = None) -> str:
    """`@` stands for the entity, and `#` for the other."""
    text = str(claim.text)
    capitals = (each[0].isupper() or each[0].isdigit() for each in _TOKEN.findall(text))
    pairs = [
        (word, is_capital and word not in _COPULAS) for word, is_capital in zip(tokens(text), capitals, strict=True)
    ]
    marks = [(mark, each) for mark, each in (("#", other), ("@", entity)) if each]
    for mark, each in marks:
        pairs = _by_name(pairs, each, mark)
    said = _by_part(pairs, entity)
    if claim.subject == entity.uid and said and "@" not in said:
        said = ["@", *said[1:]] if said[0] in _PRONOUNS else ["@", *said] if _VERB.fullmatch(said[0]) else said
    return " ".join(said)


def _by_name(pairs: list[tuple[str, bool]], entity: Entity, mark: str) -> list[tuple[str, bool]]:
    names = {its[its[0] == "the" :] for name in entity.names_in_use if (its := tokens(str(name.text)))}
    longest = sorted(filter(None, names), key=len, reverse=True)
    said, found, at = tuple(word for word, _ in pairs), list[tuple[str, bool]](), 0
    while at < len(pairs):
        length = next((len(name) for name in longest if said[at : at + len(name)] == name), 0)
        while length and found and (found[-1][0] == "the" or _TITLES.fullmatch(found[-1][0])):
            found.pop()
        found.append((mark, False) if length else pairs[at])
        at += length or 1
    return found


def _by_part(pairs: list[tuple[str, bool]], entity: Entity) -> list[str]:
    """A run of capitals that is all from its names: "Aldric" for Aldric Vane, but not "Mira Vane"."""
    parts = {word for name in entity.names_in_use for word in tokens(str(name.text))}
    said: list[str] = []
    for is_capital, run in groupby(pairs, lambda pair: pair[1]):
        words = [word for word, _ in run]
        opener = words[:1] if _OPENERS.fullmatch(words[0]) else []
        proper = {word for word in words[len(opener) :] if not _TITLES.fullmatch(word)}
        is_its = is_capital and proper and proper <= parts and not all(map(str.isdigit, proper))
        said += [*(each for each in opener if each != "the"), "@"] if is_its else words
    return said
