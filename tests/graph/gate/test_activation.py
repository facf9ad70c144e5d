import pytest

from tests.worlds import fact, location, secret

SETTINGS = "id ... on Context { activation { keys logic order position caseSensitive extensions } }"
TIDES = "The tides run twice a day."


def entry(text=TIDES, **more):
    details = more.pop("details", None)
    return fact("Harbour", text, "CONTEXT", activation=more, details=details)


def contexts(world):
    return world.claims("Harbour", "CONTEXT", fields=SETTINGS)


def correction(claim, activation):
    return {"correctClaim": {"claim": claim["id"], "activation": activation}}


def test_other_settings_amend_a_context_and_the_same_ones_change_nothing(world):
    extensions = {"triggers": ["swipe"], "extensions": {"theirs": {"deep": [1, None]}}}
    world.write(location("Harbour"), entry(keys=["tide"], logic="NOT_ANY", extensions=extensions))
    (first,) = contexts(world)
    assert first["activation"] == {
        "keys": ["tide"],
        "logic": "NOT_ANY",
        "order": 100,
        "position": "BEFORE_CHARACTER",
        "caseSensitive": None,
        "extensions": extensions,
    }
    assert world.write(entry(extensions=extensions, keys=[" tide"], logic="NOT_ANY", order=100, depth=None)) is None
    assert world.write(fact("Harbour", TIDES, "CONTEXT")) is None

    review = world.propose(entry(keys=["ebb"]))
    assert world.mutate("reviewAccept", "commit { number }", review=review["id"])["commit"] is None
    world.commit(review)
    assert [(each["id"], each["activation"]["keys"]) for each in contexts(world)] == [(first["id"], ["ebb"])]

    world.write(entry(keys=["smugglers"], details=secret()))
    assert [each["activation"]["keys"] for each in contexts(world.player())] == [["ebb"]]


def test_a_correction_keeps_the_settings_left_out_and_null_takes_them_away(world):
    world.write(location("Harbour"), entry(keys=["tide"], order=5, caseSensitive=True))
    (claim,) = contexts(world)
    world.write(correction(claim, {"position": "AT_DEPTH", "order": None}))
    assert contexts(world)[0]["activation"] == claim["activation"] | {"position": "AT_DEPTH", "order": 100}
    world.write(correction(claim, None))
    assert contexts(world) == [{"id": claim["id"], "activation": None}]
    assert world.findings() == []


@pytest.mark.parametrize(
    ("change", "field"),
    [
        (fact(None, TIDES, activation={"keys": ["tide"]}), ["activation"]),
        (entry(probability=101), ["activation", "probability"]),
        (entry(keys=["tide", " "]), ["activation", "keys", "1"]),
        (entry(extensions=[1]), ["activation", "extensions"]),
        (entry(extensions={"half": "\ud800"}), None),
    ],
)
def test_bad_settings_are_refused_by_their_place(world, change, field):
    error = world.refused(change)
    assert error["code"] == "INVALID"
    assert field is None or error["field"][3:] == field
