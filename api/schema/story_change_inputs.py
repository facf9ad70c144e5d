"""The inputs of the changes that keep a story's time, plans and declared state."""

from typing import TYPE_CHECKING, Annotated

import strawberry
from strawberry import UNSET

from api.schema.detail_inputs import ClaimDetails, EvidenceInput, omissible
from api.schema.vocabulary import Mention, StoryTime
from graph.gate.story_changes import ClockAction
from graph.time.plans import ContractStage
from graph.time.presence import Presence
from graph.time.reckoning import Policy

if TYPE_CHECKING:
    from api.schema.change_inputs import ChangeInput

AChange = Annotated["ChangeInput", strawberry.lazy("api.schema.change_inputs")]


@strawberry.input(description="A month, or with `intercalary`, days that belong to no month and no week.")
class MonthInput:
    name: str
    days: int = strawberry.field(description="In a common year.")
    leap_days: int = strawberry.field(default=0, description="How many more it has in a leap year.")
    intercalary: bool = False


@strawberry.input(description="Which years leap, or with `skip` do not. The last rule that matches a year decides.")
class LeapRuleInput:
    every: int
    offset: int = 0
    skip: bool = False


@strawberry.input(description="A count of years. One that runs `backwards` counts down to its first year.")
class EraInput:
    name: str
    abbreviation: str | None = UNSET
    first_year: int
    backwards: bool = False


@strawberry.input(description="An invented calendar. The first day of year 1 is `day 1`.")
class CalendarInput:
    name: str
    months: list[MonthInput]
    weekdays: list[str] | None = UNSET
    first_weekday: str | None = omissible("That of the first day of year 1.")
    leap_years: list[LeapRuleInput] | None = UNSET
    eras: list[EraInput] | None = UNSET
    has_year_zero: bool = True
    hours_per_day: int = 24


@strawberry.input(
    description="How the universe tells the time. What is left out stays. Refused if a stored time would move."
)
class SetTimekeepingInput:
    policy: Policy | None = UNSET
    time_zone: str | None = omissible("An IANA name, such as Europe/Lisbon.")
    calendar: CalendarInput | None = omissible("Null removes it.")
    now: StoryTime | None = omissible("Sets the clock, in the new terms.")
    evidence: list[EvidenceInput] | None = UNSET


@strawberry.input(description="Give one of `to`, `by` and `action`. The commit stages whatever falls due.")
class MoveClockInput:
    to: StoryTime | None = UNSET
    by: str | None = omissible("Such as `3 days`, `1 week 2 hours`, `long rest` or `1 session`.")
    action: ClockAction | None = UNSET
    quietly: bool | None = strawberry.field(default=False, description="Pass over what falls due.")
    evidence: list[EvidenceInput] | None = UNSET


@strawberry.input
class _Planned:
    title: str
    consequences: list[AChange] | None = omissible(
        "Staged when it falls due, with its date and its secrecy unless they have their own. A `changeValue` "
        "applies at the clock, so that no later write loses it."
    )
    details: ClaimDetails | None = omissible("Its audience and evidence.")


@strawberry.input(
    description="Plans an event, once or repeatedly. It is not canon until it falls due and is committed."
)
class ScheduleEventInput(_Planned):
    at: StoryTime
    every: str | None = omissible("A duration, such as `2 weeks`, or weekdays.")
    until: StoryTime | None = omissible("It does not repeat at or after this time.")
    involves: list[Mention] | None = UNSET


@strawberry.input(description="Give `due` or `within`. It is missed when that time begins.")
class SetDeadlineInput(_Planned):
    due: StoryTime | None = UNSET
    within: str | None = omissible("A duration from the clock.")
    involves: list[Mention] | None = UNSET


@strawberry.input(description="Says that a deadline was met: now, or at an earlier time.")
class MeetDeadlineInput:
    deadline: str = strawberry.field(description="Its id or title.")
    at: StoryTime | None = UNSET
    evidence: list[EvidenceInput] | None = UNSET


@strawberry.input(description="Part of a week. If `end` is not after `start`, it runs past midnight.")
class PresenceBlockInput:
    days: list[str] | None = omissible("Weekdays; by default all.")
    start: str
    end: str
    status: Presence
    activity: str | None = UNSET


@strawberry.input(description="Replaces a character's weekly presence schedule. With no blocks, removes it.")
class SetPresenceInput:
    character: Mention
    blocks: list[PresenceBlockInput]
    details: ClaimDetails | None = UNSET


@strawberry.input(description="Withdraws a scheduled event, a deadline or a contract.")
class CancelPlanInput:
    plan: str = strawberry.field(description="Its id or title.")
    evidence: list[EvidenceInput] | None = UNSET


@strawberry.input(description="Offers a contract. It falls due by expiring.")
class OfferContractInput(_Planned):
    parties: list[Mention]
    terms: str | None = UNSET
    expires: StoryTime | None = UNSET


@strawberry.input(description="Takes a contract to its next stage, at the clock.")
class MoveContractInput:
    contract: str = strawberry.field(description="Its id or title.")
    to: ContractStage
    terms: str | None = omissible("For TERMS and TRANSFORMED.")
    expires: StoryTime | None = omissible("Null makes it last.")
    evidence: list[EvidenceInput] | None = UNSET


@strawberry.input(description="Replaces all that the universe declares of meters, clocks, tracks and endings.")
class DeclareStateInput:
    yaml: str = strawberry.field(description="The text of a `state.yaml`.")
    evidence: list[EvidenceInput] | None = UNSET


@strawberry.input(description="Writes a declared value, within its bounds. Give `to`, `by`, or `add` and `remove`.")
class ChangeValueInput:
    key: str
    entity: Mention | None = omissible("Whose it is, unless it is the world's.")
    to: str | None = UNSET
    by: float | None = UNSET
    add: list[str] | None = omissible("To a track that is a list.")
    remove: list[str] | None = UNSET
    why: str
    details: ClaimDetails | None = omissible("Its date and evidence. Its audience is the declaration's.")


@strawberry.input(description="Intends an ending, or none. A lock needs it to be eligible, and only undoing lifts it.")
class ChooseEndingInput:
    ending: str | None = UNSET
    lock: bool | None = False
    evidence: list[EvidenceInput] | None = UNSET
