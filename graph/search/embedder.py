"""The embedding model of a store's settings."""

import logging
import time
from pathlib import Path

from graph.errors import UnavailableError
from graph.settings import Settings
from nlp.embeddings import Embedder, load_embedder
from nlp.errors import ModelUnavailableError
from nlp.progress import Progress, silent

_log = logging.getLogger("canonry")

# A download that fails can take long to, which not every search should wait for.
_RETRY_SECONDS = 60
_failed: dict[tuple[str, Path], tuple[float, str]] = {}


def require_embedder(settings: Settings, progress: Progress = silent) -> Embedder:
    key = (settings.embedding_model, settings.cache)
    if key in _failed and time.monotonic() < _failed[key][0]:
        raise UnavailableError(_failed[key][1])
    try:
        return load_embedder(*key, progress)
    except ModelUnavailableError as error:
        _failed[key] = (time.monotonic() + _RETRY_SECONDS, str(error))
        _log.warning("Search goes by keywords alone. %s", error)
        raise UnavailableError(str(error)) from error


def find_embedder(settings: Settings, progress: Progress = silent) -> Embedder | None:
    try:
        return require_embedder(settings, progress)
    except UnavailableError:
        return None
