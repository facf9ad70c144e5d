import pytest

from graph.settings import Settings
from nlp.extraction import extract
from nlp.parser import load_parser
from nlp.readers.document import read_document


@pytest.fixture(scope="session")
def parser():
    settings = Settings()
    return load_parser(settings.spacy_model, settings.cache)


@pytest.fixture(scope="session")
def read(parser):
    return lambda text, name="a.txt": extract(read_document(name, text).passages, parser)
