import pytest

from tests.worlds import (
    REVIEW,
    character,
    codes,
    end,
    fact,
    location,
    merge,
    move,
    rename,
    retcon,
    retire,
    secret,
    state,
)


@pytest.fixture
def world(world):
    world.write(character("Mira"), character("Tam"), location("Port"), state("Mira", "mood", "calm"))
    return world


def ids(review):
    return [change["id"] for change in review["changes"]["nodes"]]


def statuses(review):
    return [change["status"] for change in review["changes"]["nodes"]]


def problems(changes):
    return [[problem["code"] for problem in change["problems"]] for change in changes]


def test_a_review_leaves_canon_untouched_and_shows_typed_values(world):
    review = world.propose(state("Mira", "mood", "grim"), character("Bo", parent="Port"), state("Mira", "mood", "grim"))
    assert (world.head, world.state("Mira", "mood"), world.entity("Bo")) == (1, "calm", None)
    value = """{
        __typename ... on StateValue { value } ... on PlacementValue { parent { name } } ... on EntityValue { name }
    }"""
    mood, bo, repeat = world.changes(review, f"affects {{ text }} effects {{ kind before {value} after {value} }}")
    assert mood == {
        "affects": [{"text": "Mira's mood is calm."}],
        "effects": [
            {
                "kind": "SUPERSEDED",
                "before": {"__typename": "StateValue", "value": "calm"},
                "after": {"__typename": "StateValue", "value": "grim"},
            }
        ],
    }
    assert [effect["after"] for effect in bo["effects"]] == [
        {"__typename": "EntityValue", "name": "Bo"},
        {"__typename": "NameValue"},
        {"__typename": "PlacementValue", "parent": {"name": "Port"}},
    ]
    assert repeat["effects"] == []


def test_the_ids_that_a_review_shows_are_those_that_its_commit_makes(world):
    review = world.propose(character("Bo"))
    (change,) = world.changes(review, "effects { after { id } }")
    world.commit(review)
    assert [effect["after"]["id"] for effect in change["effects"]] == [
        world.entity("Bo")["id"],
        world.claim_id("Bo", "NAME"),
    ]


def test_a_change_with_a_problem_stays_marked_until_it_is_edited(world):
    review = world.propose(fact("Mira", "She sails."), state("Mirra", "mood", "grim"), character(""))
    assert problems(review["changes"]["nodes"]) == [[], ["UNKNOWN_ENTITY"], ["INVALID"]]
    assert codes(world.commit(review)) == ["UNKNOWN_ENTITY", "INVALID"]
    assert world.head == 1

    _, wrong, empty = ids(review)
    assert world.changes(review, "input")[1]["input"] == state("Mirra", "mood", "grim")
    edited = world.mutate("reviewEdit", REVIEW, review=review["id"], change=wrong, input=state("Mira", "mood", "grim"))
    assert problems(edited["review"]["changes"]["nodes"]) == [[], [], ["INVALID"]]
    done = world.commit(review, reject=[{"change": empty, "reason": "No name."}])
    assert (done["commit"], done["review"]["status"]) == ({"number": 2}, "COMMITTED")
    assert statuses(done["review"]) == ["COMMITTED", "COMMITTED", "REJECTED"]
    assert done["review"]["changes"]["nodes"][2]["rejectionReason"] == "No name."


def test_editing_a_new_entity_into_a_known_one_takes_its_claims_along(world):
    review = world.propose(character("Myra"), fact("Myra", "She sails."))
    world.mutate("reviewEdit", review=review["id"], change=ids(review)[0], input=character("Mira"))
    world.commit(review)
    assert (world.entity("Myra"), world.texts("Mira", "FACT")) == (None, ["She sails."])


