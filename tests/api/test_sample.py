"""What the sample world promises to show, and that loading it is safe to repeat."""

from dataclasses import replace

import pytest

from api.operations import execute
from api.sample import sending
from api.sample.loading import load_sample
from api.sample.world import read_sample
from graph.games import listening
from tests.worlds import EVERY_STATUS, Client, World, character, unique

CLAIMS = f"""claims(status: {EVERY_STATUS}, first: 500) {{ nodes {{
    kind status text visibility supersedes {{ id }} ending {{ id }} replacedBy {{ status }} dependsOn {{ kind }}
    provenance {{ evidence {{ quote passage {{ text source {{ id }} }} }} }}
    ... on Relationship {{ type weight subject {{ name }} object {{ name }} }} }} }}"""
SHAPE = """head counts { entities claims sources openReviews } reviews { totalCount } whatIfs { title }
    stories { nodes { isPlayed keptRecaps { title } outlines { title } mysteries { title }
        threads { nodes { title } } aims: threads(kind: AIM) { nodes { title } }
        games { title recording { status annotations { text } }
            scenes { title status at location { name } turns(first: 20) { nodes { text } } } } } }"""


def own_sample():
    """Under a name and a first source of its own, since every test shares one database."""
    sample = read_sample()
    name, (first, *rest) = unique("Sample"), sample.sources
    universe = sample.universe | {"name": name, "description": name}
    return replace(sample, universe=universe, sources=[replace(first, title=name), *rest])


@pytest.fixture(scope="module")
def sample(store):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(listening, "load_parser", lambda *_: pytest.fail("Loading the sample must need no parser."))
        return World(store, load_sample(store, own_sample())["id"])


@pytest.fixture(scope="module")
def claims(sample):
    return sample.canon(CLAIMS)["claims"]["nodes"]


def story_of(world, fields):
    return world.universe(f"currentStory {{ {fields} }}")["currentStory"]


def test_it_has_every_kind_of_entity_and_claim_and_is_sound(sample, claims):
    found = sample.universe("counts { entitiesByKind { count } } multiverse { name } verify { message }")
    assert [each["count"] > 0 for each in found["counts"]["entitiesByKind"]] == [True] * 5
    assert len({claim["kind"] for claim in claims}) == 9
    assert found["multiverse"]
    assert found["verify"] == []
    assert len(sample.entity("The Counting Room", "ancestors { id }")["ancestors"]) >= 3
    assert sample.entity("Jory Pell", "archetype { name } ... on Character { role }")["role"] == "PC"


def test_five_or_more_factions_are_at_odds_and_each_has_a_leader(sample, claims):
    ties = [claim for claim in claims if claim.get("type") in ("ALLY_OF", "ENEMY_OF")]
    assert all(tie["weight"] for tie in ties)
    assert len({tie[end]["name"] for tie in ties if tie["type"] == "ENEMY_OF" for end in ("subject", "object")}) >= 5
    factions = sample.canon("entities(kind: FACTION) { nodes { ... on Faction { leaders { id } } } }")
    assert all(each["leaders"] for each in factions["entities"]["nodes"])


def test_players_read_that_the_dead_reeve_has_a_fever(sample):
    assert "dead" in sample.state("Odile Marrack", "health")
    assert "fever" in sample.player("Tamsin Rook").state("Odile Marrack", "health")


def test_one_character_still_places_the_key_where_it_was(sample):
    places = [sample.parent("The Sluice Key", known_to=who) for who in ("Perrin Oake", "Tamsin Rook", "Jory Pell")]
    assert places == ["Pump House Nine", "The Counting Room", None]


def test_one_query_says_where_mother_quill_thought_the_key_was_on_a_date_before_the_retcon(sample):
    def place(day, as_of=None):
        return sample.parent("The Sluice Key", known_to="Mother Quill", at=f"{day} Blackwater 300", as_of=as_of)

    assert [place(50, as_of=11), place(50), place(48)] == ["The Rent Tower", "Pump House Nine", "The Counting Room"]


