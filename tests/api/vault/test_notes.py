import re

import pytest

from api.vault import reading
from api.vault.notes import write_notes
from api.vault.reading import read_world
from tests.worlds import World, character, fact, faction, item, location, move, relate, rename, secret, state

SALLY = """---
aliases:
  - "Sal"
kind: "character"
role: "pc"
parent: "[[Locations/Nursery|Nursery]]"
---

# Sally

In [[Locations/House|House]] › [[Locations/Nursery|Nursery]]

Sister of [[Characters/Anne|Anne]].

\\# Not a heading

## Names

- Sal

## Contents

- [[Items/Marble|Marble]]

## State

- **Mood:** calm

## Relationships

- [[Characters/Anne|Anne]] trusts Sally.

## Facts

- She cannot whistle. See [[Characters/Anne|Anne]].
    - “cannot whistle” — Notes, passage 1
- Sally is adopted. *(secret, known to [[Characters/Sally|Sally]])*

## Memories

- I left it in the basket.

## Remembered by

- [[Characters/Anne|Anne]] — Sally cried.
"""


def vault(world, **view):
    notes = write_notes(read_world(lambda query, given: world.run(query, **given), {"universe": world.id} | view))
    return notes | {"Index.md": notes["Index.md"].partition("\n")[2]}  # Its title is the universe's own name.


def nursery(store, *, with_secrets):
    world = World.create(store)

    def secretly(*changes):
        if with_secrets:
            world.write(*changes)

    secretly(character("Guard", details=secret()), faction("Cult", details=secret()))
    _, (told,) = world.source("Sally cannot whistle.", visibility="PUBLIC")
    _, (hidden,) = world.source("Sally is adopted.")
    world.write(
        location("House"),
        location("Nursery", parent="House"),
        character("Anne"),
        character(
            "Sally",
            aliases=["Sal"],
            parent="Nursery",
            description="Sister of Anne.\n# Not a heading",
            fields={"role": "PC"},
        ),
        item("Marble", parent="Sally"),
        *(character("Guard", description=f"Number {n}.", distinct=True) for n in range(5)),
        state("Sally", "mood", "calm"),
        relate("Anne", "TRUSTS", "Sally"),
        fact(
            "Sally",
            "She cannot whistle.",
            involves=["Anne"],
            details={"evidence": [{"id": told, "quote": "cannot whistle"}]},
        ),
        fact(
            "Sally", "Sally is adopted.", details=secret("Sally") | {"evidence": [{"id": hidden, "quote": "adopted"}]}
        ),
        fact("Sally", "I left it in the basket.", "MEMORY"),
        fact("Anne", "Sally cried.", "MEMORY", involves=["Sally"], details={"visibility": "PUBLIC"}),
        fact(None, "Nothing leaves the House.", "AXIOM", domain="physics"),
    )
    secretly(
        move("Marble", "Anne", details=secret("Anne")),
        state("Sally", "mood", "doomed", details=secret()),
        rename("Sally", "The Heir", details=secret()),
        relate("Anne", "MEMBER_OF", "Cult"),
        fact(None, "The Cult woke.", "EVENT", details=secret()),
    )
    return world


@pytest.fixture(scope="module")
def world(store):
    return nursery(store, with_secrets=True)


def test_a_note_holds_what_its_viewer_knows_and_may_read(world):
    notes = vault(world, knownTo="Sally")
    assert notes["Characters/Sally.md"] == SALLY
    assert notes["Lore/Axioms.md"] == "# Axioms\n\n- Nothing leaves the [[Locations/House|House]]. *(physics)*\n"
    assert "*What [[Characters/Sally|Sally]] knows or believes.*" in notes["Index.md"]


def test_the_keepers_vault_has_every_secret_and_marks_it(world):
    notes = vault(world)
    assert "- **Mood:** doomed *(secret)*\n" in notes["Characters/The Heir.md"]
    assert "“adopted” — Notes" in notes["Characters/The Heir.md"]
    assert "secret: true" in notes["Factions/Cult.md"]
    assert "- Marble is in [[Characters/Anne|Anne]]. *(secret, known to" in notes["Items/Marble.md"]


def test_worlds_that_differ_only_in_secrets_give_a_player_the_same_vault(store, world):
    twin = nursery(store, with_secrets=False)
    assert vault(world, knownTo="The Heir") == vault(twin, knownTo="Sally")
    assert vault(world, publicOnly=True) == (public := vault(twin, publicOnly=True))
    assert [f"Number {n}." in public[f"Characters/Guard ({n + 1}).md"] for n in range(1, 5)] == [True] * 4


def test_every_link_leads_to_a_note_and_the_index_to_all_of_them(world):
    notes = vault(world)
    targets = {path: {f"{each}.md" for each in re.findall(r"\[\[(.+?)\|", text)} for path, text in notes.items()}
    assert set().union(*targets.values()) == targets["Index.md"] == notes.keys() - {"Index.md"}


def test_small_pages_and_a_commit_between_them_change_nothing(store, monkeypatch):
    world = World.create(store)
    world.write(*(character(f"Page {n}") for n in range(5)), *(fact("Page 0", f"Fact {n}.") for n in range(5)))
    whole, asked = vault(world), []
    monkeypatch.setattr(reading, "_PAGE", 4)
    run = world.run

    def interrupted(query, **variables):
        asked.append(query)
        if len(asked) == 3:
            World(store, world.id).write(character("Zed"), fact("Page 0", "Late."))
        return run(query, **variables)

    monkeypatch.setattr(world, "run", interrupted)
    assert vault(world) == whole
    assert len(asked) == 1 + 2 + 2 + 3 + 1


def test_a_turn_is_quoted_only_to_those_who_were_at_its_scene(store):
    world = World.create(store)
    world.write(character("Mira"))
    world.mutate("storyCreate", universe=world.id, input={"title": "Saga"})
    world.mutate("sceneCreate", universe=world.id, story="Saga", input={"title": "Dock", "participants": ["Mira"]})
    turn = world.mutate("turnAppend", "turn { id }", universe=world.id, scene="Dock", input={"text": "She sings."})
    world.write(fact("Mira", "Sings.", details={"evidence": [{"id": turn["turn"]["id"], "quote": "sings"}]}))
    assert vault(world, knownTo="Mira")["Characters/Mira.md"].endswith("- Sings.\n    - “sings” — Dock, turn 1\n")
    assert vault(world, publicOnly=True)["Characters/Mira.md"].endswith("- Sings.\n")
