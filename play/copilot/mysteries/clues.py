"""Where a clue stands, by what canon says of its secret and its holders."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

from graph.canon.claims import Claim
from graph.errors import listed
from graph.gate.models import Review
from graph.library.traits import EntityKind
from graph.mysteries.cases import Clue, ClueKind
from play.copilot.grounds import Ground
from play.copilot.outlines.footing import Figure, Footing


class ClueStatus(StrEnum):
    UNPLACED = "UNPLACED"
    WAITING = "WAITING"
    PLACED = "PLACED"
    FOUND = "FOUND"
    LOST = "LOST"
    RETCONNED = "RETCONNED"


@dataclass(frozen=True)
class Traced:
    clue: Clue
    status: ClueStatus
    # As canon has it, once it does.
    text: str
    holders: list[Figure]
    about: list[Figure]
    claim: Claim | None = None
    review: Review | None = None
    found_by: Sequence[Figure] = ()
    # The holders from whom it can be had, or could when it was found.
    sources: Sequence[Figure] = ()
    # Why it cannot be found.
    reason: str | None = None
    grounds: Sequence[Ground] = ()

    @property
    def counts(self) -> bool:
        return self.status in (ClueStatus.PLACED, ClueStatus.FOUND) and self.clue.kind is not ClueKind.RED_HERRING


def is_told(footing: Footing, claim: Claim, character: str) -> bool:
    audience = claim.audience_at(footing.view.heard)
    return not audience.secret or character in audience.characters


def knows(footing: Footing, claim: Claim, character: str) -> bool:
    """As their own view has it: nobody knows a claim before they know every entity that it refers to."""
    audiences = (footing.entities[uid].audience_at(footing.view.known) for uid in claim.entities)
    return is_told(footing, claim, character) and all(not it.secret or character in it.characters for it in audiences)


def witnesses(clue: Clue, holders: Sequence[Figure]) -> list[Figure]:
    """The holders who must know it in order to give it."""
    return [each for each in holders if each.kind == EntityKind.CHARACTER and not (each.fate or clue.in_remains)]


def traced(footing: Footing, clue: Clue, investigators: Sequence[Figure]) -> Traced:
    claim, holders = footing.claims.get(clue.secret or ""), footing.figures(clue.holders)
    grounds, review = footing.grounds([clue.secret or ""]), footing.review(clue.review, clue.secret)
    text = grounds[0].text if grounds else clue.text or clue.name
    found = Traced(
        clue, ClueStatus.UNPLACED, text, holders, footing.figures(clue.about), claim, review, grounds=grounds
    )
    if claim and claim.retconned:
        return replace(found, status=ClueStatus.RETCONNED, reason="It was retconned.")
    if claim and (finders := [each for each in investigators if knows(footing, claim, each.uid)]):
        return replace(found, status=ClueStatus.FOUND, found_by=finders, sources=holders)
    left = [each for each in holders if not each.fate or (clue.in_remains and each.kind)]
    floats = clue.kind is ClueKind.FLOATING
    if holders and not (left or floats):
        losses = [*(ground for each in holders for ground in each.grounds), *grounds]
        return replace(found, status=ClueStatus.LOST, reason=f"{listed(it.loss for it in holders)}.", grounds=losses)
    untold = [each for each in witnesses(clue, left) if not (claim and is_told(footing, claim, each.uid))]
    sources = [each for each in left if each not in untold]
    if claim and (sources or floats):
        return replace(found, status=ClueStatus.PLACED, sources=sources)
    if review:
        return replace(found, status=ClueStatus.WAITING, reason="It waits in a review.")
    if not (holders or floats):
        return replace(found, reason="Nobody and nothing holds it.")
    return replace(
        found, reason=f"It is not known to {listed(it.name for it in untold)}." if claim else "It is not in canon."
    )
