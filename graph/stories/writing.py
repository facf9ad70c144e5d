"""What the writers of stories, scenes and turns share."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Annotated, Any, TypeVar

from pydantic import Field

from graph.access.viewer import Viewer
from graph.access.views import open_view
from graph.canon.mentions import bind
from graph.canon.view import View
from graph.gate.details import Visibility
from graph.inputs import Input, Title
from graph.library.models import unique_key
from graph.library.traits import EntityKind
from graph.store.database import Store, Transaction
from graph.universes.lock import under_lock
from graph.universes.models import Universe
from graph.universes.universes import require_universe

T = TypeVar("T")

MOST_CHARACTERS = 100
Characters = Annotated[list[Title], Field(max_length=MOST_CHARACTERS)]


@dataclass(frozen=True)
class Writing:
    """A transaction that holds a universe's lock, and the writer's view of that universe."""

    transaction: Transaction
    view: View
    serial: int

    def entities(self, mentions: Sequence[str] | None, kind: EntityKind | None, field: str) -> list[str]:
        """The ids of what an input's field mentions, each once."""
        bound = bind(self.transaction, self.view, mentions or (), kind, "input", field)
        return list(dict.fromkeys(each.uid for each in bound))

    def entity(self, mention: str | None, kind: EntityKind | None, field: str) -> str | None:
        return self.entities([mention], kind, field)[0] if mention else None


def write(store: Store, viewer: Viewer, ref: str, work: Callable[[Writing], T]) -> T:
    def locked(transaction: Transaction, universe: Universe) -> T:
        return work(Writing(transaction, open_view(transaction, viewer, universe), universe.serial))

    return under_lock(store, require_universe(store, viewer, ref).uid, locked)


class Titled(Input):
    """The input of a story or a scene."""

    title: Title = ""
    visibility: Visibility = Visibility.SECRET

    def properties(self, *, new: bool = False) -> dict[str, Any]:
        """Those that were sent, or for a new node all. Empty text is none, and mentions are not yet resolved."""
        sent = dict(self) if new else self.given()
        values = {name: value or None for name, value in sent.items() if name != "visibility"}
        if "title" in sent:
            values["key"] = unique_key(self.title)
        if "visibility" in sent:
            values["secret"] = self.visibility is Visibility.SECRET
        return values