def test_it_has_a_clock_plans_and_values_of_every_visibility(sample):
    fields = """clock { now } values { key text } endings { key } schedule { nodes { next } }
        deadlines { nodes { status } } contracts { nodes { stage } }"""
    kept, seen = sample.canon(fields), sample.player("Jory Pell").canon(fields)
    assert kept["clock"]["now"] == "52 Blackwater 300"
    assert [seen[plans]["nodes"] for plans in ("schedule", "deadlines", "contracts")] == [
        [{"next": "54 Blackwater 300"}],
        [{"status": "PENDING"}],
        [{"stage": "OFFERED"}],
    ]
    assert [each["text"] for each in kept["values"]] == ["1", "salt", "35", "12"]
    assert [each["text"] for each in seen["values"]] == ["salt", "choppy", "12"]
    assert (len(kept["endings"]), len(seen["endings"])) == (2, 1)
    # The Survey's log has a Monday with fifty days to run.
    assert sample.canon("clock { weekday }")["clock"]["weekday"] == "Thursday"


def test_nothing_that_a_player_can_read_gives_away_a_secret(sample):
    player = sample.player("Jory Pell")
    seen = str(player.canon(f"entities(first: 500) {{ nodes {{ name aliases description }} }} {CLAIMS}"))
    seen += str(player.universe("description sources { nodes { passages { nodes { text } } } }"))
    seen += str(story_of(player, "premise theme scenes { nodes { title turns { nodes { text } } } }"))
    seen += str(story_of(player, "keptRecaps { markdown } recap(whole: true) { markdown }"))
    assert [
        word for word in ("Bailiff", "Chapel", "is dead", "forges", "cliff", "under the coal") if word in seen
    ] == []
    assert "The Bailiffs" in sample.names(known_to="Nan Sedge")


def test_its_prose_is_long_and_every_source_is_quoted_exactly(sample, claims):
    sources = read_sample().sources
    assert sum(len(passage.split()) for source in sources for passage in source.passages) >= 1_500
    assert {source.visibility for source in sources} == {"PUBLIC", "SECRET"}
    evidence = [each for claim in claims for each in claim["provenance"]["evidence"] if each["passage"]]
    assert all(each["quote"] in each["passage"]["text"] for each in evidence)
    assert len({each["passage"]["source"]["id"] for each in evidence}) == len(sources)


def test_its_history_has_a_supersession_an_ending_a_reveal_a_merge_and_a_retcon(sample, claims):
    assert any(claim["supersedes"] for claim in claims)
    assert any(claim["ending"] for claim in claims)
    assert [claim["replacedBy"] for claim in claims if claim["status"] == "RETCONNED"] == [{"status": "CURRENT"}] * 2
    assert any({"kind": "FACT"} in claim["dependsOn"] for claim in claims if claim["kind"] == "MEMORY")
    assert sample.entity("The Man in Grey Waders")["name"] == "Lucan Verrey"
    assert sample.entity("The Man in Grey Waders", as_of=5)["name"] == "The Man in Grey Waders"
    assert sample.texts("Lucan Verrey", "FACT", known_to="Jory Pell", as_of=8) == []
    assert "with a saw" in sample.texts("Lucan Verrey", "FACT", known_to="Jory Pell")[0]


def test_one_review_is_open_and_has_no_problems(sample):
    (review,) = sample.universe("reviews(status: OPEN) { nodes { id } }")["reviews"]["nodes"]
    assert all(change["effectCount"] and not change["problems"] for change in sample.changes(review))


def test_its_story_has_three_recorded_games_which_canon_cites(sample):
    scenes = "scenes { status location { name } claims { nodes { id } } }"
    games = story_of(sample, f"games {{ turnCount recording {{ status annotations {{ text }} }} {scenes} }}")["games"]
    assert [each["recording"]["status"] for each in games] == ["ENDED"] * 3
    assert all(each["turnCount"] >= 25 and each["recording"]["annotations"] for each in games)
    assert all(scene["location"] and scene["status"] == "COMPLETED" for each in games for scene in each["scenes"])
    assert any(scene["claims"]["nodes"] for each in games for scene in each["scenes"])


