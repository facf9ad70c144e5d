from datetime import UTC, datetime, timedelta

import pytest

from graph.retention import derived
from graph.retention.policy import save_policy, stored_policy
from tests.worlds import character, fact, retcon

BEES = "Anne keeps bees."


@pytest.fixture
def switch_model(store, monkeypatch):
    """As the settings of a server that was given another model."""
    usual = store.settings

    def switch(model):
        monkeypatch.setattr(store, "settings", usual.model_copy(update={"embedding_model": model}) if model else usual)

    return switch


def idle_for(kept, model, days):
    since = (datetime.now(UTC) - timedelta(days)).isoformat()
    policy = stored_policy(kept.store, kept.id).but(idle_since={model: since})
    kept.store.write(lambda transaction: save_policy(transaction, policy))


def test_a_models_embeddings_go_once_it_has_long_been_out_of_use_and_return_with_it(kept, switch_model, monkeypatch):
    monkeypatch.setattr(derived, "BATCH", 2)
    model = kept.store.settings.embedding_model
    kept.write(character("Anne"), fact("Anne", BEES), fact("Anne", "Anne rows."))
    kept.find("bees", "SEMANTIC")
    kept.policy(derivedDataDays=30)
    idle_for(kept, model, 31)
    assert kept.pruned() == {}

    switch_model("another/model")
    assert kept.pruned() == {}
    assert list(stored_policy(kept.store, kept.id).idle_since) == [model]
    idle_for(kept, model, 31)
    assert kept.pruned() == {"DERIVED": [model]}
    assert (kept.log()[0]["embeddings"], kept.nodes().get("Embedding")) == (3, None)

    switch_model(None)
    assert kept.find("beekeeper", "SEMANTIC")[0] == BEES


def test_a_model_whose_pruning_was_interrupted_embeds_again_what_it_lost(kept, switch_model, monkeypatch):
    monkeypatch.setattr(derived, "BATCH", 1)
    kept.write(character("Anne"), fact("Anne", BEES))
    kept.find("bees", "SEMANTIC")
    kept.policy(derivedDataDays=0)
    forget = derived.Forgetter._forget_model
    monkeypatch.setattr(derived.Forgetter, "_forget_model", lambda *given: (forget(*given)[0], False))
    switch_model("another/model")
    assert kept.prune()["DERIVED"]["embeddings"] == kept.nodes()["Embedding"] == 1
    switch_model(None)
    kept.find("bees", "SEMANTIC")
    assert kept.nodes()["Embedding"] == 2


def test_entries_that_nothing_can_find_go_and_the_past_stays_searchable(kept):
    kept.write(character("Anne"), fact("Anne", BEES))
    kept.source("Owls nest.")
    (turn,) = kept.story("Saga", Night=["Owls hnut."]).values()
    kept.find("owls", "HYBRID")
    kept.mutate("turnEdit", universe=kept.id, turn=turn, input={"text": "Owls hunt."})
    kept.write(retcon(kept.claim_id("Anne", "FACT")))
    kept.cypher(
        "CREATE (:Embedding {universe: $universe, model: $model, digest: 'stray'})",
        model=kept.store.settings.embedding_model,
    )
    before = kept.find("owls", "SEMANTIC")

    kept.policy(derivedDataDays=30)
    assert kept.pruned() == {"DERIVED": []}
    assert [kept.log()[0][name] for name in ("searchEntries", "embeddings")] == [1, 2]
    assert kept.find("owls", "SEMANTIC") == before
    assert kept.find("beekeeper", "SEMANTIC", as_of=1)[0] == BEES
