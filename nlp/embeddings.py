"""Texts as vectors, from a sentence-embedding model in ONNX form."""

import json
import os
import threading
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from nlp.errors import ModelUnavailableError, cause
from nlp.progress import Progress, silent

_CONFIG, _TOKENIZER, _WEIGHTS = "config.json", "tokenizer.json", "onnx/model.onnx"
# RoBERTa-style models list 514 positions, of which two cannot hold a token.
_LONGEST_WINDOW = 512
# Attention needs memory in the square of a text's length, and each thread has a text of its own.
_MOST_THREADS = 8

_loaded: dict[tuple[str, Path], "Embedder"] = {}
_loading = threading.Lock()


class Embedder:
    """Safe to share between threads. Its calls block, so keep them off the event loop."""

    def __init__(self, config: Path, tokenizer: Path, weights: Path) -> None:
        # The variable is read at import and stops the uploader; the call below covers Windows tracing.
        os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
        import onnxruntime
        from tokenizers import Tokenizer, Truncation

        onnxruntime.disable_telemetry_events()
        positions = json.loads(config.read_bytes()).get("max_position_embeddings", _LONGEST_WINDOW)
        editable = Tokenizer.from_file(tokenizer)
        editable.padding = None
        editable.truncation = Truncation(max_length=min(positions, _LONGEST_WINDOW))
        self._tokenizer = editable.compile()

        options = onnxruntime.SessionOptions()
        options.log_severity_level = 4  # Failures reach us as exceptions.
        options.intra_op_num_threads = 1
        self._cores = ThreadPoolExecutor(min(os.cpu_count() or 1, _MOST_THREADS), "embedding")
        self._session = onnxruntime.InferenceSession(weights, options, providers=["CPUExecutionProvider"])
        self._inputs = [given.name for given in self._session.get_inputs()]
        self.dimensions = len(self.embed(["canon"])[0])

    def embed(self, texts: Sequence[str]) -> list[list[float]]:
        """One unit vector for each text, in order. What lies beyond the model's window is ignored."""
        tokens = [encoding.ids for encoding in self._tokenizer.encode_batch(list(texts))]
        # A text to a core is faster than padded batches, whose texts would sway each other under quantised weights.
        return list((self._cores.map if tokens[1:] else map)(self._vector, tokens))

    def _vector(self, tokens: list[int]) -> list[float]:
        import numpy as np

        ids = np.array([tokens], dtype=np.int64)
        feed = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        # At unit length the sum is the mean.
        total = self._session.run(None, {name: feed[name] for name in self._inputs})[0][0].sum(axis=0)
        vector: list[float] = (total / np.linalg.norm(total)).tolist()
        return vector


def load_embedder(model: str, cache: Path, progress: Progress = silent) -> Embedder:
    """The model in a local folder or a Hugging Face repository, fetched into `cache` on first use.

    `MODEL#FILE` names other weights than `onnx/model.onnx`.
    """
    place, names = _parts(model)
    with _loading:
        if (model, cache) not in _loaded:
            try:
                files = [_file(place, name, cache, progress) for name in names]
                _loaded[model, cache] = Embedder(*files)
            except Exception as error:  # The libraries' errors share no narrower base.
                message = f"Cannot load the embedding model {model}: {cause(error)}"
                raise ModelUnavailableError(message) from error
        return _loaded[model, cache]


def has_embedder(model: str, cache: Path) -> bool:
    """False if it is yet to be fetched. Raises if it never could be."""
    place, names = _parts(model)
    try:
        return all(_kept(place, name, cache) for name in names)
    except (FileNotFoundError, ValueError) as error:
        raise ModelUnavailableError(f"Cannot load the embedding model {model}: {cause(error)}") from error


def _parts(model: str) -> tuple[str, tuple[str, ...]]:
    place, weights = model.rsplit("#", 1) if "#" in model and model.endswith(".onnx") else (model, _WEIGHTS)
    return place, (_CONFIG, _TOKENIZER, weights)


def _file(model: str, name: str, cache: Path, progress: Progress) -> Path:
    if kept := _kept(model, name, cache):
        return kept
    from huggingface_hub import hf_hub_download

    progress("Downloading the embedding model", 0, None)
    return Path(hf_hub_download(model, name, cache_dir=cache / "embeddings"))


def _kept(model: str, name: str, cache: Path) -> Path | None:
    folder = Path(model).expanduser()
    if folder.is_dir() or folder.is_absolute():
        for path in (folder / name, folder / Path(name).name):
            if path.is_file():
                return path
        raise FileNotFoundError(f"there is no {name} in that folder")

    # The library reads these once, at import.
    for switch in ("TELEMETRY", "PROGRESS_BARS", "SYMLINKS_WARNING"):
        os.environ.setdefault(f"HF_HUB_DISABLE_{switch}", "1")
    os.environ.setdefault("HF_HUB_VERBOSITY", "error")
    from huggingface_hub import try_to_load_from_cache

    kept = try_to_load_from_cache(model, name, cache_dir=cache / "embeddings")
    return Path(kept) if isinstance(kept, str) else None
