"""Mutations of play."""

import strawberry
from anyio import to_thread
from strawberry import UNSET

from api.context import Info
from api.schema.detail_inputs import omissible
from api.schema.mutations.stories import AStory, StoryPayload, TurnPayload, story_payload, turn_payload, view_of
from api.schema.payloads import Payload, answer, as_sent
from api.schema.play_setup import PlaySetupInput
from api.schema.ranges import SealedRange
from api.schema.tables import Table
from api.schema.turns import Turn
from api.schema.vocabulary import Mention
from graph.protection.quarantine import settle_quarantined
from graph.ranges.reads import require_range
from graph.stories.turns import select_swipe
from play.closing.wrapping import revise_summary, wrap_story
from play.loop.outcomes import Played
from play.loop.outlooks import Outlook
from play.loop.seats import Seat, seat_at
from play.loop.setting_up import set_up
from play.playing import play


@strawberry.input(description="One thing that is typed at the table.")
class PlayInput:
    text: str = strawberry.field(description="An action, speech, a question, or one of `playCommands`.")
    character: Mention | None = omissible(
        "Whom to play. By default a player's own character, or a keeper's persona or sole member of the cast. "
        "With none, a keeper's or the narrator's words are narration."
    )
    scene: str | None = omissible("By default the latest that is active and has that character.")
    narrate: bool = strawberry.field(default=True, description="If false, no model answers, so others can act first.")


@strawberry.type(description="What came of it. With `userErrors`, nothing did.")
class PlayPayload(Payload):
    seat: strawberry.Private[Seat | None] = None
    turns: list[Turn] = strawberry.field(default_factory=list, description="Those added or changed, in order.")
    notes: list[str] = strawberry.field(default_factory=list, description="For the viewer alone, and recorded nowhere.")
    failure: str | None = strawberry.field(default=None, description="Why no answer was narrated. The turns are saved.")
    is_quarantined: bool = False
    pauses: bool = strawberry.field(default=False, description="The player asked to leave the game.")
    ranges: list[SealedRange] = strawberry.field(default_factory=list, description="Those that it had wrapped up.")

    @strawberry.field(description="The game as it then stands.")
    async def table(self, info: Info) -> Table | None:
        if (was := self.seat) is None:
            return None
        seat = await info.context.read(seat_at, was.viewer, was.universe, was.story.uid, was.character)
        return Table(outlook=await to_thread.run_sync(Outlook.of, seat))


@strawberry.type(description="Ranges that were wrapped up, or given a new summary.")
class RangesPayload(Payload):
    ranges: list[SealedRange] = strawberry.field(default_factory=list)


async def _played(info: Info, seat: Seat, played: Played) -> PlayPayload:
    # A turn may have begun a scene for those whom the player left behind.
    known = await info.context.read(seat.known_scenes, [each.source for each in played.turns])
    ranges = [await info.context.read(require_range, seat.universe, uid) for uid in played.ranges]
    known |= await info.context.read(seat.known_scenes, [each.sealed.scene for each in ranges])
    return PlayPayload(
        seat=seat,
        turns=[Turn.of(seat.own_view(seat.view), each) for each in played.turns if each.source in known],
        notes=played.notes,
        failure=played.failure,
        is_quarantined=played.is_quarantined,
        pauses=played.pauses,
        ranges=[SealedRange.of(each) for each in ranges if each.sealed.scene in known],
    )


@strawberry.type
class PlayMutations:
    @strawberry.mutation(description="Makes a story one that is played, or changes how. Keepers only.")
    async def story_setup(self, info: Info, universe: str, story: AStory, input: PlaySetupInput) -> StoryPayload:
        return await story_payload(info, info.context.write(set_up, universe, story, as_sent(input)))

    @strawberry.mutation(
        description="Takes a turn, and returns once it has been answered. `tableChanged` streams the answer. "
        "For keepers, the narrator, and a player as a character of theirs."
    )
    async def play(self, info: Info, universe: str, story: AStory, input: PlayInput) -> PlayPayload:
        async def shown() -> PlayPayload:
            return await _played(
                info, *await info.context.write(play, universe, story, as_sent(input), info.context.progress)
            )

        return await answer(PlayPayload, shown(), lambda payload: payload)

    @strawberry.mutation(
        description="Selects one of a turn's `swipes`, from 0, unless the turn is fixed. Keepers only."
    )
    async def turn_select_swipe(self, info: Info, universe: str, turn: strawberry.ID, swipe: int) -> TurnPayload:
        return await turn_payload(info, info.context.write(select_swipe, universe, str(turn), swipe))

    @strawberry.mutation(
        description="Summarises and reviews a story's waiting ranges, as a server does by itself. Keepers only."
    )
    async def story_wrap_up(self, info: Info, universe: str, story: AStory) -> RangesPayload:
        work = info.context.write(wrap_story, universe, story, info.context.progress)
        return await answer(RangesPayload, work, lambda done: RangesPayload(ranges=list(map(SealedRange.of, done))))

    @strawberry.mutation(
        description="Supersedes a range's summary with `text`, or with one that is made afresh. Keepers only."
    )
    async def range_summarise(
        self, info: Info, universe: str, range: strawberry.ID, text: str | None = UNSET
    ) -> RangesPayload:
        work = info.context.write(revise_summary, universe, str(range), {"text": as_sent(text)})
        return await answer(RangesPayload, work, lambda done: RangesPayload(ranges=[SealedRange.of(done)]))

    @strawberry.mutation(
        description="Releases quarantined narration as its scene's last turn, or deletes it. Keepers only."
    )
    async def quarantine_settle(
        self, info: Info, universe: str, narration: strawberry.ID, release: bool
    ) -> TurnPayload:
        async def shown() -> Turn | None:
            turn = await info.context.write(settle_quarantined, universe, str(narration), release=release)
            return Turn.of(await view_of(info, universe), turn) if turn else None

        return await answer(TurnPayload, shown(), lambda turn: TurnPayload(turn=turn))
