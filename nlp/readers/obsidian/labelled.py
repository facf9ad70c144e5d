"""Fields in a note's body: Dataview's, `**Allies:**` lines, and lists under such headings."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from nlp.readers.obsidian.fields import Field, fields_of
from nlp.readers.obsidian.front_matter import GROUPINGS, Property
from nlp.readers.obsidian.lines import BULLET, CALLOUT, Line
from nlp.readers.obsidian.links import Links
from nlp.readers.obsidian.meanings import ALIAS, ASSOCIATED_WITH, IGNORE, PLACEMENT, STATE, meaning_of
from nlp.readers.obsidian.notes import Note
from nlp.readers.obsidian.sides import SIDES, is_side_line, plain_names
from nlp.readers.obsidian.syntax import LINK, links_in, shown
from nlp.readers.obsidian.tables import cells, is_divider
from nlp.readers.rules import Meaning, Rules
from nlp.readers.selectors import spaced, squashed
from nlp.readers.wording import wording

_DATAVIEW = re.compile(
    r"^[*_]*([\w -]{1,40})[*_]*::[*_]*\s*(.+)|[\[(]([\w -]{1,40}):: *((?:\[\[[^\[\]]*+\]\]|[^\[\]()])++)[\])]"
)
_LABEL = re.compile(r"[^\w\[]*([\w '’-]{1,40}?)[*_]*(?::(?!/)[*_]*\s*(.*)|(?<=\*\*)\s*$)")
_BETWEEN = re.compile(r"(?:[\s,;&/*_]|\band\b|\b[Tt]he\b|\([^()]*+\))*+")
_AFTER = re.compile(r"[*_]*['’]s\b")
_SAID = re.compile(r" (?:is (?:an? )?)?([a-z][a-z ]{1,58}) (\[\[[^\[\]]*\]\])\.(?: \*\((?!.*until).*\)\*)?")
_DOUBT = re.compile(r"\b(?:not|never|no|was|were|had|once|former|formerly|may|might|could|would|will)\b")


def body_fields(lines: Sequence[Line], note: Note, links: Links, rules: Rules) -> Iterator[tuple[Line, Field]]:
    outline: dict[int, str] = {}
    listing: str | None = None  # The field that the items of a list are values of.
    indent: int | None = None
    for at, line in enumerate(lines):
        if not line.text or is_divider(line.text) or (at + 1 < len(lines) and is_divider(lines[at + 1].text)):
            continue
        bullet, callout = BULLET.match(line.text), CALLOUT.match(line.text)
        text = line.text[bullet.end() :] if bullet else line.text.strip()
        if line.level or callout:
            title = spaced(shown(callout[2] if callout else text))
            is_own = all(
                _is_about(note, name, rules) for level, name in outline.items() if 1 < level < (line.level or 7)
            )
            if line.level and not line.depth:
                outline = {level: name for level, name in outline.items() if level < line.level} | {line.level: title}
            listing, indent = title if is_own and _lists_ties(title, rules) else None, None
            continue
        section = outline[max(outline)] if outline else ""
        is_own = _is_about(note, section, rules) and not (bullet and line.indent)
        said: list[tuple[str, str, Meaning | None]] = []
        label = _LABEL.fullmatch(": ".join(cells(text)) if text.startswith("|") and len(cells(text)) == 2 else text)
        if "::" in text:
            said = [(found[1] or found[3], found[2] or found[4], None) for found in _DATAVIEW.finditer(text)]
        elif listing and bullet and line.indent <= (indent := line.indent if indent is None else indent) and not label:
            said = [(listing, _leading_links(text), None)]
        elif label and is_own and not label[2]:
            listing, indent = label[1] if _lists_ties(label[1], rules) else None, None
        elif label and (is_own or (section == "notes" and not line.indent)) and _is_side(label[1], rules):
            named = [name for name in plain_names(label[2]) if links.note(name, note.file) and is_side_line(text)]
            said = [(label[1], ", ".join([_leading_links(label[2]), *(f"[[{name}]]" for name in named)]), None)]
        elif label and is_own:
            meaning = STATE if section == "state" else meaning_of(squashed(label[1]), rules)
            if meaning in (STATE, ALIAS):
                said = [(label[1], label[2], meaning)]
            elif meaning and meaning != IGNORE:
                said = [(label[1], _leading_links(label[2]), None)]
        elif section == "relationships":
            said = list(_in_a_sentence(text, note))
        if not bullet and not line.indent and indent is not None:
            listing = None
        for name, value, meaning in said:
            yield from ((line, field) for field in _fields(name, value, meaning, note, links, rules))


def _fields(name: str, value: str, meaning: Meaning | None, note: Note, links: Links, rules: Rules) -> Iterator[Field]:
    if meaning:
        rules = replace(rules, fields={squashed(name): meaning})
    if meaning in (STATE, ALIAS) or not any(links_in(value)):
        value = wording(shown(re.sub(r" \*\(.*\)\*$", "", value)), is_markdown=True).text
    # Only links are followed here, and as anywhere else in the body, since only that is in the note's digest.
    found = fields_of(Property(name.strip(), (value,)), note, links, rules, by_kind=False)
    return (field for field in found if field.is_link or field.meaning in (STATE, ALIAS))


def _in_a_sentence(text: str, note: Note) -> Iterator[tuple[str, str, Meaning]]:
    """As "Mira is an ally of [[Tobin]].", which is how Canonry writes a vault."""
    found = _SAID.fullmatch(text, len(note.name)) if text.startswith(note.name) else None
    if found and not _DOUBT.search(found[1]):
        yield found[1], found[2], Meaning("relationship", found[1].upper().replace(" ", "_"))


def _is_about(note: Note, heading: str, rules: Rules) -> bool:
    """Under any other heading, a `Leader:` line may be about whatever that section is."""
    key = squashed(heading)
    return key in ("", squashed(note.name)) or key in GROUPINGS or rules.hides_heading(heading)


def _is_side(label: str, rules: Rules) -> bool:
    meaning = meaning_of(squashed(label), rules)
    return meaning is not None and meaning.type in SIDES


def _lists_ties(title: str, rules: Rules) -> bool:
    """A region's "Locations" are inside it, and its "Connections" could be anything."""
    meaning = meaning_of(squashed(title), rules)
    if meaning is None or meaning.type == ASSOCIATED_WITH:
        return False
    return meaning.use == "relationship" or (meaning == PLACEMENT and squashed(title) in rules.fields)


def _leading_links(text: str) -> str:
    """In "[[Mira]], who fled [[Orm]]" only Mira is meant."""
    found, at = [], 0
    while (gap := _BETWEEN.match(text, at)) and (link := LINK.match(text, gap.end())):
        at = link.end()
        if _AFTER.match(text, at) or re.match(r"[*_ ]*\((?:former|ex\b|once|until)", text[at:], re.I):
            continue
        found.append(link[0])
    return ", ".join(found)
