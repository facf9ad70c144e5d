"""Dates, declared values and the timeline in a vault."""

import pytest

from api.vault.notes import write_notes
from api.vault.reading import read_world
from tests.worlds import World, character, clock, dated, declare, fact, reveal, secret, state, value

STATE = """
meters:
  favor: {visibility: veiled, label: "[[Her]] favor"}
  hp: {per: character, max: 20, default: 20, visibility: public}
  doom: {}
"""
TIMELINE = """# Timeline

## day 2

- [[Characters/Mira|Mira]]'s post is mate.

## day 4

- **Revealed:** [[Characters/Jon|Jon]] — Is a spy. *(to [[Characters/Mira|Mira]])*

## day 30

- **Deadline:** \\# Pay [[Characters/Jon|Jon]] *(pending)*
"""


def vault(world, **view):
    notes = write_notes(read_world(lambda query, given: world.run(query, **given), {"universe": world.id} | view))
    return notes | {"Index.md": notes["Index.md"].partition("\n")[2]}


def voyage(store, favor, *secrets):
    world = World.create(store)
    world.write(
        clock("day 1"),
        character("Mira"),
        character("Jon"),
        declare(STATE),
        value("favor", to=favor),
        value("hp", "Mira", by=-3),
        state("Mira", "post", "mate", details=dated("day 2")),
        fact("Jon", "Is a spy.", details=secret()),
        fact("Mira", "Drowns.", "EVENT", details=dated("day 20")),
        {"setDeadline": {"title": "# Pay Jon", "due": "day 30"}},
        *secrets,
    )
    world.write(reveal(world.claim_id("Jon", "FACT"), "Mira", at="day 4"), clock("day 10"))
    return world


@pytest.fixture(scope="module")
def world(store):
    plot = {"setDeadline": {"title": "Mutiny", "due": "day 12", "details": secret()}}
    return voyage(
        store, "63", value("doom", to="7"), plot, state("Mira", "post", "rat", details=dated("day 3") | secret())
    )


def test_a_player_has_dates_bands_and_a_timeline_that_spoils_nothing(store, world):
    notes = vault(world, knownTo="Mira")
    assert notes["Timeline.md"] == TIMELINE
    assert "## State\n\n- **\\[\\[Her\\]\\] favor:** high\n\n## Lore\n\n- [[Timeline|Timeline]]" in notes["Index.md"]
    assert "## State\n\n- **Hp:** 17\n- **Post:** mate *(from day 2)*\n" in notes["Characters/Mira.md"]
    assert notes == vault(voyage(store, "71"), knownTo="Mira")


def test_a_keeper_has_the_numbers_once_and_what_is_yet_to_come(world):
    notes = vault(world)
    assert "- **Doom:** 7 *(hidden)*\n- **\\[\\[Her\\]\\] favor:** 63 *(veiled as high)*" in notes["Index.md"]
    assert "Lore/State.md" not in notes
    assert "Drowns. *(yet to come)*" in notes["Timeline.md"]


def test_a_vault_at_a_time_stops_there(world):
    notes = vault(world, knownTo="Mira", at="day 3")
    assert notes["Timeline.md"] == TIMELINE.partition("\n## day 4")[0]
    assert "spy" not in notes["Characters/Jon.md"]
    assert "As it stands at day 3." in notes["Index.md"]
