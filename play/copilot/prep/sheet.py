"""A prep sheet, and how it is kept to one page that says nothing twice."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from enum import StrEnum

import regex
from rapidfuzz import fuzz

from graph.errors import RefusedError
from nlp.names import words
from nlp.recapping.writing import Entry, Part, as_markdown
from play.copilot.grounds import Ground

MOST_LINES, WIDTH = 60, 110
_LONGEST_ITEM = 3 * WIDTH
_ALIKE = 90
# Not after a title or an initial, such as "Mr." or "J.".
_SENTENCE_END = regex.compile(r"(?<!\b\p{Lu}\p{L}{0,2})[.!?…]”?(?= |$)")


class PrepTopic(StrEnum):
    STANDING = "STANDING"
    OPENING = "OPENING"
    LAST_GAME = "LAST_GAME"
    THREADS = "THREADS"
    HOOKS = "HOOKS"
    DUE = "DUE"
    PEOPLE = "PEOPLE"
    FACTIONS = "FACTIONS"
    OUTLINES = "OUTLINES"
    MYSTERIES = "MYSTERIES"
    AGENCY = "AGENCY"
    WAITING = "WAITING"


# With the most items that each may have.
TOPICS = {
    PrepTopic.STANDING: ("Where things stand", 3),
    PrepTopic.OPENING: ("To read aloud", 1),
    PrepTopic.LAST_GAME: ("Last game", 3),
    PrepTopic.THREADS: ("Threads", 4),
    PrepTopic.HOOKS: ("Hooks", 3),
    PrepTopic.DUE: ("Due soon", 4),
    PrepTopic.PEOPLE: ("Likely to appear", 4),
    PrepTopic.FACTIONS: ("If the factions move now", 3),
    PrepTopic.OUTLINES: ("Outlines", 4),
    PrepTopic.MYSTERIES: ("Clues", 4),
    PrepTopic.AGENCY: ("Agency", 3),
    PrepTopic.WAITING: ("Waiting for you", 3),
}
# Each of their items is of a different sort, so none can stand in for another.
_UNCUT = (PrepTopic.STANDING, PrepTopic.WAITING)


@dataclass(frozen=True)
class Item:
    text: str
    grounds: tuple[Ground, ...] = ()
    # The ids of what it tells. No two items on a sheet share one.
    tells: frozenset[str] = frozenset()
    # Those whom it would bring to the table.
    entities: tuple[str, ...] = ()


@dataclass(frozen=True)
class Section:
    topic: PrepTopic
    items: tuple[Item, ...]
    # How many there was no room for.
    more: int = 0

    @property
    def heading(self) -> str:
        return TOPICS[self.topic][0]

    @property
    def lines(self) -> int:
        return 1 + sum(_lines(each.text) for each in self.items)


@dataclass(frozen=True)
class Sheet:
    title: str
    sections: tuple[Section, ...]
    # What was left out or went wrong, and why.
    notes: tuple[str, ...]
    # Of the factions' turn.
    seed: str
    model: str | None = None

    def markdown(self) -> str:
        parts = [
            Part(
                each.heading + f" ({each.more:,} more)" * bool(each.more),
                [Entry(item.text, 0) for item in each.items],
                " " if each.topic is PrepTopic.OPENING else None,
            )
            for each in self.sections
        ]
        return as_markdown(self.title, [*parts, Part("Notes", [Entry(each, 0) for each in self.notes])])


@dataclass
class Layout:
    """A matter goes to the first section that is offered it and has room."""

    sections: dict[PrepTopic, Section] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    told: set[str] = field(default_factory=set)

    @property
    def items(self) -> list[Item]:
        return [item for each in self.sections.values() for item in each.items]

    def put(self, topic: PrepTopic, offered: Iterable[Item]) -> None:
        items: list[Item] = []
        more = 0
        for each in offered:
            text = each.text if topic is PrepTopic.OPENING else brief(each.text, _LONGEST_ITEM)
            if not self.told.isdisjoint(each.tells) or any(text == it.text for it in items):
                continue
            if len(items) == TOPICS[topic][1]:
                more += 1
            else:
                items.append(replace(each, text=text))
                self.told |= each.tells
        if items:
            self.sections[topic] = Section(topic, tuple(items), more)

    def has_said(self, text: str) -> bool:
        """In much the same words. It is for what has no id of its own, such as a sentence of a recap."""
        own = " ".join(words(text))
        said = (" ".join(words(each.text)) for each in self.items)
        return any(len(each) * 2 > len(own) and fuzz.partial_ratio(own, each) >= _ALIKE for each in said)

    @contextmanager
    def trying(self, what: str) -> Iterator[None]:
        try:
            yield
        except RefusedError as error:
            self.notes.append(f"Without {what}. {error}")

    def fitted(self) -> tuple[Section, ...]:
        """In the order of the page. The fullest section loses its last item until all fit."""
        sections = {topic: self.sections[topic] for topic in TOPICS if topic in self.sections}
        room = MOST_LINES - 1 - sum(map(_lines, self.notes))
        while sum(each.lines for each in sections.values()) > room:
            spare = [each for each in sections.values() if each.items[1:] and each.topic not in _UNCUT]
            if not spare:
                break
            fullest = max(spare, key=lambda each: (len(each.items), each.lines))
            sections[fullest.topic] = replace(fullest, items=fullest.items[:-1], more=fullest.more + 1)
        return tuple(sections.values())


def _lines(text: str) -> int:
    return -(-len(text) // WIDTH)


def brief(text: str, most: int) -> str:
    """On one line, and cut after a sentence where that keeps a fair part of it."""
    line = " ".join(text[: most * 4].split())
    if len(line) <= most:
        return line
    ends = (each.end() for each in _SENTENCE_END.finditer(line) if each.end() <= most)
    end = max((each for each in ends if not _is_in_quotes(line[:each])), default=0)
    if end * 3 >= most:
        return line[:end]
    cut = line[: most - 2].rsplit(" ", 1)[0]
    return f"{cut}…{'”' * _is_in_quotes(cut)}"


def _is_in_quotes(text: str) -> bool:
    return text.count("“") > text.count("”")
