"""When someone was a member, for an axiom that binds a faction's members."""

from collections.abc import Sequence
from dataclasses import replace

from graph.canon.claims import Claim
from graph.contradictions.dossier import Sieve
from graph.contradictions.marking import unmarked
from graph.contradictions.spans import Span
from graph.stories.models import TURN
from graph.time.times import BEGINNING
from nlp.lives import looks_back

MEMBERSHIPS = Sieve(RELATIONSHIP="MEMBER_OF|LEADS")
JOININGS = Sieve(
    EVENT=r"(?is).*\b(?:(?:re)?join|enlist|enrol|recruit|initiat|induct|ordain|admit|accepted|sworn in|bec[ao]me"
    r"|found(?:s|ed)|vows?\b|oath).*"
)


def as_against(deed: Claim, ties: Sequence[Span], joinings: Sequence[Span]) -> list[Span]:
    """One entity's memberships of one faction. A first that has no date reaches back to the joining, or all the way."""
    if not ties or not _is_background(ties[0], deed):
        return list(ties)
    first, *rest = ties
    # An event that names nobody else, such as the taking of vows, may be this joining.
    its = [each for each in joinings if first.claim.object in each.claim.entities or not each.claim.entities[1:]]
    start = max((each.sure + 1 for each in its), default=BEGINNING)
    return [replace(first, start=min(start, first.start), sure=min(start, first.sure)), *rest]


def _is_background(tie: Span, deed: Claim) -> bool:
    """One that came up in play, or was recorded after the deed, may be news."""
    claim = tie.claim
    if claim.date or not deed.date or not tie.is_end_dated or claim.order > deed.order:
        return False
    is_played = any(uid.startswith(TURN) for uid in claim.passages)
    return not is_played and not looks_back(unmarked(deed.text))
