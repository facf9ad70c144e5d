"""A lorebook's entries as context. An entry may name a place, and does not create it."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from nlp.activation import MOST_KEYS, Activation
from nlp.errors import ReadError
from nlp.key_patterns import BadPatternError, pattern_of
from nlp.names import name_key, occurs_in
from nlp.readers.passages import Passage
from nlp.readers.rules import Rules
from nlp.readers.tavern.dialects import native_entries
from nlp.readers.tavern.macros import can_be_named, has_comments, split_decorators, spoken
from nlp.readers.tavern.marks import secret_spans
from nlp.readers.tavern.native import settings_of
from nlp.readers.values import Cite, Lore, Ref

MOST_ENTRIES = 10_000
# The gate's limit on a claim. A longer entry becomes several with the same settings.
_LONGEST = 20_000
_MOST_INVOLVED = 20


@dataclass(frozen=True)
class BookEntry:
    locator: str
    text: str
    settings: Activation
    # An entry is one claim, so a part that is for the GM makes all of it so.
    is_marked: bool


@dataclass
class Book:
    entries: list[BookEntry] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)
    withholds: bool = False

    def settled_by(self, other: "Book") -> "Book":
        """With the other's settings for the entries that both have."""
        theirs = {entry.text: entry for entry in other.entries}
        entries = [replace(theirs.get(entry.text, entry), locator=entry.locator) for entry in self.entries]
        return replace(self, entries=entries)

    def cited(self, first: int = 0, *, is_secret: bool = False) -> tuple[list[Passage], list[Lore]]:
        """`first` is the index that the first passage will have."""
        passages: list[Passage] = []
        lore: list[Lore] = []
        for entry in self.entries:
            subject, involves = _named(entry)
            secret = is_secret or entry.is_marked or not entry.settings.enabled
            for piece in _pieces(entry.text):
                lore.append(Lore(piece, Cite(first + len(passages), piece), subject, involves, entry.settings.spelt()))
                passages.append(Passage(piece, entry.locator, secret=secret))
        return passages, lore


def read_book(place: str, raw: Any, rules: Rules, character: str | None = None) -> Book:
    """`character` is who `{{char}}` stands for, in a book that has an owner."""
    listed = native_entries(place, raw)
    if len(listed) > MOST_ENTRIES:
        raise ReadError(f"{place} has {len(listed):,} entries; the limit is {MOST_ENTRIES:,}. Import it in parts.")
    # Such as `originalData`, where SillyTavern keeps the entries that a card first came with.
    book = Book(withholds=isinstance(raw, Mapping) and any(raw[name] for name in raw.keys() - {"entries", "name"}))
    by_words: dict[tuple[str, bool], BookEntry] = {}
    for label, native in listed:
        complaints: list[str] = []
        if entry := _entry(f"{place}, entry {label}", label, native, rules, character, complaints):
            words = " ".join(entry.text.casefold().split()), entry.settings.enabled
            by_words[words] = _joined(by_words[words], entry, complaints) if words in by_words else entry
        book.withholds |= entry is None or has_comments(str(native.get("content")))
        book.notices += [f"{place}, entry {label}: {complaint}" for complaint in complaints]
    book.entries = [entry for (words, enabled), entry in by_words.items() if enabled or (words, True) not in by_words]
    if off := sum(not entry.settings.enabled for entry in book.entries):
        book.notices.append(f"{place}: {off:,} of {len(book.entries):,} entries are not enabled, and so are secret.")
    if marked := [entry.locator for entry in book.entries if entry.is_marked]:
        book.notices.append(
            f"{place}: entries marked as secret are for keepers only: {'; '.join(marked[:5])}{'…' * bool(marked[5:])}."
        )
    return book


def _entry(
    place: str, label: str, native: Mapping[str, Any], rules: Rules, character: str | None, complaints: list[str]
) -> BookEntry | None:
    content = native.get("content")
    if isinstance(content, list | Mapping):
        raise ReadError(f"{place}: its content should be text.")
    decorators, text = split_decorators(spoken("" if content is None else str(content), character))
    if not text:
        complaints.append("it has no text, and was left out.")
        return None
    keys = {
        name: [spoken(key, character) if isinstance(key, str) else key for key in native[name]]
        for name in ("key", "keysecondary")
        if isinstance(native.get(name), list)
    }
    settings = settings_of({**native, **keys}, complaints.append, decorators=decorators)
    for key in (*settings.keys, *settings.secondary_keys):
        try:
            pattern_of(key)
        except BadPatternError as error:
            complaints.append(f"the key {key[:80]!r} {error}, and is taken as plain words.")
    title = " ".join(spoken(settings.title, character).split())[:120]
    is_marked = rules.hides_heading(title) or bool(secret_spans(text, rules))
    return BookEntry(f"{title}, entry {label}" if title else f"entry {label}", text, settings, is_marked)


def _joined(first: BookEntry, again: BookEntry, complaints: list[str]) -> BookEntry:
    """Canon says a thing once, so two entries of the same words are one."""
    complaints.append(f"it repeats {first.locator}, which takes its keys and keeps its own settings.")
    keys = list(dict.fromkeys([*first.settings.keys, *again.settings.keys]))[:MOST_KEYS]
    constant = first.settings.constant or again.settings.constant
    settings = first.settings.model_copy(update={"keys": keys, "constant": constant})
    return replace(first, settings=settings, is_marked=first.is_marked or again.is_marked)


def _named(entry: BookEntry) -> tuple[Ref | None, tuple[Ref, ...]]:
    """What its title names, and those of its keys that its text capitalises. A key such as "wood" is only a word."""
    title = " ".join(entry.settings.title.split())
    keys = [key for key in entry.settings.keys if not key.startswith("/") and can_be_named(key)]
    proper = [key for key in keys if key[0].upper() + key[1:] in entry.text or key.title() in entry.text]
    in_title = sorted((key for key in proper if occurs_in(key, title)), key=len, reverse=True)
    subject = next(iter([*in_title, *filter(can_be_named, [title]), *proper]), None)
    others = {name_key(key): Ref(key) for key in proper if name_key(key) != name_key(subject or "")}
    return Ref(subject) if subject else None, tuple(others.values())[:_MOST_INVOLVED]


def _pieces(text: str) -> Iterator[str]:
    while len(text) > _LONGEST:
        cuts = [text.rfind(mark, _LONGEST // 2, _LONGEST) for mark in ("\n\n", "\n", ". ", " ")]
        cut = next((at + 1 for at in cuts if at > 0), _LONGEST)
        yield text[:cut].rstrip()
        text = text[cut:].lstrip()
    yield text
