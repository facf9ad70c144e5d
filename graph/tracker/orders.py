"""What a keeper asks the Tracker to read, and the runs that would do it."""

from collections.abc import Sequence
from datetime import UTC, date, datetime
from enum import StrEnum
from typing import Annotated
from zoneinfo import ZoneInfo

from pydantic import AfterValidator, Field

from graph.errors import ErrorCode, quoted, refusal
from graph.evidence.models import Passage
from graph.ids import new_id
from graph.inputs import Id, Input, Label
from graph.tracker.material import Material
from graph.tracker.models import TrackerRun
from nlp.tracking.ranges import ranges_of

RANGE_SIZE = 50


class Work(StrEnum):
    RUN = "RUN"
    REPLAY = "REPLAY"
    CONTINUE = "CONTINUE"


def _zone(name: str) -> str:
    try:
        ZoneInfo(name)
    except (KeyError, ValueError, OSError):
        raise ValueError("is not the name of a time zone, such as Europe/Paris") from None
    return name


class Order(Input):
    source: Id | None = None
    scene: Id | None = None
    # Counted from 1, and inclusive.
    first: int | None = Field(default=None, ge=1)
    last: int | None = Field(default=None, ge=1)
    connection: Id | None = None
    range_size: int | None = Field(default=None, ge=1)
    time_zone: Annotated[Label, AfterValidator(_zone)] | None = None

    def numbered(self, material: Material, passages: Sequence[Passage]) -> list[tuple[int, Passage]]:
        chosen = list(enumerate(passages, 1))[(self.first or 1) - 1 : self.last]
        if not chosen:
            noun = _noun(material) + "s"
            message = f"There are no {noun} to read in that range: {quoted(material.title)} has {len(passages):,}."
            raise refusal(ErrorCode.INVALID, message, "input")
        return chosen

    def run(self, author: str, material: Material, passages: Sequence[Passage]) -> TrackerRun:
        chosen = self.numbered(material, passages)
        return run_over(author, material, chosen, None if len(chosen) == len(passages) else span_of(material, chosen))

    def ranges(
        self, author: str, material: Material, passages: Sequence[Passage], earlier: Sequence[TrackerRun]
    ) -> list[TrackerRun]:
        """For the passages that no earlier range has. Those before where the replay began must be asked for."""
        had = {uid for run in earlier for uid in run.passages}
        began = self.first or next((at for at, each in enumerate(passages, 1) if each.uid in had), 1)
        new = [(at, each) for at, each in self.numbered(material, passages) if at >= began and each.uid not in had]
        cut = ranges_of([self._day(passage) for _, passage in new], self.range_size or RANGE_SIZE)
        parts = ((day, new[its.start : its.stop]) for day, its in cut)
        runs = (run_over(author, material, part, str(day or span_of(material, part))) for day, part in parts)
        return [run.but(position=position, is_replay=True) for position, run in enumerate(runs)]

    def _day(self, passage: Passage) -> date | None:
        said = passage.said_at
        return said and (said if said.tzinfo else said.replace(tzinfo=UTC)).astimezone(self._zone).date()

    @property
    def _zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone or "UTC")


def _noun(material: Material) -> str:
    return "turn" if material.is_scene else "passage"


def span_of(material: Material, chosen: Sequence[tuple[int, Passage]]) -> str:
    first, last = chosen[0][0], chosen[-1][0]
    return f"{_noun(material)} {first}" if first == last else f"{_noun(material)}s {first} to {last}"


def run_over(author: str, material: Material, chosen: Sequence[tuple[int, Passage]], part: str | None) -> TrackerRun:
    return TrackerRun(
        universe=chosen[0][1].universe,
        uid=new_id("run"),
        source=material.uid,
        title=f"{material.title}, {part}" if part else material.title,
        passages=[passage.uid for _, passage in chosen],
        passage_count=len(chosen),
        author=author,
        created_at=datetime.now(UTC),
    )
