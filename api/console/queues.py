"""Reading the review in the address as a queue."""

from api.console.fields import Fields
from api.console.lenses import in_universe
from api.console.problems import missing
from api.console.visits import Json, Visit

COUNTS = "counts { standing count }"
OPEN = ["READY", "BLOCKED", "TO_COMMIT", "TO_REJECT"]
STANDINGS = [*OPEN, "COMMITTED", "REJECTED"]


async def read(visit: Visit, fields: str, declared: str = "", /, **variables: object) -> Json:
    query = in_universe(f"review(id: $id) {{ id title status {fields} }}", f"$id: ID! {declared}")
    if (review := (await visit.universe(query, id=visit.path["id"], **variables))["review"]) is None:
        raise missing("review")
    return dict(review)


async def ids(visit: Visit, where: Json) -> list[str]:
    return list((await read(visit, "queue { ids(where: $where) }", "$where: QueueFilter", where=where))["queue"]["ids"])


def counts_of(queue: Json) -> dict[str, int]:
    return {each["standing"]: each["count"] for each in queue["counts"]}


def filter_of(fields: Fields) -> Json:
    shown = fields.choice("show", *STANDINGS)
    given = {"standings": shown and [shown], "name": fields.text("name"), "group": fields.text("group")}
    return {name: each for name, each in given.items() if each}
