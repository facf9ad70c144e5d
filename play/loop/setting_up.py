"""How a story is to be played."""

from collections.abc import Mapping
from typing import Annotated, Any

from pydantic import Field

from graph.access.viewer import Viewer
from graph.access.views import present_views
from graph.connections.connections import find_connection, require_connection, usual_connection
from graph.connections.models import ModelConnection
from graph.errors import ErrorCode, quoted, refusal
from graph.inputs import Description, Id, Input, Label, Title
from graph.library.personas import require_persona
from graph.library.traits import EntityKind
from graph.personas.parts import default_persona, part_of
from graph.store.database import Store
from graph.stories.lifecycle import must_not_be_archived
from graph.stories.models import Story
from graph.stories.reads import require_story
from graph.stories.stories import save_story
from graph.stories.writing import Writing, write
from nlp.names import fold
from play.drivers.registry import HUMAN, USUAL, make_driver
from play.rules.shelf import stored_ref

MOST_AGENTS = 6
NO_MODEL = (
    "No language model is connected to this story. An admin can add one with `canonry model add NAME --url URL --model "
    "MODEL` and, if there are several, choose it with `canonry story setup STORY --connection NAME`. To play with a "
    f"person as game master and no model: `canonry story setup STORY --driver {HUMAN}`."
)


class _Agent(Input):
    name: Label
    character: Title | None = None
    brief: Description | None = None


class _Setup(Input):
    driver: Label | None = None
    driver_settings: dict[str, Any] | None = None
    game_system: Id | None = None
    persona: Id | None = None
    connection: Id | None = None
    narrator_knows_secrets: bool | None = None
    seal_every: Annotated[int, Field(ge=0, le=1_000)] | None = None
    auto_accept: bool | None = None
    seed: Label | None = None
    agents: Annotated[list[_Agent], Field(max_length=MOST_AGENTS)] | None = None


def set_up(store: Store, viewer: Viewer, universe: str, ref: str, raw: Mapping[str, Any]) -> Story:
    """What is left out stays, and null is the default. A story with no cast gets any default persona."""
    viewer.must_keep("set a story up for play")
    given, (view,) = _Setup.read(raw, "input"), present_views(store, [(viewer, universe)])
    values, before = given.given(), require_story(store, view, ref)
    must_not_be_archived("story", before)
    values["driver"] = values.get("driver", before.driver) or USUAL
    if values["driver"] != before.driver:
        values.setdefault("driver_settings", None)
    driver = make_driver(values["driver"], values.get("driver_settings", before.driver_settings))
    values["driver_settings"] = driver.settings.model_dump(mode="json", exclude_unset=True) or None
    if given.game_system:
        values["game_system"] = stored_ref(store, given.game_system)
    if given.connection:
        values["connection"] = require_connection(store, given.connection).uid
    if len({fold(each.name) for each in given.agents or ()}) < len(given.agents or ()):
        raise refusal(ErrorCode.INVALID, "Two agents have one name.", "input", "agents")
    persona = require_persona(store, given.persona) if given.persona else None
    if not (before.cast or "persona" in values):
        persona = default_persona(store, view.universe)

    def agents(writing: Writing) -> list[dict[str, Any]]:
        return [
            dict(each) | {"character": writing.entity(each.character, EntityKind.CHARACTER, "agents")}
            for each in given.agents or ()
        ]

    def change(writing: Writing) -> Story:
        story = require_story(writing.transaction, writing.view, before.uid).but(**values)
        if "agents" in values:
            story.agents = agents(writing) or None
        if persona and part:
            story.persona, story.cast = persona.uid, list(dict.fromkeys([part, *story.cast]))
        return save_story(writing, story)

    if persona and given.agents:
        # The persona's part is a commit, which should not be left behind by a refusal.
        write(store, viewer, universe, agents)
    part = persona and part_of(store, viewer, view.universe, persona)
    return write(store, viewer, universe, change)


def must_be_played(story: Story) -> None:
    if not story.driver:
        message = (
            f"The story {quoted(story.title)} is not set up for play. A keeper can do that: canonry story setup STORY"
        )
        raise refusal(ErrorCode.CONFLICT, message, "story")


def connection_of(store: Store, story: Story, *, usual: bool = True) -> ModelConnection | None:
    """A keeper chose it by setting the story up, so it serves whoever plays. None if it was removed, too."""
    if story.connection is None:
        return usual_connection(store) if usual else None
    return find_connection(store, story.connection)
