import pytest

from tests.graph.imports import coast

FIELDS = """sources { id title visibility passages { nodes { text locator } } } unchanged
    skipped { code message field } commits { number } leftOpen
    reviews { id status authority source { id } changes(first: 500) {
        nodes { summary status confidence effectCount problems { code } } } }"""


@pytest.fixture
def bring(world):
    """Import texts, or `(name, text)` pairs, and give the payload."""

    def bring(*files, **more):
        named = [each if isinstance(each, tuple) else (f"note {at}.txt", each) for at, each in enumerate(files)]
        sent = [{"name": name, "text": text} for name, text in named]
        return world.mutate("sourceImport", FIELDS, universe=world.id, files=sent, **more)

    return bring


@pytest.fixture
def sync(world):
    """Import the vault as public, with some notes changed, added, or with None deleted."""

    def sync(changed=(), folder="Coast", **more):
        files = [
            {"name": name, "text": text} for name, text in (coast.VAULT | dict(changed)).items() if text is not None
        ]
        given = {"visibility": "PUBLIC", "accept": True} | more
        payload = world.mutate("sourceImport", coast.FIELDS, universe=world.id, files=files, folder=folder, **given)
        assert payload["userErrors"] == []
        return payload

    return sync
