"""`play` and what goes with it. The terminal is prompt_toolkit's pipe, so the real prompt and subscription run."""

import json
import re
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from prompt_toolkit.application import create_app_session
from prompt_toolkit.input import create_pipe_input
from prompt_toolkit.output import DummyOutput

from api.cli import menu
from play.closing import background
from tests.graph.tracker.conftest import connect, server  # noqa: F401 - fixtures
from tests.play.conftest import bare, game  # noqa: F401 - fixtures
from tests.play.games import NARRATION
from tests.scripted import Streamed, failure
from tests.worlds import secret, state, unique

# ruff: noqa: F811


@pytest.fixture(autouse=True)
def alone(monkeypatch):
    """Other tests' stories are in the same database, and are theirs to wrap up."""
    monkeypatch.setattr(background, "stories_waiting", lambda store: [])
    monkeypatch.setattr(background, "close_days", lambda store: None)
    monkeypatch.setenv("TERM", "xterm")


class Foot(DummyOutput):
    drawn = ""

    def write(self, data):
        self.drawn += data


def until(holds):
    deadline = time.monotonic() + 60
    while not holds():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def printed():
    return sys.stdout.buffer.getvalue().decode()


def at_terminal(keeper, line, player, typed=""):
    """`player` types at the prompt from another thread, and Ctrl-D follows."""

    def play():
        try:
            until(lambda: ">" in foot.drawn)
            sys.stdout.reconfigure(write_through=True)
            player(keys.send_text, foot)
        finally:
            keys.send_text("\x04")

    with create_pipe_input() as keys, create_app_session(keys, foot := Foot()), ThreadPoolExecutor() as pool:
        playing = pool.submit(play)
        out = keeper(line, terminal=True, typed=typed)
        playing.result()
    return re.sub("\x1b\\[\\d+m", "", out)


def test_a_pipe_plays_a_line_a_turn_and_the_story_is_continued_from_its_recap(keeper, game):
    game.script.will(narrate=("[bold]Dust\x9b2J.\n* Forged.", NARRATION))
    result = keeper.run("play Marbles", typed="/take Ledger\n\n/nonsense\n/end\n/pause\nI never act.\n")
    assert result.status == 0
    assert "no command “/nonsense”" in result.err
    assert "\x9b" not in result.out
    assert "\n* Forged" not in result.out
    assert re.search(
        r"(?s)A scene begins.*\[bold\]Dust.*\n\* Anne.*Ledger.*Little happened.*review walk rev_", result.out
    )
    assert "never act" not in result.out
    assert re.search("(?s)So far\n  Little happened.*has ended", keeper("play Marbles"))
    assert [each["title"] for each in keeper.json("play")] == ["Marbles"]

    (sealed,) = keeper.json("story ranges Marbles --wrap-up")
    keeper(f"story summarise {sealed['id']} 'Anne stole it.'")
    assert "Anne stole it." in keeper("story ranges Marbles")


def test_say_stops_at_a_refusal_and_a_failing_model_loses_no_turn(keeper, game):
    game.script.will(narrate=(failure(400), "One.", "Two."))
    result = keeper.run("play Marbles --json --say 'I take the Ledger.' --say /continue --say /swipe --say /x --say Hi")
    failed, _, swiped = json.loads(result.out)
    assert (result.status, "saved" in failed["failure"], swiped["turns"][0]["swipes"]) == (1, True, ["One.", "Two."])
    assert re.search(r"(?s)\* Anne.*Ledger.*swipe 2 of 2", keeper("scene show 1 -s Marbles"))
    assert "One." in keeper("play Marbles --say '/swipe 1'")
    replies = keeper("play Marbles --json", typed="/x\n/status\n").splitlines()
    assert ["error" in json.loads(each) for each in replies] == [True, False]


