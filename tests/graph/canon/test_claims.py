import pytest

from tests.worlds import EVERY_STATUS, character, end, fact, location, move, relate, retcon, secret, state


@pytest.fixture
def world(world):
    world.write(character("King"), character("Sally"), location("Keep"), location("Tower"))
    return world


def slot(world, **view):
    return [
        (each["value"], each["status"])
        for each in world.claims("King", "STATE", EVERY_STATUS, "status ... on State { value }", **view)
    ]


def test_every_kind_of_claim_is_its_own_type_and_reads_as_a_sentence(world):
    world.write(
        move("King", "Keep"),
        relate("King", "enemyOf", "Sally", weight=0.5),
        state("King", "Current-Mood", "grim"),
        *(fact("King", f"A {kind.lower()}.", kind) for kind in ("CONTEXT", "FACT", "EVENT")),
        fact("King", "The fire.", "MEMORY", importance=0.9, valence=-1, certainty=0.4),
        fact("King", "Kings cannot lie.", "AXIOM", domain="magic"),
    )
    fields = """__typename text ... on Memory { importance valence certainty }
        ... on Axiom { domain } ... on Relationship { weight }"""
    assert world.entity("King", f"claims {{ nodes {{ {fields} }} }}")["claims"]["nodes"] == [
        {"__typename": "Axiom", "text": "Kings cannot lie.", "domain": "magic"},
        {"__typename": "Memory", "text": "The fire.", "importance": 0.9, "valence": -1, "certainty": 0.4},
        {"__typename": "Event", "text": "A event."},
        {"__typename": "Fact", "text": "A fact."},
        {"__typename": "Context", "text": "A context."},
        {"__typename": "State", "text": "King's current mood is grim."},
        {"__typename": "Relationship", "text": "King is an enemy of Sally.", "weight": 0.5},
        {"__typename": "Placement", "text": "King is in Keep."},
        {"__typename": "Name", "text": "The name is King."},
    ]
    assert world.canon('claims(where: {domain: "Magic"}) { totalCount }')["claims"]["totalCount"] == 1


def test_a_later_state_supersedes_the_earlier_which_stays_as_the_past(world):
    world.write(state("King", "current_location", "keep"))
    world.write(state("King", "Current-Location", "tower"))
    assert world.state("King", "current location") == "tower"
    assert slot(world) == [("tower", "CURRENT"), ("keep", "PAST")]
    assert world.claims("King", "STATE", fields="supersedes { status ... on State { value } }") == [
        {"supersedes": {"status": "PAST", "value": "keep"}}
    ]
    assert slot(world, as_of=2) == [("keep", "CURRENT")]


def test_after_an_ending_the_slot_is_empty(world):
    world.write(state("King", "mood", "calm"), state("King", "mood", "grim"))
    grim = world.claim_id("King", "STATE")
    world.write(end(grim, details={"rationale": "He slept."}))
    assert world.state("King", "mood") is None
    assert world.claim(grim, "status ending { provenance { commit rationale } }") == {
        "status": "PAST",
        "ending": {"provenance": {"commit": 3, "rationale": "He slept."}},
    }
    assert world.write(end(grim)) is None
    assert world.write(state("King", "mood", "grim")) == 4


def test_retcon_restores_the_state_it_superseded(world):
    world.write(state("King", "life", "alive"), state("King", "life", "dead"))
    dead = world.claim_id("King", "STATE")
    world.write(retcon(dead, reason="It was his double."))
    assert slot(world) == [("dead", "RETCONNED"), ("alive", "CURRENT")]
    assert world.claim(dead, "retconReason") == {"retconReason": "It was his double."}
    assert world.state("King", "life", as_of=2) == "dead"
    assert world.write(retcon(dead)) is None
    assert world.refused(retcon(dead, state("King", "life", "undead")))["code"] == "CONFLICT"


def test_a_replacement_takes_the_place_and_the_audience_of_its_claim(world):
    world.write(state("King", "mood", "calm", details=secret("Sally")))
    calm = world.claim_id("King", "STATE")
    world.write(state("King", "mood", "grim"))
    world.write(retcon(calm, state("King", "mood", "merry")))
    assert slot(world) == [("grim", "CURRENT"), ("merry", "PAST"), ("calm", "RETCONNED")]
    assert world.claim(calm, "replacedBy { visibility knownTo { name } }")["replacedBy"] == {
        "visibility": "SECRET",
        "knownTo": [{"name": "Sally"}],
    }
    edges = world.cypher(
        "MATCH (by)-[:RETCONS]->(:State {universe: $universe}) RETURN coalesce(by.value, toString(by.number)) AS by"
    )
    assert sorted(edge["by"] for edge in edges) == ["4", "merry"]