def test_a_selection_commits_and_the_rest_stays_open(world):
    review = world.propose(character("Bo"), state("Bo", "mood", "shy"), state("Bo", "mood", "bold"))
    create, shy, bold = ids(review)
    assert codes(world.commit(review, only=[shy])) == ["UNKNOWN_ENTITY"]
    first = world.commit(review, only=[shy, create])
    assert (first["review"]["status"], statuses(first["review"])) == ("OPEN", ["COMMITTED", "COMMITTED", "OPEN"])
    assert world.commit(review, only=[create, shy])["commit"] == {"number": 2}
    assert world.commit(review, only=[bold])["review"]["status"] == "COMMITTED"
    assert (world.head, world.state("Bo", "mood")) == (3, "bold")


def test_a_failed_commit_records_none_of_its_rejections(world):
    review = world.propose(fact("Mira", "She sails."), state("Nobody", "mood", "shy"))
    assert codes(world.commit(review, reject=[{"change": ids(review)[0]}])) == ["UNKNOWN_ENTITY"]
    assert [change["status"] for change in world.changes(review)] == ["OPEN", "OPEN"]


def test_rejecting_a_new_entity_marks_what_needs_it(world):
    review = world.propose(character("Bo"), fact("Bo", "He rows."))
    left = world.mutate(
        "reviewReject", REVIEW, review=review["id"], reject=[{"change": ids(review)[0], "reason": "Junk."}]
    )
    assert problems(left["review"]["changes"]["nodes"]) == [[], ["UNKNOWN_ENTITY"]]
    closed = world.mutate("reviewReject", REVIEW, review=review["id"], reject=[{"change": ids(review)[1]}])
    assert (closed["review"]["status"], world.head) == ("DISCARDED", 1)


def test_a_discarded_review_is_kept_and_cannot_be_committed(world):
    review = world.propose(character("Bo"))
    for _ in range(2):
        assert world.mutate("reviewDiscard", "review { status }", review=review["id"])["review"] == {
            "status": "DISCARDED"
        }
    assert codes(world.commit(review)) == ["CONFLICT"]
    assert world.universe("reviews(status: DISCARDED) { nodes { id } }")["reviews"]["nodes"] == [{"id": review["id"]}]


def test_a_review_goes_stale_only_if_what_it_touches_changed(world):
    calm = world.claim_id("Mira", "STATE")
    slot, claim, name = (
        world.propose(state("Mira", "Mood", "grim")),
        world.propose(retcon(calm)),
        world.propose(character("Bo")),
    )
    aside = world.propose(state("Mira", "health", "well"), fact("Mira", "She sails."), move("Mira", "Port"))
    world.write(end(calm), location("bo"))
    for review in (slot, claim, name):
        assert problems(world.changes(review)) == [["STALE"]]
        assert codes(world.commit(review)) == ["STALE"]
    assert world.commit(aside)["commit"] == {"number": 3}

    world.mutate("reviewRefresh", review=slot["id"])
    assert world.commit(slot)["commit"] == {"number": 4}


def test_a_review_keeps_meaning_the_entities_that_it_was_shown(world):
    mira = world.entity("Mira")["id"]
    review = world.propose(fact("Mira", "She sails."), fact("Tam", "He rows."))
    world.write(rename("Mira", "Vane"), character("Mira", distinct=True), character("Thomas"), merge("Tam", "Thomas"))
    assert not world.commit(review)["userErrors"]
    assert (world.texts(mira, "FACT"), world.texts("Thomas", "FACT")) == (["She sails."], ["He rows."])


def test_a_review_never_binds_to_a_namesake_of_an_entity_that_is_gone(world):
    review = world.propose(fact("Tam", "He rows."))
    world.write(retire("Tam"), character("Tam"))
    assert problems(world.changes(review)) == [["UNKNOWN_ENTITY"]]
    assert codes(world.commit(review)) == ["UNKNOWN_ENTITY"]


def test_a_retry_returns_the_same_commit(world):
    review = world.propose(state("Mira", "mood", "grim"))
    assert (
        world.commit(review, expectedHead=1)["commit"]
        == world.commit(review, expectedHead=1)["commit"]
        == {"number": 2}
    )
    for _ in range(2):
        assert world.write(state("Mira", "mood", "sly"), idempotencyKey="k", expectedHead=2) == 3
    world.write(state("Mira", "mood", "glad"))
    assert world.write(state("Mira", "mood", "sly"), idempotencyKey="k") == 3
    assert world.state("Mira", "mood") == "glad"
    assert world.refused(state("Mira", "mood", "sad"), idempotencyKey="k")["code"] == "CONFLICT"
    assert world.refused(state("Mira", "mood", "sad"), expectedHead=2)["code"] == "STALE"


