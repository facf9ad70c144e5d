"""What a table's headers mean."""

from collections.abc import Callable, Sequence
from enum import Enum, auto
from functools import cache, lru_cache

import regex

from nlp.readers.secrecy import suggests_secrets
from nlp.readers.values import Kind


class Column(Enum):
    ID = auto()
    NAME = auto()
    KIND = auto()
    TYPE = auto()
    ALIASES = auto()
    DESCRIPTION = auto()
    PARENT = auto()
    FACTION = auto()
    ALLIES = auto()
    ENEMIES = auto()
    NOTES = auto()
    SOURCE = auto()
    TARGET = auto()
    SOURCE_KIND = auto()
    TARGET_KIND = auto()
    SIGN = auto()
    WEIGHT = auto()
    # Three ways to say who may know a row: by a yes, by a no, and by a word.
    SECRET = auto()
    PUBLIC = auto()
    VISIBILITY = auto()
    GM_NOTES = auto()
    OTHER = auto()


_KINDS: dict[Kind, str] = {
    "CHARACTER": "characters?|npcs?|pcs?|(?:non )?player characters?|persons?|people|cast|villains?|antagonists?",
    "LOCATION": "locations?|places?|settlements?",
    "FACTION": "factions?|organi[sz]ations?|groups?",
    "ITEM": "(?:magic )?items?|objects?|things?",
    "CONCEPT": "concepts?|ideas?|events?|lore|terms?",
}
_ENTITY = "|".join(_KINDS.values()) + "|entity|node"
_FIRST, _SECOND = f"source|from|subject|(?:{_ENTITY}) (?:1|a)", f"target|to|object|(?:{_ENTITY}) (?:2|b)"
_SHARED = {
    Column.ID: "id|uid|uuid|identifier",
    Column.NOTES: "(?:public |player )?(?:notes?|comments?|remarks?)|lore|history|background|backstory",
    Column.SECRET: "(?:is )?(?:secret|hidden|private|spoiler|[gd]m only)",
    Column.PUBLIC: "(?:is )?(?:public|visible|revealed)|(?:known|visible) to (?:the )?(?:players|party)|players know",
    Column.VISIBILITY: "visibility|secrecy|audience",
    Column.DESCRIPTION: "(?:short |public )?(?:description|desc|summary)|bio|biography|about|details",
}
_OF_ENTITIES = _SHARED | {
    Column.NAME: f"(?:full |display |(?:{_ENTITY}) )?names?",
    Column.KIND: "(?:entity )?kind|entity type",
    Column.TYPE: f"(?:(?:{_ENTITY}) )?type|category",
    Column.ALIASES: "alias|aliases|aka|a k a|also known as|nicknames?|(?:other|alternate|alternative) names",
    Column.PARENT: "(?:parent |current )?location|parent(?: id)?|located in|inside|place",
    Column.FACTION: "factions?|organi[sz]ations?|affiliations?|member of",
    Column.ALLIES: "ally|allies|ally of",
    Column.ENEMIES: "enemy|enemies|enemy of",
}
_OF_RELATIONSHIPS = _SHARED | {
    Column.SOURCE: f"(?:{_FIRST})(?: name)?",
    Column.TARGET: f"(?:{_SECOND})(?: name)?",
    Column.SOURCE_KIND: f"(?:{_FIRST}) (?:kind|type)",
    Column.TARGET_KIND: f"(?:{_SECOND}) (?:kind|type)",
    Column.TYPE: "(?:relation |relationship |edge )?(?:type|kind)|relation|relationship|predicate|tie|label",
    Column.SIGN: "sign|polarity",
    Column.WEIGHT: "weight|strength",
}
_STANDS_FOR_NAME = regex.compile(f"{_ENTITY}|label|title")
_WORD = regex.compile(r"\p{L}[\p{L}\p{M}]*|\p{N}+")
_HUMP = regex.compile(r"(?<=\p{Ll})(?=\p{Lu})|\(s\)")


@lru_cache(maxsize=4096)
def label_of(header: str) -> str:
    """`GM_Notes` and `gmNotes` are `gm notes`."""
    return " ".join(_WORD.findall(_HUMP.sub(" ", header[:200]).lower()))


def kind_called(label: str) -> Kind | None:
    return next((kind for kind, pattern in _KINDS.items() if _is(pattern)(label)), None)


def meanings(labels: Sequence[str]) -> list[Column] | None:
    """None unless these could head a table of entities or of relationships."""
    columns = [_meaning(label) for label in labels]
    if Column.NAME not in columns:
        ties = [_meaning(label, of_ties=True) for label in labels]
        if Column.SOURCE in ties and Column.TARGET in ties:
            return ties
        first = next((at for at, label in enumerate(labels) if label and columns[at] is not Column.ID), None)
        if first is None or not _STANDS_FOR_NAME.fullmatch(labels[first]):
            return None
        columns[first] = Column.NAME
    # Beside "Name", "Location name" is where it is.
    name = labels.index("name") if "name" in labels else columns.index(Column.NAME)
    for at, label in enumerate(labels):
        if columns[at] is Column.NAME and label != labels[name]:
            columns[at] = _meaning(label.removesuffix(" name")) if " " in label else Column.OTHER
    return columns


@lru_cache(maxsize=4096)
def _meaning(label: str, *, of_ties: bool = False) -> Column:
    patterns = _OF_RELATIONSHIPS if of_ties else _OF_ENTITIES
    known = next((column for column, pattern in patterns.items() if _is(pattern)(label)), None)
    return known or (Column.GM_NOTES if suggests_secrets(label) else Column.OTHER)


@cache
def _is(pattern: str) -> Callable[[str], object]:
    return regex.compile(pattern).fullmatch
