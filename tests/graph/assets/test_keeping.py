"""Assets through forks, archives, verify and retention."""

import pytest

from graph.access.viewer import ADMIN
from graph.archives.forking import fork_universe
from graph.assets.storing import NewAsset
from graph.assets.uploads import Receiver
from graph.errors import RefusedError
from graph.retention.policy import edit_policy
from graph.retention.pruning import prune
from tests.graph.archives.copying import Archivist, members
from tests.graph.assets.shelves import LONG, PNG, Shelf, sent
from tests.worlds import character, unique


def pruned(shelf, dry=False):
    return {each.material: each.titles for each in prune(shelf.store, ADMIN, shelf.id, dry)}


def test_a_fork_of_the_past_has_the_assets_that_stood_then_and_a_source_as_it_is_today(shelf):
    source, _ = shelf.source("Text.")
    shelf.bring(NewAsset("draft", b"One.", "ORIGINAL", source))
    old = shelf.add("old map", LONG)
    commit = shelf.write(character("Mira"))
    shelf.change("Replace", old, file=sent("new map", PNG))
    shelf.bring(NewAsset("edited", b"Two.", "ORIGINAL", source), NewAsset("b", b"B", "ORIGINAL", shelf.source("B")[0]))

    fork = Shelf.of(Archivist(shelf.store).fork(shelf, asOf=commit))
    assert (fork.listed(), fork.listed("removed: true")) == (["edited", "old map"], ["draft"])
    assert (fork.data(old), fork.count("Chunk"), fork.findings()) == (LONG, 5, [])


def test_verify_finds_altered_bytes_and_an_archive_is_still_made_without_uploads(store, tmp_path):
    shelf = Shelf.create(store)
    shelf.add("intact")
    altered, cut = shelf.add("altered"), shelf.add("cut", LONG)
    receiver = Receiver(store, ADMIN, shelf.id, "waiting")
    receiver.take(b"Soon.")
    receiver.finish()
    chunk = """MATCH (a:Asset {universe: $universe, uid: $id})
        MATCH (c:Chunk {universe: $universe, content: a.content, position: 0})"""
    shelf.cypher(f"{chunk} SET c.data = $data", id=altered, data=PNG + b"ALTERED")
    shelf.cypher(f"{chunk} DELETE c", id=cut)

    assert sorted(each["message"].split(" (")[0] for each in shelf.findings()) == [
        "The bytes of “altered”",
        "The bytes of “cut”",
    ]
    assert shelf.error(f'{{ universe(ref: "{shelf.id}") {{ assetData(id: "{cut}") }} }}') == "NOT_FOUND"
    files = members(Archivist(store).export(tmp_path / "archive", shelf))
    assert [files[f"universes/1/{table}.jsonl"].count(b"\n") for table in ("assets", "chunks")] == [3, 4]
    Archivist(store).erase(shelf)
    assert shelf.count("Asset") == shelf.count("Chunk") == 0


def test_retention_prunes_removed_assets_and_only_the_bytes_that_no_other_has(shelf):
    shared = shelf.add("shared", LONG, role="MAP")
    for name, data in (("twin", LONG), ("alone", PNG)):
        shelf.change("Remove", shelf.add(name, data))
    edit_policy(shelf.store, ADMIN, shelf.id, {"removedAssetDays": 1})
    assert pruned(shelf) == {}

    edit_policy(shelf.store, ADMIN, shelf.id, {"removedAssetDays": 0})
    foretold = pruned(shelf, dry=True)
    assert (sorted(foretold["ASSETS"]), shelf.count("Chunk")) == (["alone", "twin"], 4)
    assert pruned(shelf) == foretold
    assert (shelf.listed("removed: true"), shelf.count("Chunk"), shelf.data(shared)) == ([], 3, LONG)


def test_a_copy_is_refused_if_an_asset_is_pruned_from_under_it(shelf):
    shelf.change("Remove", shelf.add("going"))
    shelf.write(character("Mira"))
    edit_policy(shelf.store, ADMIN, shelf.id, {"removedAssetDays": 0})

    def prune_meanwhile(running, parameters):
        if running.name == "queries/archives/commits":
            pruned(shelf)

    shelf.store.observers.append(prune_meanwhile)
    try:
        with pytest.raises(RefusedError, match="“going” was pruned"):
            fork_universe(shelf.store, ADMIN, shelf.id, unique("Fork"))
    finally:
        shelf.store.observers.remove(prune_meanwhile)