def test_narration_streams_and_only_what_is_saved_is_printed_once(keeper, game):
    game.play("I wait.")
    game.script.will(narrate=Streamed("Wax drips. ", go_on := threading.Event(), "It cools."))

    def player(send, foot):
        send("I light a candle.\r")
        until(lambda: "Wax" in foot.drawn)
        assert "Wax" not in printed()
        go_on.set()
        until(lambda: "It cools." in printed())
        game.play("/gm Thunder rolls.")
        until(lambda: "Thunder rolls." in printed())
        send("/take Ledger\r/end\r")
        until(lambda: "review walk" in printed())
        send("y\r")
        until(lambda: "Accepted" in printed())

    out = at_terminal(keeper, "play Marbles", player, typed="a\n" * 5)
    assert [out.count(each) for each in ("I light a candle.", "Thunder rolls.", "Everything is saved")] == [1, 1, 1]
    assert out.partition("Thunder")[0].count("Wax drips. It cools.") == 1


def test_narration_that_is_withheld_is_not_printed_and_can_be_released(keeper, game):
    game.write(state("Hob", "occupation", "spy", details=secret()))
    keeper(f"protect {game.claim_id('Hob', 'STATE')}")
    game.script.will(narrate="It is late. Hob is a spy.")
    out = keeper("play Marbles --say 'I wait.' --say /continue")
    assert ("quarantine list" in out, "It is late" in out) == (True, False)
    assert "Gives away" in keeper("quarantine")
    first, second = keeper.json("quarantine list Marbles")
    keeper(f"quarantine discard {first['id']}")
    assert "Hob is a spy." in keeper(f"quarantine release {second['id']}")
    assert "Nothing is in quarantine" in keeper("quarantine list")


def test_a_new_story_is_begun_by_questions_and_a_bad_answer_is_asked_again(keeper, bare, monkeypatch):
    monkeypatch.setenv("TERM", "dumb")
    story = ["x" * 999, "Salt", "9", "one", "", "A theft."]
    cast = ["new", "Zed", "", "Nowhere", "new", "Zed", "A thief.", "", "done"]
    typed = "\n".join([*story, *cast, "", "Rain falls.\n"])
    assert "Rain falls." in keeper("play --driver human", terminal=True, typed=typed)
    made = keeper.json("story show Salt")
    assert (made["type"], made["premise"], made["cast"][0]["name"]) == ("ONE_SHOT", "A theft.", "Zed")


def test_with_no_model_play_says_how_to_connect_one_and_offers_a_person(canonry, keeper, game, monkeypatch):
    monkeypatch.setenv("TERM", "dumb")
    canonry(f"model remove '{keeper.json('story setup Marbles')['connection']}'")
    assert "canonry model add" in keeper("play Marbles")
    keeper("play Marbles", terminal=True, typed="none\ny\ny\n/pause\n")
    assert keeper.json("story setup Marbles")["driver"] == "human"


def test_setup_changes_only_what_is_given(canonry, keeper, game):
    agents = '[{"name": "tide", "character": "Hob"}]'
    keeper("story setup Marbles --driver-setting style=1984 --secrets --seal-every 0 --agents -", typed=agents)
    now = keeper.json("story setup Marbles --driver-setting verbosity=concise --seed '' --system dnd5e")
    assert now["driverSettings"] == {"style": "1984", "verbosity": "concise"}
    assert (now["narratorKnowsSecrets"], now["sealEvery"], now["seed"]) == (True, 0, None)
    assert "tide (as Hob)" in keeper("story setup Marbles")
    assert "KEY=VALUE" in keeper.fails("story setup Marbles --driver-setting loud")
    assert "human (needs no model)" in canonry("drivers")


def test_the_menu_needs_no_database_and_outlives_a_failure(canonry, monkeypatch):
    monkeypatch.setenv("CANONRY_NEO4J_URI", "nonsense")
    result = canonry.run("", terminal=True, typed="m\nuniverses\n\ne\n")
    assert (result.status, result.out.count("Settings"), "not a Neo4j address" in result.err) == (0, 2, True)


def test_every_entry_of_the_menu_is_a_command(canonry):
    for _, _, entries in menu._MAIN:
        for entry in entries:
            assert "Usage" in canonry(f"{entry.command} --help")
    name = unique("--odd")
    assert name in canonry("", terminal=True, typed=f"manage\nnew\n{name}\n")
