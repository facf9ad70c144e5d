"""A commit's seal: a sum over the records that it opened and closed, by which `verify` sees that one was touched."""

import hashlib
import json
from collections.abc import Iterable

from graph.store.database import Row

# A fork or a restore gives these other values, and a later commit writes the last.
_UNSEALED = ("universe", "archetype", "until")
_JSON = json.JSONEncoder(sort_keys=True, default=str)


def opening(record: Row) -> int:
    return _mark({name: value for name, value in record.items() if name not in _UNSEALED})


def closing(uid: object, since: object) -> int:
    return _mark([uid, since])


def seal(marks: Iterable[int]) -> int:
    """In any order, so that records can be checked in the order of an index."""
    return sum(marks) % 2**63


def _mark(value: object) -> int:
    return int.from_bytes(hashlib.blake2b(_JSON.encode(value).encode(), digest_size=8).digest())
