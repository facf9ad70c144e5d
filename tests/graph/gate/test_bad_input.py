import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from graph.errors import RefusedError
from graph.gate.staging import open_review
from graph.inputs import MOST_CHANGES
from tests.worlds import World, character, codes, end, fact, location, move, relate, retcon, reveal, secret, state

TRICKY = [
    "Robert'); DROP TABLE",
    'say "hi" \\ there',
    "x`]->(n) DETACH DELETE n //",
    "}) MATCH (n) DETACH DELETE n RETURN ({a: $universe",
    "+a AND (b OR NOT c*)~2 text:[1 TO 9]^3",
    "<<visible(x)>> {{0}} %s",
    "孫悟空 ‮evil",
]


@pytest.fixture
def world(world):
    world.write(character("Mira"), location("Port"))
    return world


@pytest.mark.parametrize(
    ("change", "code", "path", "cause"),
    [
        (character("  "), "INVALID", "name", "name is empty"),
        (character("x" * 201), "TOO_LARGE", "name", "201 characters; the limit is 200"),
        (character("a\x00b"), "INVALID", "name", "U+0000"),
        (character("Bo", aliases=[f"a{n}" for n in range(101)]), "TOO_LARGE", "aliases", "the limit is 100"),
        (character("Bo", description="x" * 20_001), "TOO_LARGE", "description", "the limit is 20,000"),
        (character("Bo", owner="Mira"), "KIND_MISMATCH", "owner", "Only an item"),
        (character("Bo", archetype="Nothing"), "NOT_FOUND", "archetype", "Nothing"),
        (state("Mira", "", "x"), "INVALID", "key", "key is empty"),
        (state("Mira", "--", "x"), "INVALID", "key", "no letter or digit"),
        (state("Mira", "mood", ""), "INVALID", "value", "value is empty"),
        (state("", "mood", "x"), "INVALID", "entity", "entity is empty"),
        (relate("Mira", "!!", "Port"), "INVALID", "type", "no letter or digit"),
        (relate("Mira", "supported by", "Port"), "INVALID", "type", "reserved"),
        (relate("Mira", "inside", "Port"), "INVALID", "type", "moveEntity"),
        (relate("Mira", "canon_anything", "Port"), "INVALID", "type", "reserved"),
        (relate("Mira", "HATES", "Mira"), "INVALID", "object", "Both ends"),
        (fact("Mira", "\n"), "INVALID", "text", "text is empty"),
        (fact("Mira", "x", "STATE"), "INVALID", "kind", "not a state"),
        (fact(None, "x", "MEMORY"), "INVALID", "subject", "needs a subject"),
        (fact("Port", "x", "MEMORY"), "KIND_MISMATCH", "subject", "not a character"),
        (fact("Mira", "x", "MEMORY", valence=2), "INVALID", "valence", "less than or equal to 1"),
        (fact("Mira", "x", domain="magic"), "INVALID", "domain", "Only an axiom"),
        (fact("Mira", "x", details={"confidence": 1.5}), "INVALID", "details.confidence", "less than or equal to 1"),
        (fact("Mira", "x", details=secret("Port")), "KIND_MISMATCH", "details.knownTo.0", "not a character"),
        (retcon("clm_nothing", reason=" "), "INVALID", "reason", "reason is empty"),
    ],
)
def test_a_bad_field_is_named_and_canon_is_unchanged(world, change, code, path, cause):
    error = world.refused(fact("Mira", "A good change."), change)
    assert (error["code"], error["field"]) == (code, ["changes", "1", *change, *path.split(".")])
    assert cause in error["message"]


def test_a_false_quotation_is_refused(world):
    _, (passage,) = world.source("Mira keeps the harbour.")
    for quote, code in [
        ("keeps the lighthouse", "QUOTE_NOT_FOUND"),
        ("keeps.*harbour", "QUOTE_NOT_FOUND"),
        (" ", "INVALID"),
    ]:
        assert world.refused(fact("Mira", "x", details={"evidence": [{"id": passage, "quote": quote}]}))["code"] == code


