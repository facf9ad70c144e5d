import shutil
import socket
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from graph.settings import Settings
from nlp.embeddings import load_embedder
from nlp.errors import ModelUnavailableError

TEXTS = [
    "The ferry leaves at dawn.",
    "",
    "Salt is taxed by the barrel. " * 30,
    "港の灯台",
    "Bees make honey.",
]


@pytest.fixture(scope="module")
def embedder():
    return load_embedder(Settings().embedding_model, Settings().cache)


def test_every_text_gets_a_unit_vector(embedder):
    vectors = np.array(embedder.embed(TEXTS))
    assert vectors.shape == (len(TEXTS), embedder.dimensions)
    assert np.linalg.norm(vectors, axis=1) == pytest.approx(1, abs=1e-5)
    assert embedder.embed([]) == []


def test_a_question_lies_nearest_to_its_answer(embedder):
    question, *vectors = np.array(embedder.embed(["When does the boat depart?", *TEXTS]))
    assert np.argmax(vectors @ question) == 0


def test_a_vector_depends_on_neither_its_batch_nor_its_thread(embedder):
    with ThreadPoolExecutor(4) as threads:
        alone = list(threads.map(lambda text: embedder.embed([text])[0], TEXTS))
    assert np.allclose(embedder.embed(TEXTS * 3), alone * 3, atol=1e-5)


def test_text_is_read_to_the_end_of_the_window_and_no_further(embedder):
    within, beyond = "tide " * 200, "tide " * 600
    first, second, third, fourth = embedder.embed([within, within + "dragon", beyond, beyond + "dragon"])
    assert not np.allclose(first, second, atol=1e-4)
    assert np.allclose(third, fourth, atol=1e-5)


def test_a_model_is_loaded_once(embedder):
    assert load_embedder(Settings().embedding_model, Settings().cache) is embedder


def test_a_fetched_model_loads_without_the_network(embedder, tmp_path, monkeypatch):
    shutil.copytree(Settings().cache / "embeddings", tmp_path / "embeddings", symlinks=True)
    calls = []
    monkeypatch.setattr(socket.socket, "connect", lambda *address: calls.append(address))
    again = load_embedder(Settings().embedding_model, tmp_path, lambda *step: calls.append(step))
    assert (again.dimensions, calls) == (embedder.dimensions, [])


def test_a_folder_can_stand_for_the_model(embedder, tmp_path):
    folder = next((Settings().cache / "embeddings").glob("*/snapshots/*"))
    named = load_embedder(f"{folder}#onnx/model_quantized.onnx", tmp_path)
    assert np.allclose(named.embed(TEXTS[:1]), embedder.embed(TEXTS[:1]))
    plain = shutil.copytree(folder, tmp_path / "C# notes")
    (plain / "onnx/model_quantized.onnx").replace(plain / "onnx/model.onnx")
    assert np.allclose(load_embedder(str(plain), tmp_path).embed(TEXTS[:1]), embedder.embed(TEXTS[:1]))


def test_a_folder_without_a_model_is_refused_in_one_line(tmp_path):
    with pytest.raises(ModelUnavailableError, match=r"\ACannot load the embedding model .*config\.json.*\Z"):
        load_embedder(str(tmp_path), tmp_path)
