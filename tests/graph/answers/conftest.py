import pytest

from tests.worlds import World, character, clock, dated, fact, faction, item, location, move, relate, secret, state

CITATION = "text claim { id status } entity { name } passage { id } scene { title }"
ANSWER = f"""verdict text totalCount notes writtenBy entities {{ name }} candidates {{ name }}
    sentences {{ text citations {{ {CITATION} }} }} closest {{ {CITATION} }}"""


def _ask(world, question, arguments="", **view):
    fields = f"ask(question: $question {arguments}) {{ {ANSWER} }}"
    return world.canon(fields, question=("String!", question), **view)["ask"]


@pytest.fixture(scope="session")
def ask():
    return _ask


@pytest.fixture(scope="session")
def harbour(store):
    """Commit 1 is the public past, and commit 2 has the secrets and the present."""
    world = World.create(store)
    world.source("The ferry leaves at dawn, when the gulls are loudest.", visibility="PUBLIC")
    world.source("The ferry smuggles saffron at dawn.")
    early = {"details": dated("Day 1")}
    world.write(
        *map(location, ("Port Ellin", "The Quay", "The Mint", "North Gate", "South Gate")),
        *map(character, ("Anne Voss", "Sally Thorn", "King Bram", "Old Wick")),
        *map(faction, ("The Guild", "The Watch")),
        location("Far Isle"),
        location("Skerry", fields={"locationType": "Capital"}),
        move("Skerry", "Far Isle"),
        item("The Iron Key", aliases=["Old Rusty"]),
        fact("The Iron Key", "Only the Iron Key opens the vault."),
        *(move(each, "Port Ellin") for each in ("The Quay", "The Mint", "North Gate", "South Gate", "Old Wick")),
        move("Anne Voss", "The Quay", **early),
        move("The Iron Key", "The Mint", **early),
        relate("Anne Voss", "LEADS", "The Guild", **early),
        relate("Anne Voss", "MEMBER_OF", "The Guild", **early),
        relate("Sally Thorn", "MEMBER_OF", "The Guild", details=dated("Day 2")),
        relate("Sally Thorn", "MEMBER_OF", "The Watch", details=dated("Day 1", "Day 2")),
        relate("King Bram", "PARENT_OF", "Sally Thorn", **early),
        relate("The Guild", "ENEMY_OF", "The Watch", **early),
        state("King Bram", "health", "alive", **early),
        state("Port Ellin", "population", "900", **early),
        state("Port Ellin", "exports", "Salt, Whale Oil", **early),
        relate("The Watch", "WORSHIPS", "Old Wick", **early),
        fact("The Watch", "Rumours:\n- The Watch sank the ferry.", "CONTEXT"),
        fact("Anne Voss", "Anne Voss burned the granary to hide her debts."),
        fact("Old Wick", "Some say Old Wick poisoned the well."),
        fact("Old Wick", "Old Wick killed King Bram's horse."),
        fact("The Guild", "The Guild wants a second harbour."),
        fact("The Guild", "Motto: Weigh twice.", "CONTEXT"),
        fact("Port Ellin", "Iron rusts in a night.", "AXIOM"),
        fact("The Watch", "The Watch raided the Mint.", "EVENT", involves=["The Mint"], details=dated("Day 2")),
    )
    unseen = dated("Day 4", **secret("Anne Voss"))
    world.write(
        location("The Hollow", details=secret("Anne Voss")),
        move("The Hollow", "The Quay", details=secret("Anne Voss")),
        move("The Iron Key", "Anne Voss", details=unseen),
        state("King Bram", "health", "dead", details=unseen),
        {"setDeadline": {"title": "Pay the toll", "due": "Day 9"}},
        clock("Day 5"),
    )
    return world
