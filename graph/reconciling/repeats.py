"""Claims that say just what another says, as a merge leaves them."""

from collections import defaultdict
from collections.abc import Hashable, Iterator

import regex

from graph.canon.claims import Claim, Event, Fact, Relationship, Worded, restructured
from graph.reconciling.findings import Concern, Finding, evidence_of
from graph.reconciling.survey import Survey, weight

_REASON = "It repeats another claim, which stands."
_SPARE = regex.compile(r"[.!\s]+$")
_MOST_KEPT = 20


def find_repeats(survey: Survey) -> Iterator[Finding]:
    groups: defaultdict[Hashable, list[Claim]] = defaultdict(list)
    for claim in survey.current:
        if claim.slot is None:
            groups[_said(claim)].append(claim)
    for group in groups.values():
        kept: list[Claim] = []
        for claim in sorted(group, key=lambda each: _standing(survey, each), reverse=True):
            same = next((each for each in kept[:_MOST_KEPT] if _says_all_of(survey, each, claim)), None)
            # What rests on a claim would seem to have lost its grounds.
            if same is None or claim.uid in survey.grounds:
                kept.append(claim)
                continue
            change = {"retcon": {"claim": claim.uid, "reason": _REASON, "evidence": evidence_of(same)}}
            grounds = f"Canon says this twice. The other claim, {same.uid}, stays, and all who see this one see it."
            yield Finding(Concern.REPEAT, (claim.uid, same.uid), change, grounds)


def _said(claim: Claim) -> Hashable:
    # An undated event is of the time when it was committed, and may have happened again since.
    when = claim.date, claim.end_date, claim.moment if isinstance(claim, Event) else None
    if not isinstance(claim, Worded):
        return claim.gist, when
    text = _SPARE.sub("", str(claim.text).casefold().replace("’", "'"))
    return claim.kind, claim.subject, tuple(text.split()), when


def _standing(survey: Survey, claim: Claim) -> tuple[bool, int, bool, int, bool, float, int]:
    seeing = survey.audience(claim)
    is_needed, is_own_word = claim.uid in survey.grounds, not claim.passages
    return (
        not seeing.secret,
        len(seeing.characters),
        is_needed,
        len(claim.entities),
        is_own_word,
        weight(claim),
        -claim.order,
    )


def _says_all_of(survey: Survey, kept: Claim, claim: Claim) -> bool:
    if isinstance(claim, Relationship) and claim.weight not in (None, kept.weight):
        return False
    if restructured(kept, claim) or (isinstance(claim, Fact) and claim.settles):
        return False
    has_held = kept.moment is None or (claim.moment is not None and kept.moment <= claim.moment)
    return has_held and set(claim.entities) <= set(kept.entities) and survey.is_known_with(kept, claim)
