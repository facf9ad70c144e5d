"""What imports leave behind, in copies: edited files, GM-only parts, cards and the Tracker's runs."""

from datetime import UTC, datetime

from graph.access.viewer import ADMIN
from graph.library.cards import shelve_card
from graph.tracker.models import TrackerRun, TrackerWindow
from tests.graph.archives.copying import members
from tests.nlp.tavern.saved import card
from tests.worlds import World, character, unique

NOTE = "---\ntype: character\n{}---\n# Ilsa\n\nA sailor.\n\n## Work\n\n{}\n"
FIRST = NOTE.format("", "She is a pilot.")
EDITED = NOTE.format("aliases: [Crane]\n", "She is a captain.\n\n## GM Notes\n\nShe is a spy.")
SOURCES = "sources { nodes { title passages { nodes { text } } original { sha256 } } }"


def bring(world, text):
    fields = "edited { id } reviews { id changes { nodes { summary } } }"
    files = [{"name": "Ilsa.md", "text": text}]
    done = world.mutate("sourceImport", fields, universe=world.id, files=files, folder="Vault", visibility="PUBLIC")
    assert not done["userErrors"], done
    return done


def proposed(done):
    return [change["summary"] for review in done["reviews"] for change in review["changes"]["nodes"]]


def test_a_fork_of_the_past_has_an_edited_file_whole_and_importing_it_proposes_what_the_fork_lacks(archivist, world):
    commit = world.commit(bring(world, FIRST)["reviews"][0])["commit"]["number"]
    edit = bring(world, EDITED)
    world.commit(edit["reviews"][0])

    fork = archivist.fork(world, asOf=commit)
    assert fork.findings() == []
    assert fork.universe(SOURCES) == world.universe(SOURCES)
    assert "spy" in str(fork.universe(SOURCES))
    assert "spy" not in str(fork.player().universe(SOURCES))
    assert fork.entity("Ilsa", "aliases") == {"aliases": []}
    assert proposed(bring(fork, EDITED)) == proposed(edit) != []
    assert bring(archivist.fork(world), EDITED)["edited"] == []


def test_verify_counts_withdrawn_passages(store):
    world = World.create(store)
    world.source("One.", "Two.")
    world.cypher("MATCH (n:Passage {universe: $universe, position: 0}) SET n.withdrawn = true")
    assert [each["message"] for each in world.findings()] == ["“Notes” has 1 withdrawn passages, and should have 0."]


def test_a_card_comes_back_with_its_universe_beside_a_namesake(archivist, world, store, tmp_path):
    name = unique("Mira")
    used, unused = (shelve_card(store, ADMIN, card(name, description=each)).uid for each in ("Sails.", "Rows."))
    world.write(character("Mira", card=used))
    path = archivist.export(tmp_path / "archive", world)
    assert unused.encode() not in members(path)["library/cards.jsonl"]
    archivist.mutate("cardDelete", card=used)

    def library():
        return archivist.attempt(path, onClash="SKIP")["library"]

    assert library() == [{"kind": "Card", "name": name, "outcome": "ADD", "restoredName": name}]
    assert world.entity("Mira", "... on Character { card { json } }")["card"]["json"]["data"]["description"] == "Sails."
    assert library()[0]["outcome"] == "SKIP"


def test_runs_of_the_tracker_are_copied_with_their_reviews_and_without_their_workers(archivist, small, tmp_path):
    source, _ = small.source("Text.")
    done, waiting = (small.propose(character(name)) for name in ("Tam", "Nan"))
    small.commit(done)
    for uid, review in (("done", done), ("waiting", waiting)):
        about = {"source": source, "title": "Notes", "number": 1, "passage_count": 1, "author": "admin"}
        run = TrackerRun(
            universe=small.id, uid=uid, reviews=[review["id"]], worker="job", created_at=datetime.now(UTC), **about
        )
        window = TrackerWindow(universe=small.id, run=uid, position=0, locator="passage 1", secret=True)
        small.cypher("CREATE (:TrackerRun $run), (:TrackerWindow $window)", run=run.to_row(), window=window.to_row())

    def runs(world):
        return world.cypher(
            """MATCH (run:TrackerRun {universe: $universe}), (:TrackerWindow {universe: $universe, run: run.uid})
            MATCH (:Review {universe: $universe, uid: run.reviews[0]})
            RETURN run.uid AS uid, run.worker AS worker ORDER BY uid"""
        )

    assert runs(archivist.fork(small)) == [{"uid": "done", "worker": None}]
    restored = archivist.restore(archivist.export(tmp_path / "archive", small), onClash="RENAME")
    assert runs(restored) == [{"uid": "done", "worker": None}, {"uid": "waiting", "worker": None}]
