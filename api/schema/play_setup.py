"""How a story is played, and the drivers that it can be played with."""

from contextlib import suppress
from inspect import getdoc

import strawberry
from strawberry.scalars import JSON

from api.context import Info
from api.schema import links
from api.schema.detail_inputs import omissible
from api.schema.links import AnEntity
from api.schema.vocabulary import Mention
from graph.canon.view import View
from graph.connections.connections import find_connection
from graph.errors import RefusedError
from graph.ranges.sealing import SEAL_EVERY
from graph.stories import models
from play.drivers.registry import driver_class, driver_names
from play.loop.setting_up import MOST_AGENTS, NO_MODEL, connection_of
from play.playing import commands_for
from play.rules.shelf import DEFAULT

_SECRETS = "Whether the narrator's prompts have all of canon, and not only what every player at the scene knows."
_ACCEPT = "Whether each range's review is put through automatic acceptance."


@strawberry.input(
    description="One that plans before each narration, and may write the values that list its name in `owners`."
)
class StoryAgentInput:
    name: str
    character: Mention | None = omissible(
        "Whose knowledge it has, and at whose scenes it plans. Otherwise the narrator's."
    )
    brief: str | None = omissible("What it wants, and how it goes about that.")


@strawberry.input(description="What is left out stays; null is the default.")
class PlaySetupInput:
    driver: str | None = omissible("One of `drivers`. By default `narrator`.")
    driver_settings: JSON | None = omissible("An object, as that driver's `settings` describes.")
    game_system: str | None = omissible("A template's key, or a system's id or name. By default `simple`.")
    persona: str | None = omissible("Its character joins the cast, and is whom a keeper plays.")
    connection: str | None = omissible("By default the one that the settings make, or else the only one that is saved.")
    narrator_knows_secrets: bool | None = omissible(_SECRETS)
    seal_every: int | None = omissible(f"In turns, up to 1,000, or 0 for never. By default {SEAL_EVERY}.")
    auto_accept: bool | None = omissible(_ACCEPT)
    seed: str | None = omissible("Makes the dice repeat.")
    agents: list[StoryAgentInput] | None = omissible(f"Up to {MOST_AGENTS}. The earlier wins a conflict.")


@strawberry.type(description="One that plans before each narration.")
class StoryAgent:
    name: str
    character: AnEntity | None
    brief: str | None


@strawberry.type(description="How a story is played.")
class PlaySetup:
    view: strawberry.Private[View]
    story: strawberry.Private[models.Story]
    driver: str
    driver_settings: JSON
    game_system: str = strawberry.field(description="A template's key, or an id in the library.")
    persona: strawberry.ID | None
    narrator_knows_secrets: bool = strawberry.field(description=_SECRETS)
    seal_every: int
    auto_accept: bool = strawberry.field(description=_ACCEPT)
    seed: str | None

    @classmethod
    def of(cls, view: View, story: models.Story) -> "PlaySetup":
        return cls(
            view=view,
            story=story,
            driver=str(story.driver),
            driver_settings=JSON(story.driver_settings or {}),
            game_system=story.game_system or DEFAULT,
            persona=strawberry.ID(story.persona) if story.persona else None,
            narrator_knows_secrets=bool(story.narrator_knows_secrets),
            seal_every=SEAL_EVERY if story.seal_every is None else story.seal_every,
            auto_accept=bool(story.auto_accept),
            seed=story.seed,
        )

    @strawberry.field(description="The name of the one that was chosen, unless it has been removed.")
    async def connection(self, info: Info) -> str | None:
        found = await info.context.read(find_connection, self.story.connection) if self.story.connection else None
        return found.name if found else None

    @strawberry.field(description="If its driver needs a model and none is connected, what to do about that.")
    async def problem(self, info: Info) -> str | None:
        connection = await info.context.read(connection_of, self.story)
        return NO_MODEL if connection is None and driver_class(self.driver).uses_model else None

    @strawberry.field
    async def agents(self, info: Info) -> list[StoryAgent]:
        return [
            StoryAgent(
                name=each["name"], character=await links.entity(info, self.view, each["character"]), brief=each["brief"]
            )
            for each in self.story.agents or ()
        ]


@strawberry.type(description="What writes a story's prompts and reads the replies.")
class Driver:
    name: str
    description: str
    uses_model: bool
    settings: JSON = strawberry.field(description="The JSON Schema of what it takes.")


@strawberry.type(description="Something to type at the table that begins with a slash.")
class PlayCommand:
    usage: str
    help: str


@strawberry.type
class PlayQueries:
    @strawberry.field(description="Those that are installed and can be loaded, by name.")
    def drivers(self, info: Info) -> list[Driver]:
        _, found = info.context.viewer, []
        for name in driver_names():
            with suppress(RefusedError):
                each = driver_class(name)
                schema = JSON(each.Settings.model_json_schema())
                found.append(
                    Driver(name=name, description=getdoc(each) or "", uses_model=each.uses_model, settings=schema)
                )
        return found

    @strawberry.field(description="Those that the viewer may use.")
    def play_commands(self, info: Info) -> list[PlayCommand]:
        return [PlayCommand(usage=each.usage, help=each.help) for each in commands_for(info.context.viewer)]
