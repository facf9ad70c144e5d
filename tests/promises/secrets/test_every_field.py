"""Two worlds that differ only in secrets give a player the same answers, in every field that the schema has.

One random public history is played into two universes, each with random secrets of its own. The requests are built
from the schema, so a new field is compared without being listed. `likeness.py` says what is set aside in comparing.

docs/secrets.md owns up to two hints. Setting a slot publicly to the value that players already have makes a claim only
where a secret value came between, so the public history never gives a slot the same value twice. Search hits that
nearly tie may change places, and the comparison allows that.

For a longer hunt, set CANONRY_TEST_EXAMPLES to the number of histories, and CANONRY_TEST_SEED for other ones. A hunt
also plays longer histories and tries more arguments. A failure prints the history of each universe.
"""

import gc
import os
from typing import NamedTuple

import pytest

from api.schema.root import schema
from tests.promises.secrets.arguments import Arguments
from tests.promises.secrets.asking import Asker
from tests.promises.secrets.chronicler import Chronicler
from tests.promises.secrets.coverage import Coverage
from tests.promises.secrets.explorer import Explorer
from tests.promises.secrets.gamer import Gamer
from tests.promises.secrets.histories import History
from tests.promises.secrets.opening import STORY
from tests.promises.secrets.plotter import Plotter
from tests.promises.secrets.pool import pool_of
from tests.promises.secrets.prober import Prober
from tests.promises.secrets.proposer import Proposer
from tests.promises.secrets.recorder import RECORDED, Recorder

EXAMPLES = int(os.environ.get("CANONRY_TEST_EXAMPLES") or 0)
SEED = int(os.environ.get("CANONRY_TEST_SEED") or 1)


class Effort(NamedTuple):
    rounds: int
    variants_of_a_change: int
    variants_of_a_list: int
    views: int
    ways: int


EFFORT = Effort(5, 5, 16, 5, 8) if EXAMPLES else Effort(3, 2, 5, 2, 2)
# From the story that is played. Other stories have more scenes and turns, so the explorer may prefer those.
PLAYED = ("table", "table turns", "scenes nodes", "scenes nodes timelines turns", "scenes nodes ranges")
# And from the one that is recorded. A kept recap's grounds were found in another view than the one that reads them.
RECAPPED = ("games", "games scenes turns nodes", "recap sections items grounds", "keptRecaps sections items grounds")


@pytest.fixture(autouse=True)
def seldom_collecting():
    """Large replies keep the collector busy at its usual threshold."""
    usual = gc.get_threshold()
    gc.set_threshold(100_000)
    yield
    gc.set_threshold(*usual)


@pytest.mark.parametrize("example", range(EXAMPLES or 1))
def test_two_worlds_that_differ_only_in_secrets_give_a_player_the_same_answers(store, example):
    # Against a world with no secrets, one that leaks cannot be masked by another that leaks alike.
    history = History(store, f"{SEED}/{example}", both_have_secrets=(SEED + example) % 2 == 0)
    coverage = Coverage(schema._schema)
    asker = Asker(history.sides, coverage)
    proposer, prober = Proposer(history, asker), Prober(asker)
    try:
        Gamer(history, prober).play()
        for round in range(EFFORT.rounds):
            history.play_a_round()
            if round % 3 == 1:
                proposer.play_a_round()
        recorder = Recorder(history, proposer)
        recorder.record()
        recorder.look_back()

        arguments = Arguments(pool_of(history), history.random)
        proposer.try_every_mutation(arguments, EFFORT.variants_of_a_change)
        explorer = Explorer(asker, arguments, EFFORT.variants_of_a_list)
        explorer.explore()
        explorer.change_views(EFFORT.views)
        explorer.wander(EFFORT.ways)
        for story, paths in ((STORY, PLAYED), (RECORDED, RECAPPED)):
            for path in paths:
                explorer.follow(("universe", {"ref": prober.universe}), ("story", {"ref": story}), *path.split())
        prober.look_around()
    finally:
        print(history, coverage, sep="\n")

    if asker.likeness.differences:
        pytest.fail(asker.likeness.report())
    assert history.noticed == [], "A subscriber would have been told of these secret commits or turns."
    assert not coverage.missing(), f"No reply had {coverage.missing()}. Give them something to show, in opening.py."
    # The gate refuses a random change now and then, but a history that it mostly refused would show nothing.
    for is_public, author in ((True, Chronicler), (False, Plotter)):
        unused = [maker for maker in author.makers() if not history.tally[is_public, maker]]
        assert len(unused) <= len(author.makers()) // 5, unused
