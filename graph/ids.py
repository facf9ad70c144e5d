"""Ids: a prefix that says what the thing is, and 64 bits."""

import hashlib
import re
import secrets

_ENTITY = re.compile(r"ent_[0-9a-f]{16}")


def new_id(prefix: str) -> str:
    return f"{prefix}_{secrets.token_hex(8)}"


def digest(*parts: object) -> str:
    return hashlib.blake2b(repr(parts).encode(), digest_size=12).hexdigest()


def derived_id(prefix: str, *parts: object) -> str:
    """The same id every time, so that what a review shows is what its commit makes."""
    return f"{prefix}_{digest(*parts)[:16]}"


def is_entity_id(text: str) -> bool:
    return _ENTITY.fullmatch(text) is not None
