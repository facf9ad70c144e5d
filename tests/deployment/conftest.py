import pytest
from starlette.testclient import TestClient

from api.web.app import create_app
from graph.settings import Settings
from graph.store.database import Store
from tests.api.cli.conftest import canonry, spawn  # noqa: F401


@pytest.fixture
def app_with(store, neo4j_address, settings):
    """A client of an app whose settings differ from the suite's."""
    stores = []

    def make(address=neo4j_address, base_url="http://testserver", **changed):
        stores.append(Store(address, Settings(**settings.model_dump() | changed)))
        return TestClient(create_app(stores[-1]), base_url)

    yield make
    for each in stores:
        each.close()
