"""SillyTavern's lorebooks, character cards and chats, and those of the tools that it imports from."""

import hashlib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from nlp.errors import ReadError
from nlp.readers.files import File
from nlp.readers.rules import Rules
from nlp.readers.selectors import Marks
from nlp.readers.tavern import png
from nlp.readers.tavern.books import Book, read_book
from nlp.readers.tavern.card_data import is_card, read_card
from nlp.readers.tavern.cards import called, card_document, is_charx, unwrap, with_portrait
from nlp.readers.tavern.chats import chat_document, shared_messages
from nlp.readers.tavern.dialects import is_book
from nlp.readers.tavern.macros import can_be_named
from nlp.readers.tavern.messages import Chat, is_chat, read_chat
from nlp.readers.values import Document, Entry, Ref

Card = Mapping[str, Any]


def recognises(file: File) -> bool:
    return png.has_json(file) or is_charx(file) or is_chat(file) or _is_json_of_ours(file)


def no_card(file: File) -> ReadError:
    """For a PNG that is imported by itself. In a folder it is just a picture."""
    return ReadError(
        f"{file.name} is a picture with no character card in it. Many sites and editors strip a card's data: "
        "download the original, or export the card again."
    )


def entries(files: Sequence[File], others: Sequence[File], rules: Rules) -> list[Entry]:
    chats: dict[File, Chat] = {}
    cards: dict[File, Card] = {}
    books: list[File] = []
    made: dict[File, Entry] = {}
    for file in files:
        try:
            if not (png.is_png(file) or is_charx(file) or _is_json_of_ours(file)):
                chats[file] = read_chat(file)
            elif is_book(raw := unwrap(file).json) and not is_card(raw):
                books.append(file)
            else:
                cards[file] = read_card(file.name, raw)
        except ReadError as error:
            made[file] = _entry(file, partial(_fail, error))

    for file, shared in shared_messages(chats).items():
        made[file] = _entry(file, partial(chat_document, file, chats[file], shared), sorted(shared))
    marks = [replace(each, folders=()) for each in (rules.secret, rules.public)]
    marking = marks if marks != [Marks(), Marks()] else None
    for file in books:
        owners = {(card["data"]["name"], called(card)) for card in cards.values() if _world(card) == file.path.stem}
        made[file] = _entry(file, partial(_book, file, rules, sorted(owners)), sorted(owners), marking)
    for file, card in cards.items():
        named = (book for book in books if book.path.stem == _world(card))
        linked = next((book for book in named if rules.is_secret(book) == rules.is_secret(file)), None)
        made[file] = _entry(file, partial(_card, file, card, rules, linked), linked and linked.digest, marking)
    return [made[file] for file in files]


def _is_json_of_ours(file: File) -> bool:
    if not file.data[:200].removeprefix(b"\xef\xbb\xbf").lstrip().startswith((b"{", b"[")):
        return False
    try:
        return is_card(file.json) or is_book(file.json)
    except ReadError:
        return False


def _entry(file: File, read: Callable[[], Document], *bearing: object) -> Entry:
    """`bearing` is whatever else decides what the file says."""
    digest = hashlib.sha256(repr((file.digest, bearing)).encode()).hexdigest() if any(bearing) else file.digest
    return Entry(file, digest, read)


def _fail(error: ReadError) -> Document:
    raise error


def _world(card: Card) -> object:
    """The name of the lorebook's file that a card is linked to."""
    return card["data"]["extensions"].get("world")


def _book(file: File, rules: Rules, owners: Sequence[tuple[str, str]]) -> Document:
    book = read_book(file.name, unwrap(file).json, rules, owners[0][1] if len(owners) == 1 else None)
    passages, lore = book.cited()
    if not passages:
        raise ReadError(f"{file.name} is a lorebook with no entry that has any text.")
    return Document(
        file.path.stem,
        tuple(passages),
        "lorebook",
        statements=tuple(lore),
        is_extracted=False,
        known_to=tuple(Ref(name) for name, _ in owners if can_be_named(name)),
        withholds=book.withholds,
        notices=tuple(book.notices),
    )


def _card(file: File, card: Card, rules: Rules, linked: File | None) -> Document:
    book: Book | None
    try:
        book = read_book(linked.name, unwrap(linked).json, rules, called(card)) if linked else None
    except ReadError:
        book = None  # Its own entry reports that.
    return with_portrait(card_document(file.name, card, rules, book), file, unwrap(file))
