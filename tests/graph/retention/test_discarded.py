import pytest

from graph.retention import discarded
from tests.worlds import character, fact, retcon

PILOT = "Ilsa Crane is a pilot."


def citing(passage, quote):
    return {"evidence": [{"id": passage, "quote": quote}]}


def test_only_reviews_that_were_discarded_whole_and_long_enough_ago_go(kept):
    old = kept.discarded(character("Old"), character("Older"))
    partly, committed, still_open = (kept.propose(character(f"{name} 1"), character(f"{name} 2")) for name in "ABC")
    kept.commit(partly, only=[kept.changes(partly)[0]["id"]])
    kept.discard(partly)
    kept.commit(committed, reject=[{"change": kept.changes(committed)[1]["id"], "reason": "No."}])
    kept.age("Review", 31, "created_at", "updated_at")
    recent = kept.discarded(character("Recent"))
    assert kept.pruned() == {}

    kept.policy(discardedReviewDays=30)
    assert kept.pruned() == {"REVIEWS": ["A proposal"]}
    left = kept.universe("reviews { nodes { id } }")["reviews"]["nodes"]
    assert [each["id"] for each in left] == [each["id"] for each in (recent, still_open, committed, partly)]
    assert kept.cypher("MATCH (change:Change {review: $review}) RETURN change", review=old["id"]) == []
    assert kept.changes(committed)[1]["rejectionReason"] == "No."


def test_a_reviews_age_runs_from_when_it_was_discarded(kept):
    review = kept.propose(character("Mira"))
    kept.age("Review", 31, "created_at", "updated_at")
    kept.discard(review)
    kept.policy(discardedReviewDays=30)
    assert kept.pruned() == {}


def test_a_pruned_import_leaves_nothing_and_can_be_imported_again(kept):
    review, _ = kept.bring(Pilot=PILOT)
    kept.policy(discardedReviewDays=0, unusedSourceDays=30)
    kept.age("Reading", 31, "created_at")
    kept.age("Review", 31, "created_at", "updated_at")
    assert kept.pruned() == {}
    kept.discard(review)
    kept.cypher("MATCH (review:Review {universe: $universe}) SET review.updated_at = datetime()")
    assert kept.pruned() == {}

    kept.age("Review", 31, "updated_at")
    assert kept.pruned() == {"SOURCES": ["Pilot"], "REVIEWS": ["Import Pilot"]}
    assert (kept.nodes(), kept.find("pilot", "HYBRID")) == ({"Pruning": 2}, [])
    assert kept.commit(kept.bring(Pilot=PILOT)[0])["commit"]
    assert kept.names() == ["Ilsa Crane"]
    assert any(PILOT in text for text in kept.find("aviator", "SEMANTIC"))


def test_a_source_and_its_gm_only_part_go_together_or_not_at_all(kept, monkeypatch):
    monkeypatch.setattr(discarded, "BATCH", 1)
    titles = ["Cited", "Pictured", "Unused"]
    review, ids = kept.bring(**{title: f"{PILOT}\n\n## GM Notes\n\nShe is a {title} spy." for title in titles})
    kept.discard(review)
    kept.write(character("Mira"), fact("Mira", "She knows.", details=citing(ids["Cited (GM only)"][1], "spy")))
    kept.mutate("assetAdd", universe=kept.id, file={"name": "a", "data": "AAAA"}, input={"source": ids["Pictured"][0]})
    removed, _ = kept.source("Added by hand.")
    kept.mutate("sourceRemove", universe=kept.id, sources=[removed])
    kept.cypher(
        """CREATE (:TrackerRun {universe: $universe, uid: 'run', source: $source}),
        (:TrackerWindow {universe: $universe, run: 'run', position: 0})""",
        source=removed,
    )

    kept.policy(unusedSourceDays=0)
    assert kept.pruned() == {"SOURCES": ["Notes", "Unused"]}
    left = kept.nodes()
    assert [left.get(label) for label in ("Source", "Asset", "Chunk", "TrackerRun", "TrackerWindow")] == [
        4,
        3,
        3,
        None,
        None,
    ]


