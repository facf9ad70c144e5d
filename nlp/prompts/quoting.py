"""Users' words as data. A prompt's frame is made of line breaks, brackets and tags, so they may have none."""

from itertools import pairwise

import regex

_BREAK = regex.compile(r"[\n\r\v\f\x1c-\x1e\x85\u2028\u2029]")
# The joiners stay, since some scripts and emoji need them.
_UNSEEN = regex.compile(r"(?![\t\u200c\u200d])[\p{Cc}\p{Cf}\p{Cs}]")
_CLOSED = regex.compile(r"[.!?:;,…。！？：][\"'”’*)]*$")
# A line this long may have been broken only to fit a page.
_WRAPPED = 50
_FRAMING = {"(": "[［【〔〖〚⟦⁅﹇﹝", ")": "]］】〕〗〛⟧⁆﹈﹞", "‹": "<＜﹤", "›": ">＞﹥"}
_STAND_INS = str.maketrans({each: stand_in for stand_in, marks in _FRAMING.items() for each in marks})
_QUOTES = regex.compile(r"[\"“”„‟＂]")
_CHARACTER = regex.compile(r"\{\{\s*char\s*\}\}|<(?:bot|char)>", regex.I)
_USER = regex.compile(r"\{\{\s*user\s*\}\}|<user>", regex.I)


def inert(text: str) -> str:
    """On one line, with round brackets for square ones and no tags. A slash parts lines that nothing else does."""
    lines = [line for each in _BREAK.split(text) if (line := " ".join(_UNSEEN.sub("", each).split()))]
    parted = [f"{line} /" if _needs_parting(line, following) else line for line, following in pairwise(lines)]
    return " ".join([*parted, *lines[-1:]]).translate(_STAND_INS)


def _needs_parting(line: str, following: str) -> bool:
    is_wrapped = len(line) >= _WRAPPED and following[0].isalpha() and ":" not in following
    return not (is_wrapped or _CLOSED.search(line))


def in_quotes(text: str) -> str:
    """For a name inside a label, which it can then neither end nor add to."""
    return '"' + str(_QUOTES.sub("'", inert(text))) + '"'


def expanded(text: str, character: str | None, user: str | None) -> str:
    """With the names, where they are known, for SillyTavern's two macros. No other macro is run."""
    if character:
        text = _CHARACTER.sub(lambda _: character, text)
    return _USER.sub(lambda _: user, text) if user else text
