"""An assistant runs a game with the narrator's token."""

from nlp.llm.usage import tokens_in
from tests.api.mcp.assistants import first_id
from tests.graph.tracker.conftest import connect, server  # noqa: F401 - fixtures
from tests.play.games import NARRATION, Game, Script
from tests.worlds import character, fact, secret


def test_an_assistant_runs_a_game_through_to_a_review_and_commits_nothing(game, narrator):
    game.write(character("Rat", parent="Study"))
    head = game.head
    assert "role of narrator" in narrator("list_stories")
    assert "Anne is in Study" in narrator.context()
    assert "A scene begins" in narrator.play("/scene Morning", None)
    assert "; narrator] /dust hangs" in narrator.narrate("/dust hangs in the light.")
    assert "[ruling] Anne takes Ledger" in narrator.play("I take the Ledger.")
    spoken = narrator.narrate("Where is the Ledger?", speaker="Hob")
    assert '"Hob"] “Where is the Ledger?”' in spoken
    assert "[ruling]" in narrator.play("/roll 2d6")
    assert '[fight, round 1; "Anne"; is up]' in narrator.play("/fight Rat")
    context = narrator.context()
    assert "Ledger" in context.partition("# Staged")[2].partition("# Now")[0]
    assert first_id(spoken) in context
    assert "# Sealed" in narrator.play("/end Night falls.", None)

    assert game.head == head
    game.accept(game.ranges()[-1]["reviews"][0])
    assert '[inside, nearest first] "Anne"' in narrator("read_entity", name="Ledger")


def test_narration_that_gives_a_protected_secret_away_is_quarantined(game, narrator):
    game.write(fact("Hob", "Hob killed Tom.", details=secret("Hob")))
    game.mutate("claimProtect", universe=game.id, claim=game.claim_id("Hob", "FACT"))
    narrator.play("I look around.")
    before = game.transcript()
    for tool, more in [("narrate", {}), ("narrate", {"speaker": "Hob"}), ("play", {})]:
        assert "QUARANTINED" in narrator.fails(tool, story="Marbles", text="Hob killed Tom.", **more)
    assert game.transcript() == before
    assert len(game.read_story("quarantine { id }")["quarantine"]) == 3


def test_a_characters_context_has_no_secret_of_anothers_and_no_scene_that_they_missed(game, narrator):
    game.write(fact("Hob", "Hob hides a silver vial.", details=secret("Hob")))
    narrator.play("I take the Ledger and whistle a shanty.")
    assert 'secret, known to "Hob"] Hob hides a silver vial' in narrator.context()
    assert all(each in narrator.context(character="Hob") for each in ("vial", "shanty", "# Staged"))
    assert "vial" not in narrator.context(character="Anne", about="Hob's silver vial")
    absent = narrator.context(character="Sally", about="Did Anne whistle a shanty, or take the Ledger?")
    assert not any(each in absent for each in ("vial", "shanty", "# Staged"))


def test_a_fact_from_turn_5_reaches_the_prompt_of_turn_200_with_nothing_committed(game, narrator):
    head = game.head
    narrator.play("/scene Morning", None)
    for text in ("Dust hangs in the light.", "A clock ticks."):
        narrator.narrate(text)
    narrator.play("I take the Ledger.")
    assert "turn 5;" in narrator.narrate("The password of the harbour gate is marzipan.", speaker="Hob")
    (scene,) = game.read_story("scenes { nodes { id } }")["scenes"]["nodes"]
    # These go in by the shorter way, and are sealed and summarised like any others.
    for number in range(6, 200):
        game.do("turnAppend", "id", scene=scene["id"], input={"text": f"Rain falls on the roof, for hour {number}."})
    assert len(game.ranges()) >= 4
    assert "turn 200;" in narrator.play('"What was the password of the harbour gate?"')

    context = narrator.context()
    earlier, _, last = context.partition("# The last turns")
    assert ("marzipan" in earlier, "marzipan" in last, "turn 200;" in last) == (True, False, True)
    assert "Ledger" in context.partition("# Staged")[2].partition("# Now")[0]
    assert game.head == head
    assert tokens_in(narrator.context(budget=500)) <= 500


def test_canonrys_own_model_narrates_only_when_asked(world, server, connect, sign_in):  # noqa: F811
    game, script = Game.of(world).lay(connection=connect()), Script(server)
    player = sign_in(game.token("PLAYER", "Anne"))
    assert NARRATION not in player.play("I look around.", None)
    assert "use_model" in player.play("/continue", None)
    player.context()
    assert script.server.calls == []
    assert NARRATION in player.play("/continue", None, use_model=True)
