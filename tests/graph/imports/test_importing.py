from concurrent.futures import ThreadPoolExecutor

import pytest

from api.operations import execute
from graph.imports import extracting, parcels, surveying
from tests.worlds import codes, mutation

HARBOUR = """Mara Voss is the harbour master of Saltmere. Mara owns a brass telescope.

Tobin Reed is a smuggler. Tobin hates Mara Voss.
"""
PILOT = "Ilsa Crane is a pilot. Mara Voss is a widow."
CITED = "text provenance { authority evidence { quote passage { text } } }"


def counts(world):
    found = world.universe("head sources { totalCount } reviews { totalCount }")
    return found["sources"]["totalCount"], found["reviews"]["totalCount"], found["head"]


def interrupt(monkeypatch, bring, *texts, **more):
    def die(*args):
        raise RuntimeError("The power went.")

    with monkeypatch.context() as patch:
        patch.setattr(extracting, "extract", die)
        with pytest.raises(AssertionError, match="Internal error"):
            bring(*texts, **more)


def test_a_file_becomes_a_located_source_and_an_open_review(world, bring):
    payload = bring(("harbour.md", f"# The harbour\n\n{HARBOUR}"))
    (source,), (review,) = payload["sources"], payload["reviews"]
    assert (source["title"], source["visibility"]) == ("The harbour", "SECRET")
    assert source["passages"]["nodes"][0]["locator"] == "The harbour, lines 1-5"
    assert (review["status"], review["authority"], review["source"]["id"]) == ("OPEN", "SOURCE", source["id"])
    assert payload["leftOpen"] == len(review["changes"]["nodes"]) > 0
    assert (payload["commits"], world.names()) == ([], [])


def test_accepted_facts_quote_their_passages(world, bring):
    assert bring(HARBOUR, accept=True)["commits"] == [{"number": 1}]
    assert world.names() == ["Mara Voss", "Saltmere", "Tobin Reed"]
    facts = world.claims("Mara", "FACT", fields=CITED)
    assert any("telescope" in each["text"] for each in facts)
    for each in facts:
        (evidence,) = each["provenance"]["evidence"]
        assert evidence["quote"] in evidence["passage"]["text"]
        assert evidence["quote"] in HARBOUR


def test_importing_again_changes_nothing_whatever_the_name_or_line_ends(world, bring):
    bring(HARBOUR, accept=True)
    before = counts(world)
    again = bring(("copy.txt", HARBOUR.replace("\n", "\r\n")), accept=True)
    assert (again["unchanged"], again["sources"], again["reviews"], again["commits"]) == (["copy.txt"], [], [], [])
    assert counts(world) == before


def test_two_files_with_one_text_are_one_source(bring):
    payload = bring(("a.txt", PILOT), ("b.txt", PILOT))
    assert (len(payload["sources"]), payload["unchanged"]) == (1, ["b.txt"])


def test_importing_again_with_accept_takes_the_open_review_though_canon_has_moved(world, bring):
    (waiting,) = bring(PILOT, HARBOUR)["reviews"]
    bring("Mara Voss is a fine swimmer.", accept=True)
    again = bring(HARBOUR, accept=True)
    assert [(each["id"], each["status"]) for each in again["reviews"]] == [(waiting["id"], "COMMITTED")]
    assert world.names() == ["Ilsa Crane", "Mara Voss", "Saltmere", "Tobin Reed"]


def test_a_discarded_review_is_not_proposed_again(world, bring):
    world.mutate("reviewDiscard", review=bring(PILOT)["reviews"][0]["id"])
    assert bring(PILOT, accept=True)["reviews"] == []
    assert counts(world) == (1, 1, 0)


def test_an_interrupted_import_resumes(world, bring, monkeypatch):
    interrupt(monkeypatch, bring, HARBOUR)
    assert counts(world) == (1, 0, 0)
    assert len(bring(("renamed.txt", HARBOUR), accept=True)["sources"]) == 1
    assert counts(world) == (1, 1, 1)
    assert "Tobin Reed" in world.names()


