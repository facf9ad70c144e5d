"""One seat at a story's table, through GraphQL."""

from collections.abc import AsyncGenerator
from contextlib import aclosing
from dataclasses import dataclass

from api.cli.client import ERRORS, Client, Json, graphql_error
from api.cli.failures import CommandError
from api.cli.range_pages import RANGE, flattened_range

_TURN = "id position speaker speakerName kind text told rulings swipes swipe"
_SEAT = "$universe: String!, $story: String!, $character: Mention"
_TABLE = f"""query({_SEAT}, $scene: String, $recap: Boolean!) {{ universe(ref: $universe) {{ story(ref: $story) {{
    table(character: $character, scene: $scene) {{
        character {{ id name }} hasNarrator scene {{ id title status }} place company partner recap @include(if: $recap)
        fight {{ round fighters {{ name isUp }} }} turns(last: 50) {{ {_TURN} }} }} }} }} }}"""
_PLAY = f"""mutation($universe: String!, $story: String!, $input: PlayInput!) {{
    play(universe: $universe, story: $story, input: $input) {{
        turns {{ {_TURN} }} notes failure isQuarantined pauses ranges {{ {RANGE} }} {ERRORS} }} }}"""
# A frame comes with every few words, so it has only these, and the table is read when `revision` moves.
_WATCH = f"""subscription({_SEAT}) {{ tableChanged(universe: $universe, story: $story, character: $character) {{
    revision telling {{ text entity {{ name }} }} }} }}"""
_WAITING = """query($universe: String!, $story: String!) {
    universe(ref: $universe) { story(ref: $story) { ranges { isWrappedUp } } } }"""
_COMMANDS = "{ playCommands { usage help } }"


@dataclass(frozen=True)
class Game:
    client: Client
    universe: Json
    story: Json
    character: str | None = None

    @property
    def _ids(self) -> Json:
        return {"universe": self.universe["id"], "story": self.story["id"]}

    def table(self, scene: str | None = None, *, recap: bool = False) -> Json:
        seat = {"character": self.character, "scene": scene, "recap": recap, **self._ids}
        found: Json | None = self.client.read(_TABLE, "universe.story.table", **seat)
        if found is None:
            raise CommandError("The story is no longer there.")
        return found

    def play(self, text: str, *, narrate: bool = True) -> Json:
        typed = {"text": text, "character": self.character, "narrate": narrate}
        played = self.client.write(_PLAY, "play", input=typed, **self._ids)
        return played | {"ranges": list(map(flattened_range, played["ranges"]))}

    async def changes(self) -> AsyncGenerator[Json, None]:
        from api.operations import subscribe

        async with aclosing(subscribe(self.client.store, _WATCH, self._ids | {"character": self.character})) as replies:
            async for reply in replies:
                if "errors" in reply:
                    raise graphql_error(reply["errors"])
                yield reply["data"]["tableChanged"]

    def commands(self) -> dict[str, str]:
        return {each["usage"].split()[0]: each["help"] for each in self.client.read(_COMMANDS, "playCommands")}

    def ranges_waiting(self) -> int:
        ranges = self.client.read(_WAITING, "universe.story.ranges", **self._ids) or ()
        return sum(not each["isWrappedUp"] for each in ranges)