def test_ids_from_another_universe_are_unknown(world, store):
    other = World.create(store)
    other.write(character("Tam"))
    entity, claim, (source, (passage,)) = (
        other.entity("Tam")["id"],
        other.claim_id("Tam", "NAME"),
        other.source("Tam rows."),
    )
    assert world.refused(move(entity, "Port"))["code"] == "UNKNOWN_ENTITY"
    for change in (
        end(claim),
        retcon(claim),
        reveal(claim),
        fact("Mira", "x", details={"dependsOn": [claim]}),
        fact("Mira", "x", details={"evidence": [{"id": passage, "quote": "Tam"}]}),
        {"revealSelection": {"sources": [source]}},
    ):
        assert world.refused(change)["code"] == "NOT_FOUND"
    assert (world.entity(entity), world.claim(claim)) == (None, None)
    review = other.propose(character("Bo"))
    assert world.universe(f'review(id: "{review["id"]}") {{ id }}') == {"review": None}
    assert codes(world.commit(world.propose(character("Bo")), only=[review["changes"]["nodes"][0]["id"]])) == [
        "NOT_FOUND"
    ]


def test_an_id_of_the_wrong_sort_is_unknown(world):
    assert world.refused(end(world.entity("Mira")["id"]))["code"] == "NOT_FOUND"
    assert world.refused(move(world.claim_id("Mira", "NAME"), None))["code"] == "UNKNOWN_ENTITY"


def test_more_changes_than_a_review_holds_are_refused(world):
    with pytest.raises(RefusedError, match="a review holds 20,000"):
        open_review(world.store, world.viewer, world.id, "Too many", [character("Bo")] * (MOST_CHANGES + 1))


@pytest.mark.parametrize(
    ("title", "passages", "code"),
    [("", ["x"], "INVALID"), ("T", [], "INVALID"), ("T", ["x", " "], "INVALID"), ("T", ["x" * 100_001], "TOO_LARGE")],
)
def test_a_bad_source_is_refused_whole(world, title, passages, code):
    assert codes(world.mutate("sourceAdd", universe=world.id, title=title, passages=passages)) == [code]
    assert world.universe("sources { totalCount }")["sources"]["totalCount"] == 0


@pytest.mark.parametrize("text", TRICKY)
def test_query_syntax_stays_text(world, text):
    world.write(
        character(text, description=text), state(text, text, text), relate(text, text, "Mira"), fact(text, text)
    )
    assert world.entity(text, "name description") == {"name": text, "description": text}
    assert world.state(text, text) == text
    assert world.texts(text, "FACT") == [text]
    ties = world.canon(
        "entity(ref: $text) { relationships(type: $type) { totalCount } }",
        text=("Mention!", text),
        type=("String", text),
    )
    assert ties["entity"]["relationships"]["totalCount"] == 1
    assert len(world.names()) == 3


@settings(max_examples=40, suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow])
@given(st.text(max_size=30) | st.text("ﷺİẞǰ", min_size=90, max_size=100))
def test_any_text_is_stored_and_found_again_or_refused_with_a_cause(world, text):
    payload = world.attempt(character(text), state(text, text, "set"), relate("Port", text, text))
    if payload["userErrors"]:
        assert set(codes(payload)) <= {"INVALID", "UNKNOWN_ENTITY", "TOO_LARGE"}
    else:
        assert world.state(text, text) == "set"


def test_a_number_too_large_for_json_is_a_problem_and_leaves_the_review_readable(world):
    change = '{relate: {subject: "Mira", type: "OWNS", object: "Port", weight: 1e999}}'
    fields = "review { changes { nodes { input problems { code } } } }"
    opened = world.run(
        f'mutation {{ reviewOpen(universe: "{world.id}", title: "T", changes: [{change}]) {{ {fields} }} }}'
    )
    (shown,) = opened["review"]["changes"]["nodes"]
    assert (shown["input"]["relate"]["weight"], shown["problems"]) == ("inf", [{"code": "INVALID"}])
