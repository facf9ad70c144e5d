"""What play leaves in a universe, in archives, forks, erasure and retention."""

import json

import pytest

from tests.graph.archives.copying import members, remains
from tests.graph.retention.conftest import Kept
from tests.graph.tracker.conftest import Scripted
from tests.play.games import TURN, Game, Script
from tests.worlds import World, fact, secret, unique

LABELS = {"SceneTimeline", "SealedRange", "Summary", "HouseRule", "Quarantined", "StageCache"}
UNIVERSAL = {"PersonaPart", "Protection"}
SCENES = f"""scenes {{ nodes {{ id title status turnCount ranges {{ first last isWrappedUp summaries {{ id text }} }}
    timelines {{ number inherits isSelected turns {{ {TURN} views {{ text }} }} }} }} }}"""
TABLE = "table { staged fixedTurns company recap fight { round fighters { name health } } }"
SHELF = "houseRules(ended: true) { nodes { id value } } personaParts { character { id } } protectedClaims { phrases }"


def must(game, name, fields="", **arguments):
    payload = game.mutate(name, fields, **arguments)
    assert not payload["userErrors"], payload["userErrors"]
    return payload


def rule(game, value, **where):
    given = {"scope": next(iter(where)).upper(), "target": "CUSTOM", "value": value, **where}
    must(game, "houseRuleCreate", universe=game.id, input=given)


def protect(game):
    game.write(fact("Sally", "She poisoned the well.", details=secret()))
    must(game, "claimProtect", universe=game.id, claim=game.claim_id("Sally", "FACT"), phrases=["silver vial"])


def littered(game, word):
    """Leaves one of everything in the scene in play, each with a word in it. Gives the scene's id."""
    for text in (f"/gm A {word} falls.", f"/gm The {word} breaks.", f"/fork 1 {word}", f"/gm A {word} rolls."):
        game.play(text)
    scene = game.table("scene { id }")["scene"]["id"]
    rule(game, f"A {word} cuts.", scene=scene)
    rule(game, f"No {word} burns.", story=game.title)
    assert game.seen_by("AGENT", narrator=True).attempt_to(f"/gm The {word} hid a silver vial.")["isQuarantined"]
    return scene


@pytest.fixture(scope="module")
def game(store):
    """A model narrates one scene, which is committed, and a person the next, up to a fight. Tests leave it as it is."""
    game = Game.of(World.create(store))
    with Scripted() as server:
        Script(server).will(narrate=("Dust rises.", "Dust falls.", "Dust lies."), retell="You sneeze.")
        model = {"name": unique("Model"), "url": server.url, "model": "scripted", "contextTokens": 4_096}
        must(game, "modelConnectionCreate", input=model)
        try:
            system = must(game, "gameSystemCreate", "system { id }", input={"name": unique("Own"), "copyOf": "osr"})
            game.lay(driver="audience-aware", connection=model["name"], gameSystem=system["system"]["id"])
            game.persona = must(game, "personaCreate", "persona { id }", input={"name": unique("Ash")})["persona"]["id"]
            must(game, "personaCast", universe=game.id, persona=game.persona, character="Anne")
            for name in ("Anne", "Hob"):
                tough = [{"name": key, "value": "50"} for key in ("max_hp", "hp")]
                must(game, "sheetEdit", universe=game.id, character=name, values=tough)
            for text in ("I take the Ledger.", "/swipe"):
                game.play(text)
            protect(game)
            game.midway = game.head
            for text in ("I wait.", "/fork", "I sit."):
                game.play(text)
            game.accept(game.end())
        finally:
            game.mutate("modelConnectionDelete", connection=model["name"])
    game.set_up(driver="human", connection=None, persona=game.persona)
    must(game, "rangeSummarise", universe=game.id, range=game.ranges()[0]["id"], text="Anne has the Ledger.")
    game.play("/scene")
    littered(game, "marble")
    for text in ("/drop Ledger", "[Next Day] I wake.", "/attack Hob"):
        game.play(text, character="Anne")
    return game


@pytest.fixture
def plain(world):
    return Game.of(world).lay(driver="human")


def account(game):
    return game.read_story(f"{SCENES} {TABLE}"), game.universe(SHELF), game.universe('sheet(character: "Hob") { line }')


def labels(game, scene=None):
    """Those of play's that some node has."""
    found = game.cypher(
        f"""MATCH (n:{"|".join([*LABELS, *UNIVERSAL, "Telling"])} {{universe: $universe}})
        WHERE $scene IS NULL OR n.scene = $scene UNWIND labels(n) AS label RETURN DISTINCT label""",
        scene=scene,
    )
    return {each["label"] for each in found}


def plays_on(game):
    """To the end of a scene, whose review is committed, with every scene's ranges and timelines in order."""
    game.set_up(driver="human")
    if game.table("scene { status }")["scene"]["status"] != "ACTIVE":
        game.play("/scene")
    game.play("/gm Rain falls.")
    game.play("/undo")
    game.play("/damage 1", character="Anne")
    assert any("hp" in each for each in game.proposed(game.end()))
    for scene in game.read_story(SCENES)["scenes"]["nodes"]:
        stops = [0, *(each["last"] + 1 for each in scene["ranges"])]
        assert [each["first"] for each in scene["ranges"]] == stops[:-1]
        assert stops[-1] <= scene["turnCount"]
        assert all(each["summaries"] for each in scene["ranges"])
        assert [len(each["turns"]) for each in scene["timelines"] if each["isSelected"]] == [scene["turnCount"]]
        for each in scene["timelines"]:
            assert [turn["position"] for turn in each["turns"]] == list(range(len(each["turns"])))
            assert each["inherits"] <= len(each["turns"])
    assert game.findings() == []


