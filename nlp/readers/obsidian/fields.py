"""A note's fields, each value with the note that it names."""

from collections.abc import Iterator
from dataclasses import dataclass

from nlp.readers.obsidian.front_matter import Property
from nlp.readers.obsidian.links import PICTURE_SUFFIXES, Links
from nlp.readers.obsidian.meanings import ALIAS, IGNORE, STATE, expected_kind, meaning_of, named_for
from nlp.readers.obsidian.notes import Note, aliases_in, is_flag, is_hidden
from nlp.readers.obsidian.syntax import links_in, shown
from nlp.readers.rules import Meaning, Rules
from nlp.readers.selectors import squashed


@dataclass(frozen=True)
class Field:
    """One value. Without a meaning it is unread, unless it is secret or gives a typed field."""

    name: str
    key: str
    meaning: Meaning | None
    text: str
    secret: bool = False
    is_link: bool = False
    target: Note | None = None


def front_fields(note: Note, links: Links, rules: Rules) -> list[Field]:
    return [field for given in note.front.properties for field in fields_of(given, note, links, rules)]


def fields_of(given: Property, note: Note, links: Links, rules: Rules, *, by_kind: bool = True) -> Iterator[Field]:
    meaning, secret = meaning_of(given.key, rules), is_hidden(given, rules)
    is_foreign = squashed(given.name.rpartition(".")[2]) != given.key
    name = " ".join((given.name if is_foreign else given.name.rpartition(".")[2]).split())
    if is_foreign and given.key not in rules.fields:
        meaning = None
    expected = expected_kind(meaning) if by_kind else None
    if is_flag(given) and meaning is None and (rules.hides_heading(name) or rules.public.has_field(name)):
        meaning, secret = IGNORE, False  # It marks the whole note.
    elif secret and meaning == IGNORE and given.key not in rules.fields and given.key.endswith("name"):
        meaning = ALIAS
    if meaning == ALIAS:
        yield from (Field(name, given.key, meaning, alias, secret) for alias in aliases_in(given))
        return
    for value in given.values:
        named = [link for link in links_in(value) if not link.target.lower().endswith(tuple(PICTURE_SUFFIXES))]
        is_structure = meaning is not None and meaning not in (STATE, IGNORE)
        if named and (is_structure or (meaning is None and not is_foreign and _is_only_links(value))):
            for link in named:
                target = links.note(link.target, note.file, expected)
                # An open tie to a secret note would tell of it.
                hides = secret or bool(target and target.secret and not note.secret)
                text = link.label if target else link.name
                yield Field(name, given.key, meaning or named_for(name), text, hides, True, target)
        elif is_structure:
            parts = [value] if given.is_list or links.note(value, note.file) else value.split(",")
            for part in filter(None, (" ".join(part.split()) for part in parts)):
                target = links.note(part, note.file, expected)
                hides = secret or bool(target and target.secret and not note.secret)
                yield Field(name, given.key, meaning, part, hides, False, target)
        elif text := " ".join(shown(value).split()):
            yield Field(name, given.key, meaning, text, secret)


def _is_only_links(value: str) -> bool:
    labels = sum(sum(map(str.isalnum, link.label)) for link in links_in(value))
    return sum(map(str.isalnum, shown(value).replace(" and ", ""))) <= labels
