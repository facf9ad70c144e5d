"""The entities of an export, found by either of Kanka's two kinds of id."""

from collections.abc import Iterable
from dataclasses import dataclass

from nlp.readers.files import File
from nlp.readers.kanka.shapes import Record
from nlp.readers.prose.paragraphs import one_line
from nlp.readers.values import Kind, Ref

# In the order of their `type_id`, from 1. A campaign's own types have higher ids.
_TYPES = (
    *("character", "family", "location", "organisation", "item", "note", "event", "calendar", "race", "quest"),
    *("journal", "tag", "dice_roll", "conversation", "attribute_template", "ability", "map", "timeline", "bookmark"),
    *("creature", "whiteboard"),
)
_BY_FOLDER = {f"{name[:-1]}ies" if name.endswith("y") else f"{name}s": name for name in _TYPES}
_KINDS: dict[str, Kind] = {
    "character": "CHARACTER",
    "family": "FACTION",
    "organisation": "FACTION",
    "location": "LOCATION",
    "item": "ITEM",
}
CUSTOM = "custom"
# These tell of the world, and are not things in it.
_WRITINGS = frozenset({"note", "journal", "conversation", "map", "timeline"})
_TOOLS = frozenset({"tag", "dice_roll", "attribute_template", "bookmark", "whiteboard"})


@dataclass(frozen=True, eq=False)
class Page:
    """An entity, with the file that it is in."""

    file: File
    record: Record
    # Whether the user's rules keep it secret.
    is_ruled_secret: bool = False

    @property
    def name(self) -> str:
        return one_line(self.record.entity.name or self.record.name)[:200]

    @property
    def type(self) -> str:
        number = self.record.entity.type_id
        return _TYPES[number - 1] if 0 < number <= len(_TYPES) else _BY_FOLDER.get(self.file.path.parent.name, CUSTOM)

    @property
    def kind(self) -> Kind | None:
        """None if it is no thing of the world."""
        return None if self.type in _WRITINGS or self.is_tool else _KINDS.get(self.type, "CONCEPT")

    @property
    def is_tool(self) -> bool:
        return self.type in _TOOLS

    @property
    def secret(self) -> bool:
        return self.record.secret or self.record.entity.secret or self.is_ruled_secret

    @property
    def ref(self) -> Ref:
        return Ref(self.name, f"kanka:{self.record.entity.id}")


class Campaign:
    def __init__(self, pages: Iterable[Page]) -> None:
        self._by_entity = {page.record.entity.id: page for page in pages if page.name}
        self._by_type = {(page.type, page.record.id): page for page in self._by_entity.values() if page.record.id}

    def entity(self, id: int | None) -> Page | None:
        return self._by_entity.get(id) if id else None

    def typed(self, type: str, id: int | None) -> Page | None:
        return self._by_type.get((type, id)) if id else None
