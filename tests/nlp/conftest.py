import pytest

from graph.settings import Settings
from nlp.parser import load_parser


@pytest.fixture(scope="session")
def parser():
    settings = Settings()
    return load_parser(settings.spacy_model, settings.cache)
