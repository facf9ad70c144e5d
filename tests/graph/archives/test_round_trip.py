import hashlib
import importlib
import pkgutil
import threading

import pytest
from neo4j.time import DateTime

import graph
from cypher.statements import migration_files, statement
from graph.access.viewer import ADMIN
from graph.archives import tables
from graph.archives.exporting import export_archive
from graph.archives.files import FileRef
from graph.archives.rows import decode, encode
from graph.canon.records import Record
from graph.store.node import Node
from tests.graph.archives.copying import drawing, found, members, name_of, readings, remains, rewritten, swapping
from tests.graph.archives.harbour import FORMAT_1, build
from tests.graph.assets.shelves import LONG, Shelf
from tests.worlds import character, clock, retcon, unique


def below(declared):
    return {each for child in declared.__subclasses__() for each in (child, *below(child))}


@pytest.fixture(scope="module")
def classes():
    for module in pkgutil.walk_packages(graph.__path__, "graph."):
        importlib.import_module(module.name)
    return {each for each in below(Node) if "__label__" in vars(each) and each.__module__.startswith("graph.")}


def test_every_class_of_node_is_archived_or_left_out_on_purpose(classes):
    # A table's subclasses would lose their labels, but for records, which name their class.
    archived = {table.node for table in (tables.UNIVERSE, *tables.CONTENTS, *tables.LIBRARY)} | below(Record)
    assert [each for each in classes - archived if not issubclass(each, tuple(tables.LEFT_OUT))] == []


def test_erasure_covers_every_class_of_node_that_belongs_to_a_universe(classes):
    text = statement("queries/universes/erase").text + statement("queries/search/forget").text
    owned = (each for each in classes if hasattr(each, "universe"))
    assert [each for each in owned if not any(f":{label})" in text for label in each.inherited_labels())] == []


def test_rows_carry_times_and_bytes():
    row = {"at": DateTime.from_iso_format("2020-02-29T12:00:00.000001+00:00"), "data": b"\0\xff", "weights": [1.0]}
    assert decode(encode(row)) == row


def test_export_erase_restore_and_export_give_the_same_bytes_and_the_same_past(archivist, store, tmp_path):
    world = build(store, unique)
    token = world.token("KEEPER")
    reviews = world.cypher("MATCH (n:Review {universe: $universe}) RETURN collect(n.uid) AS ids")[0]["ids"]
    library = world.universe('multiverse { id } canon { entity(ref: "Old Wick") { archetype { id } } }')
    past, edges, first = readings(world, range(9)), drawing(world), archivist.export(tmp_path / "first", world)
    assert found(world, "doused")
    digest = hashlib.sha256(token.encode()).hexdigest()
    assert not any(token.encode() in data or digest.encode() in data for data in members(first).values())

    archivist.erase(world)
    assert remains(world) == 0
    assert world.cypher("MATCH (n:Change) WHERE n.review IN $ids AND n.position >= 0 RETURN n", ids=reviews) == []
    assert not archivist.mutate("multiverseDelete", multiverse=library["multiverse"]["id"])["userErrors"]
    assert not archivist.mutate("archetypeDelete", archetype=library["canon"]["entity"]["archetype"]["id"])[
        "userErrors"
    ]

    assert archivist.restore(first).id == world.id
    assert world.findings() == []
    assert archivist.export(tmp_path / "second", world).read_bytes() == first.read_bytes()
    assert (readings(world, range(9)), drawing(world)) == (past, edges)
    assert found(world, "doused")
    (chart,) = world.entity("Port", "assets { nodes { id } }")["assets"]["nodes"]
    assert Shelf.of(world).data(chart["id"]) == LONG
    assert world.universe("multiverse { id } tokens { totalCount }") == {
        "multiverse": library["multiverse"],
        "tokens": {"totalCount": 0},
    }
    assert world.commit(world.universe("reviews(status: OPEN) { nodes { id } }")["reviews"]["nodes"][0])["commit"]
    world.source("A source numbered after all the others.")
    assert world.universe("sources { nodes { passageCount } }")["sources"]["nodes"][-1] == {"passageCount": 1}


