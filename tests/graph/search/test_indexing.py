import threading

import pytest

from graph.search import background, embedder, indexing, meanings, searching
from tests.worlds import World, character, fact, reveal, secret

BEES = "Anne keeps bees."


def test_a_search_sees_what_was_just_committed_and_a_commit_embeds_nothing(world, find, embedded):
    world.write(character("Anne"), fact("Anne", BEES))
    assert embedded == []
    assert find(world, "beekeeper", "SEMANTIC")[0] == BEES


def test_an_amended_record_is_not_embedded_again(world, find, embedded):
    world.write(character("Anne"), fact("Anne", BEES, details=secret()))
    find(world, "honey")
    world.write(reveal(world.claim_id("Anne", "FACT"), "Anne"))
    assert find(world.player("Anne"), "beekeeper", "SEMANTIC")[0] == BEES
    assert embedded.count(BEES) == 1


def test_a_source_is_searchable_when_it_is_added(world, find, mode, monkeypatch):
    monkeypatch.setattr(searching, "PATIENCE_SECONDS", 0)
    world.source(BEES)
    assert find(world, "bees", mode) == [BEES]


def test_a_search_out_of_time_answers_from_what_is_indexed_and_the_next_goes_on(world, find, monkeypatch):
    world.write(character("Anne"), fact("Anne", BEES))
    with monkeypatch.context() as patch:
        patch.setattr(searching, "PATIENCE_SECONDS", 0)
        assert find(world, "bees") == []
    assert find(world, "bees")[0] == BEES


def test_batches_miss_nothing_and_the_index_can_be_rebuilt(world, find, mode, embedded, monkeypatch):
    monkeypatch.setattr(indexing, "_ENTRY_BATCH", 2)
    monkeypatch.setattr(indexing, "_EMBEDDING_BATCH", 3)
    for name, size in (("Anne", 3), ("Sally", 1), ("Tom", 2)):
        world.write(character(name), *(fact(name, f"{name} lit lamp {n}.") for n in range(size)))
        world.source(*(f"{name} sold lamp {n}." for n in range(size)))
    before = find(world, "lamp", mode, first=50)
    world.cypher("MATCH (entry:SearchEntry {universe: $universe}) SET entry.words = 'spoilt'")
    world.mutate("searchRebuild", universe=world.id)
    assert len(before) == 12
    assert sorted(find(world, "lamp", mode, first=50)) == sorted(before)
    assert embedded.count("Tom sold lamp 1.") == 2


@pytest.mark.parametrize("most_scanned", [meanings.MOST_SCANNED, 0], ids=["scanned", "by index"])
def test_a_universe_loses_nothing_to_a_larger_one(store, world, find, statements, monkeypatch, most_scanned):
    monkeypatch.setattr(meanings, "MOST_SCANNED", most_scanned)
    monkeypatch.setattr(searching, "_FEWEST_CANDIDATES", 1)
    World.create(store).source(*(f"Green wyvern {n}." for n in range(60)))
    world.source(ours := "Some say that a green wyvern sleeps under the far hills.")
    assert find(world, "green wyvern", "SEMANTIC", first=1) == find(world, "wyvern", "KEYWORD", first=1) == [ours]
    assert (statements.count("queries/search/nearest_by_index") > 1) == (most_scanned == 0)


def test_the_vector_index_answers_a_large_universe_without_a_scan(world, find, statements, monkeypatch):
    monkeypatch.setattr(meanings, "MOST_SCANNED", 0)
    monkeypatch.setattr(searching, "_FEWEST_CANDIDATES", 1)
    world.source(ours := f"The ledger of {world.id} lists every barrel.", BEES)
    assert find(world, ours, "SEMANTIC", first=1) == [ours]
    assert "queries/search/nearest_by_scan" not in statements


class Stretched:
    """The default model, with vectors of another length."""

    def __init__(self, embedder, dimensions):
        self._embedder, self.dimensions = embedder, dimensions

    def embed(self, texts):
        return [(vector[::-1] + vector)[: self.dimensions] for vector in self._embedder.embed(texts)]


@pytest.mark.parametrize("dimensions", [200, 700])
def test_another_model_embeds_everything_anew_and_is_indexed_whatever_its_length(
    store, world, find, statements, monkeypatch, dimensions
):
    world.source(ours := f"The ledger of {world.id} lists every barrel.", BEES)
    other = Stretched(embedder.require_embedder(store.settings), dimensions)
    with monkeypatch.context() as patch:
        patch.setattr(store, "settings", store.settings.model_copy(update={"embedding_model": "other"}))
        patch.setattr(embedder, "load_embedder", lambda *given: other)
        assert find(world, "beekeeper", "SEMANTIC")[0] == find(world, "beekeeper")[0] == BEES
        patch.setattr(meanings, "MOST_SCANNED", 0)
        patch.setattr(searching, "_FEWEST_CANDIDATES", 1)
        statements.clear()
        assert find(world, ours, "SEMANTIC", first=1) == [ours]
        assert "queries/search/nearest_by_scan" not in statements
    stored = world.cypher("MATCH (n:Embedding {universe: $universe, model: 'other'}) RETURN size(n.whole) AS length")
    assert stored == [{"length": dimensions}] * 2
    assert find(world, "beekeeper", "SEMANTIC")[0] == BEES


def test_a_search_does_not_wait_for_embeddings_that_the_server_is_far_behind_with(store, world, find, embedded):
    world.write(character("Anne"), fact("Anne", BEES))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(background, "catch_up", lambda *given: False)
        patch.setattr(background, "_far_behind", {})
        background._round(store, threading.Event())
        assert find(world, "bees")[0] == BEES
    assert BEES not in embedded


def test_without_the_model_hybrid_uses_keywords_and_semantic_says_why(
    store, world, find, monkeypatch, tmp_path, caplog
):
    with monkeypatch.context() as patch:
        patch.setattr(store, "settings", store.settings.model_copy(update={"embedding_model": str(tmp_path)}))
        world.source(BEES)
        assert find(world, "bees") == [BEES]
        query = 'query($id: String!) { universe(ref: $id) { canon { search(text: "bees", mode: SEMANTIC) { text } } } }'
        (error,) = world.reply(query, id=world.id)["errors"]
    assert error["extensions"]["code"] == "UNAVAILABLE"
    assert "Cannot load the embedding model" in error["message"]
    assert "keywords alone" in caplog.text
    assert find(world, "beekeeper", "SEMANTIC") == [BEES]


def test_a_server_catches_up_in_the_background(store, world, find, monkeypatch):
    world.write(character("Anne"), fact("Anne", BEES))
    done = threading.Event()

    def only_ours(store, universe, *more):
        if universe == world.id:  # The database holds every other test's universe too.
            indexing.catch_up(store, universe, *more[:2])
            done.set()

    monkeypatch.setattr(background, "catch_up", only_ours)
    monkeypatch.setattr(searching, "PATIENCE_SECONDS", 0)
    with background.catching_up(store, pause=0):
        assert done.wait(60)
    assert find(world, "beekeeper", "SEMANTIC")[0] == BEES
