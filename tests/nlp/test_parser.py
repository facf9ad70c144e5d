import asyncio

import pytest
import spacy

import nlp.parser
from graph.settings import Settings
from nlp.errors import ModelUnavailableError
from nlp.parser import load_parser


def test_a_parser_is_loaded_once(parser):
    assert load_parser(Settings().spacy_model, Settings().cache) is parser


def test_a_model_that_is_not_there_is_refused_in_one_line(tmp_path):
    with pytest.raises(ModelUnavailableError, match=r"\ACannot load the spaCy model .*absent.*\Z"):
        load_parser(str(tmp_path / "absent"), tmp_path)


def test_a_model_that_cannot_parse_is_refused(tmp_path):
    spacy.blank("en").to_disk(tmp_path / "blank")
    with pytest.raises(ModelUnavailableError, match="no dependency parser"):
        load_parser(str(tmp_path / "blank"), tmp_path)


def test_an_interrupted_download_mends_itself_even_under_an_event_loop(parser, tmp_path, monkeypatch):
    async def cut_short(stage):
        stage.mkdir()
        (stage / "half").touch()
        raise OSError("connection reset\nby peer")

    async def whole(stage):
        assert not stage.exists()
        package = stage / "package/site-packages/en_core_web_sm"
        package.mkdir(parents=True)
        parser.to_disk(package / "en_core_web_sm-3.8.0")

    async def load():
        return load_parser("en_core_web_sm", tmp_path)

    monkeypatch.setattr(spacy.util, "is_package", lambda name: False)
    monkeypatch.setattr(nlp.parser, "_download", cut_short)
    with pytest.raises(ModelUnavailableError, match=r"connection reset\Z"):
        asyncio.run(load())
    monkeypatch.setattr(nlp.parser, "_download", whole)
    assert asyncio.run(load())("Gulls fly.")[0].dep_
