"""A paragraph of any format, and what its look says of it."""

from dataclasses import dataclass

import regex

from nlp.readers.passages import Role

# The levels of headings that are known only by their look. They rank below any that a format declares.
DIVISION_LEVEL, CAPITALS_LEVEL, LOWEST_LEVEL = 20, 21, 22
LONGEST_HEADING = 90

_UNITS = "one|two|three|four|five|six|seven|eight|nine"
_TENS = "twenty|thirty|forty|fifty|sixty|seventy|eighty|ninety"
_COUNT = rf"(?:\d+|[IVXLC]+|(?i:(?:{_TENS})(?:[- ](?:{_UNITS}))?|{_UNITS}|ten|eleven|twelve|\w+teen))"
_DIVISION = rf"(?i:chapter|part|book|act|scene|canto|session) {_COUNT}\b"
NUMBER = regex.compile(rf"(?:{_DIVISION}|\d{{1,3}}|[IVXLC]+)\.?")
# The "L." of "L. Frank Baum" is an initial.
NUMBERED = regex.compile(rf"{_DIVISION}|(?![LC]\. )(?:\d{{1,3}}|[IVXLC]+)(?:[.:)]\s|\.?$)")
CHAPTER_LINE = regex.compile(rf"^[ \t]*+{_DIVISION}(?:\.|[ .:—-]+\p{{Lu}}.{{0,70}}(?<![.,!?\"”]))?[ \t]*$", regex.M)
BULLET = regex.compile(r"[> \t]*+(?:[-*+•]|\d{1,3}[.)])[ \t]")
LABELLED = regex.compile(r"[> \t]*+[*_]*+\p{Lu}[\w' ]{0,30}[*_]*:[*_]*[ \t]")

_FINISHED = regex.compile(r"""[.!?…。！？]["'”’)」_*]*$""")
# What no database stores, what only guides the breaking of lines, and a terminal's colours.
_UNSEEN = regex.compile(r"\x1b\[[\d;]*m|[\0-\x08\x0e-\x1b\x7f\xad\u200b\ufeff\ufffe\uffff\p{Cs}]")


@dataclass(frozen=True)
class Paragraph:
    text: str
    role: Role = Role.PARAGRAPH
    level: int = 0  # Of a heading; 1 is the highest.
    secret: bool = False
    # Where it starts, counted as its format does: a page's index, an offset.
    place: int = 0
    # The offset in its text at which each later page starts, with that page's index.
    turns: tuple[tuple[int, int], ...] = ()
    headings: tuple[str, ...] = ()

    @property
    def is_heading(self) -> bool:
        return self.role is Role.HEADING


def one_line(text: str) -> str:
    return " ".join(_UNSEEN.sub("", text).split())


def has_words(text: str) -> bool:
    return any(map(str.isalnum, text))


def is_finished(text: str) -> bool:
    return _FINISHED.search(text.rstrip()[-20:]) is not None


def could_be_heading(line: str) -> bool:
    return 0 < len(line) <= LONGEST_HEADING and line[-1] not in '.,;!?"”' and has_words(line)


def looks_like_title(line: str) -> bool:
    in_title_case = not regex.search(r"(?<!\S)\p{Ll}{5,}|^\p{Ll}", line) and line != line.lower()
    return could_be_heading(line) and line[0].isalnum() and line[-1] != ":" and in_title_case


def level_by_look(line: str) -> int:
    if CHAPTER_LINE.match(line) or NUMBER.fullmatch(line):
        return DIVISION_LEVEL
    return CAPITALS_LEVEL if line.isupper() else LOWEST_LEVEL
