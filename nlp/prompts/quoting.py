"""Users' words as data. A prompt's frame is made of line breaks, brackets and tags, so they may have none."""

import regex

_BREAK = regex.compile(r"[\n\r\v\f\x1c-\x1e\x85\u2028\u2029]")
# The joiners stay, since some scripts and emoji need them.
_UNSEEN = regex.compile(r"(?![\t\u200c\u200d])[\p{Cc}\p{Cf}\p{Cs}]")
_CLOSED = regex.compile(r"[.!?:;,…。！？：][\"'”’*)]*$")
_FRAMING = {"(": "[［【〔〖〚⟦⁅﹇﹝", ")": "]］】〕〗〛⟧⁆﹈﹞", "‹": "<＜﹤", "›": ">＞﹥"}
_STAND_INS = str.maketrans({each: stand_in for stand_in, marks in _FRAMING.items() for each in marks})
_QUOTES = regex.compile(r"[\"“”„‟＂]")
_CHARACTER = regex.compile(r"\{\{\s*char\s*\}\}|<(?:bot|char)>", regex.I)
_USER = regex.compile(r"\{\{\s*user\s*\}\}|<user>", regex.I)


def inert(text: str) -> str:
    """On one line, with round brackets for square ones and no tags. A slash parts lines that nothing else does."""
    lines = [line for each in _BREAK.split(text) if (line := " ".join(_UNSEEN.sub("", each).split()))]
    parted = [line if _CLOSED.search(line) else f"{line} /" for line in lines[:-1]]
    return " ".join([*parted, *lines[-1:]]).translate(_STAND_INS)


def in_quotes(text: str) -> str:
    """For a name inside a label, which it can then neither end nor add to."""
    return '"' + str(_QUOTES.sub("'", inert(text))) + '"'


def expanded(text: str, character: str | None, user: str | None) -> str:
    """With the names, where they are known, for SillyTavern's two macros. No other macro is run."""
    if character:
        text = _CHARACTER.sub(lambda _: character, text)
    return _USER.sub(lambda _: user, text) if user else text
