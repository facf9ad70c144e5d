import threading

import pytest

from graph.tracker import reading
from graph.tracker.tracking import track
from tests.graph.tracker.desks import FILLER
from tests.scripted import entity, failure, item, stated
from tests.worlds import character, codes, declare, fact, faction, relate

DEEDS = ("Tam mends the nets", "Tam sells the catch", "Tam sleeps ashore")
TYPES = ("trusts", "supersedes")


def of_tam(call):
    deed = call.text.partition(".")[0]
    return [entity("Tam"), stated("Tam", deed)]


@pytest.fixture
def book(desk):
    return desk.source(*(f"{deed}.{FILLER}" for deed in DEEDS))[0]


def test_a_run_costs_what_was_estimated_and_ends_in_a_review_with_one_entity_for_a_name(desk, book):
    estimate = desk.estimate(source=book)
    assert (estimate["windows"], estimate["likely"]["calls"], estimate["most"]["calls"]) == (3, 3, 9)
    assert 0 < estimate["likely"]["cost"] < estimate["most"]["cost"]
    assert (desk.server.calls, desk.runs(), desk.estimate(source=book, first=2)["windows"]) == ([], [], 2)

    pair, under_way, most = threading.Barrier(2, timeout=30), [], []

    def counted(call):
        under_way.append(call)
        most.append(len(under_way))
        if "sleeps" not in call.text:
            pair.wait()
        under_way.remove(call)
        return of_tam(call)

    run = desk.track(failure(429, headers={"retry-after": "0"}), counted, source=book)
    assert (run["status"], max(most), desk.head) == ("IN_REVIEW", 2, 0)
    used = {"calls": 3, "backoffs": 1, "inputTokens": 3_000, "outputTokens": 300, "cost": pytest.approx(0.006)}
    assert run["usage"] == used
    secret = " (secret: keepers only)"
    assert desk.proposed(run) == [f"New character: Tam{secret}", *(f"Fact: {deed}.{secret}" for deed in DEEDS)]

    desk.commit(run["reviews"][0], reject=[{"change": desk.changes(run["reviews"][0])[1]["id"]}])
    claim = desk.claims("Tam", "FACT", fields="provenance { authority evidence { quote } }")[0]["provenance"]
    assert claim == {"authority": "SOURCE", "evidence": [{"quote": DEEDS[-1]}]}
    desk.track(of_tam, source=book)
    assert [each["status"] for each in desk.runs()] == ["COMMITTED", "NO_CHANGE"]


def test_a_failed_run_is_kept_and_a_retry_reads_only_what_is_left(desk, book, connect):
    run = desk.track(of_tam, failure(401), source=book, connection=connect(parallelCalls=1))
    assert (run["status"], run["windowsRead"], run["reviews"], len(desk.server.calls)) == ("FAILED", 1, [], 2)
    assert run["errors"] == ["passage 2: The endpoint refused the request (HTTP 401: it needs a key)."]

    larger = connect(contextTokens=100_000)
    desk.server.says(of_tam)
    done = desk.retry(run, connection=larger, accept=True)["run"]
    (call,) = desk.server.calls
    assert [deed in call.text for deed in DEEDS] == [False, True, True]
    assert (done["status"], done["attempts"], done["usage"]["calls"], done["errors"]) == (
        "COMMITTED",
        2,
        2,
        run["errors"],
    )
    assert [(each["locator"], each["connection"]) for each in done["windows"]] == [
        ("passage 1", run["connection"]),
        ("passage 2 to passage 3", larger),
    ]
    assert (len(desk.texts("Tam", "FACT")), codes(desk.retry(run))) == (2, ["CONFLICT"])


def test_a_model_that_keeps_failing_is_stopped_and_what_it_did_read_can_be_had(desk, connect):
    source, _ = desk.source(*[f"{DEEDS[0]}.{FILLER}"] * 6)
    run = desk.track(of_tam, "No.", source=source, connection=connect(parallelCalls=1))
    assert (run["status"], len(run["errors"]), run["usage"]["calls"]) == ("FAILED", 3, 7)
    assert len(desk.proposed(desk.send_to_tracker("trackerRunSkip", run=run["id"])["run"])) == 2


def test_a_run_has_one_worker_and_holds_no_lock_while_the_model_thinks(desk, book, connect):
    meanwhile = []

    def interfering(call):
        (run,) = desk.runs()
        meanwhile.extend([run["status"], codes(desk.retry(run)), desk.write(character("Tam"))])
        return of_tam(call)

    run = desk.track(interfering, source=book, last=1)
    assert (meanwhile, len(desk.server.calls), len(desk.proposed(run))) == (["RUNNING", ["CONFLICT"], 1], 1, 1)


def test_an_interrupted_run_resumes(desk, book, connect, monkeypatch):
    record = reading._record

    def dying(hold, *more):
        record(hold, *more)
        raise SystemExit

    desk.server.says(of_tam)
    monkeypatch.setattr(reading, "_record", dying)
    with pytest.raises(SystemExit):
        track(desk.store, desk.viewer, desk.id, {"source": book, "connection": connect(parallelCalls=1)}, accept=False)
    monkeypatch.undo()
    (run,) = desk.runs()
    assert (run["status"], run["windowsRead"]) == ("INTERRUPTED", 1)
    assert (len(desk.proposed(desk.retry(run)["run"])), len(desk.server.calls)) == (4, 3)


def test_the_gate_gets_one_repair_and_acceptance_leaves_what_is_doubtful_or_contradicts(desk):
    meter = declare("meters:\n  trust: {min: 0, max: 9, default: 0, per: character}")
    desk.write(character("Mira Voss"), character("Far Away"), faction("Guild"), meter)
    desk.write(relate("Mira Voss", "MEMBER_OF", "Guild"), fact("Guild", "It is old.", "CONTEXT"))
    source, _ = desk.source("At last Voss left the guild. Voss may trust Oren Dale.", visibility="PUBLIC")

    def first(call):
        mira = call.alias("Mira Voss")
        return [
            entity("Voss"),
            stated(mira, "Voss left the guild", "EVENT"),
            stated(mira, "may trust Oren", confidence=0.3),
            item("state", "may trust Oren", entity=mira, key="trust", value="9"),
            *(item("relationship", "trust Oren Dale", subject=mira, type=each, object="Oren Dale") for each in TYPES),
            item("ending", "left the guild", claim="k1"),
        ]

    run = desk.track(first, [entity("Oren Dale")], source=source, accept=True)
    asked, repair = desk.server.calls
    assert [each["name"] for each in asked.data["entities"]] == ["Guild", "Mira Voss"]
    assert (asked.data["background"], len(repair.data["refused"])) == (["Guild: It is old."], 2)
    reserved, declared = run["windows"][0]["dropped"]
    assert ("reserved" in reserved, "meter" in declared, run["droppedCount"]) == (True, True, 2)
    left = [each["summary"] for each in desk.changes(run["reviews"][0]) if each["status"] == "OPEN"]
    assert [each.split()[0] for each in left] == ["New", "No", "Fact:"]
    assert desk.names() == ["Far Away", "Guild", "Mira Voss", "Oren Dale"]
    assert desk.claims("Mira Voss", "STATE") == []
