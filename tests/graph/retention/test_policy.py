import pytest

from graph.retention import discarded, pruning
from graph.retention.pruning import prune_due
from tests.worlds import World, character, codes

POLICY = "retentionPolicy { discardedReviewDays unusedSourceDays archivedStoryDays derivedDataDays editedBy }"


def policy(world):
    return list(world.universe(POLICY)["retentionPolicy"].values())


def test_an_edit_keeps_what_it_leaves_out_and_null_is_for_ever(kept):
    assert policy(kept) == [None] * 5
    kept.policy(discardedReviewDays=7, unusedSourceDays=30)
    keeper = kept.seen_by("KEEPER")
    keeper.mutate("retentionPolicyEdit", universe=kept.id, input={"unusedSourceDays": None, "derivedDataDays": 0})
    refused = kept.mutate("retentionPolicyEdit", universe=kept.id, input={"archivedStoryDays": -1})
    assert (codes(refused), refused["userErrors"][0]["field"]) == (["INVALID"], ["input", "archivedStoryDays"])
    assert policy(keeper) == [7, None, None, 0, "keeper"]


@pytest.mark.parametrize("fields", [POLICY, "retentionLog { totalCount }"], ids=["policy", "log"])
def test_retention_is_for_keepers(kept, fields):
    query = f'{{ universe(ref: "{kept.id}") {{ {fields} }} }}'
    assert kept.player().error(query) == kept.seen_by("AGENT", narrator=True).error(query) == "FORBIDDEN"


def test_the_log_pages_newest_first_with_one_entry_however_many_batches(kept, monkeypatch):
    monkeypatch.setattr(discarded, "BATCH", 1)
    kept.policy(discardedReviewDays=0)
    for reviews in (1, 3):
        for _ in range(reviews):
            kept.discarded(character("Mira"))
        kept.prune()
    kept.prune()
    fields = "totalCount pageInfo { endCursor } nodes { total changes author days }"
    first = kept.universe(f"retentionLog(first: 1) {{ {fields} }}")["retentionLog"]
    rest = kept.universe(f'retentionLog(after: "{first["pageInfo"]["endCursor"]}") {{ {fields} }}')["retentionLog"]
    assert (first["totalCount"], first["nodes"]) == (2, [{"total": 3, "changes": 3, "author": "admin", "days": 0}])
    assert [each["total"] for each in rest["nodes"]] == [1]


def test_editing_the_policy_stops_a_run_and_the_log_has_what_went(kept, monkeypatch):
    for _ in range(2):
        kept.discarded(character("Mira"))
    kept.policy(discardedReviewDays=0)

    def withdrawn(found):
        yield found[:1]
        kept.policy(discardedReviewDays=None)
        yield found[1:]

    monkeypatch.setattr(discarded, "_batches", withdrawn)
    assert kept.prune()["REVIEWS"]["total"] == kept.log()[0]["total"] == kept.nodes()["Review"] == 1


def test_the_schedule_applies_each_universes_own_policy_whatever_befalls_another(kept, store, monkeypatch):
    failing, deleted, without = (type(kept)(store, World.create(store).id) for _ in range(3))
    for each in (kept, failing, deleted, without):
        each.discarded(character("Mira"))
    for each in (kept, failing, deleted):
        each.policy(discardedReviewDays=0)
    deleted.mutate("universeDelete", universe=deleted.id)
    apply = pruning._apply

    def only_ours(store, universe, *rest):
        if universe == failing.id:
            raise RuntimeError("The disk is full.")
        # Other tests' universes share the database.
        return apply(store, universe, *rest) if universe in (kept.id, deleted.id, without.id) else []

    monkeypatch.setattr(pruning, "_apply", only_ours)
    assert [universe for universe, pruned in prune_due(store).items() if pruned] == [kept.id]
    assert kept.log()[0]["author"] == "schedule"
    assert [each.nodes().get("Review") for each in (kept, failing, deleted, without)] == [None, 1, 1, 1]
