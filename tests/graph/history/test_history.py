import re

import pytest

from tests.worlds import character, end, fact, merge, rename, retcon, state

EFFECTS = "nodes { kind before { text } after { text } }"


@pytest.fixture
def world(world):
    world.write(character("Mira"), character("Tam"), state("Mira", "mood", "calm"), fact("Tam", "He rows."))
    world.write(state("Mira", "mood", "grim"))
    world.write(retcon(world.claim_id("Tam", "FACT")))
    world.write(end(world.claim_id("Mira", "STATE")))
    return world


def lines(connection):
    return [
        (each["kind"], (each["before"] or {}).get("text"), (each["after"] or {}).get("text"))
        for each in connection["nodes"]
    ]


def test_commits_list_newest_first_and_record_the_statements_that_made_them(world):
    page = world.universe(
        "commits(first: 3) { totalCount pageInfo { endCursor } nodes { number statements review { status } } }"
    )["commits"]
    assert (page["totalCount"], [commit["number"] for commit in page["nodes"]]) == (4, [4, 3, 2])
    assert re.fullmatch(r"v1\+[0-9a-f]{8}", page["nodes"][0]["statements"])
    assert page["nodes"][0]["review"] == {"status": "COMMITTED"}
    rest = world.universe(
        f'commits(after: "{page["pageInfo"]["endCursor"]}") {{ nodes {{ number }} pageInfo {{ hasNextPage }} }}'
    )
    assert rest["commits"] == {"nodes": [{"number": 1}], "pageInfo": {"hasNextPage": False}}


def test_a_diff_is_what_was_opened_and_closed(world):
    assert lines(world.universe(f"diff(from: 1) {{ {EFFECTS} }}")["diff"]) == [
        ("ADDED", None, "No longer true: Mira's mood is grim."),
        ("AMENDED", "He rows.", "Never true: He rows."),
        ("SUPERSEDED", "Mira's mood is calm.", "Mira's mood is grim."),
    ]
    assert lines(world.universe(f'diff(from: 1, to: 3, entity: "Tam") {{ {EFFECTS} }}')["diff"]) == [
        ("AMENDED", "He rows.", "Never true: He rows.")
    ]
    assert (
        world.error("query($id: String!) { universe(ref: $id) { diff(from: 3, to: 1) { totalCount } } }", id=world.id)
        == "INVALID"
    )


def test_a_diff_shows_each_side_in_the_names_of_its_time(world):
    world.write(rename("Mira", "Vane"), merge("Tam", "Vane"))
    shown = lines(world.universe(f"commit(number: 5) {{ effects {{ {EFFECTS} }} }}")["commit"]["effects"])
    assert ("AMENDED", "Tam (character)", "Tam (character, merged into Vane)") in shown


def test_an_entity_has_its_own_history(world):
    fields = f"history {{ nodes {{ commit {{ number }} effects {{ {EFFECTS} }} }} }}"
    history = world.entity("Mira", fields)["history"]["nodes"]
    assert [revision["commit"]["number"] for revision in history] == [4, 2, 1]
    assert [after for _, _, after in lines(history[2]["effects"])] == [
        "Mira (character)",
        "The name is Mira.",
        "Mira's mood is calm.",
    ]
    assert world.entity("Mira", fields, as_of=3)["history"]["nodes"] == history[1:]
