import pytest

from tests.cypher.test_statements import hits
from tests.graph.surroundings.hubs import QUESTIONS, hub_world


@pytest.fixture(scope="module")
def hubs(store):
    return [hub_world(store, size) for size in (25, 150)]


@pytest.mark.parametrize("question", QUESTIONS)
def test_a_question_costs_the_same_however_large_the_hub(store, hubs, question, monkeypatch):
    monkeypatch.setattr("graph.surroundings.paths.FEW", 10)
    few, many = (hits(store, lambda w=world: w.canon(QUESTIONS[question], known_to="Friend")) for world in hubs)
    assert 0 < many <= few * 1.1