def test_only_the_player_who_was_there_is_reminded_of_the_hollow_place(sample):
    recaps = [story_of(sample.player(who), "recap { markdown }")["recap"] for who in ("Jory Pell", "Tamsin Rook")]
    assert ["hollow place" in each["markdown"] for each in recaps] == [True, False]
    assert all("Eelskin Map" in each["markdown"] for each in recaps)


def test_every_page_of_the_co_pilot_has_something_to_show(sample):
    story = story_of(
        sample,
        """keptRecaps { title } hooks { nodes { horizon } } factionTurn(seed: "a") { moves { text } }
        threads { nodes { kind } } resolved: threads(status: RESOLVED) { nodes { title } } agency { aims { text } }
        outlines { problems { __typename } milestones { status } }
        mysteries { problems { __typename } clues { status } }""",
    )
    kinds = {each["kind"] for each in story["threads"]["nodes"]}
    assert kinds == {"PROMISE", "QUESTION", "HOOK", "QUEST", "FORESHADOWING"}
    assert all([story["keptRecaps"], story["resolved"]["nodes"], story["agency"]["aims"], story["hooks"]["nodes"]])
    assert story["factionTurn"]["moves"]
    (outline,), (mystery,) = story["outlines"], story["mysteries"]
    assert (outline["milestones"][0]["status"], outline["problems"]) == ("REACHED", [])
    assert [each["status"] for each in mystery["clues"]] == ["FOUND", *["PLACED"] * 5]
    assert len(mystery["problems"]) == 1
    assert sample.universe("whatIfs { consequences { text } }")["whatIfs"][0]["consequences"]


def interrupt_at(step):
    def progress(stage, done, total):
        if done == step % (total + 1):
            raise KeyboardInterrupt

    return progress


def interrupt_after(mutation):
    def interrupted(store, operation, variables):
        reply = execute(store, operation, variables)
        if f"{mutation}(" in operation:
            raise KeyboardInterrupt
        return reply

    return interrupted


def test_loading_again_finishes_one_copy_and_disturbs_neither_a_namesake_nor_later_edits(store, sample, monkeypatch):
    data = own_sample()
    made = Client(store).mutate("universeCreate", "universe { id }", input={"name": data.universe["name"]})
    namesake = World(store, made["universe"]["id"])
    namesake.mutate("sourceAdd", universe=namesake.id, title=data.sources[0].title, passages=["My own words."])
    for step in (0, 2):
        with pytest.raises(KeyboardInterrupt):
            load_sample(store, data, interrupt_at(step))
    # In the middle of a scene, and then with all but the review there.
    for mutation in ("turnAppend", "storySetup"):
        monkeypatch.setattr(sending, "execute", interrupt_after(mutation))
        with pytest.raises(KeyboardInterrupt):
            load_sample(store, data)
    monkeypatch.undo()
    loaded = load_sample(store, data)
    world = World(store, loaded["id"])
    assert loaded["name"] == f"{data.universe['name']} 2"
    assert world.universe(SHAPE) == sample.universe(SHAPE)
    assert namesake.universe("head counts { sources }") == {"head": 0, "counts": {"sources": 1}}

    (review,) = world.universe("reviews(status: OPEN) { nodes { id } }")["reviews"]["nodes"]
    world.mutate("reviewDiscard", review=review["id"])
    world.rollback(9)
    world.write(character("A Newcomer"))
    edited = world.universe(SHAPE)
    assert load_sample(store, data)["id"] == world.id
    assert world.universe(SHAPE) == edited

    world.mutate("universeEdit", universe=world.id, input={"name": unique("Mine"), "description": None})
    world.mutate("retentionPolicyEdit", universe=world.id, input={"discardedReviewDays": 0})
    world.mutate("retentionRun", universe=world.id, dryRun=False)
    pruned = world.universe(SHAPE)
    assert pruned["reviews"]["totalCount"] == edited["reviews"]["totalCount"] - 1
    assert load_sample(store, data)["id"] == world.id
    assert world.universe(SHAPE) == pruned
