"""Whether a story's players have room to choose."""

import strawberry
from strawberry import UNSET

from api.context import Info
from api.schema import links
from api.schema.entities import Entity
from api.schema.grounds import Ground, WordedBy
from api.schema.thread_vocabulary import AgencyLevel, AgencyRisk, AimState, ThreadOrigin
from graph.canon.view import View
from graph.stories import models
from play.copilot.agency.aims import Aim
from play.copilot.agency.reads import Finding, agency_of
from play.copilot.polishing import Draft, polished

_WANTED = "a concrete suggestion of one or two sentences for the next game, which leaves the choice to the players"


@strawberry.type(description="How far a story runs one risk.")
class AgencyFinding:
    risk: AgencyRisk
    level: AgencyLevel
    reason: str
    suggestion: str | None = strawberry.field(description="Null where the level is LOW.")
    grounds: list[Ground]

    @classmethod
    def of(cls, view: View, found: Finding, suggestion: str | None) -> "AgencyFinding":
        grounds = Ground.each_of(view, found.grounds)
        return cls(risk=found.risk, level=found.level, reason=found.reason, suggestion=suggestion, grounds=grounds)


@strawberry.type(description="What a player wants: said in a turn, their character's goal, or entered by a keeper.")
class PlayerAim:
    view: strawberry.Private[View]
    who: strawberry.Private[str | None]
    text: str
    origin: ThreadOrigin
    state: AimState
    grounds: list[Ground]

    @classmethod
    def of(cls, view: View, aim: Aim) -> "PlayerAim":
        grounds = Ground.each_of(view, aim.grounds)
        return cls(view=view, who=aim.who, text=aim.text, origin=aim.origin, state=aim.state, grounds=grounds)

    @strawberry.field
    async def character(self, info: Info) -> Entity | None:
        return await links.entity(info, self.view, self.who)


@strawberry.type(description="Signs of railroading, stagnation and overload in a story's recent play.")
class Agency:
    findings: list[AgencyFinding] = strawberry.field(description="One for each risk.")
    aims: list[PlayerAim]
    scene_count: int = strawberry.field(description="Of recent play: the last three, or the last game's if more.")
    turn_count: int = strawberry.field(description="In those scenes, without table talk and rulings.")
    model: str | None = strawberry.field(description="The one that worded the suggestions.")
    problem: str | None = strawberry.field(description="Why a model that was asked for did not.")


@strawberry.type
class AgencyFields:
    view: strawberry.Private[View]
    story: strawberry.Private[models.Story]

    @strawberry.field(description="Whether its players have room to choose. Keepers only.")
    async def agency(self, info: Info, connection: WordedBy = UNSET) -> Agency:
        (viewer := info.context.viewer).must_keep("weigh the players' agency")
        found = await info.context.read(agency_of, self.view, self.story)
        raised = [each for each in found.findings if each.level in (AgencyLevel.MEDIUM, AgencyLevel.HIGH)]
        drafts = [Draft(str(each.suggestion), [each.reason, *(its.text for its in each.grounds)]) for each in raised]
        worded = await info.context.read(polished, viewer, self.view.universe, connection or None, _WANTED, drafts)
        texts = dict(zip(raised, worded.texts, strict=True))
        return Agency(
            findings=[AgencyFinding.of(self.view, each, texts.get(each, each.suggestion)) for each in found.findings],
            aims=[PlayerAim.of(self.view, each) for each in found.aims],
            scene_count=found.scenes,
            turn_count=found.turns,
            model=worded.model,
            problem=worded.problem,
        )
