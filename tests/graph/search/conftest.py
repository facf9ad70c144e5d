import pytest

from nlp.embeddings import Embedder


@pytest.fixture(scope="session")
def find():
    """The texts that a search gives, best first."""

    def find(world, text, mode="HYBRID", within=None, first=10, where=None, status=("CURRENT",), prefix=False, **view):
        found = world.canon(
            """search(text: $text, mode: $mode, in: $within, first: $first, where: $where, status: $status,
                prefix: $prefix) { text }""",
            text=("String!", text),
            mode=("SearchMode", mode),
            within=("[SearchTarget!]", within),
            first=("Int", first),
            where=("SearchFilter", where),
            status=("[ClaimStatus!]", status and list(status)),
            prefix=("Boolean", prefix),
            **view,
        )
        return [hit["text"] for hit in found["search"]]

    return find


@pytest.fixture(params=["HYBRID", "KEYWORD", "SEMANTIC"])
def mode(request):
    return request.param


@pytest.fixture
def embedded(monkeypatch):
    """Every text that the model is given."""
    texts, embed = [], Embedder.embed

    def recording(self, batch):
        texts.extend(batch)
        return embed(self, batch)

    monkeypatch.setattr(Embedder, "embed", recording)
    return texts


@pytest.fixture
def statements(store):
    """The name of every statement that is run."""
    names = []
    store.observers.append(observer := lambda statement, parameters: names.append(statement.name))
    yield names
    store.observers.remove(observer)