def test_a_retcon_shows_what_rested_on_the_claim_and_who_was_told(world):
    world.write(fact("King", "He has a son.", details=secret("Sally")))
    son = world.claim_id("King", "FACT")
    world.write(fact("King", "The son is heir.", details={"dependsOn": [son]}))
    heir = world.claim_id("King", "FACT")
    world.write(fact("Sally", "I met the heir.", "MEMORY", details={"dependsOn": [heir]}), fact("King", "He is tall."))
    (change,) = world.changes(world.propose(retcon(son)), "affects { text } told { name }")
    assert change == {
        "affects": [{"text": "The son is heir."}, {"text": "I met the heir."}],
        "told": [{"name": "Sally"}],
    }


def test_an_entity_is_never_left_without_a_name(world):
    name = world.claim_id("King", "NAME")
    assert world.refused(retcon(name))["code"] == "INVALID"
    assert world.refused(end(name))["code"] == "INVALID"
    world.write(retcon(name, {"renameEntity": {"entity": "King", "name": "Queen"}}))
    assert world.entity("Queen", "aliases") == {"aliases": []}
    assert world.entity("King") is None


def test_the_replacement_of_an_alias_is_an_alias(world):
    world.write(character("King", aliases=["Old Bones"]))
    world.write(retcon(world.claim_id("King", "NAME"), {"renameEntity": {"entity": "King", "name": "Old Boots"}}))
    assert world.entity("King", "name aliases") == {"name": "King", "aliases": ["Old Boots"]}


def test_an_alias_replaced_by_itself_is_kept(world):
    world.write(character("King", aliases=["Old Bones"]))
    world.write(retcon(world.claim_id("King", "NAME"), {"renameEntity": {"entity": "King", "name": "Old Bones"}}))
    assert world.entity("King", "aliases") == {"aliases": ["Old Bones"]}


def test_the_replacement_of_an_ended_claim_has_ended(world):
    world.write(state("King", "curse", "wolf"))
    wolf = world.claim_id("King", "STATE")
    world.write(end(wolf))
    world.write(retcon(wolf, state("King", "curse", "bear")))
    assert slot(world) == [("bear", "PAST"), ("wolf", "RETCONNED")]


def test_a_replacement_must_make_one_claim(world):
    world.write(fact("King", "He is tall."))
    error = world.refused(retcon(world.claim_id("King", "FACT"), character("Giant")))
    assert (error["code"], error["field"]) == ("INVALID", ["changes", "0", "retcon", "replaceWith", "createEntity"])


def test_repeating_what_canon_says_changes_nothing(world):
    said = [
        state("King", "mood", "calm"),
        relate("King", "ALLY_OF", "Sally"),
        fact("King", "He is tall."),
        move("King", "Keep"),
    ]
    world.write(*said, *said)
    reviews = world.universe("reviews { totalCount }")
    assert (
        world.write(
            *said,
            relate("Sally", "ally of", "King"),
            fact("King", "he  is TALL.", details=secret()),
            move("Keep", None),
        )
        is None
    )
    assert world.entity("King", "claims { totalCount }")["claims"]["totalCount"] == 5
    assert world.universe("reviews { totalCount }") == reviews


def test_saying_a_secret_to_more_people_is_no_repeat(world):
    world.write(state("King", "mood", "calm", details=secret()), fact("King", "He is ill.", details=secret()))
    world.write(state("King", "mood", "calm"), fact("King", "He is ill.", details=secret("Sally")))
    sally = world.player("Sally")
    assert (sally.state("King", "mood"), sally.texts("King", "FACT")) == ("calm", ["He is ill."])


def test_only_symmetric_relationships_go_both_ways(world):
    world.write(
        relate("King", "ALLY_OF", "Sally", weight=1), relate("King", "OWNS", "Keep"), relate("Sally", "SERVES", "King")
    )
    world.write(relate("Sally", "ALLY_OF", "King", weight=3))

    def ties(entity, arguments):
        return [
            tuple(tie.values())
            for tie in world.entity(entity, f"relationships({arguments}) {{ nodes {{ type weight }} }}")[
                "relationships"
            ]["nodes"]
        ]

    assert ties("King", "direction: OUT") == [("OWNS", None), ("ALLY_OF", 3)]
    assert ties("King", "direction: IN") == [("SERVES", None), ("ALLY_OF", 3)]
    assert ties("Sally", 'type: "ally-of", direction: OUT') == [("ALLY_OF", 3)]


def test_every_claim_has_an_author_and_may_have_exact_evidence(world):
    _, (passage,) = world.source("The king is\n  very tall, they say.")
    world.write(
        fact("King", "He is tall.", details={"evidence": [{"id": passage, "quote": "is very tall"}], "confidence": 0.8})
    )
    (claim,) = world.claims(
        "King",
        "FACT",
        fields="""provenance {
            commit author authority confidence evidence { quote passage { locator source { title } } }
        }""",
    )
    assert claim["provenance"] == {
        "commit": 2,
        "author": "admin",
        "authority": "GM",
        "confidence": 0.8,
        "evidence": [{"quote": "is\n  very tall", "passage": {"locator": "passage 1", "source": {"title": "Notes"}}}],
    }
