"""Which headings each paragraph stands under, and which paragraphs they keep for the GM."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

import regex

from nlp.readers.passages import Role
from nlp.readers.prose.paragraphs import (
    BULLET,
    DIVISION_LEVEL,
    LOWEST_LEVEL,
    NUMBER,
    Paragraph,
    level_by_look,
    one_line,
)
from nlp.readers.secrecy import is_secret_heading

# Whether a heading keeps its section for the GM: by the usual words, or by the user's rules.
Hides = Callable[[str], bool]

_RUN_IN = regex.compile(r"""([^:.!?,"“”]{1,50}?)(?:[*_]*:| ?[–—] | -+ |[\])] )[*_ ]*+\S""")
_TAGGED = regex.compile(r"[(\[]([^()\[\]]{2,20})[)\]]\.?$")
_ALONE = regex.compile(r"""[^:.!?,;"“”|]{1,60}[:.!]?[*_\])]*""")
_MOST_WORDS = 7
_ORNAMENT = "#=-*~ "


def is_secret_label(line: str) -> bool:
    """Whether it says only that what follows is the GM's, as "GM notes:" does."""
    line = line.strip()
    if not _ALONE.fullmatch(line) or len(regex.findall(r"\w+", line)) > _MOST_WORDS or _RUN_IN.match(line):
        return False
    is_item = BULLET.match(line) and not line.rstrip("*_").endswith(":") and not line.endswith(line[0])
    return not is_item and is_secret_heading(line)


def has_secret_label(text: str) -> bool:
    """Whether it marks itself, as "GM note: she lies" and "She lies (GM only)" do."""
    bullet = BULLET.match(text)
    marks = (_RUN_IN.match(text, bullet.end() if bullet else 0), _TAGGED.search(text[-30:]))
    return any(mark and is_secret_heading(mark[1]) for mark in marks)


def with_secrets_marked(paragraphs: Sequence[Paragraph], hides: Hides = is_secret_heading) -> Iterator[Paragraph]:
    """A secret heading holds until the next of its level or a higher one."""
    level: int | None = None
    is_empty = in_labelled = False
    for at, paragraph in enumerate(paragraphs):
        if not paragraph.is_heading and is_secret_label(paragraph.text):
            paragraph = replace(paragraph, role=Role.HEADING, level=level_by_look(paragraph.text))
        # One inside GM-only markup, along with its text, has no say over what lies outside.
        is_enclosed = paragraph.secret and any(each.secret for each in paragraphs[at + 1 : at + 2])
        if paragraph.is_heading and not is_enclosed:
            # Where levels are guessed, a heading straight after a secret one is taken to be under it.
            if level is not None and paragraph.level <= level and not (is_empty and level >= DIVISION_LEVEL):
                level = None
            is_marked = paragraph.secret and paragraph.level < DIVISION_LEVEL
            is_empty = level is None and (is_marked or hides(paragraph.text))
            level = paragraph.level if is_empty else level
        else:
            is_empty = False
        is_listed = BULLET.match(paragraph.text) is not None
        is_labelled = not paragraph.is_heading and has_secret_label(paragraph.text)
        in_labelled = in_labelled if is_listed else is_labelled
        yield replace(paragraph, secret=True) if level is not None or is_labelled or in_labelled else paragraph


def outlined(paragraphs: Sequence[Paragraph], *, is_flat: bool = False) -> Iterator[Paragraph]:
    """No public paragraph stands under a secret heading."""
    public: dict[int, str] = {}
    whole: dict[int, str] = {}
    above = None
    for paragraph in paragraphs:
        if paragraph.is_heading:
            name, level = one_line(paragraph.text.split("\n")[0]).strip(_ORNAMENT), paragraph.level
            level = LOWEST_LEVEL if is_flat else level
            if above and above.is_heading and above.secret == paragraph.secret and _is_title_of(whole, level, name):
                level, number = list(whole.items())[-1]
                name = f"{number} {name}"
            whole = _under(whole if paragraph.secret else public, level, name)
            public = public if paragraph.secret else whole
        elif not paragraph.secret:
            whole = public
        above = paragraph
        yield replace(paragraph, headings=tuple(whole.values()))


def _is_title_of(outline: dict[int, str], level: int, name: str) -> bool:
    """Whether the heading above is only a number, such as "Chapter II", to which this one gives the title."""
    number = list(outline.values())[-1]
    return NUMBER.fullmatch(number) is not None and (level in outline or not NUMBER.match(name))


def _under(outline: dict[int, str], level: int, name: str) -> dict[int, str]:
    return {above: heading for above, heading in outline.items() if above < level} | {level: name}
