"""The changes that keep a story's time, plans and declared state."""

from enum import StrEnum
from typing import Annotated, Any

from pydantic import Field, StringConstraints

from graph.gate.details import Cited, Detailed, Mention, Mentions, StoryTime
from graph.inputs import Id, Label, Note, Prose, Title
from graph.state.declarations import LONGEST_FILE, Number
from graph.time.calendars import Calendar
from graph.time.plans import ContractStage
from graph.time.presence import Block
from graph.time.reckoning import Policy

# Each is a ChangeInput, which is read when the plan is made and again when it falls due.
Consequences = Annotated[list[dict[str, Any]], Field(max_length=100)]
Items = Annotated[list[Label], Field(max_length=100)]


class ClockAction(StrEnum):
    PAUSE = "PAUSE"
    RESUME = "RESUME"
    CATCH_UP = "CATCH_UP"


class SetTimekeeping(Cited):
    policy: Policy | None = None
    time_zone: Label | None = None
    calendar: Calendar | None = None
    now: StoryTime | None = None


class MoveClock(Cited):
    to: StoryTime | None = None
    by: Title | None = None
    action: ClockAction | None = None
    quietly: bool | None = None


class Planned(Detailed):
    title: Title
    consequences: Consequences | None = None


class ScheduleEvent(Planned):
    at: StoryTime
    every: Title | None = None
    until: StoryTime | None = None
    involves: Mentions | None = None


class SetDeadline(Planned):
    due: StoryTime | None = None
    within: Title | None = None
    involves: Mentions | None = None


class MeetDeadline(Cited):
    deadline: Id
    at: StoryTime | None = None


class SetPresence(Detailed):
    character: Mention
    blocks: Annotated[list[Block], Field(max_length=200)]


class CancelPlan(Cited):
    plan: Id


class OfferContract(Planned):
    parties: Annotated[list[Mention], Field(min_length=1, max_length=100)]
    terms: Prose | None = None
    expires: StoryTime | None = None


class MoveContract(Cited):
    contract: Id
    to: ContractStage
    terms: Prose | None = None
    expires: StoryTime | None = None


class DeclareState(Cited):
    yaml: Annotated[str, StringConstraints(max_length=LONGEST_FILE)]


class ChangeValue(Detailed):
    key: Label
    entity: Mention | None = None
    to: Note | None = None
    by: Number | None = None
    add: Items | None = None
    remove: Items | None = None
    why: Note


class ChooseEnding(Cited):
    ending: Label | None = None
    lock: bool | None = None
