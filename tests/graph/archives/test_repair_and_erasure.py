import pytest

from graph.access.viewer import ADMIN
from graph.errors import RefusedError, UnauthenticatedError
from graph.search.indexing import catch_up
from graph.universes.erasing import erase_universe
from graph.universes.jobs import Job, sweep
from graph.universes.lock import under_lock
from tests.graph.archives.copying import drawing, found, name_of, remains, rewritten, swapping
from tests.worlds import World, character, codes

DAMAGE = [
    "MATCH (n:Record|Commit|Source {universe: $universe})-[edge:!DESCRIBES]->() DELETE edge",
    "MATCH (n:Character {universe: $universe, name: 'Tam'}) DETACH DELETE n",
    "MATCH (n:Character {universe: $universe}) SET n.name = 'Nobody', n:Dragon",
    "MATCH (a:Fact {universe: $universe}), (b:Item {universe: $universe}) CREATE (a)-[:ABOUT]->(b)",
    "CREATE (:Identity:Entity:Character {universe: $universe, uid: 'ent_0', name: 'Intruder'})",
    "MATCH (n:SearchEntry {universe: $universe}) DELETE n",
]


def test_a_repair_makes_again_what_follows_from_the_records_and_reports_the_rest(archivist, harbour, monkeypatch):
    monkeypatch.setattr("graph.search.indexing.find_embedder", lambda *given: None)
    world = archivist.fork(harbour)
    for edit in DAMAGE:
        world.cypher(edit)
    assert world.mutate("universeRepair", "findings { message }", universe=world.id)["findings"] == []
    assert drawing(world) == drawing(harbour)
    assert found(world, "cannon") == ["The cannon sounds."]

    world.cypher("MATCH (n:Memory {universe: $universe}) REMOVE n.author")
    assert (
        world.mutate("universeRepair", "findings { check }", universe=world.id)["findings"]
        == [{"check": "records"}] * 2
    )


def test_verifying_an_archive_finds_what_is_wrong_in_it_and_leaves_nothing(archivist, harbour, tmp_path):
    def checks(path):
        (verdict,) = archivist.mutate("archiveVerify", "universes { findings { check } }", file=str(path))["universes"]
        return [finding["check"] for finding in verdict["findings"]]

    path = archivist.export(tmp_path / "a", harbour)
    assert checks(path) == []
    assert checks(rewritten(path, tmp_path / "b", swapping("universes/1/passages.jsonl", b"keeps", b"lost"))) == [
        "evidence"
    ]
    assert len(harbour.cypher("MATCH (n:Universe {name: $name}) RETURN n.uid", name=name_of(harbour))) == 1


@pytest.fixture
def doomed(store):
    world = World.create(store)
    world.write(character("Mira"))
    return world


def test_erasure_takes_the_exact_name_and_works_on_a_deleted_universe(admin, store, doomed):
    name, token = name_of(doomed), doomed.token("KEEPER")
    assert codes(admin.mutate("universeErase", universe=name, confirmName=name.lower())) == ["INVALID"]
    assert doomed.names() == ["Mira"]
    admin.mutate("universeDelete", universe=name)
    assert admin.mutate("universeErase", "id", universe=name, confirmName=name) == {"id": doomed.id, "userErrors": []}
    assert remains(doomed) == 0
    with pytest.raises(UnauthenticatedError):
        doomed.with_token(token)
    # A writer that had found the universe just before.
    with pytest.raises(RefusedError, match="was erased"):
        under_lock(store, doomed.id, lambda transaction, universe: None)


def test_a_sweep_finishes_an_interrupted_erasure_and_what_search_wrote_behind_it(admin, store, doomed, monkeypatch):
    name = name_of(doomed)
    with monkeypatch.context() as patch:
        patch.setattr(Job, "erase", lambda *given: None)
        erase_universe(store, ADMIN, doomed.id, name)
    assert codes(admin.mutate("universeUndelete", universe=doomed.id)) == ["NOT_FOUND"]
    assert codes(admin.mutate("universeCreate", input={"name": name})) == []
    sweep(store)
    assert remains(doomed) == 0
    catch_up(store, doomed.id, 1, None)
    sweep(store)
    assert remains(doomed) == 0
