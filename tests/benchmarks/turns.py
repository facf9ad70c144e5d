"""Does a turn cost more late in a large world? Run `python -m tests.benchmarks.turns` on a quiet machine.

It compares a player's 10th turn in the sample world with their 1,000th in a world of 10,000 entities, and exits with
status 1 if that is more than the limit or if a turn makes more than one model call before its first word.
"""

import argparse
import statistics
import sys
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path
from random import Random

from api.sample.loading import load_sample
from graph.search.embedder import require_embedder
from graph.search.indexing import catch_up
from nlp.extraction.cues import word_set
from tests.benchmarks.atlas import PLAYER
from tests.benchmarks.hardware import hardware
from tests.benchmarks.sides import Side, running_store
from tests.play.games import Game, Script, task_of
from tests.scripted import Scripted
from tests.worlds import Client, unique

LIMIT = 1.5
EARLY = 10
THINGS = ["mug", "candle", "rope", "spoon", "feather", "whistle", "thimble", "chisel", "apple", "button"]
WORDS = sorted(
    word_set(
        """rain lamp door wall smoke river bell crow stair ash wind salt iron moss boot shadow market tide barrel window
        creaks gutters swings drips settles rattles fades gleams shifts echoes cold narrow distant rusted damp pale"""
    )
)


class Player:
    """One story, played ordinarily: looking, speaking, climbing, taking and dropping. Nobody reviews it."""

    def __init__(self, store, universe, character, names, seed):
        self.game, self.names, self.random, self.turns = Game(store, universe), names, Random(seed), 0
        self.game.title = unique("Benchmark")
        self.game.story(self.game.title, cast=[character])

    def set_up(self, connection):
        self.game.set_up(connection=connection, seed="benchmark")
        return self

    def prose(self, sentences):
        return " ".join(f"The {' '.join(self.random.sample(WORDS, 9))}." for _ in range(sentences))

    def next_text(self):
        name, thing = self.random.choice(self.names), self.random.choice(THINGS)
        texts = (
            f"I look at the {' '.join(self.random.sample(WORDS, 2))}.",
            f'"Has anyone heard from {name}?"',
            f"I take a {thing}.",
            f"I climb the {self.random.choice(WORDS)}.",
            f"I drop the {thing}.",
        )
        return self.random.choice(texts)

    def turn(self, script):
        """Milliseconds until the model was asked and until the answer was saved, and the calls that it took."""
        asked, reply = [], self.prose(8)
        script.will(narrate=lambda call: asked.append(time.perf_counter()) or reply, summarise=self.prose(6))
        text, began = self.next_text(), time.perf_counter()
        script.server.calls.clear()
        played = self.game.attempt_to(text, "turns { text rulings } failure")
        took = time.perf_counter() - began
        assert (played["failure"], played["userErrors"]) == (None, [])
        calls = [task_of(each) for each in script.server.calls]
        self.turns += 1
        # What a server does in the background.
        self.game.mutate("storyWrapUp", universe=self.game.id, story=self.game.title)
        return (asked[0] - began) * 1_000, took * 1_000, len(calls)


def indexed(store, universe):
    catch_up(store, universe, Game(store, universe).head, require_embedder(store.settings))
    return universe


def connected(stack, store, server):
    admin, given = Client(store), {"name": unique("Instant"), "url": server.url, "model": "instant"}
    admin.mutate("modelConnectionCreate", input=given)
    stack.callback(admin.mutate, "modelConnectionDelete", connection=given["name"])
    return given["name"]


def early_turn(store, sample, connection, script, seed):
    """In a fork, so that none has the stories of the others in its world."""
    admin = Client(store)
    fork = admin.mutate("universeFork", "universe { id }", universe=sample, name=unique("Sample"))["universe"]["id"]
    names = Game(store, fork).names(known_to="Tamsin Rook")
    player = Player(store, indexed(store, fork), "Tamsin Rook", names, seed).set_up(connection)
    return [player.turn(script) for _ in range(EARLY)][-1]


def arguments():
    parser = argparse.ArgumentParser(prog="python -m tests.benchmarks.turns", description=__doc__)
    parser.add_argument("--size", type=int, default=10_000)
    parser.add_argument("--turns", type=int, default=1_000)
    parser.add_argument("--rounds", type=int, default=30, help="timed turns on each side")
    parser.add_argument("--homes", type=Path, help="keep the large world in this folder, and reuse one already there")
    return parser.parse_args()


def main():
    given = arguments()
    with ExitStack() as stack:
        scratch = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        small = stack.enter_context(running_store(scratch / "sample"))
        large = stack.enter_context(running_store((given.homes or scratch) / str(given.size)))
        script = Script(server := stack.enter_context(Scripted()))
        side, sample = Side(large, given.size, 1), load_sample(small)["id"]
        near, far = connected(stack, small, server), connected(stack, large, server)
        late = Player(large, indexed(large, side.keeper.id), PLAYER, side.atlas.public, 1).set_up(far)
        while late.turns < given.turns - 1:
            late.turn(script)
            if late.turns % 50 == 0:
                print(f"{late.turns:,} turns played", file=sys.stderr)
            # As many on the other side, so that both servers are as warm.
            if late.turns % (2 * EARLY) == 0:
                early_turn(small, sample, near, script, -late.turns)
        rounds = [(early_turn(small, sample, near, script, seed), late.turn(script)) for seed in range(given.rounds)]
    print(hardware())
    print(f"| Median, ms | Turn {EARLY}, the sample | Turn {given.turns:,}, {given.size:,} entities | Ratio |")
    print("|---|---:|---:|---:|")
    for at, title in enumerate(("Until the model is asked", "The whole turn")):
        early, later = (statistics.median(each[side][at] for each in rounds) for side in (0, 1))
        print(f"| {title} | {early:.0f} | {later:.0f} | {later / early:.2f} |")
    calls = max(turn[2] for each in rounds for turn in each)
    print(f"Model calls in a turn: {calls}")
    return int(later / early > LIMIT or calls != 1)


if __name__ == "__main__":
    sys.exit(main())
