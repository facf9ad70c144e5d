"""Sends GraphQL operations, as the local admin."""

import json
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, nullcontext
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from api.cli.failures import CommandError, log_path
from api.cli.output import say
from api.cli.progress import showing_progress
from api.cli.ways import Way
from nlp.progress import Progress

if TYPE_CHECKING:
    from graph.store.database import Store

Json = dict[str, Any]

ERRORS = "userErrors { code message field }"
PAGE = "totalCount pageInfo { hasNextPage endCursor }"
_LARGEST_PAGE = 500


@dataclass(frozen=True)
class Listing:
    nodes: list[Json]
    total: int

    def say_what_is_left(self, hint: str = "Raise --limit to see them.") -> None:
        if self.total > len(self.nodes):
            say(f"… and {self.total - len(self.nodes):,} more. {hint}", style="dim")


@dataclass(frozen=True)
class Client:
    way: Way
    # For a command that has taken the screen over, and shows progress in its own way.
    progress: Progress | None = None

    @property
    def store(self) -> "Store":
        """Opened on first use. From then on, operations run in this process."""
        return self.way.store()

    def reply(self, query: str, variables: Json, doing: str = "") -> Json:
        """`doing` names work that may take long."""
        try:
            json.dumps([query, variables], ensure_ascii=False).encode()
        except UnicodeEncodeError:
            raise CommandError("An argument has bytes that are not text in this terminal's encoding.") from None
        with nullcontext(self.progress) if self.progress else showing_progress() as progress:
            return self.way.reply(query, variables, progress, doing)

    def read(self, query: str, path: str, /, doing: str = "", **variables: object) -> Any:
        """The value at a dotted path in the reply, or None if something on the way is null."""
        reply = self.reply(query, variables, doing)
        if "errors" in reply:
            raise graphql_error(reply["errors"])
        value = reply["data"]
        for field in path.split("."):
            value = value and value[field]
        return value

    def write(self, mutation: str, field: str, /, doing: str = "", **variables: object) -> Json:
        """The payload of a mutation that was not refused."""
        payload: Json = self.read(mutation, field, doing, **variables)
        if errors := payload.pop("userErrors"):
            raise user_error(errors)
        return payload

    def pages(self, query: str, path: str, limit: int | None = None, /, **variables: Any) -> Listing:
        """Follow the connection at a path. The query takes `$first` and `$after`, and asks for `PAGE`."""
        nodes: list[Json] = []
        after = None
        while True:
            first = _LARGEST_PAGE if limit is None else min(_LARGEST_PAGE, limit - len(nodes))
            page = self.read(query, path, first=first, after=after, **variables)
            if page is None:
                raise CommandError("What was being listed is no longer there.")
            nodes += page["nodes"]
            if not page["pageInfo"]["hasNextPage"] or len(nodes) == limit:
                return Listing(nodes, page["totalCount"])
            after = page["pageInfo"]["endCursor"]


@contextmanager
def connect() -> Iterator[Client]:
    with closing(Way()) as way:
        yield Client(way)


def graphql_error(errors: Sequence[Json]) -> CommandError:
    first = errors[0]
    is_internal = first.get("extensions", {}).get("code") == "INTERNAL"
    return CommandError(first["message"] + (f" (log: {log_path()})" if is_internal else _others(errors)))


def user_error(errors: Sequence[Json]) -> CommandError:
    field = errors[0].get("field") or []
    place = f"Change {int(field[1]) + 1}: " if len(field) > 1 and field[0] == "changes" else ""
    return CommandError(place + errors[0]["message"] + _others(errors))


def _others(errors: Sequence[Json]) -> str:
    return f" (and {len(errors) - 1:,} more)" if errors[1:] else ""
