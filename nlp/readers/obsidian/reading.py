"""One note as a document."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache

from nlp.errors import ReadError
from nlp.names import is_malformed, name_key
from nlp.readers.obsidian.body import Part, read_body, rendered
from nlp.readers.obsidian.exported import STRUCTURED, own_lines
from nlp.readers.obsidian.fields import Field
from nlp.readers.obsidian.labelled import body_fields
from nlp.readers.obsidian.layers import part
from nlp.readers.obsidian.lines import Line, read_lines
from nlp.readers.obsidian.lore import description, lore_text, shortened
from nlp.readers.obsidian.meanings import ALIAS, IGNORE
from nlp.readers.obsidian.mechanics import is_extracted, without_mechanics
from nlp.readers.obsidian.notes import LONGEST_NAME, Note, is_hidden
from nlp.readers.obsidian.pictures import pictures
from nlp.readers.obsidian.placeholders import line_key
from nlp.readers.obsidian.properties import DESCRIPTIONS, heading, is_read, property_passages, typed_fields
from nlp.readers.obsidian.structure import Cited, statements
from nlp.readers.obsidian.syntax import Link, links_in
from nlp.readers.obsidian.tidying import tidy
from nlp.readers.obsidian.vault import Vault
from nlp.readers.values import Alias, Cite, Document, Kind, Lore, Ref, Thing

_MOST_ALIASES = _MOST_INVOLVED = 40


def read(note: Note, vault: Vault) -> Document:
    if note.error:
        raise note.error
    rules, fields, stem = vault.rules, vault.fields[note], note.file.path.stem
    lines, withholds = read_lines(note.front.body, note.front.first_line, rules)
    layers = part(list(own_lines(lines)) if note.is_exported else lines, rules)
    placeholders = vault.placeholders.get(note, frozenset())
    public, secret = tidy(layers.public, placeholders), tidy(layers.secret, placeholders)
    title, open_parts = read_body(public, stem, secret=False)
    parts = open_parts + read_body(secret, stem, secret=True)[1]
    if not note.kind:
        # Whom a prose note's fields name is no part of its digest.
        fields = [replace(field, secret=_is_own_secret(note, field, vault)) for field in fields]
    passages, cited = property_passages(note, fields)
    if not passages and not parts:
        problem = "has no text to import: only markup, code, comments or boilerplate"
        raise ReadError(f"{note.file.name} {problem if note.file.text.strip() else 'is empty'}.")
    document = Document(
        title=title or stem or note.file.name,
        passages=(*passages, *(each.passage for each in parts)),
        format="markdown",
        pictures=pictures(note, layers, vault.links, rules),
        secret=note.secret,
        withholds=withholds
        or (note.is_exported and bool(note.secret))
        or layers.has_secrets
        or note.front.has_comments
        or _has_unread(note, fields, vault),
    )
    if not note.kind:
        prose = tuple(without_mechanics(passage, note) for passage in document.passages)
        return replace(document, passages=prose, is_extracted=is_extracted(note))
    numbered = list(enumerate(parts, len(passages)))
    lore = [*_property_lore(note, cited), *_lore(note, numbered, vault)]
    for its_lines, is_secret in ((public, False), (secret, True)):
        cited += _cited(note, its_lines, [each for each in numbered if each[1].passage.secret == is_secret], vault)
    return replace(
        document,
        title=note.name,
        format="obsidian",
        things=(_thing(note, note.kind, cited, open_parts),),
        statements=(*statements(note, cited, vault.places, rules), *lore),
        is_extracted=False,
    )


def _is_own_secret(note: Note, field: Field, vault: Vault) -> bool:
    return any(each.key == field.key and is_hidden(each, vault.rules) for each in note.front.properties)


def _has_unread(note: Note, fields: Sequence[Field], vault: Vault) -> bool:
    """Bookkeeping hides nothing, but a field that the user's rules leave out may."""
    return any(
        field.key in vault.rules.fields or field.secret if field.meaning == IGNORE else not is_read(note, field)
        for field in fields
        if note.kind or field.key not in ("title", "date", "aliases")
    )


def _thing(note: Note, kind: Kind, cited: Sequence[Cited], parts: Sequence[Part]) -> Thing:
    cite, stem = Cite(0, heading(note)), note.file.path.stem
    aliases: dict[str, Alias] = {}
    for field, its in sorted(cited, key=lambda each: each[0].secret):
        if field.meaning == ALIAS:
            aliases.setdefault(name_key(field.text), Alias(field.text, its))
    if len(stem) <= LONGEST_NAME and not is_malformed(stem):
        aliases.setdefault(name_key(stem), Alias(stem, cite))
    aliases.pop(name_key(note.name), None)
    given = (shortened(field.text) for field, _ in cited if field.key in DESCRIPTIONS and not field.secret)
    return Thing(
        name=note.name,
        kind=kind,
        cite=cite,
        key=note.file.name,
        aliases=tuple(aliases.values())[:_MOST_ALIASES],
        description=next(given, None) or description([each.passage for each in parts], note.name),
        fields=typed_fields(note, [field for field, _ in cited] + _types(note)),
    )


def _types(note: Note) -> list[Field]:
    return [Field("type", "type", IGNORE, value) for value in note.front.get("type") if "[" not in value]


def _property_lore(note: Note, cited: Sequence[Cited]) -> Iterator[Lore]:
    said = (cite for field, cite in cited if field.meaning is None and (field.secret or field.key in DESCRIPTIONS))
    return (Lore(cite.quote.partition(": ")[2], cite, note.ref) for cite in dict.fromkeys(said))


def _lore(note: Note, parts: Sequence[tuple[int, Part]], vault: Vault) -> Iterator[Lore]:
    said = set()
    for index, each in parts:
        text = lore_text(each.passage, note.name)
        is_said_otherwise = note.is_exported and not STRUCTURED.isdisjoint(each.passage.blocks[-1].headings[1:])
        if text and text not in said and not is_said_otherwise:
            said.add(text)
            yield Lore(text, Cite(index, each.passage.text), note.ref, _involved(note, each, vault))


def _involved(note: Note, each: Part, vault: Vault) -> tuple[Ref, ...]:
    # A long line is cut into several passages.
    links = (link for line in each.lines for link in _distinct_links(line.text) if link.label in each.passage.text)
    targets = dict.fromkeys(vault.links.note(link.target, note.file) for link in links if not link.is_embed)
    return tuple(other.ref for other in targets if other and other.kind and other is not note)[:_MOST_INVOLVED]


@lru_cache(maxsize=16)
def _distinct_links(text: str) -> tuple[Link, ...]:
    return tuple(dict.fromkeys(links_in(text)))


def _cited(note: Note, lines: Sequence[Line], parts: Sequence[tuple[int, Part]], vault: Vault) -> Iterator[Cited]:
    holding: dict[int, list[tuple[int, Part]]] = {}
    for index, each in parts:
        for line in each.lines:
            holding.setdefault(line.number, []).append((index, each))
    for line, field in body_fields(lines, note, vault.links, vault.rules):
        cites = (
            (Cite(index, quote), each.passage.secret)
            for quote in (line_key(rendered(line.text)), field.text)
            for index, each in holding.get(line.number, ())
            if quote and quote in each.passage.text
        )
        if found := next(cites, None):
            yield replace(field, secret=found[1]), found[0]
