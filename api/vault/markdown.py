"""Users' text in Obsidian's Markdown, where it must never be more than text."""

import json
from collections.abc import Mapping, Sequence

import regex

# Controls, what reorders the text around it, and the code points that YAML refuses.
_UNPRINTABLE = regex.compile(r"(?!\s)[\p{Cc}\p{Cs}\p{Noncharacter_Code_Point}\u202a-\u202e\u2066-\u2069\ufeff]")

_SYNTAX = regex.compile(
    r"""[\\`*\[\]>\#|~^$@{}]
    | (?<![^\W_])_ | _(?![^\W_])      # emphasis, but not snake_case
    | (?<=%)% | %(?=%)                # comments
    | (?<==)= | =(?==)                # highlights
    | &(?=\#?\w+;)                    # character references
    | :(?=[/:]) | (?<=:): | (?<=www)\.   # bare addresses, and Dataview's fields
    """,
    regex.VERBOSE | regex.IGNORECASE,
)
_OPENS_BLOCK = regex.compile(r"^[-+=]|(?<=^\d+)[.)](?=\s|$)")
# A backslash is not read between a link's brackets or in a property.
_LABEL_SYNTAX = regex.compile(
    r"[\\`*\[\]<>\#|^$]|(?<![^\W_])_|_(?![^\W_])|([%=~:])\1+|&(?=\#?\w+;)|:(?=/)", regex.IGNORECASE
)
_TO_FULL_WIDTH = ord("！") - ord("!")


def one_line(text: str) -> str:
    return " ".join(_UNPRINTABLE.sub("", text).split())


def _escaped(piece: str) -> str:
    """A piece of one line, fit to stand on either side of a link."""
    # Plug-ins look for `<%` and `![[` in the raw file, and would find them behind a backslash too.
    text = _SYNTAX.sub(lambda found: "\\" + found[0], piece).replace("<", "&lt;")
    text = "\\" * text.startswith("(") + text
    return text[:-1] + "&excl;" if text.endswith("!") else text


def line_of(pieces: Sequence[str]) -> str:
    """From pieces of a user's text with a link between each two."""
    # The space says that no link follows the last piece.
    parts = [piece if at % 2 else _escaped(piece) for at, piece in enumerate([*pieces[:-1], pieces[-1] + " "])]
    parts[0] = _OPENS_BLOCK.sub(lambda found: "\\" + found[0], parts[0])
    if not parts[0] and parts[2].startswith(":"):
        parts[2] = "\\" + parts[2]  # It would define a reference.
    return "".join(parts)[:-1]


def plain(text: str) -> str:
    """A whole text, on one line."""
    return line_of([one_line(text)])


def label(text: str) -> str:
    """For where nothing can be escaped: each mark that would be read as syntax becomes its full-width twin."""
    return _LABEL_SYNTAX.sub(
        lambda found: "".join(chr(ord(mark) + _TO_FULL_WIDTH) for mark in found[0]), one_line(text)
    )


def wikilink(path: str, text: str) -> str:
    """By its whole path, so that no note of the user's can take the link by having the same name."""
    return f"[[{path.removesuffix('.md')}|{label(text)}]]"


def front_matter(properties: Mapping[str, str | bool | list[str] | None]) -> str:
    # A JSON string means the same in every version of YAML, where a bare `no` or `1e3` does not.
    lines = []
    for name, value in properties.items():
        if isinstance(value, list):
            lines += [f"{name}:", *(f"  - {json.dumps(each, ensure_ascii=False)}" for each in value)] if value else []
        elif value is not None:
            lines.append(f"{name}: {json.dumps(value, ensure_ascii=False)}")
    return "\n".join(["---", *lines, "---"])
