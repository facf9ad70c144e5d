"""The typed part that a sentence may carry, for rules to read: a goal, or an axiom's rule."""

import json
from typing import Self

from graph.canon.claims import Worded
from graph.inputs import Input


class Structure(Input):
    """It holds no entity's id or name. Those are the claim's `subject` and `involves`, which a merge follows."""

    def check(self, claim: Worded) -> None:
        """Refuse a claim that lacks the entities which this needs."""

    def stored(self) -> str:
        """Equal for equal values."""
        spelt = self.model_dump(mode="json", by_alias=True, exclude_defaults=True)
        return json.dumps(spelt, sort_keys=True, ensure_ascii=False)

    @classmethod
    def from_stored(cls, stored: str) -> Self:
        return cls.model_validate_json(stored)
