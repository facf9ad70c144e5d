"""Game systems, and sheets as they read them."""

import json
from typing import Annotated

import strawberry

from api.context import Info
from api.schema.entities import Entity, entity_of
from play.rules import keeping, shelf
from play.rules.advancement import next_level_at
from play.rules.sheets import LEVEL, XP

SystemRef = Annotated[
    str | None,
    strawberry.argument(
        description="A template's key, or a name or id in the library. With neither this nor a story, the one that "
        "the universe's stories are played by, or `simple`."
    ),
]
ByStory = Annotated[str | None, strawberry.argument(description="A story, for its game system.")]


@strawberry.type(description="Rules as data: a built-in template, or a system in the library.")
class GameSystem:
    system: strawberry.Private[shelf.System]
    id: strawberry.ID = strawberry.field(description="Of a template, its key.")
    name: str
    is_template: bool

    @classmethod
    def of(cls, system: shelf.System) -> "GameSystem":
        return cls(system=system, id=strawberry.ID(system.ref), name=system.name, is_template=system.is_template)

    @strawberry.field
    async def description(self, info: Info) -> str | None:
        return await info.context.read(lambda _: self.system.rules.description or None)

    @strawberry.field(description="What it has, for people to read: its mechanic, attributes, skills and so on.")
    async def outline(self, info: Info) -> list["NamedText"]:
        pairs = await info.context.read(lambda _: self.system.rules.outline)
        return [NamedText(name=name, value=text) for name, text in pairs.items()]

    @strawberry.field(description="Its JSON, as `gameSystemCreate` takes it.")
    def definition(self) -> str:
        return json.dumps(json.loads(self.system.definition) | {"name": self.name}, ensure_ascii=False)


@strawberry.type(description="A text and what it is called.")
class NamedText:
    name: str
    value: str


@strawberry.type(description="What a name in dice or a formula stands for.")
class NamedNumber:
    name: str
    value: int


@strawberry.type(description="A character's states as a game system reads them. What the viewer lacks is the default.")
class Sheet:
    character: Entity
    system: GameSystem
    level: int
    xp: int
    next_level_at: int | None = strawberry.field(description="The experience that the next level takes, if any does.")
    line: str = strawberry.field(description="All that a narrator needs, in one line.")
    lines: list[str] = strawberry.field(description="Laid out by its character template.")
    values: list[NamedNumber]
    states: list[NamedText] = strawberry.field(description="Those that it is read from, by key.")

    @classmethod
    def of(cls, kept: keeping.KeptSheet) -> "Sheet":
        sheet = kept.sheet
        return cls(
            character=entity_of(kept.view, kept.character),
            system=GameSystem.of(kept.system),
            level=sheet.values[LEVEL],
            xp=sheet.values[XP],
            next_level_at=next_level_at(sheet),
            line=sheet.line,
            lines=sheet.lines,
            values=[NamedNumber(name=name, value=value) for name, value in sheet.values.items()],
            states=[NamedText(name=key, value=value) for key, value in sorted(sheet.states.items())],
        )
