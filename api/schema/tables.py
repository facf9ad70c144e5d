"""A story in play, as one seat has it."""

from datetime import datetime
from typing import Annotated

import strawberry
from anyio import to_thread

from api.context import Info
from api.schema import links, protection  # noqa: F401 - it describes Offence
from api.schema.claims import Claim
from api.schema.links import AnEntity
from api.schema.rulings import Fight
from api.schema.scenes import Scene, scene_called
from api.schema.turns import Turn
from api.schema.vocabulary import Mention
from graph.canon.view import View
from graph.paging import check_size
from graph.protection import models
from graph.stage.models import Telling as StoredTelling
from graph.stage.tellings import pulse
from nlp.screening import Offence
from play.loop.outlooks import Outlook
from play.loop.recaps import recap
from play.loop.wording import staged_lines

AsCharacter = Annotated[
    Mention | None,
    strawberry.argument(
        description="Whom to play. By default a player's own character, or a keeper's persona or cast of one."
    ),
]


@strawberry.type(description="Narration as far as it has come. It may still be cut short, or withheld.")
class Telling:
    position: int = strawberry.field(description="Where it will stand. For a swipe, that is the last turn's.")
    text: str
    entity: AnEntity | None = strawberry.field(description="Who speaks, if the narrator does not.")


@strawberry.type(description="A story in play, as the character who is played has it, or else as the viewer does.")
class Table:
    outlook: strawberry.Private[Outlook]
    told: strawberry.Private[StoredTelling | None] = None
    is_watched: strawberry.Private[bool] = False

    @strawberry.field(
        description="Whom the viewer plays. Null for the game master, or a player of several who named none."
    )
    async def character(self, info: Info) -> AnEntity | None:
        return await links.entity(info, self.outlook.seat.view, self.outlook.seat.character)

    @strawberry.field(description="Whether a model narrates, and not a person.")
    def has_narrator(self) -> bool:
        return self.outlook.seat.driver.uses_model

    @strawberry.field(description="The one in play, or else the last that was.")
    async def scene(self, info: Info) -> Scene | None:
        sitting = self.outlook.sitting
        return await scene_called(info, self.outlook.seat.view, sitting.scene.uid) if sitting else None

    @strawberry.field(description="The scene's last turns, in order.")
    async def turns(self, info: Info, last: int = 20) -> list[Turn]:
        check_size(last)
        sitting = self.outlook.sitting
        turns = await info.context.read(sitting.turns, sitting.length - last) if sitting else []
        return [Turn.of(self.outlook.view, each) for each in turns]

    @strawberry.field(description="How many of the scene's first turns are sealed or inherited, and so cannot change.")
    def fixed_turns(self) -> int:
        sitting = self.outlook.sitting
        return max(sitting.sealed, sitting.inherited) if sitting else 0

    @strawberry.field
    async def telling(self, info: Info) -> Telling | None:
        told, sitting = self.told, self.outlook.sitting
        if sitting and not self.is_watched:
            _, told = await info.context.read(pulse, sitting.scene.universe, sitting.scene.uid)
        entity = await links.entity(info, self.outlook.view, told.entity) if told else None
        return Telling(position=told.position, text=told.text, entity=entity) if told else None

    @strawberry.field(description="It changes when the scene or its turns do, and not as `telling` grows.")
    async def revision(self) -> str:
        return await to_thread.run_sync(lambda: self.outlook.revision)

    @strawberry.field(description="The name of where the scene is now, which canon may have no record of yet.")
    async def place(self) -> str | None:
        place = await to_thread.run_sync(lambda: self.outlook.place)
        return place.name if place else None

    @strawberry.field(description="The names of who is there.")
    async def company(self) -> list[str]:
        return [each.name for each in await to_thread.run_sync(lambda: self.outlook.company)]

    @strawberry.field(description="The name of who is being talked with.")
    async def partner(self) -> str | None:
        partner = await to_thread.run_sync(lambda: self.outlook.partner)
        return partner.name if partner else None

    @strawberry.field
    async def fight(self) -> Fight | None:
        stored = await to_thread.run_sync(lambda: self.outlook.world.stage.standing.fight)
        return Fight.of(stored) if stored else None

    @strawberry.field(
        description="What holds in the story and is not yet canon, as sentences. The latest 40, oldest first."
    )
    async def staged(self) -> list[str]:
        return await to_thread.run_sync(lambda: list(staged_lines(self.outlook.world).values()))

    @strawberry.field(description="What has happened so far, in paragraphs. It calls no model.")
    async def recap(self) -> list[str]:
        return await to_thread.run_sync(recap, self.outlook)


@strawberry.type(description="Narration that breached a protected claim. No player has read the sentence that did.")
class QuarantinedNarration:
    view: strawberry.Private[View]
    held: strawberry.Private[models.Quarantined]
    id: strawberry.ID
    text: str
    sentence: str
    offence: Offence
    created_at: datetime

    @classmethod
    def of(cls, view: View, held: models.Quarantined) -> "QuarantinedNarration":
        plain = {name: getattr(held, name) for name in ("text", "sentence", "created_at")}
        return cls(view=view, held=held, id=strawberry.ID(held.uid), offence=Offence(held.offence), **plain)

    @strawberry.field(description="Null if it has since been rolled back.")
    async def claim(self, info: Info) -> Claim | None:
        return await links.claim(info, self.view, self.held.claim)

    @strawberry.field
    async def scene(self, info: Info) -> Scene | None:
        return await scene_called(info, self.view, self.held.scene)
