"""Recording in the terminal and in the console."""

from tests.api.cli.conftest import Shell, canonry  # noqa: F401 - a fixture
from tests.api.console.visitors import HOSTILE, Visitor
from tests.play.copilot.games.recorders import Recorder


def test_a_game_is_noted_in_the_terminal_and_taken_up_again(world, canonry, monkeypatch):  # noqa: F811
    Recorder.laid(world)
    keeper = Shell(monkeypatch, world.id)
    assert "SPEAKER=CHARACTER" in keeper.fails("record --speaker Priya")
    shown = keeper("record --speaker Priya=Wrenna/Wren", typed="NPC name: Varys\nKim: I rolled a 3.\n/pause\n")
    assert all(each in shown for each in ("Proposed: New character: Varys", "nobody's character: Kim", "Table talk."))
    assert "has ended" in keeper("record", typed="/scene Docks\n/end\n")
    assert all(each in keeper("game show 1") for each in ("Priya is Wrenna", "Docks (0 turns), with Wrenna", "Varys"))


def test_a_game_is_brought_and_noted_in_the_console(store, world):
    Recorder.laid(world)
    keeper = Visitor(store, world.token("KEEPER"), world.id)
    given = {"story": "Salt", "speakers": "Priya=Wrenna", "title": HOSTILE}
    sent = keeper.http.post(keeper.address("copilot/games"), data=given, files={"file": ("One.txt", b"Kim: 17.")})
    page = sent.url.path
    keeper.send(f"{page}/resume")
    keeper.send(f"{page}/note", text=f"NPC name: Varys, {HOSTILE}")
    text = keeper.get(page).text
    assert all(each in text for each in ("New character: Varys", "nobody's character: Kim", HOSTILE))
    assert "Priya is Wrenna" in keeper.get("copilot/games").text
    Visitor(store, world.token("PLAYER", "Wrenna"), world.id).get(page, status=403)
