"""A change on its way through the gate, and who it comes from."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from graph.access.viewer import Role, Viewer
from graph.canon.records import Authority
from graph.errors import Problem

_WEIGHT = {Authority.SOURCE: 1.0, Authority.GM: 0.9, Authority.PLAYER: 0.7, Authority.SYSTEM: 0.5}


@dataclass(frozen=True)
class Author:
    name: str
    authority: Authority

    @classmethod
    def of(cls, viewer: Viewer) -> "Author":
        by_role = {Role.PLAYER: Authority.PLAYER, Role.AGENT: Authority.SYSTEM}
        return cls(viewer.name, by_role.get(viewer.role or Role.KEEPER, Authority.GM))

    @property
    def must_cite(self) -> bool:
        """People speak for themselves. Extractors and models have to show where it says so."""
        return self.authority in (Authority.SOURCE, Authority.SYSTEM)

    @property
    def weight(self) -> float:
        return _WEIGHT[self.authority]


@dataclass(frozen=True)
class Proposal:
    uid: str
    # As the API's ChangeInput spells it.
    input: Mapping[str, Any]
    author: Author
    # The entity that each mention was bound to when it was staged, by the mention's path.
    pins: Mapping[str, str] = field(default_factory=dict)
    # Problems already known, which keep it from being planned at all.
    blocked: tuple[Problem, ...] = ()
    # The engine decided it in play, so to give a slot its next value is no contradiction.
    is_ruling: bool = False
