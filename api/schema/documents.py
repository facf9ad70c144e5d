"""The queries that were sent lately, so that one is parsed, validated and measured only once."""

import threading
from collections import OrderedDict
from dataclasses import dataclass, field

from graphql import DocumentNode

from api.schema.costs import Measure

# A parsed query takes some hundred bytes for each character.
_MOST_CHARACTERS, _LONGEST = 500_000, 50_000


@dataclass
class Document:
    """A valid one."""

    node: DocumentNode
    # By the operation's name.
    measures: dict[str | None, Measure] = field(default_factory=dict)


class Documents:
    """Bounded by their length. In-process callers have threads of their own."""

    def __init__(self) -> None:
        self._kept: OrderedDict[str, Document] = OrderedDict()
        self._characters, self._lock = 0, threading.Lock()

    def find(self, text: str) -> Document | None:
        if len(text) > _LONGEST:
            return None
        with self._lock:
            if found := self._kept.get(text):
                self._kept.move_to_end(text)
            return found

    def keep(self, text: str, document: Document) -> None:
        with self._lock:
            if len(text) <= _LONGEST and text not in self._kept:
                self._kept[text] = document
                self._characters += len(text)
            while self._characters > _MOST_CHARACTERS:
                self._characters -= len(self._kept.popitem(last=False)[0])