def test_a_proposal_keeps_its_proposers_name_and_authority(world):
    _, (passage,) = world.source("Mira sails at dawn.", visibility="PUBLIC")
    agent, cited = world.seen_by("AGENT"), {"evidence": [{"id": passage, "quote": "sails at dawn"}]}
    world.commit(world.player("Tam").propose(fact("Mira", "She is kind.")))
    review = agent.propose(fact("Mira", "She flies."), fact("Mira", "She sails.", details=cited))
    assert problems(review["changes"]["nodes"]) == [["EVIDENCE_REQUIRED"], []]
    world.commit(review, only=ids(review)[1:])
    assert world.claims("Mira", "FACT", fields="provenance { author authority }") == [
        {"provenance": {"author": "agent", "authority": "SYSTEM"}},
        {"provenance": {"author": "player", "authority": "PLAYER"}},
    ]


def test_automatic_acceptance_leaves_the_doubtful_for_a_person(world):
    world.write(fact("Mira", "She flies."))
    world.write(retcon(world.claim_id("Mira", "FACT")))
    review = world.player("Tam").propose(
        fact("Mira", "She sails.", details={"confidence": 0.72}),
        fact("Mira", "She sings.", details={"confidence": 0.7}),
        state("Mira", "mood", "grim"),
        fact("Mira", "She flies."),
        character("Bo", details={"confidence": 0.1}),
        fact("Bo", "He rows."),
        move("Port", "Port"),
        retire("Tam"),
        state("Mira", "health", "well", details=secret("Mira")),
    )
    accepted = world.mutate("reviewAccept", f"commit {{ number }} {REVIEW}", review=review["id"])
    assert statuses(accepted["review"]) == ["COMMITTED", *["OPEN"] * 7, "COMMITTED"]
    assert (world.texts("Mira", "FACT"), world.state("Mira", "mood")) == (["She sails."], "calm")
    assert world.mutate("reviewAccept", "commit { number }", review=review["id"])["commit"] is None
    assert world.commit(review, only=ids(review)[1:6])["commit"] == {"number": 5}


def test_automatic_acceptance_makes_no_namesake_and_spreads_no_secret_name(world):
    world.write(character("Ghost", details=secret()))
    review = world.player("Tam").propose(character("Tam", aliases=["Mira"]), character("Ghost", details=secret("Tam")))
    assert statuses(world.mutate("reviewAccept", REVIEW, review=review["id"])["review"]) == ["OPEN", "OPEN"]


def test_a_second_create_mints_when_the_first_is_rejected(world):
    review = world.propose(character("Bo"), character("Bo", description="A rower."), fact("Bo", "He rows."))
    assert codes(world.commit(review, reject=[{"change": ids(review)[0]}])) == []
    assert (world.entity("Bo", "description"), world.texts("Bo", "FACT")) == ({"description": "A rower."}, ["He rows."])


def test_a_merge_makes_a_change_stale_only_if_the_survivor_has_a_value_there(world):
    mood, health = world.propose(state("Tam", "mood", "shy")), world.propose(state("Tam", "health", "well"))
    world.write(merge("Tam", "Mira"))
    assert (codes(world.commit(mood)), codes(world.commit(health))) == (["STALE"], [])


@pytest.mark.parametrize("whole", [retire("Mira"), {"revealSelection": {"entities": ["Mira"]}}])
def test_a_change_to_a_whole_entity_takes_no_claim_that_its_reviewer_did_not_see(world, whole):
    review = world.propose(whole)
    world.write(fact("Mira", "She killed the king.", details=secret()))
    assert problems(world.changes(review)) == [["STALE"]]
    assert codes(world.commit(review)) == ["STALE"]
