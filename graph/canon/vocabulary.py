"""How relationship types, state keys and slots are spelt."""

import unicodedata
from functools import lru_cache

import regex

from graph.time.times import BEGINNING
from nlp.names import fold

SYMMETRIC = frozenset({"ALLY_OF", "ENEMY_OF"})
MOVE = "LOCATED_IN"
# Holds the slots of the states that are no entity's.
WORLD = "world"

# The edges that the store draws for itself. Reserving another would break programs that already use it
# as a relationship, so later ones begin with the reserved prefix.
RESERVED_PREFIX = "CANON_"
RESERVED = frozenset(
    {
        *("ABOUT", "DESCRIBES", "KNOWN_TO", "ENDS_CLAIM", "RESTS_ON", "SUPPORTED_BY"),
        *("SUPERSEDES", "RETCONS", "MERGED_INTO", "INSIDE", "WAS_INSIDE", "DERIVES_FROM"),
        *("HAS_MULTIVERSE", "HAS_UNIVERSE", "HAS_PASSAGE"),
    }
)

_WORD = regex.compile(r"[\p{L}\p{N}][\p{L}\p{M}\p{N}]*")
_HUMP = regex.compile(r"(?<=\p{Ll})(?=\p{Lu})")


def _snake(text: str) -> str:
    return "_".join(_WORD.findall(unicodedata.normalize("NFC", text)))


@lru_cache(maxsize=1_024)
def relationship_type(text: str) -> str:
    """`ally of`, `Ally-Of` and `allyOf` are `ALLY_OF`. Empty if there is no letter or digit."""
    return _snake(_HUMP.sub(" ", text)).upper()


def is_reserved(relationship: str) -> bool:
    return relationship in RESERVED or relationship.startswith(RESERVED_PREFIX)


@lru_cache(maxsize=1_024)
def state_key(text: str) -> str:
    """`Current-Location` and `current location` are `current_location`."""
    return _snake(text).lower()


def name_slot(entity: str) -> str:
    return f"{entity}/name"


def placement_slot(entity: str) -> str:
    return f"{entity}/placement"


def state_slot(entity: str, key: str) -> str:
    return f"{entity}/state/{_folded_key(key)}"


@lru_cache(maxsize=1_024)
def _folded_key(key: str) -> str:
    return fold(state_key(key))[:600]


def sequence(moment: int | None, rank: int) -> str:
    """Sorts a slot's claims by story time and then by rank, with those of a negative rank beneath all."""
    if rank < 0:
        return f"0{0:019}{rank + 2**62:019}"
    return f"1{0 if moment is None else moment - BEGINNING:019}{rank:019}"