def test_a_played_story_is_erased_whole_and_restored_to_the_same_bytes_and_plays_on(archivist, game, tmp_path):
    before, held, first = (
        account(game),
        game.read_story("quarantine { id text }"),
        archivist.export(tmp_path / "a", game),
    )
    assert labels(game) == LABELS | UNIVERSAL
    assert all(each in json.dumps(before) for each in ("You sneeze.", "Dust rises.", "Dust falls.", "marble breaks"))
    assert all(before[0]["table"].values())

    archivist.erase(game)
    assert (labels(game), remains(game)) == (set(), 0)
    copy = Game.of(archivist.restore(first))
    assert archivist.export(tmp_path / "b", copy).read_bytes() == first.read_bytes()
    assert (account(copy), copy.read_story("quarantine { id text }")) == (before, held)
    plays_on(Game.of(archivist.restore(first, onClash="RENAME")))


def test_an_archive_of_one_story_has_of_anothers_play_only_the_text_that_is_cited(archivist, game, tmp_path):
    fork = Game.of(archivist.fork(game))
    fork.story("Other", cast=["Tom"])
    (cited,) = [
        each for each in fork.read_story(SCENES)["scenes"]["nodes"][0]["timelines"][0]["turns"] if each["swipe"]
    ]
    fork.write(fact("Anne", "She dusts.", details={"evidence": [{"id": cited["id"], "quote": "Dust falls."}]}))
    assert fork.seen_by("AGENT", narrator=True).attempt_to("/gm A marble in a silver vial.")["isQuarantined"]
    files = members(path := archivist.export(tmp_path / "a", fork, story="Other"))
    tables = {name.rpartition("/")[2].removesuffix(".jsonl") for name in files}
    assert tables.isdisjoint({"scene-timelines", "sealed-ranges", "summaries", "house-rules", "quarantine"})
    turns = files["universes/1/turns.jsonl"].decode()
    assert [each for each in ("Dust falls", "Dust rises", "sneeze", "marble breaks") if each in turns] == ["Dust falls"]
    copy = Game.of(archivist.restore(path, onClash="RENAME"))
    for scene in copy.read_story(f"{SCENES} {TABLE}")["scenes"]["nodes"]:
        assert [len(each["turns"]) for each in scene["timelines"]] == [scene["turnCount"]]


def test_a_fork_has_the_play_but_nothing_that_waited_for_a_keeper(archivist, game):
    fork = Game.of(archivist.fork(game))
    assert (fork.read_story(SCENES), fork.universe(SHELF)) == (game.read_story(SCENES), game.universe(SHELF))
    assert fork.read_story("quarantine { id }") == {"quarantine": []}
    assert [[its["status"] for its in each["reviews"]] for each in fork.ranges()] == [["COMMITTED"], []]
    plays_on(fork)
    assert game.table("fight { round }")["fight"]


def test_a_fork_from_the_middle_of_a_scene_has_the_turns_that_there_were(archivist, game):
    fork = Game.of(archivist.fork(game, asOf=game.midway))
    assert (fork.transcript(), fork.ranges()) == (["I take the Ledger.", "Dust falls."], [])
    assert fork.universe("houseRules { totalCount }") == {"houseRules": {"totalCount": 0}}
    plays_on(fork)


def test_a_restored_persona_does_not_take_over_the_librarys_default(archivist, plain, tmp_path):
    def default(persona):
        must(plain, "personaSetDefault", persona=persona)

    old, new = (must(plain, "personaCreate", "persona { id }", input={"name": unique("Ash")})["persona"] for _ in "12")
    must(plain, "personaCast", universe=plain.id, persona=old["id"], character="Anne")
    try:
        default(old["id"])
        path = archivist.export(tmp_path / "a", plain)
        for chosen in (new, None):
            must(plain, "personaDelete", persona=old["id"])
            default(chosen and chosen["id"])
            copy = archivist.restore(path, onClash="RENAME")
            assert copy.universe("defaultPersona { id } personaParts { persona { id } }") == {
                "defaultPersona": chosen,
                "personaParts": [{"persona": old}],
            }
    finally:
        default(None)


def test_what_a_discarded_review_took_off_the_stage_stays_off_when_it_is_pruned(plain):
    kept = Kept(plain.store, plain.id)
    plain.play("/scene")
    for text in ("/take Ledger", "/go Hall"):
        plain.play(text, character="Anne")
    (sealed,) = plain.ranges()
    kept.discard(*sealed["reviews"])
    staged = plain.staged()
    assert "Ledger" not in str(staged)
    kept.policy(discardedReviewDays=0)
    assert kept.prune()["REVIEWS"]["total"] == 1
    assert (plain.staged(), plain.ranges()) == (staged, [sealed | {"reviews": []}])
    plays_on(plain)


def test_a_pruned_scene_or_story_takes_its_play_with_it(plain):
    kept = Kept(plain.store, plain.id)
    protect(plain)
    plain.play("/scene")
    plain.play("/take Ledger", character="Anne")
    waiting = plain.end()
    plain.play("/scene")
    scene = littered(plain, "teacup")
    plain.play("/damage 1", character="Anne")
    kept.discard(plain.end())
    kept.archive(scene=scene)
    kept.policy(archivedStoryDays=0)
    assert list(kept.pruned()) == ["SCENES"]
    assert labels(plain, scene) == set()
    assert plain.cypher("MATCH (n:Turn {universe: $universe}) WHERE n.text CONTAINS 'teacup' RETURN n.text") == []
    assert "Ledger" in str(plain.staged())

    kept.discard(waiting)
    kept.archive(story=plain.title)
    assert list(kept.pruned()) == ["STORIES"]
    assert labels(plain) == {"Protection"}
