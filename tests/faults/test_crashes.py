"""A few rounds of `tests.benchmarks.crashes`. Neo4j is killed in tests/graph/server, which has one of its own."""

from tests.faults.crashing import API, Crashes


def test_killing_the_api_process_in_the_middle_of_work_loses_and_leaves_nothing(settings, store, tmp_path):
    with Crashes(settings.model_copy(update={"home": tmp_path}), seed=1) as crashes:
        rounds = [crashes.round(API, work) for work in ("import", "restore")]
        crashes.audit()

    assert any(each.is_mid_work for each in rounds)
