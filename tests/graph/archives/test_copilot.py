"""What the co-pilot leaves in a universe, in archives, forks and erasure."""

from tests.graph.archives.copying import remains
from tests.play.copilot.outlines.desks import Desk
from tests.worlds import state

LABELS = {"Game", "Annotation", "Recap", "Thread", "Outline", "Mystery", "WhatIf"}
STORY = """games { id title scenes { id turnCount }
        recording { status speakers { speaker character { name } } annotations { id text turn { text } } } }
    keptRecaps { id markdown sections { items { grounds { id turn { text } entity { name } } } } }
    threads { nodes { id title entities { name } } }
    outlines { id yaml protagonists { name } } mysteries { id yaml clues { status holders { name } } }"""


def furnish(desk):
    """One of everything. Gives the id of the game, which is still under way."""
    speakers = [{"speaker": "Priya", "character": "Ada"}]
    game = desk.do("gameStart", "game { id }", input={"speakers": speakers})["game"]["id"]
    note(desk, game, "You arrive at the Mill, and Vane greets you.\nPriya: I light a lamp.\n! Vane is lying.")
    desk.do("recapKeep", knownTo="Ada")
    desk.do("threadAdd", input={"title": "The eel debt", "entities": ["Cook"]})
    milestones = [{"name": "The fire", "description": "The Mill burns.", "needs": ["Vane"]}]
    desk.do("outlineCreate", input={"title": "Ebb", "protagonists": ["Ada"], "milestones": milestones})
    clues = [{"name": "Oil", "text": "A cask of oil was bought.", "holders": ["Cook"]}]
    desk.do("mysteryCreate", input={"title": "Arson", "question": "Who set it?", "clues": clues})
    assert not desk.mutate("whatIfAsk", universe=desk.id, changes=[state("Vane", "status", "dead")])["userErrors"]
    return game


def note(desk, game, text):
    """In a review that stays open."""
    assert not desk.mutate("gameNote", universe=desk.id, game=game, text=f"{text}\nNPC name: Orrin")["userErrors"]


def account(world):
    return world.universe(f'story(ref: "Tides") {{ {STORY} }} whatIfs {{ id title consequences {{ text }} }}')


def labels(world):
    found = world.cypher(f"MATCH (n:{'|'.join(LABELS)} {{universe: $universe}}) RETURN DISTINCT labels(n) AS labels")
    return {label for each in found for label in each["labels"]}


def test_the_copilots_work_is_forked_erased_whole_and_restored_to_the_same_bytes(archivist, world, tmp_path):
    desk = Desk.laid(world)
    game = furnish(desk)
    before, first = account(desk), archivist.export(tmp_path / "a", desk)
    assert labels(desk) == LABELS
    assert all([*before["story"].values(), before["whatIfs"]])

    fork = Desk(desk.store, archivist.fork(desk).id)
    # A what-if waits for a keeper, as an open review does, so a fork has none.
    assert account(fork) == before | {"whatIfs": []}
    note(fork, game, "Rain falls on the Harbour.")
    fork.do("threadMark", thread="eel debt", status="RESOLVED")
    fork.through("outlineAdopt", outline="Ebb", step="The fire")
    fork.through("cluesPlace", mystery="Arson")
    assert (fork.findings(), account(desk)) == ([], before)

    archivist.erase(desk)
    assert (labels(desk), remains(desk)) == (set(), 0)
    copy = archivist.restore(first)
    assert archivist.export(tmp_path / "b", copy).read_bytes() == first.read_bytes()
    assert account(copy) == before