def test_evidence_that_anything_cites_or_once_cited_stays(kept):
    titles = ["Retconned", "Reverted", "Proposed", "Rejected", "Revealed", "Revealing", "Retirement", "Discarded"]
    review, ids = kept.bring(**{title: f"Ilsa Crane is a pilot of {n} ships." for n, title in enumerate(titles)})
    kept.discard(review)
    kept.source("Added by hand.")

    def saying(title):
        return fact("Mira", f"{title}.", details=citing(ids[title][1], "pilot"))

    kept.write(character("Mira"), character("Tam"), saying("Retconned"))
    kept.write(retcon(kept.claim_id("Mira", "FACT")))
    kept.revert(kept.write(saying("Reverted")))
    kept.revert(kept.write({"revealSelection": {"sources": [ids["Revealed"][0]]}}))
    kept.write({"retireEntity": {"entity": "Tam", "reason": "Gone.", **citing(ids["Retirement"][1], "pilot")}})
    proposal = kept.propose(
        saying("Proposed"), saying("Rejected"), {"revealSelection": {"sources": [ids["Revealing"][0]]}}
    )
    kept.mutate("reviewReject", review=proposal["id"], reject=[{"change": kept.changes(proposal)[1]["id"]}])
    kept.discarded(saying("Discarded"))

    kept.policy(unusedSourceDays=0)
    assert kept.pruned() == {"SOURCES": ["Discarded"]}
    assert kept.commit(proposal)["commit"]
    shown = "reviews(status: DISCARDED) { nodes { source { title } changes { nodes { evidence { quote } } } } }"
    assert kept.universe(shown)["reviews"]["nodes"][0]["changes"]["nodes"] == [{"evidence": []}]


@pytest.mark.parametrize("cite", ["write", "propose"])
def test_what_comes_to_be_cited_during_a_run_stays(kept, monkeypatch, cite):
    turns = kept.story("Saga", Cited=["Mira sings."], Idle=["Rain falls."])
    for scene in turns:
        kept.archive(scene=scene)
    kept.policy(archivedStoryDays=0)
    batches = discarded._batches

    def overtaken(found):
        assert len(found) == 2
        getattr(kept, cite)(character("Mira", details=citing(turns["Cited"], "Mira")))
        return batches(found)

    monkeypatch.setattr(discarded, "_batches", lambda found: overtaken(found) if found else ())
    assert kept.prune()["SCENES"]["titles"] == ["Idle"]
    assert kept.universe(f'turn(id: "{turns["Cited"]}") {{ text }}')["turn"] == {"text": "Mira sings."}


def test_an_archived_story_goes_in_batches_unless_one_of_its_turns_is_cited(kept, monkeypatch):
    monkeypatch.setattr(discarded, "BATCH", 2)
    kept.story("Dropped", One=["Rain falls.", "Owls call."], Two=["Owls hunt."], Three=["Owls nest."], Empty=[])
    turns = kept.story("Quoted", Cited=["Mira sings."], Uncited=["Rain falls."], Shelved=["Owls sleep."])
    kept.story("Running", Live=["Bats fly."])
    kept.write(character("Mira", details=citing(turns["Cited"], "Mira")))
    assert "Owls sleep." in kept.find("owls", "HYBRID")
    for what in ({"scene": "Two"}, {"scene": "Shelved"}, {"story": "Dropped"}, {"story": "Quoted"}):
        kept.archive(**what)
    kept.policy(archivedStoryDays=1)
    assert kept.pruned() == {}

    kept.age("Story|Scene", 2, "archived_at")
    assert kept.pruned() == {"STORIES": ["Dropped"], "SCENES": ["Shelved"]}
    counts = [[each[name] for name in ("passages", "searchEntries", "embeddings")] for each in kept.log()]
    assert counts == [[1, 1, 1], [4, 4, 3]]
    assert [kept.nodes()[label] for label in ("Story", "Scene", "Turn", "SearchEntry", "Embedding")] == [2, 3, 3, 4, 4]
