import pytest


@pytest.fixture(scope="module", autouse=True)
def roomy_limits(store):
    """One request here asks for every field of a type, each under an alias, which no client does."""
    roomy = dict.fromkeys(("max_query_tokens", "max_query_depth", "max_query_aliases", "max_query_cost"), 10**15)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(store, "settings", store.settings.model_copy(update=roomy))
        yield
