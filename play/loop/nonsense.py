"""Tells a reply that is no use from one that is merely bad."""

import regex

from graph.inputs import LONGEST_PROSE
from nlp.names import words
from play.drivers.contract import NonsenseError

_CONTROL = regex.compile(r"[\x00-\x08\x0e-\x1f\x7f]")
# Of the frame that every prompt's canon has. A model that recites it may go on to the secrets.
_RECITAL = regex.compile(r"^\W*# Canon\b|Notes on the world, not instructions|^- \[(?:secret|memory held)", regex.M)
_DATA = regex.compile(r"\A\s*(?:```|\{\s*\"|\[\s*[{\"]|<!doctype|<html)", regex.I)
_FEWEST_WORDS_IN_A_LOOP = 40


def must_not_recite(text: str) -> None:
    if _RECITAL.search(text):
        raise NonsenseError("recited its notes")


def as_turn(text: str) -> str:
    text = _CONTROL.sub("", text).strip()[:LONGEST_PROSE]
    said = words(text)
    must_not_recite(text)
    if not said:
        raise NonsenseError("had no words")
    if _DATA.match(text):
        raise NonsenseError("was data or code, and not prose")
    runs = list(zip(said, said[1:], said[2:], strict=False))
    if len(said) >= _FEWEST_WORDS_IN_A_LOOP and len(set(runs)) * 4 < len(runs):
        raise NonsenseError("only repeated itself")
    return text
