"""The embedder that Canonry and Graphiti both get. It takes microseconds, so that neither is timed on a model."""

import os
import re
from functools import cache
from zlib import crc32

import numpy as np

from nlp import embeddings

MODEL = "instant"
_DIMENSIONS = 384
# Of the part that words share if they begin alike, and of a word as short as "the".
_KINSHIP, _SLIGHT = 0.5, 0.15


@cache
def _direction(key):
    return np.random.default_rng(crc32(key.encode())).standard_normal(_DIMENSIONS, np.float32)


@cache
def _meaning(word):
    return _direction(word) + _KINSHIP * _direction(f"{word[:2]}-") if len(word) > 3 else _SLIGHT * _direction(word)


def vector_of(text):
    """The sum of its words, at unit length: texts are near if they share words, and less so if they share a topic."""
    total = sum(map(_meaning, re.findall(r"\w+", text.lower()) or [""]))
    return total / np.linalg.norm(total)


class Instant:
    dimensions = _DIMENSIONS

    def embed(self, texts):
        return [vector_of(text).tolist() for text in texts]


def install(settings):
    """Make it this process's model of that name."""
    # Were it ever missed, the name must not be looked for elsewhere.
    os.environ["HF_HUB_OFFLINE"] = "1"
    embeddings._loaded[MODEL, settings.cache] = Instant()
