"""A keeper names their own universe, and gives each argument of the schema an id from another."""

import json

import pytest

from tests.api.guards.walking import WAYS, attempt, fields_of, refusals

REFUSALS = {"NOT_FOUND", "UNKNOWN_ENTITY"}
# What else a field must be given before it looks at the id, by the field or by the field and one of its arguments.
BESIDE = {
    **{each: {"input": {"title": "Another"}} for each in ("outlineCreate", "outlineEdit")},
    **{each: {"input": {"title": "Another", "question": "Who?"}} for each in ("mysteryCreate", "mysteryEdit")},
    ("canonWrite", "addClaim"): {"changes": {"addClaim": {"kind": "FACT"}}},
    ("houseRuleCreate", "story"): {"input": {"scope": "STORY"}},
    ("houseRuleCreate", "scene"): {"input": {"scope": "SCENE", "story": "Marbles"}},
    ("context", "story"): {"scene": "Tea"},
    "threadMark": {"status": "RESOLVED"},
}
# Only an admin may, who has every universe. An import's progress waits for its key to be used.
PASSED_OVER = {"archiveExport", "whatIfKeep", "importProgress"}


def absent(uid):
    return uid[:-4] + "0f0f"


def is_walked(field, path, kind):
    """Changes are planned by the same rules wherever they are sent, and all mentions go through the one resolver."""
    if field.name in PASSED_OVER:
        return False
    if kind == "entity":
        return field.on in WAYS and len(path) == 1
    if "changes" in path[:-1] or (field.name, path[0]) == ("reviewEdit", "input"):
        return field.name == "canonWrite" and (len(path) == 3 or path[1] == "addClaim")
    return True


CASES = [(each, path, kind) for each in fields_of() for path, kind in each.ids() if is_walked(each, path, kind)]


def is_empty(reply):
    value = reply["data"]
    while isinstance(value, dict) and "userErrors" not in value:
        (value,) = value.values()
    return not (value or reply["errors"])


def contents(world):
    """A write moves the serial, but for these."""
    return world.cypher("MATCH (its:Universe {uid: $universe}) RETURN its.serial, its.head"), world.universe(
        "tokens { nodes { revokedAt } } assets { totalCount } whatIfs { id } houseRules { totalCount }"
    )


@pytest.mark.parametrize("on", sorted({field.on for field, _, _ in CASES}))
def test_another_universes_id_answers_as_one_that_does_not_exist(store, ours, theirs, on):
    keeper, before, faults = ours.world.seen_by("KEEPER").viewer, contents(theirs.world), []
    for field, path, kind in (each for each in CASES if each[0].on == on):
        uid = theirs.ids[kind]
        beside = next((BESIDE[key] for each in path if (key := (field.name, each)) in BESIDE), BESIDE.get(field.name))
        foreign, unknown = (attempt(store, keeper, field, ours.ids, path, each, beside) for each in (uid, absent(uid)))
        if json.dumps(foreign).replace(uid, absent(uid)) != json.dumps(unknown):
            faults.append((str(field), path, "differs", foreign))
        elif not (REFUSALS.intersection(refusals(foreign)) or is_empty(foreign)):
            faults.append((str(field), path, "is not refused for its id", foreign))
    assert faults == []
    assert contents(theirs.world) == before