def test_a_secret_import_that_resumes_as_public_stays_secret(world, bring, monkeypatch):
    interrupt(monkeypatch, bring, HARBOUR)
    bring(HARBOUR, "Ilsa Crane is a pilot.", visibility="PUBLIC", accept=True)
    assert world.player().names() == ["Ilsa Crane"]


def test_racing_imports_of_one_file_do_not_double(world, bring):
    with ThreadPoolExecutor(3) as pool:
        payloads = list(pool.map(lambda _: bring(HARBOUR, accept=True), range(3)))
    assert sorted(len(each["sources"]) for each in payloads) == [0, 0, 1]
    assert not any(each["userErrors"] for each in payloads)
    assert counts(world) == (1, 1, 1)


def test_more_than_a_review_holds_becomes_several(world, bring, monkeypatch):
    monkeypatch.setattr(world.store, "settings", world.store.settings.model_copy(update={"max_review_changes": 3}))
    payload = bring(HARBOUR, accept=True)
    assert len(payload["reviews"]) == len(payload["commits"]) > 1
    assert payload["leftOpen"] == 0
    assert any("telescope" in each for each in world.texts("Mara", "FACT"))


def test_an_unreadable_file_is_named_and_the_rest_go_in(bring):
    payload = bring(("blank.txt", " \n"), ("ok.txt", PILOT), ("map.png", "\x89PNG\0\0"))
    assert [(each["field"][1], each["message"].split()[0]) for each in payload["skipped"]] == [
        ("0", "blank.txt"),
        ("2", "map.png"),
    ]
    assert (len(payload["sources"]), payload["userErrors"]) == (1, [])


@pytest.mark.parametrize(
    ("texts", "code"),
    [
        ([], "INVALID"),
        ([""], "INVALID"),
        ([(" ", PILOT)], "INVALID"),
        ([("a.txt", PILOT), ("a.txt", HARBOUR)], "INVALID"),
        (["x"] * 4, "TOO_LARGE"),
        (["x" * 2000], "TOO_LARGE"),
        (["Some words. " * 40, "Other words. " * 40], "TOO_LARGE"),
    ],
    ids=["no file", "empty", "nameless", "namesakes", "many files", "many bytes", "much prose"],
)
def test_an_import_with_nothing_to_read_or_too_much_is_refused(world, bring, monkeypatch, texts, code):
    monkeypatch.setattr(parcels, "MOST_FILES", 3)
    monkeypatch.setattr(parcels, "LARGEST_IMPORT", 1500)
    monkeypatch.setattr(surveying, "MOST_PROSE", 800)
    assert codes(bring(*texts)) == [code]
    assert counts(world) == (0, 0, 0)


def test_only_a_keeper_imports(world):
    arguments = {"universe": world.id, "files": [{"name": "a.txt", "text": PILOT}]}
    assert world.player().error(mutation("sourceImport", "", arguments), **arguments) == "FORBIDDEN"


def test_without_a_parser_nothing_is_stored(world, store, monkeypatch, tmp_path):
    monkeypatch.setattr(store, "settings", store.settings.model_copy(update={"spacy_model": str(tmp_path / "none")}))
    arguments = {"universe": world.id, "files": [{"name": "a.txt", "text": PILOT}]}
    assert world.error(mutation("sourceImport", "", arguments), **arguments) == "UNAVAILABLE"
    assert counts(world) == (0, 0, 0)


def test_without_an_embedding_model_an_import_still_succeeds(bring, store, monkeypatch, tmp_path):
    monkeypatch.setattr(store, "settings", store.settings.model_copy(update={"embedding_model": str(tmp_path)}))
    assert bring(PILOT, accept=True)["commits"] == [{"number": 1}]


def test_an_import_reports_its_stages(world, store):
    stages = []
    arguments = {"universe": world.id, "files": [{"name": "a.txt", "text": PILOT}]}
    execute(store, mutation("sourceImport", "", arguments), arguments, progress=lambda stage, *_: stages.append(stage))
    assert {"Reading files", "Finding names and facts", "Indexing for search"} <= set(stages)
