"""The reviews, and the changes of one, grouped by entity and beside their evidence."""

from itertools import groupby

from starlette.responses import Response

from api.console import queues
from api.console.change_forms import fields_of, sort_of
from api.console.lenses import in_universe
from api.console.routing import Pages
from api.console.selections import EFFECT, ENTITY, EVIDENCE
from api.console.visits import PAGE, Visit

pages = Pages()

_REVIEWS = in_universe(
    f"""reviews(status: $status, first: 30, after: $after) {{ {PAGE} nodes {{ id title author createdAt commits isUndo
        changes(first: 0) {{ totalCount }} open: changes(status: OPEN, first: 0) {{ totalCount }} }} }}""",
    "$status: ReviewStatus, $after: String",
)
_QUEUE = f"""author createdAt commits isUndo source {{ id title }} queue {{ {queues.COUNTS}
    changes(where: $where, first: 40, after: $after) {{ {PAGE} nodes {{ standing needs {{ name }} named {{ id name }}
        group {{ id name newKind size entity {{ {ENTITY} }} }}
        doubt {{ mention candidates {{ id name kind entity {{ description parent {{ name }} }} }} }}
        change {{ id position summary input confidence grounds effectCount rejectionReason commit
            problems {{ code message }}
            effects {{ {EFFECT} }} evidence {{ {EVIDENCE} }} affects {{ text }} told {{ name }}
            outdates {{ kind text }} }} }} }} }}"""
_RAISED = """contradictions(first: 10) { totalCount nodes { message changes { position }
    older { text } newer { text } } }"""


@pages.get("/reviews", needs="keeper")
async def reviews(visit: Visit) -> Response:
    status = visit.query.choice("status", "COMMITTED", "DISCARDED") or "OPEN"
    found = await visit.universe(_REVIEWS, status=status, after=visit.query.text("after"))
    return await visit.page("reviews/list.html", **found)


@pages.get("/reviews/{id}", needs="keeper")
async def review(visit: Visit) -> Response:
    where = queues.filter_of(visit.query)
    if (position := visit.query.whole("change")) is not None:
        where["positions"] = [position]
    elif (await queues.read(visit, ""))["status"] == "OPEN":
        where.setdefault("standings", queues.OPEN)
    declared = "$where: QueueFilter, $after: String"
    found = await queues.read(visit, _QUEUE, declared, where=where, after=visit.query.text("after"))
    changes = found["queue"]["changes"]
    groups = [list(its) for _, its in groupby(changes["nodes"], lambda each: each["group"]["id"])]
    for each in changes["nodes"]:
        # A change that could not be staged has no effects to show.
        given, names = each["change"]["input"], {its["id"]: its["name"] for its in each["named"]}
        each["proposed"] = fields_of(given, names) if given and each["change"]["problems"] else []
        each["sort"] = given and sort_of(given)
    counts = queues.counts_of(found["queue"])
    return await visit.page("reviews/queue.html", review=found, changes=changes, groups=groups, counts=counts)


@pages.get("/reviews/{id}/contradictions", needs="keeper")
async def raised(visit: Visit) -> Response:
    return await visit.part("reviews/raised.html", review=await queues.read(visit, _RAISED))
