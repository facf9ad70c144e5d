"""A note's properties, and where its body begins."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from nlp.errors import ReadError
from nlp.readers.files import File
from nlp.readers.secrecy import is_secret_heading
from nlp.readers.selectors import squashed
from nlp.readers.yaml_values import parse_yaml

# Text pasted from a terminal brings its colour codes, and the gate takes no control character.
_CONTROLS = re.compile(r"\x1b\[[\d;]*m|[\x01-\x08\x0e-\x1f\x7f-\x84\x86-\x9f]")
_OPENING = re.compile(r"\s*(---|\+\+\+)[ \t]*\n")
_CLOSING = {"---": re.compile(r"^(?:---|\.\.\.)[ \t]*$", re.M), "+++": re.compile(r"^\+\+\+[ \t]*$", re.M)}
_KEY = re.compile(r"""(?:[ \t]*(?:#.*)?\n)*[ \t]*["']?\w[^\n:]{0,60}:(?:\s|$)""")
_TAGS = re.compile(r"^tags?[ \t]*:.*(?:\n[ \t]*-.*)*", re.M | re.I)
_INDENT = re.compile(r"^ *\t[ \t]*", re.M)
_ROW_OF_LINKS = re.compile(r"^([\w -]+: +)((?:\[\[[^\[\]\n]*\]\][, ]*){2,})$", re.M)
_CURLY_QUOTED = re.compile(r"(^[\w -]+: +\[?|^ *- +|(?<=”), +)[“‘](\[\[[^\[\]\n]*\]\]|#[\w/-]+)[”’](?=[,\]]| *$)", re.M)
_BARE_HASH = re.compile(r"(?<=[\s\[,])#(?=\w)")
_COMMENT = re.compile(r"(?:^|\s)#")
_UNFILLED = re.compile(r"<%.*?(?:%>|\Z)|\{\{[^{}]*+\}\}|`[^`]*`|(?:INPUT|VIEW)\[.*", re.S)
_HIDDEN = re.compile(r"%%.*?(?:%%|\Z)|<!--.*?(?:-->|\Z)", re.S)
_GROUPINGS = """overview summary description about info information infobox details basics basicinfo basicinformation
bio profile general facts quickfacts ataglance stats state relationships relations connections affiliations politics
diplomacy hierarchy leadership structure government family"""
# Names that only gather a note's own fields.
GROUPINGS = frozenset(_GROUPINGS.split())


@dataclass(frozen=True)
class Property:
    """`name` is as typed. That of a nested property begins with those above it, as in `stats.age`."""

    name: str
    values: tuple[str, ...]
    is_list: bool = False

    @property
    def key(self) -> str:
        """The age in `details.age` is the note's own, and the one in `innkeeper.age` is not."""
        *above, last = self.name.split(".")
        return squashed(last if all(map(_only_groups, above)) else self.name)


def _only_groups(name: str) -> bool:
    return squashed(name) in GROUPINGS or is_secret_heading(name)


@dataclass(frozen=True)
class FrontMatter:
    properties: tuple[Property, ...] = ()
    body: str = ""
    first_line: int = 1  # Of the body.
    has_comments: bool = False

    def get(self, *keys: str) -> list[str]:
        return [
            value
            for each in self.properties
            if "." not in each.name and squashed(each.name) in keys
            for value in each.values
        ]


def read_front_matter(file: File) -> FrontMatter:
    text = _CONTROLS.sub("", file.text)
    if not (opening := _OPENING.match(text)):
        return FrontMatter(body=text)
    start, line = opening.end(), text.count("\n", 0, opening.end())
    closing = _CLOSING[opening[1]].search(text, start)
    has_keys = _KEY.match(text, start) is not None
    if not closing:
        if has_keys:
            raise ReadError(f"{file.name} has front matter at line {line} that no {opening[1]} closes.")
        return FrontMatter(body=text)
    body, first_line = text[closing.end() :], text.count("\n", 0, closing.end()) + 1
    if opening[1] == "+++":
        return FrontMatter((), body, first_line, has_comments=True)
    source = _as_meant(text[start : closing.start()])
    if not has_keys and source.startswith("\n") and source.strip():
        return FrontMatter(body=text)  # Text between two rules.
    given = parse_yaml(file.name, source, line + 1)
    if not isinstance(given, dict):
        if source.strip() and not _COMMENT.match(source):
            raise ReadError(f"{file.name} has front matter at line {line + 1} that is not `name: value` lines.")
        given = {}
    marked = len(_COMMENT.findall(source)) > len(_COMMENT.findall(" " + str(given).replace("\\n", " ")))
    return FrontMatter(tuple(_properties(given, "")), body, first_line, marked or _HIDDEN.search(source) is not None)


def _as_meant(source: str) -> str:
    """YAML takes a bare #npc for a comment, and refuses tabs, pasted spaces and a row of links."""
    source = _INDENT.sub(lambda found: found[0].expandtabs(2), source.replace("\xa0", " "))
    source = _CURLY_QUOTED.sub(_in_quotes, _ROW_OF_LINKS.sub(_in_quotes, source))
    return _TAGS.sub(lambda found: _BARE_HASH.sub("", found[0]), source)


def _in_quotes(found: re.Match[str]) -> str:
    return found[1] + json.dumps(found[2], ensure_ascii=False)


def _properties(given: dict[str, Any], above: str) -> Iterator[Property]:
    for name, value in given.items():
        for each in value if isinstance(value, list) else [value]:
            if isinstance(each, dict):
                yield from _properties(each, f"{above}{name}.{'item.' * isinstance(value, list)}")
        cleaned = (_UNFILLED.sub("", _HIDDEN.sub("", each)).strip() for each in _scalars(value))
        if values := tuple(dict.fromkeys(filter(None, cleaned))):
            yield Property(above + name, values, isinstance(value, list))


def _scalars(value: Any) -> Iterator[str]:
    match value:
        case str():
            yield value
        # To YAML a [[link]] without quotes is a list in a list.
        case [[*words]] if words and all(isinstance(word, str) for word in words):
            yield f"[[{', '.join(words)}]]"
        case list():
            for each in value:
                yield from _scalars(each)
