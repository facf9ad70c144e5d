"""The records of what a universe declares. The values themselves are states."""

from collections.abc import Callable
from functools import lru_cache

from neomodel import BooleanProperty, IntegerProperty, StringProperty

from graph.canon.records import Arrangement, Told
from graph.ids import derived_id
from graph.state.declarations import SHAPES, Declared, DeclaredEnding, ValueKind
from graph.store.node import one_of, optional
from graph.time.reckoning import Reckoning
from graph.time.times import Time

INTENT = "ending-intent"


class ValueDeclaration(Arrangement):
    """Its title is the key of its states."""

    KIND = "VALUE_DECLARATION"
    TIMELESS = True

    value_kind = one_of(ValueKind, required=True)
    # As JSON.
    rules = StringProperty(required=True)
    # The clock when it was declared, from which its ticks are counted.
    wound = optional(IntegerProperty())

    @staticmethod
    def id_of(key: str) -> str:
        return derived_id("val", key)

    @property
    def declared(self) -> Declared:
        return _declared(self.value_kind, self.rules)

    def first_tick(self, reckoning: Reckoning) -> Time:
        """The time that a clock's ticks are counted from, and which is not one of them."""
        return reckoning.time_at(self.wound or 0)

    def line(self, show: Callable[[Time], str]) -> str:
        return f"The {self.declared.visibility.lower()} {self.value_kind.lower()} {self.title}: {self.rules}"


@lru_cache(maxsize=2_000)
def _declared(kind: str, rules: str) -> Declared:
    return SHAPES[kind].model_validate_json(rules)


class EndingDeclaration(Arrangement):
    """A way that the story may end. Its title is its key."""

    KIND = "ENDING_DECLARATION"
    TIMELESS = True

    # As JSON.
    rules = StringProperty(required=True)
    locked = BooleanProperty(default=False)

    @staticmethod
    def id_of(key: str) -> str:
        return derived_id("fin", key)

    @property
    def declared(self) -> DeclaredEnding:
        return DeclaredEnding.model_validate_json(self.rules)

    def line(self, show: Callable[[Time], str]) -> str:
        return f"The ending {self.title}{', locked' * self.locked}: {self.rules}"


class EndingIntent(Told):
    """The ending that the keepers are steering towards. Its title is that ending's key."""

    KIND = "ENDING_INTENT"

    title = StringProperty(required=True)

    def line(self, show: Callable[[Time], str]) -> str:
        return f"The story is meant to end in {self.title}"
