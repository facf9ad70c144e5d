"""Plans: what is arranged for a later story time. None is history until a review makes it so."""

import json
from collections.abc import Callable, Iterator
from enum import StrEnum
from itertools import takewhile
from typing import Any, NamedTuple, Self

from neomodel import IntegerProperty, RelationshipTo, StringProperty

from graph.canon.identities import Identity
from graph.canon.records import Arrangement
from graph.store.node import one_of, optional, strings
from graph.time.presence import Block
from graph.time.reckoning import Reckoning
from graph.time.recurrence import occurrences
from graph.time.times import BEGINNING, Precision, Time, has_come, time_of

Show = Callable[[Time], str]


class Plan(Arrangement):
    entities = strings()
    # When it falls due: for the first time, if it repeats.
    ends = optional(IntegerProperty())
    ends_precision = optional(one_of(Precision))
    # The changes to stage when it does, as JSON.
    consequences = optional(StringProperty())

    concerns = RelationshipTo(Identity, "CANON_CONCERNS")

    @property
    def due(self) -> Time | None:
        return time_of(self.ends, self.ends_precision)

    @property
    def changes(self) -> list[dict[str, Any]]:
        return list(json.loads(self.consequences or "[]"))

    def falls_due(self, reckoning: Reckoning, after: int, through: int) -> Iterator[Time]:
        if self.due and after < self.due.start <= through:
            yield self.due

    def times(self) -> Iterator[Time]:
        yield from super().times()
        yield from filter(None, [self.due])

    def repointed(self, old: str, new: str) -> Self:
        turned = dict.fromkeys(new if uid == old else uid for uid in self.entities)
        return super().repointed(old, new).but(entities=list(turned))


class ScheduledEvent(Plan):
    KIND = "SCHEDULED_EVENT"

    every = optional(StringProperty())
    # It does not repeat at or after this time.
    stops = optional(IntegerProperty())
    stops_precision = optional(one_of(Precision))

    @property
    def stop(self) -> Time | None:
        return time_of(self.stops, self.stops_precision)

    def falls_due(self, reckoning: Reckoning, after: int, through: int) -> Iterator[Time]:
        # A festival that has been kept for centuries is not caught up with on being written down.
        after = max(after, BEGINNING if self.moment is None else self.moment)
        if self.due and self.every:
            repeats = occurrences(reckoning, self.due, self.every, after, through)
            return takewhile(lambda time: self.stops is None or time.start < self.stops, repeats)
        return super().falls_due(reckoning, after, through)

    def times(self) -> Iterator[Time]:
        yield from super().times()
        yield from filter(None, [self.stop])

    def line(self, show: Show) -> str:
        assert self.due
        repeats = f", then every {self.every.removeprefix('every ')}" if self.every else ""
        return f"“{self.title}” on {show(self.due)}{repeats}{f' until {show(self.stop)}' if self.stop else ''}"


class DeadlineStatus(StrEnum):
    PENDING = "PENDING"
    MET = "MET"
    MISSED = "MISSED"


class Deadline(Plan):
    KIND = "DEADLINE"

    met = optional(IntegerProperty())

    def status(self, instant: int) -> DeadlineStatus:
        if self.met is not None and self.met <= instant:
            return DeadlineStatus.MET
        return DeadlineStatus.MISSED if has_come(self.ends, instant) else DeadlineStatus.PENDING

    def falls_due(self, reckoning: Reckoning, after: int, through: int) -> Iterator[Time]:
        return super().falls_due(reckoning, after, through) if self.met is None else iter(())

    def line(self, show: Show) -> str:
        assert self.due
        return f"Deadline “{self.title}”, due {show(self.due)}{', met' * (self.met is not None)}"


class PresenceSchedule(Plan):
    """When the one character in `entities` is to be found, week by week."""

    KIND = "PRESENCE_SCHEDULE"
    TIMELESS = True

    # As JSON.
    weekly = StringProperty(required=True)

    @property
    def blocks(self) -> list[Block]:
        return [Block.model_validate(each) for each in json.loads(self.weekly)]

    def line(self, show: Show) -> str:
        return f"A presence schedule of {len(self.blocks)} block{'s' * (len(self.blocks) != 1)}"


class ContractStage(StrEnum):
    OFFERED = "OFFERED"
    TERMS = "TERMS"
    SEALED = "SEALED"
    TRANSFORMED = "TRANSFORMED"
    EXPIRED = "EXPIRED"


class ContractStep(NamedTuple):
    stage: ContractStage
    terms: str | None
    moment: int | None


class Contract(Plan):
    """Its parties are its `entities`, and it falls due by expiring."""

    KIND = "CONTRACT"

    # Each stage that it has reached, with its terms and the clock then, as JSON.
    course = StringProperty(required=True)

    @property
    def steps(self) -> list[ContractStep]:
        return [ContractStep(ContractStage(stage), terms, moment) for stage, terms, moment in json.loads(self.course)]

    @property
    def was_ended(self) -> bool:
        """By a step, and not by its time running out."""
        return self.steps[-1].stage is ContractStage.EXPIRED

    def steps_by(self, instant: int) -> list[ContractStep]:
        taken = self.steps[:1] + [step for step in self.steps[1:] if has_come(step.moment, instant)]
        if self.due and self.due.start <= instant and taken[-1].stage is not ContractStage.EXPIRED:
            taken.append(ContractStep(ContractStage.EXPIRED, taken[-1].terms, self.due.start))
        return taken

    def falls_due(self, reckoning: Reckoning, after: int, through: int) -> Iterator[Time]:
        return iter(()) if self.was_ended else super().falls_due(reckoning, after, through)

    def line(self, show: Show) -> str:
        last, expires = self.steps[-1], f", until {show(self.due)}" if self.due else ""
        return f"Contract “{self.title}”: {last.stage.lower()}{expires}{f'. {last.terms}' if last.terms else ''}"