def test_an_archive_of_format_1_still_opens(archivist):
    (archived,) = archivist.attempt(FORMAT_1, preview=True)["universes"]
    assert (archived["name"], archived["head"]) == ("Harbour", 8)
    world = archivist.restore(FORMAT_1, choices=[{"universe": archived["id"], "name": unique("Harbour")}])

    assert world.findings() == []
    assert world.names() == ["Mira", "Old Wick", "Pilots", "Port", "Quay", "Tam", "Tide law"]
    assert [world.state("Mira", "mood", as_of=at) for at in (1, 2, 3)] == [None, "calm", "grim"]
    assert (world.parent("Mira", as_of=2), world.parent("Myra")) == ("Quay", "Port")
    assert world.texts("Tam", "FACT", status="[RETCONNED]") == ["He was born at sea."]
    assert world.texts("Tam", "FACT", known_to="Tam") == ["He doused the lamp.", "He was born ashore."]
    assert world.player("Mira").texts("Tam", "FACT") == ["He was born ashore."]
    assert world.claims("Mira", "MEMORY", fields="provenance { evidence { turn { text } } }") == [
        {"provenance": {"evidence": [{"turn": {"text": "A hull splits on the reef."}}]}}
    ]
    assert world.entity("Old Wick", "archetype { description }")["archetype"]["description"] == "Brass, and shuttered."
    assert world.universe("genre counts { openReviews } retentionPolicy { discardedReviewDays }") == {
        "genre": "nautical",
        "counts": {"openReviews": 2},
        "retentionPolicy": {"discardedReviewDays": 90},
    }
    assert [world.parent("Old Wick", at=at) for at in ("2 Ebb 12", None, "1 Flood 13")] == [None, "Quay", None]
    assert len(world.texts("Tam", "FACT", known_to="Mira", at="5 Flood 12")) == 2
    assert (
        world.entity("Tam", "... on Character { presence { now { status } } }")["presence"]["now"]["status"]
        == "OFFLINE"
    )
    assert world.player().canon("values { text }")["values"] == [{"text": "high"}]
    assert world.canon("endings { isEligible isIntended } contracts { nodes { terms } }") == {
        "endings": [{"isEligible": True, "isIntended": True}],
        "contracts": {"nodes": [{"terms": "A tenth."}]},
    }
    passed = world.attempt(clock(by="1 week"), fields="due { title } consequences { changes { totalCount } }")
    assert [each["title"] for each in passed["due"]] == ["The packet calls.", "Dredge the bar"]
    assert passed["consequences"]["changes"]["totalCount"] == 3
    assert found(world, "brouillard") == ["Brouillard à l’aube 🌫."]


def test_an_archive_of_a_story_has_the_canon_and_of_other_stories_only_what_canon_cites(archivist, harbour, tmp_path):
    path = archivist.export(tmp_path / "story", harbour, story="the regatta")
    assert archivist.attempt(path, preview=True)["story"] == "The Regatta"
    world = archivist.restore(path, onClash="RENAME")
    turns = world.cypher("MATCH (n:Turn {universe: $universe}) RETURN n.text AS text ORDER BY text")
    assert [each["text"] for each in turns] == ["A hull splits on the reef.", "The cannon sounds."]
    assert readings(world, [8]) == readings(harbour, [8])
    assert world.findings() == []
    assert b"Regatta" not in b"".join(members(archivist.export(path, harbour, story="The Wreck")).values())


def test_an_export_is_of_one_moment_and_commits_do_not_wait_for_its_history(archivist, store, small, tmp_path):
    before, claim = archivist.export(tmp_path / "before", small).read_bytes(), small.claim_id("Mira", "FACT")

    def commit_meanwhile(running, parameters):
        if running.name == "queries/archives/commits":
            writer = threading.Thread(target=small.write, args=(retcon(claim), character("Tam")))
            writer.start()
            writer.join()

    store.observers.append(commit_meanwhile)
    try:
        export_archive(store, ADMIN, FileRef(str(tmp_path / "during"), is_local=True), small.id)
    finally:
        store.observers.remove(commit_meanwhile)
    assert small.head == 2
    assert (tmp_path / "during").read_bytes() == before


def test_an_archive_from_before_a_data_migration_is_lifted(archivist, small, tmp_path, monkeypatch):
    path = archivist.export(tmp_path / "now", small)
    old = rewritten(path, tmp_path / "old", swapping("universes/1/commits.jsonl", b'"message":', b'"remark":'))
    assert "no property “remark”" in archivist.refusal(old, onClash="RENAME")

    migration = tmp_path / "V9999__messages.cypher"
    monkeypatch.setattr("graph.store.migrations.migration_files", lambda: migration_files(tmp_path))
    migration.write_text("RETURN 'lifts nothing';")
    assert "no property “remark”" in archivist.refusal(old, onClash="RENAME")
    migration.write_text(
        f"""MATCH (u:Universe {{name: '{name_of(small)}'}}), (c:Commit {{universe: u.uid, number: 1}})
        WHERE c.remark IS NOT NULL SET c.message = c.remark REMOVE c.remark;"""
    )
    lifted = archivist.restore(old, onClash="RENAME")
    assert lifted.universe("commit(number: 1) { message }") == {"commit": {"message": "A test"}}


def test_an_archive_of_a_story_keeps_the_turns_that_an_open_review_needs(archivist, small, tmp_path):
    for title in ("Mine", "Theirs"):
        small.mutate("storyCreate", universe=small.id, input={"title": title})
    small.mutate("sceneCreate", universe=small.id, story="Theirs", input={"title": "Dusk"})
    turn = small.mutate("turnAppend", "turn { id }", universe=small.id, scene="Dusk", input={"text": "Tam rows."})
    small.propose(character("Tam", details={"evidence": [{"id": turn["turn"]["id"], "quote": "Tam"}]}))
    world = archivist.restore(archivist.export(tmp_path / "story", small, story="Mine"), onClash="RENAME")
    assert world.commit(world.universe("reviews(status: OPEN) { nodes { id } }")["reviews"]["nodes"][0])["commit"]
