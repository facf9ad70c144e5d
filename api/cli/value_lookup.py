"""Reading the declared values of the world, or of an entity that holds them."""

from typing import Any

from api.cli.client import PAGE, Client, Json, Listing
from api.cli.failures import CommandError
from api.cli.lookup import in_canon
from graph.errors import listed, quoted

_WRITTEN = "id status validFrom provenance { commit author rationale } ... on State { value }"


def holder_called(holder: Json | None) -> str:
    return str(holder["name"]) if holder else "The world"


def read_values(
    client: Client, view: Json, holder: Json | None, fields: str, declared: str = "", **more: Any
) -> list[Json]:
    asked, path = f"values(key: $key) {{ {fields} }}", "values"
    if holder:
        asked, path, declared = f"entity(ref: $entity) {{ {asked} }}", "entity.values", f"{declared} $entity: Mention!"
    query = in_canon(asked, f"$key: String {declared}")
    found: list[Json] = client.read(query, f"universe.canon.{path}", entity=holder and holder["id"], **view | more)
    return found


def read_history(client: Client, view: Json, holder: Json | None, key: str, limit: int | None) -> Listing:
    fields = f"history(first: $first, after: $after) {{ {PAGE} nodes {{ {_WRITTEN} }} }}"
    written: list[Json] = []
    after = None
    while True:
        first = 500 if limit is None else min(500, limit - len(written))
        found = read_values(
            client, view, holder, fields, "$first: Int, $after: String", key=key, first=first, after=after
        )
        if not found:
            keys = [each["key"] for each in read_values(client, view, holder, "key")]
            hint = f" It has {listed(keys, 12)}." if keys else ""
            hint += "" if holder else " An entity's needs --entity."
            raise CommandError(f"{holder_called(holder)} has no declared value {quoted(key)}.{hint}")
        page = found[0]["history"]
        written += page["nodes"]
        if not page["pageInfo"]["hasNextPage"] or len(written) == limit:
            return Listing(written, page["totalCount"])
        after = page["pageInfo"]["endCursor"]
