"""Mutations that record a game."""

from collections.abc import Awaitable
from typing import Annotated

import strawberry
from strawberry import ID, UNSET

from api.context import Info
from api.schema.games import Game, GameAnnotation
from api.schema.history import Commit
from api.schema.import_inputs import FileInput, parcel_of
from api.schema.payloads import Payload, answer, as_sent
from api.schema.receipts import Due
from api.schema.reviews import Change, Review
from api.schema.turns import Turn
from graph.access.views import present_views
from graph.games.models import GameStatus
from graph.games.reads import games_of
from graph.gate.preview import Preview
from graph.gate.review_reads import ViewedChange
from graph.stories.models import TurnKind
from play.copilot.games.recording import Recorded, annotate, map_speakers, note, set_status
from play.copilot.games.starting import import_game, start_game

_NOTES = (
    "Each line is the GM's own note, a turn such as `Sam: I open it`, `/scene TITLE` to begin the next scene, "
    "or an annotation: `/note TEXT`, `! TEXT` for what is important, or `NPC name: Varys`."
)


@strawberry.input(description="Whom somebody at the table speaks for.")
class GameSpeakerInput:
    speaker: str = strawberry.field(description="As notes and transcripts call them, in any letter case.")
    character: str = strawberry.field(description="A name or an id, or `GM`. A new one is committed, and is public.")
    aliases: list[str] | None = strawberry.field(default=UNSET, description="The character's other names.")


@strawberry.input(description="How a game is recorded.")
class GameInput:
    title: str | None = strawberry.field(default=UNSET, description="By default, its date or its file's name.")
    speakers: list[GameSpeakerInput] | None = strawberry.field(
        default=UNSET, description="Laid over the map of the story's last game."
    )
    absent: list[str] | None = strawberry.field(default=UNSET, description="Characters of the map who are not there.")
    connection: str | None = strawberry.field(
        default=UNSET, description="A model connection, or `default`, for the Tracker. With none, it is read by rule."
    )
    accept: bool | None = strawberry.field(default=UNSET, description="Commit what is sure and only adds to canon.")


@strawberry.type(description="What a step of recording did.")
class GamePayload(Payload):
    game: Game | None = None
    turns: list[Turn] = strawberry.field(default_factory=list, description="Those that it added, up to the last 200.")
    turn_count: int = strawberry.field(default=0, description="How many it added.")
    table_talk_count: int = strawberry.field(default=0, description="How many of those are table talk.")
    annotations: list[GameAnnotation] = strawberry.field(default_factory=list, description="Those that it added.")
    unmapped: list[str] = strawberry.field(default_factory=list, description="Its speakers whom the map lacks.")
    is_repeat: bool = strawberry.field(default=False, description="The story had this transcript, as `game`.")
    review: Review | None = strawberry.field(default=None, description="The one that the game's proposals go into.")
    proposed: list[Change] = strawberry.field(default_factory=list, description="What it added to that review.")
    commit: Commit | None = strawberry.field(default=None, description="Of what was accepted automatically.")
    due: list[Due] = strawberry.field(default_factory=list, description="What that set off.")
    notices: list[str] = strawberry.field(default_factory=list, description="What went amiss, and lost nothing.")


async def _shown(info: Info, work: Awaitable[Recorded]) -> GamePayload:
    async def show() -> GamePayload:
        done = await work
        minutes, proposed, receipt = done.minutes, done.proposed, done.proposed.receipt
        (view,) = await info.context.read(present_views, [(info.context.viewer, minutes.game.universe)])
        games = await info.context.read(games_of, view, minutes.game.story)
        changes = (ViewedChange(each, each.input, Preview.from_json(each.preview)) for each in proposed.changes)
        return GamePayload(
            game=next((Game.of(view, each) for each in games if each.uid == minutes.game.uid), None),
            turns=[Turn.of(view, each) for each in minutes.turns[-200:]],
            turn_count=len(minutes.turns),
            table_talk_count=sum(each.kind == TurnKind.TABLE_TALK for each in minutes.turns),
            annotations=[GameAnnotation.of(view, each) for each in minutes.annotations],
            unmapped=minutes.unmapped,
            is_repeat=done.is_repeat,
            review=Review.of(proposed.review) if proposed.review else None,
            proposed=[Change.of(view, each) for each in changes],
            commit=Commit.of(receipt.commit) if receipt and receipt.commit else None,
            due=[Due.of(each) for each in receipt.due] if receipt else [],
            notices=proposed.notices,
        )

    return await answer(GamePayload, show(), lambda payload: payload)


@strawberry.type
class GameMutations:
    @strawberry.mutation(description="Begins to record a game, in a secret scene with the party present. Keepers only.")
    async def game_start(self, info: Info, universe: str, story: str, input: GameInput | None = None) -> GamePayload:
        return await _shown(info, info.context.write(start_game, universe, story, as_sent(input) or {}))

    @strawberry.mutation(description="Records a whole game from a transcript or a file of notes. Keepers only.")
    async def game_import(
        self, info: Info, universe: str, story: str, file: FileInput, input: GameInput | None = None
    ) -> GamePayload:
        async def run() -> Recorded:
            (read,) = (await parcel_of(info, universe, [file], None, None, None)).files
            given = as_sent(input) or {}
            return await info.context.write(import_game, universe, story, read, given, info.context.progress)

        return await _shown(info, run())

    @strawberry.mutation(description="Adds notes to a game, and what they propose to its review. Keepers only.")
    async def game_note(
        self, info: Info, universe: str, game: ID, text: Annotated[str, strawberry.argument(description=_NOTES)]
    ) -> GamePayload:
        return await _shown(info, info.context.write(note, universe, game, text, info.context.progress))

    @strawberry.mutation(description="Adds a note that no player reads, during a game or after it. Keepers only.")
    async def game_annotate(
        self,
        info: Info,
        universe: str,
        game: ID,
        text: str,
        turn: Annotated[ID | None, strawberry.argument(description="By default, the last.")] = None,
    ) -> GamePayload:
        return await _shown(info, info.context.write(annotate, universe, game, text, turn))

    @strawberry.mutation(description="Maps more speakers, for the turns and games to come. Keepers only.")
    async def game_map(self, info: Info, universe: str, game: ID, speakers: list[GameSpeakerInput]) -> GamePayload:
        return await _shown(info, info.context.write(map_speakers, universe, game, {"speakers": as_sent(speakers)}))

    @strawberry.mutation(description="It takes no notes until it is resumed. Keepers only.")
    async def game_pause(self, info: Info, universe: str, game: ID) -> GamePayload:
        return await _shown(info, info.context.write(set_status, universe, game, GameStatus.PAUSED))

    @strawberry.mutation(description="One that had ended goes on in a new scene. Keepers only.")
    async def game_resume(self, info: Info, universe: str, game: ID) -> GamePayload:
        return await _shown(info, info.context.write(set_status, universe, game, GameStatus.RECORDING))

    @strawberry.mutation(description="Completes its scene. Its review stays open. Keepers only.")
    async def game_end(self, info: Info, universe: str, game: ID) -> GamePayload:
        return await _shown(info, info.context.write(set_status, universe, game, GameStatus.ENDED))
