import os
import threading

import pytest
from filelock import FileLock

from cypher.statements import migration_files
from graph.archives.rotation import archive_before, archive_if_due
from graph.errors import UnavailableError
from graph.store.database import Store
from graph.store.migrations import migrate
from graph.upkeep import keeping_up
from tests.graph.archives.copying import Archivist, members
from tests.worlds import Client, character, codes


@pytest.fixture
def home(neo4j_address, settings, small, only, tmp_path, monkeypatch):
    """Makes stores with other settings, whose everything is one universe."""
    only(small)
    # Other tests may be adding to the library meanwhile.
    monkeypatch.setattr("graph.archives.tables.LIBRARY", ())
    made = []

    def store(**changed):
        made.append(Store(neo4j_address, settings.model_copy(update={"home": tmp_path, **changed})))
        return made[-1]

    yield store
    for each in made:
        each.close()


def listed(store):
    return [each["name"] for each in Client(store).run("{ archives { name } }")]


def test_an_export_replaces_an_archive_whole_and_no_other_file(archivist, small, tmp_path):
    def attempt(name):
        return codes(archivist.mutate("archiveExport", file=str(tmp_path / name), universe=small.id))

    (tmp_path / "novel.txt").write_text("Ten years' work.")
    assert attempt("novel.txt") == attempt("") == ["CONFLICT"]
    assert (tmp_path / "novel.txt").read_text() == "Ten years' work."
    assert attempt("absent/a") == ["NOT_FOUND"]
    assert attempt("a") == attempt("a") == []
    assert os.name == "nt" or (tmp_path / "a").stat().st_mode & 0o777 == 0o600

    whole = (tmp_path / "a").read_bytes()
    small.cypher("MATCH (n:Commit {universe: $universe}) SET n.created_at = date()")
    assert attempt("a") == ["INVALID"]
    assert {each.name for each in tmp_path.iterdir()} == {"a", "novel.txt"}
    assert (tmp_path / "a").read_bytes() == whole


def test_a_remote_admin_can_name_only_files_in_the_archive_folder(home, small, tmp_path):
    remote, elsewhere = Client(home()), tmp_path / "elsewhere"
    Archivist(remote.store).export(elsewhere, small)
    for file in (str(elsewhere), "../elsewhere", "..", "a/b", "a\\b", ".lock", ""):
        for mutation in ("archiveExport", "archiveRestore", "archiveVerify"):
            (error,) = remote.mutate(mutation, file=file)["userErrors"]
            assert "name of a file in the archive folder" in error["message"]
    assert not remote.mutate("archiveExport", file="Tuesday.canonry", universe=small.id)["userErrors"]
    assert listed(remote.store) == ["Tuesday.canonry"]
    assert small.seen_by("KEEPER").error("{ archives { name } }") == "FORBIDDEN"


def test_archives_rotate_when_due_and_changed_and_spare_those_made_by_hand(home, small):
    daily, eager = home(), home(archive_hours=1e-12, archives_kept=2)
    Archivist(daily).export("auto-mine.canonry", small)
    assert archive_if_due(home(archive_hours=0)) is None
    made = [archive_if_due(daily)]
    assert (small.findings(), archive_if_due(eager)) == ([], None)
    for name in ("Tam", "Nan"):
        small.write(character(name))
        assert archive_if_due(daily) is None
        with FileLock(daily.settings.archives / ".lock"):
            assert archive_if_due(eager) is None
        made.append(archive_if_due(eager))
    assert listed(daily) == [made[2].name, made[1].name, "auto-mine.canonry"]


def test_a_server_keeps_archives_by_itself_and_only_then_prunes(home, monkeypatch):
    store, pruned, archived = home(archive_hours=1e-6), threading.Event(), []
    monkeypatch.setattr("graph.upkeep.prune_due", lambda *given: (archived.extend(listed(store)), pruned.set()))
    with keeping_up(store):
        assert pruned.wait(120)
    assert len(archived) == 1


def test_an_archive_comes_before_a_migration_and_without_one_there_is_none(home, small, tmp_path, monkeypatch):
    applied = []
    monkeypatch.setattr("graph.store.migrations._apply", lambda store, file: applied.append(listed(store)))
    (tmp_path / "V9999__next.cypher").write_text("RETURN 1;")
    files = [*migration_files(), *migration_files(tmp_path)]

    with pytest.raises(UnavailableError, match="V9999__next was not applied for want of an archive"):
        migrate(home(archive_folder=tmp_path / "V9999__next.cypher"), files, precaution=archive_before)
    migrate(home(archive_before_migration=False), files, precaution=archive_before)
    migrate(home(), files, precaution=archive_before)
    (none, (name,)) = applied
    assert (none, name.startswith("before-migration-")) == ([], True)
    assert b"She sails." in members(tmp_path / "archives" / name)["universes/1/records.jsonl"]


def test_a_hand_edit_costs_no_backup(archivist, home, small):
    store = home(archive_hours=1e-9, archives_kept=1)
    small.cypher(
        "MATCH (n:Universe {uid: $universe}), (f:Fact {universe: $universe}) SET n.note = 'x', f.seen = date()"
    )
    sound = archive_if_due(store)
    assert archivist.restore(sound, onClash="RENAME").findings() == []

    small.cypher("MATCH (n:Fact {universe: $universe}) REMOVE n.author")
    spoilt = archive_if_due(store)
    assert listed(store) == [spoilt.name, sound.name]
    (fault,) = archivist.mutate("archiveExport", "faults", file=str(spoilt), universe=small.id)["faults"]
    assert "it has no author" in fault
    small.cypher("MATCH (n:Fact {universe: $universe}) SET n.author = 'admin' REMOVE n.seen")
