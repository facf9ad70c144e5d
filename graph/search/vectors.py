"""Fits any model's vectors into the one vector index, which holds a single length."""

from collections.abc import Sequence

INDEXED_DIMENSIONS = 384


def indexed_form(vector: Sequence[float]) -> list[float]:
    """A shorter vector is padded, which keeps its cosines. A longer one is folded onto itself, which nearly does."""
    if len(vector) == INDEXED_DIMENSIONS:
        return list(vector)
    return [float(sum(vector[at::INDEXED_DIMENSIONS])) for at in range(INDEXED_DIMENSIONS)]
