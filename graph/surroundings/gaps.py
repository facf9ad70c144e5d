"""What one character knows or believes that another does not."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from cypher.statements import statement
from graph.canon.claim_reads import ClaimStatus, Viewed, claims_by_id, last_in_slots
from graph.canon.claims import Claim
from graph.canon.mentions import bind
from graph.canon.view import View
from graph.errors import ErrorCode, ForbiddenError, refusal
from graph.library.traits import EntityKind
from graph.paging import END, Page, Slice
from graph.store.database import Database, Row
from graph.surroundings.knowers import view_of
from graph.surroundings.misbeliefs import held

_UNSHARED = statement("queries/surroundings/unshared")
MOST_DIFFERENCES = 20_000


class GapKind(StrEnum):
    UNHEARD = "UNHEARD"
    NEWER = "NEWER"
    ENDED = "ENDED"
    OUTDATED = "OUTDATED"


@dataclass(frozen=True)
class Gap:
    """Between the knower's view and the other's."""

    mine: View
    theirs: View
    entity: str | None = None
    kinds: tuple[str, ...] | None = None


@dataclass(frozen=True)
class Difference:
    kind: GapKind
    claim: Viewed
    # What the other holds in its slot instead.
    instead: Viewed | None = None


def gap_of(
    database: Database, view: View, knower: str, other: str | None, entity: str | None, kinds: Sequence[str] | None
) -> Gap:
    """With no other, against what is public."""
    mine = view_of(view, _character(database, view, knower, "knower"))
    theirs = view_of(view, None if other is None else _character(database, view, other, "other"))
    about = None if entity is None else bind(database, view, [entity], None, "entity")[0].uid
    return Gap(mine, theirs, about, None if kinds is None else tuple(kinds))


def _character(database: Database, view: View, mention: str, field: str) -> str:
    uid = mention if mention in view.knowers else bind(database, view, [mention], EntityKind.CHARACTER, field)[0].uid
    if not view.sees_all and uid not in view.knowers:
        raise ForbiddenError(f"In a character's view, {field} must be one of that view's own characters.")
    return uid


def gap_pages(database: Database, asks: Sequence[tuple[Gap, Page]]) -> list[tuple[Slice[Difference], int]]:
    return [_page(database, *ask) for ask in asks]


def _page(database: Database, gap: Gap, page: Page) -> tuple[Slice[Difference], int]:
    # The other's news is not narrowed by entity: a move to elsewhere outdates a placement here.
    ahead, behind = _unshared(database, gap, [(gap.mine, gap.theirs, gap.entity), (gap.theirs, gap.mine, None)])
    found = {
        row["claim"]["order"]: (row["claim"]["uid"], GapKind.ENDED if row["theirs"] else GapKind.UNHEARD)
        for row in ahead
    }
    found |= _outdated(database, gap, behind)
    rest = sorted((order for order in found if order < (page.after or [END])[0]), reverse=True)
    orders = rest[: page.first]
    claims = list(filter(None, claims_by_id(database, [(gap.mine, found[order][0]) for order in orders])))
    slots = list({claim.slot for claim in map(held, claims) if claim and claim.slot})
    beliefs = dict(zip(slots, last_in_slots(database, [(gap.theirs, slot) for slot in slots]), strict=True))
    items = [_difference(found[each.claim.order][1], each, beliefs.get(each.claim.slot or "")) for each in claims]
    return Slice(items, [(order,) for order in orders], len(rest) > page.first), len(found)


def _unshared(database: Database, gap: Gap, sides: Sequence[tuple[View, View, str | None]]) -> list[list[Row]]:
    asks = [
        view.ask(knower=next(iter(view.knowers), None), other=other.ask(), entity=entity, kinds=gap.kinds)
        for view, other, entity in sides
    ]
    answers = database.ask(_UNSHARED, asks, rows=MOST_DIFFERENCES + 1)
    if any(len(rows) > MOST_DIFFERENCES for rows in answers):
        message = f"One of them knows over {MOST_DIFFERENCES:,} claims that the other does not. Ask for fewer kinds."
        raise refusal(ErrorCode.TOO_LARGE, message, "kinds")
    return answers


def _outdated(database: Database, gap: Gap, behind: Sequence[Row]) -> dict[int, tuple[str, GapKind]]:
    """What the knower takes for current, and the other knows to have ended or given way. By order."""
    ended = [
        row["claim"] for row in behind if (row["status"], row["theirs"]) == (ClaimStatus.PAST, ClaimStatus.CURRENT)
    ]
    stale = [(each["order"], each["uid"], each["entities"]) for each in ended if not each["slot"]]
    slots = list({row["claim"]["slot"] for row in behind} - {None})
    mine = list(filter(None, map(held, last_in_slots(database, [(gap.mine, slot) for slot in slots]))))
    theirs = last_in_slots(database, [(gap.theirs, str(claim.slot)) for claim in mine])
    stale += [
        (claim.order, claim.uid, claim.entities)
        for claim, last in zip(mine, theirs, strict=True)
        if last and str(last.claim.sequence) >= str(claim.sequence) and not _agrees(claim, last)
    ]
    return {order: (uid, GapKind.OUTDATED) for order, uid, entities in stale if gap.entity in (None, *entities)}


def _agrees(claim: Claim, last: Viewed) -> bool:
    return last.status is ClaimStatus.CURRENT and last.claim.gist == claim.gist


def _difference(kind: GapKind, mine: Viewed, last: Viewed | None) -> Difference:
    if not (held(mine) and last and held(last)) or _agrees(mine.claim, last):
        return Difference(kind, mine)
    return Difference(GapKind.NEWER if kind is GapKind.UNHEARD else kind, mine, last)
