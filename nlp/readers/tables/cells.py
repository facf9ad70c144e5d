"""Names, lists, numbers and yes or no, as people type them into cells."""

import html
import math
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

import regex

from nlp.names import is_deixis, is_malformed, is_voice, name_key
from nlp.readers.tables.columns import kind_called, label_of
from nlp.readers.values import Kind

LONGEST_NAME, LONGEST_LABEL, LONGEST_VALUE, LONGEST_TEXT = 200, 100, 2_000, 19_000

_BLANK = regex.compile(r"[-–—?.]*|#?(?i:n/a)|NA|NULL|null|NaN|nan|\\N|#(?:REF!|VALUE!|NAME\?|DIV/0!)")
_NOBODY = regex.compile(r"none|unknown|tbd|nobody|nowhere", regex.I)
_YES = regex.compile(r"y|yes|t|true|1(?:[.,]0+)?|x|on|checked|[✓✔☑✅]\ufe0f?|ja|oui|s[ií]|wahr|vrai|verdadero", regex.I)
_NO = regex.compile(r"n|no|f|false|0(?:[.,]0+)?|none|off|unchecked|☐|nein|non|falsch|faux|falso", regex.I)
_SECRET = regex.compile(r"secret|hidden|private|(?:gm|dm|keepers?)(?:[ _-]only)?", regex.I)
_PUBLIC = regex.compile(r"public|visible|everyone|all|players?|known|revealed", regex.I)
_LINK = regex.compile(r"\[\[(?:[^\[\]|]*/)?([^\[\]|#/]*)[^\[\]]*\]\]")
_ADDRESS = regex.compile(r" \((?:https?://|\S*%20)[^()\s]*\)")
_TAG = regex.compile(r"</?(?:a|b|i|u|p|em|strong|span|div)(?: [^<>]*)?>")
_ESCAPE = regex.compile(r"&#?\w+;")
# The apostrophe that keeps a spreadsheet from reading a formula.
_GUARD = regex.compile(r"^'(?='*\s*[=+\-@＝＋－＠])")
_GROUPED = r"[1-9]\d{0,2}(?:%s\d{3})+"
_READINGS = {
    point: regex.compile(rf"[-+]?(?:\d*|{_GROUPED % regex.escape(group)})(?:[{point}]\d*)?(?:[eE][-+]?\d+)?")
    for point, group in (".,", ",.")
}


class BadRowError(Exception):
    """Its message ends a sentence that names the file and the row."""


def shown(cell: str) -> str:
    line = " ".join(cell[:200].split())
    return f"“{line[:60]}…”" if len(line) > 60 else f"“{line}”"


def is_blank(cell: str) -> bool:
    return _BLANK.fullmatch(cell) is not None


def flag(cell: str) -> bool | None:
    return True if _YES.fullmatch(cell) else False if _NO.fullmatch(cell) else None


def secrecy(cell: str) -> bool | None:
    return True if _SECRET.fullmatch(cell) else False if _PUBLIC.fullmatch(cell) else None


def name_in(cell: str, what: str) -> str:
    name = " ".join(_unlinked(_GUARD.sub("", cell)).split())
    if not name:
        raise BadRowError(f"its {what} is empty")
    if len(name) > LONGEST_NAME:
        raise BadRowError(f"its {what} is longer than {LONGEST_NAME} characters")
    if is_malformed(name) or is_voice(name) or is_deixis(name):
        raise BadRowError(f"its {what}, {shown(name)}, cannot be a name")
    return name


def items_in(cell: str, separators: str = ";|\n,") -> list[str]:
    """Split by the first of the separators that it has, so that "Roe, Ansa; Roe, Tam" is two."""
    text = _unlinked(cell)
    separator = next((each for each in separators if each in text), None)
    parts = (each for line in text.split("\n") for each in (line.split(separator) if separator else [line]))
    items = {name_key(item): item for part in parts if (item := part.strip(' \xa0[]"“”'))}
    return [item for item in items.values() if not (is_blank(item) or _NOBODY.fullmatch(item))]


def _unlinked(cell: str) -> str:
    """Obsidian and Notion write a link where a name belongs, and a wiki leaves its tags."""
    text: str = _ADDRESS.sub("", _LINK.sub(r"\1", _TAG.sub("", cell)))
    return _ESCAPE.sub(lambda found: html.unescape(found[0]), text)


@lru_cache(maxsize=1024)
def kind_in(cell: str) -> Kind | None:
    """Of "NPC" or "Places", or by its last word, of "Port town"."""
    from nlp.extraction.cues import kind_of_noun, singular

    label = label_of(cell)
    return kind_called(label) or kind_of_noun(singular(label.rpartition(" ")[2]))


def decimal_point(cells: Iterable[str], separator: str) -> str | None:
    """The mark that a column's numbers show to be the decimal one. Without any, a file of commas has the point."""
    marks = {next(iter(readings)) for readings in map(_readings, cells) if len(readings) == 1}
    return marks.pop() if len(marks) == 1 else "." if separator == "," and not marks else None


def number_in(cell: str, what: str, point: str | None) -> float:
    readings = _readings(cell)
    if not readings:
        raise BadRowError(f"its {what}, {shown(cell)}, is not a number")
    if len(set(readings.values())) == 1:
        return next(iter(readings.values()))
    if point is None:
        choices = " or ".join(f"{each:g}" for each in sorted(readings.values(), key=abs))
        raise BadRowError(f"its {what}, {shown(cell)}, could be {choices}")
    return readings[point]


def _readings(cell: str) -> dict[str, float]:
    """What it is worth with each decimal mark that fits it."""
    text = regex.sub(r"[\s'’]", "", regex.sub("[−–]", "-", unicodedata.normalize("NFKC", cell[:100])))
    text, scale = (text[:-1], 100) if text.endswith("%") else (text, 1)
    text = regex.sub(r"^\((.+)\)$|^(.+)-$", r"-\1\2", text)
    if not regex.match(r"[-+.,]*\d", text):
        return {}
    fitting = (point for point, pattern in _READINGS.items() if pattern.fullmatch(text))
    values = {point: float(text.replace(",."[point == ","], "").replace(",", ".")) / scale for point in fitting}
    return {point: value for point, value in values.items() if math.isfinite(value)}
