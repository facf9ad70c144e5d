from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest

from graph.assets.reading import originals, uploaded_file
from graph.assets.storing import NewAsset
from graph.assets.sweeping import sweep_leftovers, sweep_universe
from graph.assets.uploads import Receiver
from graph.errors import ForbiddenError, RefusedError
from graph.imports.runs import recorded_run
from nlp.progress import silent
from nlp.readers.files import File
from tests.graph.assets.shelves import LONG, PNG, Shelf, sent
from tests.worlds import character, codes


def upload(shelf, name, data):
    receiver = Receiver(shelf.store, shelf.viewer, shelf.id, name)
    for start in range(0, len(data), 200_001):
        receiver.take(data[start : start + 200_001])
    return receiver.finish().uid


def test_bytes_are_stored_once_and_storing_again_changes_nothing(shelf):
    book, note, blank = (shelf.source("Text.")[0] for _ in range(3))
    files = {book: File("lore/book.png", LONG), note: File("note.md", b"Hello."), blank: File("blank.md", b"")}
    assets = [NewAsset(file.name, file.data, "ORIGINAL", source) for source, file in files.items()]
    assets += [NewAsset("map.png", LONG, "MAP"), NewAsset("copy of map.png", LONG, "MAP")]
    stored = shelf.bring(*assets)
    assert shelf.bring(*assets) == stored
    assert (shelf.listed(), shelf.count("Chunk")) == (["blank.md", "book.png", "map.png", "note.md"], 4)
    assert originals(shelf.store, shelf.viewer, shelf.id, [*files, "src_none"]) == files
    assert uploaded_file(shelf.store, shelf.viewer, shelf.id, upload(shelf, "again", LONG)) == File("again", LONG)
    assert shelf.count("Chunk") == 4

    with pytest.raises(RefusedError, match="No upload has the id"):
        uploaded_file(shelf.store, shelf.viewer, shelf.id, stored[0])
    with pytest.raises(ForbiddenError):
        originals(shelf.store, shelf.player().viewer, shelf.id, [book])


def test_an_original_follows_its_file(shelf):
    source, _ = shelf.source("Text.", visibility="PUBLIC")
    first = NewAsset("a.md", b"One.", "ORIGINAL", source)

    def original(reader=shelf):
        return reader.universe(f'source(id: "{source}") {{ original {{ id name }} }}')["source"]["original"]

    (one,), (two,) = shelf.bring(first), shelf.bring(replace(first, data=b"Two."))
    assert (original()["id"], shelf.asset(one, "replacedBy { id }")) == (two, {"replacedBy": {"id": two}})
    (three,) = shelf.bring(first)
    assert original(player := shelf.player()) == {"id": three, "name": "a.md"}
    assert shelf.bring(replace(first, name="GM only/b.md", secret=True)) == [three]
    assert (original(), original(player)) == ({"id": three, "name": "b.md"}, None)
    assert codes(shelf.change("Restore", two)) == ["CONFLICT"]


def test_the_pictures_of_a_note_come_and_go_with_its_edits(shelf):
    source, _ = shelf.source("Text.", visibility="PUBLIC")
    player, picture = Shelf.of(shelf.player()), NewAsset("map", PNG, "MAP", source)

    def note(text):
        return NewAsset("note", text, "ORIGINAL", source, secret=True)

    shelf.bring(note(b"One."), replace(picture, name="hidden map", secret=True), picture)
    shelf.bring(note(b"One."))
    assert player.listed() == ["map"]
    shelf.bring(note(b"Two."))
    assert player.listed() == []
    shelf.bring(note(b"Three."), picture)
    assert player.listed() == ["map"]


def test_an_import_undoes_nothing_that_a_keeper_did(shelf):
    shelf.write(character("Mira"))
    source, mira = shelf.source("Text.")[0], shelf.entity("Mira")["id"]
    assets = [NewAsset(name, PNG + name.encode(), "OTHER") for name in ("removed", "linked", "replaced")]
    removed, linked, replaced, note = shelf.bring(*assets, first := NewAsset("note", b"One.", "ORIGINAL", source))
    shelf.change("Remove", removed)
    shelf.change("Edit", linked, input={"entity": "Mira", "role": "PORTRAIT"})
    shelf.change("Replace", replaced, file=sent("better", PNG))
    shelf.change("Edit", note, input={"visibility": "SECRET"})
    chosen = shelf.add("chosen", entity="Mira", role="PORTRAIT")

    *_, edited = shelf.bring(*assets, NewAsset("new", LONG, "PORTRAIT", entity=mira), replace(first, data=b"Two."))
    assert shelf.listed() == ["better", "chosen", "linked", "new", "note"]
    assert shelf.asset(edited, "visibility") == {"visibility": "SECRET"}
    assert shelf.entity("Mira", "portrait { id }") == {"portrait": {"id": chosen}}


def test_what_is_interrupted_is_invisible_and_is_swept_with_old_uploads(shelf, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr("graph.assets.storing.save_assets", lambda *_: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            shelf.bring(NewAsset("small", b"Lost.", "OTHER"), NewAsset("large", LONG, "MAP"))
    unused, used = upload(shelf, "unused", b"Idle."), upload(shelf, "used", PNG)
    kept = shelf.mutate("assetAdd", "asset { id }", universe=shelf.id, file={"upload": used})["asset"]["id"]
    with recorded_run(shelf.store, shelf.viewer, shelf.id, "key", silent):
        assert (shelf.listed(), shelf.asset(unused)) == (["used"], None)

    sweep_universe(shelf.store, shelf.id, datetime.now(UTC) - timedelta(hours=1))
    assert [shelf.count(label) for label in ("Chunk", "Upload", "ImportRun")] == [6, 2, 1]
    monkeypatch.setattr("graph.assets.sweeping.all_universes", lambda store: [shelf.id, "uni_erased"])
    monkeypatch.setattr("graph.assets.sweeping.KEPT", timedelta(hours=-1))
    sweep_leftovers(shelf.store)
    assert [shelf.count(label) for label in ("Chunk", "Upload", "ImportRun")] == [1, 0, 0]
    assert shelf.data(kept) == PNG


def test_a_refused_file_names_the_cause_and_leaves_nothing(shelf, monkeypatch):
    def refusal(file, **details):
        (error,) = shelf.mutate("assetAdd", universe=shelf.id, file=file, input=details)["userErrors"]
        return error["message"]

    assert "not a picture" in refusal(sent("face.png", b"<html>"), role="PORTRAIT")
    assert "needs the source" in refusal(sent("a.md", b"Text."), role="ORIGINAL")
    assert "Nobody" in refusal(sent("a", PNG), entity="Nobody")
    assert "No source" in refusal(sent("a", PNG), source="src_0")
    assert "is empty" in refusal(sent("a", b""))
    assert "not the name of a file" in refusal(sent("a/..", PNG))
    assert "not base64" in refusal({"name": "a", "data": "é"})
    assert "either an upload" in refusal({"upload": "upl_0"} | sent("a", PNG))
    assert "No upload" in refusal({"upload": upload(Shelf.create(shelf.store), "theirs", PNG)})
    monkeypatch.setattr("graph.assets.uploads.LARGEST_ASSET", 10)
    assert "limit of 256 MB" in refusal(sent("a", PNG))
    assert shelf.count("Asset") == shelf.count("Chunk") == 0
