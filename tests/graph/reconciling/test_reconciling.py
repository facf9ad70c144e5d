import json

from graph.reconciling import reconciling
from tests.worlds import character, codes, fact, location, relate, secret, state

FIELDS = """waiting leftOver proposed { concern count }
    review { id changes(first: 50) { nodes { id summary grounds evidence { quote } problems { message } } } }"""


def reconcile(world, **more):
    made = world.mutate("canonReconcile", FIELDS, universe=world.id, **more)
    assert not made["userErrors"]
    return made | {"changes": made["review"]["changes"]["nodes"] if made["review"] else []}


def summaries(world, **more):
    return [change["summary"] for change in reconcile(world, **more)["changes"]]


def test_one_review_proposes_it_all_and_only_a_keepers_decision_commits_it(world):
    _, (passage,) = world.source("Tam lives in Orm.", visibility="PUBLIC")
    cited = {"evidence": [{"id": passage, "quote": "lives in Orm"}]}
    head = world.write(
        *map(character, ("Mira", "Mira Voss", "Tam", "Zoe")),
        character("Ansa", aliases=["Ansa Roe"]),
        location("Orm"),
        relate("Tam", "LIVES_IN", "Orm", details=cited),
        relate("Tam", "ALLY_OF", "Zoe"),
        relate("Zoe", "ENEMY_OF", "Tam"),
        *(fact(name, "She sails.") for name in ("Mira", "Mira Voss")),
    )
    made = reconcile(world)
    assert [each["concern"] for each in made["proposed"]] == ["CONTRADICTION", "MOVE", "RENAME", "MERGE"]
    assert all(change["grounds"] and not change["problems"] for change in made["changes"])
    assert made["changes"][1]["evidence"] == [{"quote": "lives in Orm"}]
    assert world.mutate("reviewAccept", "commit { number }", review=made["review"]["id"])["commit"] is None
    again = reconcile(world)
    assert (again["review"], again["waiting"], world.head) == (None, 4, head)

    assert world.commit(made["review"])["commit"]
    assert (world.names(), world.parent("Tam")) == (["Ansa Roe", "Mira Voss", "Orm", "Tam", "Zoe"], "Orm")
    assert world.texts("Zoe", "RELATIONSHIP") == ["Zoe is an enemy of Tam."]
    repeat = reconcile(world)
    world.commit(repeat["review"])
    assert (world.texts("Mira", "FACT"), summaries(world)) == (["She sails."], [])


def test_what_was_rejected_reverted_split_or_made_distinct_is_not_proposed(world):
    world.write(
        *map(character, ("Mira", "Mira Voss", "Tam", "Tam Reed", "Ansa Roe")),
        character("Zoe Hale", aliases=["Gull"]),
        character("Gull", distinct=True),
        {"splitEntity": {"entity": "Ansa Roe", "name": "Ansa"}},
    )
    made = reconcile(world)
    assert [each["summary"] for each in made["changes"]] == ["Merge Mira into Mira Voss", "Merge Tam into Tam Reed"]
    commit = world.commit(made["review"], reject=[{"change": made["changes"][0]["id"]}])["commit"]
    world.revert(commit["number"])
    assert summaries(world) == []


def test_players_learn_nothing_from_a_committed_reconciliation(world):
    world.write(
        *map(character, ("Tam", "Zoe", "Grey Gull")),
        character("Mira"),
        {"editEntity": {"entity": "Mira", "addAliases": ["Grey Gull", "Mira Voss"], "details": secret()}},
        location("Orm"),
        state("Tam", "location", "Orm", details=secret("Zoe")),
        relate("Tam", "ALLY_OF", "Zoe"),
        relate("Tam", "ENEMY_OF", "Zoe", details=secret()),
        fact("Tam", "Tam is alive."),
        state("Tam", "status", "dead", details=secret()),
    )
    player = world.player()

    def seen():
        return json.dumps(player.canon("entities { nodes { name parent { name } } } claims { nodes { text status } }"))

    before = seen()
    assert world.commit(reconcile(world)["review"])["commit"]
    assert (seen(), world.parent("Tam", known_to="Zoe")) == (before, "Orm")


def test_moves_that_would_make_a_loop_are_cut_short_and_the_rest_waits_its_turn(world, monkeypatch):
    places = ("Orm", "Vell", "Inn")
    ties = (("Orm", "Vell"), ("Vell", "Orm"), ("Inn", "Orm"))
    world.write(*map(location, places), *(relate(inner, "PART_OF", outer) for inner, outer in ties))
    monkeypatch.setattr(reconciling, "MOST_PROPOSED", 2)
    assert summaries(world, only=["MERGE"]) == []
    made = reconcile(world)
    assert ([each["summary"] for each in made["changes"]], made["leftOver"]) == (["Placement: Orm is in Vell."], 1)


def test_two_at_once_do_not_propose_the_same(world, monkeypatch):
    world.write(character("Mira"), character("Mira Voss"))
    lock = reconciling.under_lock

    def overtaken(*arguments):
        monkeypatch.setattr(reconciling, "under_lock", lock)
        reconciling.reconcile(world.store, world.viewer, world.id)
        return lock(*arguments)

    monkeypatch.setattr(reconciling, "under_lock", overtaken)
    assert codes(world.mutate("canonReconcile", universe=world.id)) == ["CONFLICT"]
