import pytest

from tests.graph.stories.tables import Table


@pytest.fixture
def table(world):
    """Anne, Sally, Tom and the Nursery, and a public story called Marbles."""
    return Table.of(world).lay()
