"""Sixteen writers on one universe, spread over several processes' stores and let go at the same moment."""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest

from tests.worlds import character, codes, fact, location, move, state

WRITERS = 16
PROCESSES = 8


@pytest.fixture
def race(world, elsewhere):
    """Runs `write(world, writer)` for every writer at once, and gives their payloads."""
    processes = [elsewhere(world) for _ in range(PROCESSES)]

    def run(write):
        start = Barrier(WRITERS)

        def writer(number):
            start.wait()
            return write(processes[number % PROCESSES], number)

        with ThreadPoolExecutor(WRITERS) as pool:
            return list(pool.map(writer, range(WRITERS)))

    return run


def numbers(payloads):
    return sorted(payload["commit"]["number"] for payload in payloads if payload["commit"])


def refusals(payloads):
    return Counter(code for payload in payloads for code in codes(payload))


def history(world):
    return [
        commit["number"] for commit in world.universe("commits(first: 500) { nodes { number } }")["commits"]["nodes"]
    ]


def test_of_opposite_moves_one_wins_and_the_other_is_refused(world, race):
    world.write(location("Tower"), location("Keep"))
    ways = [("Tower", "Keep"), ("Keep", "Tower")]

    payloads = race(lambda world, writer: world.attempt(move(*ways[writer % 2])))

    assert numbers(payloads) == [2]
    assert refusals(payloads) == {"CONTAINMENT_CYCLE": WRITERS // 2}
    assert (world.parent("Tower"), world.parent("Keep")) in [("Keep", None), (None, "Tower")]


def test_moves_that_together_would_close_a_ring_lose_only_the_last(world, race):
    rooms = [f"Room {number}" for number in range(WRITERS)]
    world.write(*map(location, rooms))

    payloads = race(lambda world, writer: world.attempt(move(rooms[writer], rooms[writer - 1])))

    assert refusals(payloads) == {"CONTAINMENT_CYCLE": 1}
    nodes = world.canon("entities { nodes { ancestors { id } } }")["entities"]["nodes"]
    assert sorted(len(room["ancestors"]) for room in nodes) == list(range(WRITERS))


def test_a_name_that_all_give_at_once_makes_one_entity(world, race):
    spellings = ["Zoë", "ZOE", "zoe", "The Zoë"]

    payloads = race(
        lambda world, writer: world.attempt(character(spellings[writer % 4]), fact("Zoe", f"Seen by {writer}."))
    )

    assert numbers(payloads) == list(range(1, WRITERS + 1))
    assert len(world.names()) == 1
    assert len(world.texts("Zoe", "FACT")) == WRITERS


def test_reviews_that_race_to_give_one_name_make_one_entity(world, race):
    reviews = [world.propose(character("Zoe")) for _ in range(WRITERS)]

    payloads = race(lambda world, writer: world.commit(reviews[writer]))

    assert (numbers(payloads), refusals(payloads)) == ([1], {"STALE": WRITERS - 1})
    assert world.names() == ["Zoe"]


def test_only_one_writer_gets_the_head_that_all_expect(world, race):
    payloads = race(lambda world, writer: world.attempt(character(f"Guard {writer}"), expectedHead=0))

    assert (numbers(payloads), refusals(payloads)) == ([1], {"STALE": WRITERS - 1})
    assert len(world.names()) == 1


def test_a_commit_that_all_revert_is_reverted_once(world, race):
    world.write(character("Zoe"), state("Zoe", "mood", "calm"))
    world.write(state("Zoe", "mood", "grim"))

    payloads = race(lambda world, writer: world.revert(2))

    assert (numbers(payloads), set(refusals(payloads))) == ([3], {"CONFLICT"})
    assert world.state("Zoe", "mood") == "calm"


def test_a_free_for_all_leaves_no_cycle_no_duplicate_no_lost_commit_and_no_gap(world, race):
    rounds = range(3)
    world.write(character("Clerk"), *(location(f"{side} {turn}") for side in ("East", "West") for turn in rounds))
    # Namesakes, so that nothing but the review's identity or the key keeps them from being made again.
    review = world.propose(character("Envoy", distinct=True))

    def write(world, writer):
        tasks = {"review": lambda: world.commit(review)}
        for turn in rounds:
            sides = [f"East {turn}", f"West {turn}"][:: 1 if writer % 2 else -1]
            tasks |= {
                ("move", turn): lambda sides=sides: world.attempt(move(*sides)),
                ("name", turn): lambda turn=turn: world.attempt(character(f"Guest {turn}")),
                ("key", turn): lambda turn=turn: world.attempt(
                    character(f"Twin {turn}", distinct=True), idempotencyKey=f"twin {turn}"
                ),
                ("own", turn): lambda turn=turn: world.attempt(fact("Clerk", f"Entry {writer}.{turn}")),
            }
        # Writers start from different tasks, in fours, so that like and unlike writes meet.
        order, first = list(tasks), writer // 4 * 3
        return {task: tasks[task]() for task in order[first:] + order[:first]}

    results = race(write)

    def of(task):
        return [result[task] for result in results]

    made = []
    for task in ["review", *(("key", turn) for turn in rounds)]:
        assert numbers(of(task)) == numbers(of(task))[:1] * WRITERS
        made += numbers(of(task))[:1]
    for turn in rounds:
        assert refusals(of(("move", turn))) == {"CONTAINMENT_CYCLE": WRITERS // 2}
        assert refusals(of(("name", turn))) == {}
        assert [len(numbers(of((task, turn)))) for task in ("move", "name", "own")] == [1, 1, WRITERS]
        assert [world.parent(f"East {turn}"), world.parent(f"West {turn}")].count(None) == 1
        made += [number for task in ("move", "name", "own") for number in numbers(of((task, turn)))]

    assert [1, *sorted(made)] == history(world)[::-1] == list(range(1, world.head + 1))
    newcomers = [f"{name} {turn}" for name in ("East", "West", "Guest", "Twin") for turn in rounds]
    assert world.names() == sorted(["Clerk", "Envoy", *newcomers])
    entries = world.claims("Clerk", "FACT", fields="text provenance { commit }")
    assert {entry["text"]: entry["provenance"]["commit"] for entry in entries} == {
        f"Entry {writer}.{turn}": result["own", turn]["commit"]["number"]
        for writer, result in enumerate(results)
        for turn in rounds
    }
    assert world.findings() == []
