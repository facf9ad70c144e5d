from concurrent.futures import ThreadPoolExecutor

import pytest

from cypher.statements import migration_files
from graph.errors import UnavailableError
from graph.server.address import Address
from graph.store import migrations
from graph.store.database import Store
from graph.store.migrations import migrate, open_store

# A migration that has been released never changes. Add a line for each new one.
CHECKSUMS = {
    "V0001__schema": "3218c0574e85fe5e",
    "V0002__omniverse": "7c6f1c3019b4ce12",
    "V0003__search": "3899e63412833147",
    "V0004__stories": "f09b923230262cf5",
    "V0005__archives": "438a6aa4c9f4c0d5",
    "V0006__retention": "7d861c7a4dc08235",
    "V0007__sequences": "229c950489bcf2fd",
    "V0008__story_time": "a35ce1c618be6da7",
    "V0009__imports": "db5888d0241b4e60",
    "V0010__model_runs": "d9c8408ac5e207fe",
    "V0011__prompts": "c201254aaa0d2ac7",
    "V0012__networks": "1d8f5f23e0f1147e",
    "V0013__goals": "9a3cb8684d49968a",
    "V0014__axioms": "9baa3cc8323486cd",
    "V0015__play": "c56ed3bad501d18d",
    "V0016__latches": "2eba2af3a53c147e",
    "V0017__copilot": "e893493dacb35d6d",
}


def test_applied_migrations_are_immutable():
    assert {file.name: file.checksum[:16] for file in migration_files()} == CHECKSUMS


def test_migrations_are_recorded_in_the_graph(world):
    recorded = world.cypher("MATCH (m:Migration) RETURN m.name AS name, left(m.checksum, 16) AS checksum")
    assert {row["name"]: row["checksum"] for row in recorded} == CHECKSUMS


def test_the_database_has_constraints_and_full_text_and_vector_indexes(world):
    indexes = world.cypher("SHOW INDEXES YIELD type, state, owningConstraint")
    assert {index["state"] for index in indexes} == {"ONLINE"}
    assert {"RANGE", "FULLTEXT", "VECTOR"} <= {index["type"] for index in indexes}
    assert any(index["owningConstraint"] for index in indexes)


def test_an_edited_migration_is_refused(store, tmp_path):
    (tmp_path / "V0001__schema.cypher").write_text("RETURN 1;")
    with pytest.raises(UnavailableError, match="V0001__schema is not the one this database ran"):
        migrate(store, [*migration_files(tmp_path), *migration_files()[1:]])


def test_a_database_from_a_newer_release_is_refused(store):
    with pytest.raises(UnavailableError, match="newer Canonry"):
        migrate(store, migration_files()[:-1])


def test_racing_processes_run_a_migration_once(world, neo4j_address, settings, tmp_path, monkeypatch):
    # Recorded under a label of its own, since a migration that this release lacks would shut others out.
    for name in ("_APPLIED", "_RECORD"):
        real = getattr(migrations, name)
        trial = type(real)(real.name, real.text.replace(":Migration", ":TrialMigration"), real.parameters)
        monkeypatch.setattr(migrations, name, trial)
    (tmp_path / "V0001__count.cypher").write_text(f"// Not safe to repeat.\nCREATE (:TrialRun {{of: '{world.id}'}});")
    stores = [Store(neo4j_address, settings) for _ in range(4)]
    try:
        with ThreadPoolExecutor(4) as pool:
            list(pool.map(lambda store: migrate(store, migration_files(tmp_path)), stores))
        assert world.cypher("MATCH (n:TrialRun {of: $universe}) RETURN count(n) AS runs") == [{"runs": 1}]
    finally:
        world.cypher("MATCH (n:TrialMigration|TrialRun) DELETE n")
        for store in stores:
            store.close()


def test_an_address_that_is_none_is_named(settings):
    with pytest.raises(UnavailableError, match=r"http://127\.0\.0\.1 is not a Neo4j address"):
        open_store(settings, address=Address("http://127.0.0.1", "neo4j", "unused"))
