"""The options that say which network, which every `network` command takes."""

import inspect
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from enum import StrEnum
from typing import Annotated, Any

import typer

from api.cli.client import Client, Json, connect
from api.cli.lookup import in_canon, open_view
from api.cli.options import AsOf, At, InUniverse, KnownTo

NETWORK = "universe.canon.network"
_ARGUMENTS = {"kinds": "[EntityKind!]", "rollUp": "RollUp!"} | dict.fromkeys(
    ("types", "friendly", "hostile", "neutral"), "[String!]"
)

Weighted = Annotated[bool, typer.Option("--weighted", help="Count each tie by its weight.")]


class Kind(StrEnum):
    CHARACTER = "character"
    LOCATION = "location"
    FACTION = "faction"
    ITEM = "item"
    CONCEPT = "concept"


def _types(flag: str, meaning: str) -> Any:
    return typer.Option(flag, metavar="TYPE", help=f"{meaning} May be repeated.")


@dataclass(frozen=True)
class Which:
    universe: InUniverse = None
    kinds: Annotated[
        list[Kind] | None, typer.Option("--kind", case_sensitive=False, help="Only these entities. May be repeated.")
    ] = None
    types: Annotated[list[str] | None, _types("--type", "Only these relationships.")] = None
    roll_up: Annotated[bool, typer.Option("--roll-up", help="Give members' ties to their factions.")] = False
    top: Annotated[bool, typer.Option("--top", help="Roll up, and on to the factions that those belong to.")] = False
    friendly: Annotated[list[str] | None, _types("--friendly", "Count this as an alliance too.")] = None
    hostile: Annotated[list[str] | None, _types("--hostile", "Count this as an enmity too.")] = None
    neutral: Annotated[list[str] | None, _types("--neutral", "Count this as neither.")] = None
    as_of: AsOf = None
    at: At = None
    known_to: KnownTo = None

    @contextmanager
    def opened(self) -> Iterator[tuple[Client, Json]]:
        """With the variables of a query from `in_network`."""
        with connect() as client:
            yield (
                client,
                open_view(client, self.universe, self.as_of, self.known_to, self.at)
                | {
                    "kinds": [kind.name for kind in self.kinds] if self.kinds else None,
                    "types": self.types or None,
                    "rollUp": "TOP_FACTIONS" if self.top else "FACTIONS" if self.roll_up else "NONE",
                    "friendly": self.friendly,
                    "hostile": self.hostile,
                    "neutral": self.neutral,
                },
            )

    def read(self, fields: str, declared: str = "", **variables: Any) -> Json:
        with self.opened() as (client, scope):
            network: Json = client.read(in_network(fields, declared), NETWORK, **scope, **variables)
        return network


def in_network(fields: str, declared: str = "") -> str:
    arguments = ", ".join(f"{name}: ${name}" for name in _ARGUMENTS)
    variables = ", ".join(f"${name}: {type}" for name, type in _ARGUMENTS.items())
    return in_canon(f"network({arguments}) {{ {fields} }}", f"{variables} {declared}")


def of_a_network(command: Callable[..., None]) -> Callable[..., None]:
    """Shows Typer the options of `Which` in place of a command's first parameter, since it cannot group options."""
    shared = inspect.signature(Which).parameters
    _, *own = inspect.signature(command).parameters.values()

    def run(**given: Any) -> None:
        command(Which(**{name: given.pop(name) for name in shared}), **given)

    parameters = [*own, *shared.values()]
    run.__name__, run.__doc__ = command.__name__, command.__doc__
    run.__annotations__ = {each.name: each.annotation for each in parameters}
    vars(run)["__signature__"] = inspect.Signature(parameters)
    return run
