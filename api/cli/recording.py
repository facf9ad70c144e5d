"""Takes a game's notes from the keyboard, or from whatever is piped in."""

import sys
from collections.abc import Sequence
from dataclasses import dataclass, replace

from api import speaker_maps
from api.cli.client import Client, Json
from api.cli.failures import CommandError
from api.cli.game_pages import STEP, show_step, speakers_of
from api.cli.output import ask, is_at_terminal, paragraph, say
from graph.errors import quoted
from nlp.progress import silent

_TYPES = {"text": "String!", "turn": "ID", "speakers": "[GameSpeakerInput!]!"}
_MOVES = {"/pause": "gamePause", "/resume": "gameResume", "/end": "gameEnd"}
_HELP = """The fog lifts.          your own note
Sam: I open it.       a player's turn
/scene The docks        the next scene
NPC name: Varys         a name to propose (also Place, Faction, Item)
! TEXT, /note TEXT      for you alone; ! marks it important
/map Sam=Jory       whom a speaker plays
/pause /resume /end     and /quit, to leave it as it is"""


def roles_in(pairs: Sequence[str]) -> list[Json]:
    try:
        return speaker_maps.roles_in(pairs)
    except ValueError as error:
        raise CommandError(str(error)) from None


def take_step(client: Client, universe: str, game: str, field: str, **given: object) -> Json:
    declared = "".join(f", ${name}: {_TYPES[name]}" for name in given)
    passed = "".join(f", {name}: ${name}" for name in given)
    mutation = f"""mutation($universe: String!, $game: ID!{declared}) {{
        {field}(universe: $universe, game: $game{passed}) {{ {STEP} }} }}"""
    return client.write(mutation, field, "", universe=universe, game=game, **given)


@dataclass
class Notetaker:
    client: Client
    universe: str
    game: Json
    is_quiet: bool

    def listen(self) -> None:
        """Until the game ends or the input does. At a keyboard, a line that is refused stops nothing."""
        if not (is_typed := is_at_terminal()):
            # Without a terminal, each stage of each line would be logged.
            self.client = replace(self.client, progress=silent)
        self._say(f"Recording {quoted(self.game['title'])}. {speakers_of(self.game) or 'No speaker is mapped'}.")
        if is_typed:
            self._help()
        number = 0
        while self.game["recording"]["status"] != "ENDED":
            line, number = ask(">") if is_typed else sys.stdin.readline() or None, number + 1
            if line is None or line.strip() == "/quit":
                return
            try:
                self._take(line.strip())
            except CommandError as error:
                if not is_typed:
                    raise CommandError(f"Line {number}: {error} The lines before it are recorded.") from None
                paragraph(str(error), 2, "red")

    def _take(self, line: str) -> None:
        command, _, rest = line.partition(" ")
        if line in ("", "/help"):
            return self._help() if line else None
        if line in _MOVES:
            step = take_step(self.client, self.universe, self.game["id"], _MOVES[line])
        elif command == "/map":
            step = take_step(self.client, self.universe, self.game["id"], "gameMap", speakers=roles_in([rest]))
        elif command.startswith("/") and command not in ("/scene", "/note", "/roll", "/r", "/w", "/gm"):
            raise CommandError(f"There is no command {quoted(command)}. To see them: /help")
        else:
            step = take_step(self.client, self.universe, self.game["id"], "gameNote", text=line)
        self.game = step["game"]
        if command == "/scene":
            self._say(f"  Now in {quoted(self.game['scenes'][-1]['title'])}.")
        elif line in ("/pause", "/resume") or command == "/map":
            self._say({"/pause": "  Paused.", "/resume": "  Recording."}.get(line) or f"  {speakers_of(self.game)}.")
        elif step["tableTalkCount"]:
            self._say("  Table talk.")
        return None if self.is_quiet else show_step(step)

    def _help(self) -> None:
        for line in _HELP.splitlines():
            self._say(f"  {line}")

    def _say(self, text: str) -> None:
        if not self.is_quiet:
            say(text, style="dim")
