"""The holder of a token."""

from dataclasses import dataclass
from enum import StrEnum

from graph.errors import ForbiddenError


class Role(StrEnum):
    KEEPER = "KEEPER"
    PLAYER = "PLAYER"
    AGENT = "AGENT"


@dataclass(frozen=True)
class Viewer:
    """An admin, who keeps every universe, or someone with a role in one."""

    token: str
    name: str
    role: Role | None = None
    universe: str | None = None
    characters: tuple[str, ...] = ()
    narrator: bool = False

    @property
    def is_admin(self) -> bool:
        return self.role is None

    @property
    def keeps(self) -> bool:
        return self.role in (None, Role.KEEPER)

    @property
    def sees_all(self) -> bool:
        return self.keeps or self.narrator

    def must_be_admin(self, action: str) -> None:
        if not self.is_admin:
            raise ForbiddenError(f"Only an admin may {action}.")

    def must_keep(self, action: str) -> None:
        if not self.keeps:
            raise ForbiddenError(f"Only a keeper may {action}.")


ADMIN = Viewer(token="admin", name="admin")
