"""A character card as a character, what is said of them, their own book and their portrait."""

import base64
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any

import regex

from nlp.errors import ReadError
from nlp.names import name_key
from nlp.readers import zips
from nlp.readers.files import File, decode, parse_json
from nlp.readers.passages import Block, Passage, gather
from nlp.readers.rules import Rules
from nlp.readers.selectors import tag_key
from nlp.readers.tavern import png
from nlp.readers.tavern.books import Book, read_book
from nlp.readers.tavern.macros import can_be_named, spoken
from nlp.readers.tavern.marks import secret_spans
from nlp.readers.values import Alias, Cite, Document, Lore, Picture, Thing

CHARX_CARD = "card.json"
# The fields that speak of the character. Notes, prompts, greetings and examples speak to a model or of the card.
_LORE = {"description": "", "personality": "Personality: ", "scenario": "Scenario: "}
_START = regex.compile(r"^[ \t]*<START>[ \t]*$", regex.I | regex.M)
_PARAGRAPH = regex.compile(r"\S(?:[^\n]|\n(?![ \t]*\n))*+")
# The first is the specification's own spelling.
_EMBEDDED = regex.compile(r"(?:embeded|embedded)://(?P<path>.+)", regex.I)
_INLINE = regex.compile(r"data:image/(?P<type>png|jpeg|webp|gif|avif);base64,(?P<data>.+)", regex.S)


@dataclass(frozen=True)
class Parcel:
    """The JSON in a file, and the pictures that came with it."""

    json: Any
    members: Mapping[str, File]


def is_charx(file: File) -> bool:
    if file.suffix == ".charx":
        return True
    # Risu also puts the archive behind a JPEG.
    may_be = zips.is_zip(file) or (file.data.startswith(b"\xff\xd8\xff") and CHARX_CARD.encode() in file.data)
    return may_be and CHARX_CARD in zips.members(file)


def unwrap(file: File) -> Parcel:
    if png.has_json(file):
        return Parcel(png.carried_json(file), {})
    if not is_charx(file):
        return Parcel(file.json, {})
    members = {member.name: member for member in zips.unpack(file)}
    if CHARX_CARD not in members:
        raise ReadError(f"{file.name} has no {CHARX_CARD} at its top, so it is not a CHARX card.")
    place = f"{CHARX_CARD} in {file.name}"
    return Parcel(parse_json(place, decode(place, members[CHARX_CARD].data)), members)


def called(card: Mapping[str, Any]) -> str:
    """Who `{{char}}` stands for."""
    nickname = card["data"].get("nickname")
    nickname = " ".join(nickname.split()) if isinstance(nickname, str) else ""
    return nickname if can_be_named(nickname) else str(card["data"]["name"])


def card_document(place: str, card: Mapping[str, Any], rules: Rules, linked: Book | None = None) -> Document:
    """`linked` is the lorebook that the card names as its own, of which the book inside it is a copy."""
    data, nickname = card["data"], called(card)
    name = data["name"]
    passages = [Passage(name if nickname == name else f"{name}, called {nickname}", "name", is_prose=False)]
    aliases = (Alias(nickname, Cite(0, nickname)),) if name_key(nickname) != name_key(name) else ()
    things = (Thing(name, "CHARACTER", Cite(0, name), aliases=aliases),) if can_be_named(name) else ()
    subject = things[0].ref if things else None
    lore = []
    for field, label in _LORE.items():
        for passage in _passages(field, spoken(data[field], nickname), rules):
            lore.append(Lore(label + passage.text, Cite(len(passages), passage.text), subject))
            passages.append(passage)
    own = data.get("character_book")
    has_book = own.get("entries") if isinstance(own, Mapping) else own
    book = read_book(f"{place}, character_book", own, rules, nickname) if has_book else Book()
    entries, more = (book.settled_by(linked) if linked else book).cited(
        len(passages), is_secret=rules.hides_field("character_book")
    )
    notices = [
        f"{place}: {each.locator} is marked as secret, and is for keepers only." for each in passages if each.secret
    ]
    if not things:
        notices.append(f"{place}: {name!r} cannot be a character's name, so the card has no instance.")
    return Document(
        name,
        (*passages, *entries),
        "character card",
        things,
        (*lore, *more),
        is_extracted=False,
        secret=any(rules.secret.has_tag(tag_key(tag)) for tag in data["tags"]) or None,
        known_to=tuple(thing.ref for thing in things),
        withholds=True,
        card=card,
        notices=(*notices, *book.notices),
    )


def _passages(field: str, text: str, rules: Rules) -> Iterator[Passage]:
    text = _START.sub("", text)
    edges = [0, *(edge for span in secret_spans(text, rules) for edge in span), len(text)]
    blocks = (
        Block(*found.span(), secret=at % 2 == 1 or rules.hides_field(field))
        for at, (start, end) in enumerate(pairwise(edges))
        for found in _PARAGRAPH.finditer(text, start, end)
    )
    for passage in gather(text, blocks, "", is_markdown=False):
        yield replace(passage, locator=f"{field}, {passage.locator}")


def with_portrait(document: Document, file: File, parcel: Parcel) -> Document:
    found = _icon((document.card or {})["data"].get("assets"), parcel) or (file if png.is_png(file) else None)
    if found is None or not document.things:
        return document
    data, suffix = (png.without_text(found), ".png") if png.is_png(found) else (found.data, found.suffix)
    portrait = File(str(file.path.with_name(f"{file.path.stem} (portrait){suffix}")), data)
    return replace(document, pictures=(Picture(portrait, document.things[0].ref, "PORTRAIT"),))


def _icon(assets: Any, parcel: Parcel) -> File | None:
    """Only one that the file itself holds: an address on the web is never fetched."""
    icons = (
        [each for each in assets if isinstance(each, Mapping) and each.get("type") == "icon"]
        if isinstance(assets, list)
        else []
    )
    for icon in sorted(icons, key=lambda each: each.get("name") != "main"):
        uri = str(icon.get("uri"))
        if uri.startswith("ccdefault:"):
            return None
        if (embedded := _EMBEDDED.fullmatch(uri)) and embedded["path"] in parcel.members:
            return parcel.members[embedded["path"]]
        if inline := _INLINE.fullmatch(uri):
            try:
                return File(f"icon.{inline['type']}", base64.b64decode(inline["data"] + "=="))
            except ValueError:
                continue
    return None
