"""What the player has been shown. Turns come by two ways, the table and a reply to `play`, and each is shown once."""

from collections.abc import Sequence

from api.cli.client import Json
from api.cli.output import heading, paragraph, say
from api.cli.playing.games import Game
from api.cli.range_pages import show_range, span_of
from api.cli.story_pages import speaker_of, swipe_of

_LAST_TURNS = 6


class Transcript:
    def __init__(self, game: Game) -> None:
        self.game, self.table = game, game.table(recap=True)
        # What the player has just typed, if it is on the screen already.
        self.echoed: str | None = None
        self._shown = {each["id"]: _gist(each) for each in self.table["turns"]}
        self._scene = _scene_of(self.table)

    def show_opening(self) -> None:
        table, who = self.table, self.table["character"]
        heading(f"{self.game.story['title']}, in {self.game.universe['name']}")
        role = f"You play {who['name']}." if who else "You are the game master: what you write is narration."
        paragraph(f"{role} /help lists the commands, and /pause leaves.", style="dim")
        if table["recap"]:
            heading("So far")
        for each in table["recap"]:
            paragraph(each, 2)
        if table["scene"]:
            _show_heading(table)
        for turn in table["turns"][-_LAST_TURNS:]:
            _show_turn(turn)
        if table["scene"] and table["scene"]["status"] != "ACTIVE":
            say()
            say("That scene has ended. /scene begins the next.", style="dim")

    def read(self) -> list[Json]:
        """The table now and, if its scene has changed, before it the one that was left, for its last turns."""
        now = self.game.table()
        return [self.game.table(self._scene), now] if self._scene not in (None, _scene_of(now)) else [now]

    def catch_up(self, tables: Sequence[Json], *, is_own: bool = False, holds: bool = False) -> Json | None:
        """With `holds`, narration at the very end is returned and not shown: its driver may yet retell it."""
        held, before = None, self.table
        for table in tables:
            turns = list(table["turns"])
            if not is_own and _scene_of(table) == _scene_of(before) and _has_lost_turns(before["turns"], turns):
                say()
                say("The last turns were taken back, or another timeline was selected.", style="dim")
            if holds and table is tables[-1] and turns and turns[-1]["kind"] == "NARRATION" and self._is_new(turns[-1]):
                held = turns.pop()
            if _scene_of(table) != self._scene and table["scene"]:
                _show_heading(table)
            for turn in filter(self._is_new, turns):
                self._show(turn)
            self._scene = _scene_of(table)
        self.table = tables[-1]
        return held

    def show_played(self, played: Json, tables: Sequence[Json]) -> None:
        self.catch_up(tables, is_own=True)
        # Those of a scene that began and ended in between, or that goes on without the player.
        for turn in played["turns"]:
            if turn["id"] not in self._shown:
                self._show(turn)
        if played["notes"]:
            say()
        for note in played["notes"]:
            paragraph(note, 2)
        if played["failure"]:
            say()
            paragraph(played["failure"], style="yellow")
        if played["isQuarantined"]:
            say("To read it: canonry quarantine list", style="yellow")
        for sealed in played["ranges"]:
            say()
            show_range(sealed, f"Sealed {span_of(sealed)}")
        self.echoed = None

    def _is_new(self, turn: Json) -> bool:
        return self._shown.get(turn["id"]) != _gist(turn)

    def _show(self, turn: Json) -> None:
        if turn["id"] not in self._shown and turn["text"] == self.echoed:
            self.echoed = None
            _show_rulings(turn)
        else:
            _show_turn(turn, is_revised=turn["id"] in self._shown)
        self._shown[turn["id"]] = _gist(turn)


def _gist(turn: Json) -> int:
    return hash((turn["told"], turn["swipe"], *turn["rulings"]))


def _scene_of(table: Json) -> str | None:
    return str(table["scene"]["id"]) if table["scene"] else None


def _has_lost_turns(before: Sequence[Json], now: Sequence[Json]) -> bool:
    if not before or (now and now[0]["position"] > before[-1]["position"]):
        return False
    return all(each["id"] != before[-1]["id"] for each in now)


def _show_heading(table: Json) -> None:
    heading(f"== {table['scene']['title']} ==")
    if where := "; ".join(filter(None, [table["place"], ", ".join(table["company"])])):
        paragraph(where, style="dim")


def _show_turn(turn: Json, *, is_revised: bool = False) -> None:
    """Its text is indented under its speaker, so that no line of it can pass for a ruling or another's turn."""
    say()
    if turn["kind"] != "RULING":
        mark = swipe_of(turn) or "revised" * is_revised
        say(speaker_of(turn) + f" ({mark})" * bool(mark), style="bold")
        for line in turn["told"].splitlines():
            paragraph(line, 2 * bool(line.strip()))
    _show_rulings(turn)


def _show_rulings(turn: Json) -> None:
    for ruling in turn["rulings"]:
        paragraph(ruling, style="cyan", lead="* ")
