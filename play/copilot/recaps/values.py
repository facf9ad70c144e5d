"""A recap, whether it is fresh or kept."""

from dataclasses import dataclass
from enum import StrEnum

from nlp.recapping.writing import Entry, Part, as_markdown, for_discord
from play.copilot.grounds import Ground


class RecapScope(StrEnum):
    SCENE = "SCENE"
    GAME = "GAME"
    STORY = "STORY"


class RecapAudience(StrEnum):
    GM = "GM"
    CHARACTER = "CHARACTER"
    PARTY = "PARTY"
    PUBLIC = "PUBLIC"


class RecapTopic(StrEnum):
    SUMMARY = "SUMMARY"
    EVENTS = "EVENTS"
    DECISIONS = "DECISIONS"
    PEOPLE = "PEOPLE"
    THREADS_OPENED = "THREADS_OPENED"
    THREADS_CLOSED = "THREADS_CLOSED"
    LOOT = "LOOT"
    NOTES = "NOTES"
    PROPOSALS = "PROPOSALS"


# With the importance of its first item, and how much less each next one has.
TOPICS = {
    RecapTopic.SUMMARY: ("Summary", 12.0, 0.6),
    RecapTopic.EVENTS: ("Key events", 9.0, 0.5),
    RecapTopic.DECISIONS: ("Decisions", 7.0, 1.5),
    RecapTopic.PEOPLE: ("People met", 10.0, 0.4),
    RecapTopic.THREADS_OPENED: ("Threads opened", 7.5, 1.5),
    RecapTopic.THREADS_CLOSED: ("Threads closed", 7.5, 1.5),
    RecapTopic.LOOT: ("Loot", 8.0, 1.5),
    RecapTopic.NOTES: ("Your notes", 6.0, 1.0),
    RecapTopic.PROPOSALS: ("Proposed, and not yet canon", 2.0, 1.0),
}
_JOINTS = {RecapTopic.SUMMARY: " ", RecapTopic.PEOPLE: ", "}


@dataclass(frozen=True)
class Item:
    topic: RecapTopic
    text: str
    grounds: tuple[Ground, ...] = ()
    # Among those of its topic.
    weight: float = 0
    # The ids of claims and turns that it rests on and does not show, such as all those that a summary covers.
    claims: tuple[str, ...] = ()
    turns: tuple[str, ...] = ()


@dataclass(frozen=True)
class Recap:
    title: str
    scope: RecapScope
    audience: RecapAudience
    items: tuple[Item, ...]
    # For a CHARACTER, their name.
    reader: str | None = None
    # The ids of the characters in whose view it was made.
    readers: tuple[str, ...] = ()
    # The retconned claims that it left out.
    without: tuple[str, ...] = ()
    model: str | None = None
    problem: str | None = None

    def of(self, topic: RecapTopic) -> list[Item]:
        return [each for each in self.items if each.topic is topic]

    @property
    def summary(self) -> str:
        return " ".join(each.text for each in self.of(RecapTopic.SUMMARY))

    def markdown(self) -> str:
        return as_markdown(self.title, self._parts())

    def discord(self) -> str:
        return for_discord(self.title, self._parts())

    def _parts(self) -> list[Part]:
        parts = []
        for topic, (heading, first, step) in TOPICS.items():
            items = self.of(topic)
            ranks = {at: rank for rank, at in enumerate(sorted(range(len(items)), key=lambda at: -items[at].weight))}
            entries = [Entry(each.text, first - step * ranks[at]) for at, each in enumerate(items)]
            parts.append(Part(None if topic is RecapTopic.SUMMARY else heading, entries, _JOINTS.get(topic)))
        return parts
