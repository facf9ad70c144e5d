"""Entities that are placed nowhere, though claims say where they are."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import regex

from graph.canon.claims import Claim, Relationship, State
from graph.reconciling.findings import Concern, Finding, following
from graph.reconciling.sentences import Sentence
from graph.reconciling.survey import Survey, weight
from nlp.names import name_key

_WITHIN = regex.compile(
    r"(?:IS_)?(?:(?:LIVES|RESIDES|DWELLS|BASED|SITUATED|FOUND|KEPT|STATIONED|HEADQUARTERED|IMPRISONED)_(?:IN|AT)"
    r"|LOCATED_AT|WITHIN|IN|PART_OF|CAPITAL_OF)"
)
_KEYS = regex.compile(r"(?:current_)?(?:location|whereabouts|residence|home|headquarters|region)|lives_in|based_in")
_SETTLED = r"(?: located| situated| kept| based| built)?"
_IN = r"(?:in|inside|within|at)(?: the (?:heart|middle|centre|center) of)? (?P<place>.+)"
# People move on, so only the present tense places them.
_NOW = regex.compile(rf"(?:(?:is|are){_SETTLED}|lives?|dwells?|resides?) {_IN}")
_OF_A_PLACE = regex.compile(
    rf"(?:(?:is|are|was|were)(?: an?(?: \w+){{1,3}}?|{_SETTLED})|lies?|lay|stands?|stood) {_IN}"
)


class _Hint(NamedTuple):
    entity: str
    parent: str
    claim: Claim
    text: str | None = None


def find_moves(survey: Survey, sentences: Sequence[Sentence]) -> Iterator[Finding]:
    hints: defaultdict[str, list[_Hint]] = defaultdict(list)
    for hint in _hints(survey, sentences):
        if survey.entities[hint.parent].kind == "LOCATION" and hint.entity != hint.parent:
            hints[hint.entity].append(hint)
    for uid, its in hints.items():
        places = {hint.parent for hint in its}
        # The inn and the town that it is in agree. Two towns do not.
        innermost = [hint for hint in its if places <= {hint.parent, *survey.ancestors(hint.parent)}]
        if survey.was_placed(uid) or not innermost or uid in survey.ancestors(innermost[0].parent):
            continue
        _, parent, claim, text = max(innermost, key=lambda each: (not each.claim.secret, weight(each.claim)))
        details = following(claim, survey.audience(claim)) | {"dependsOn": [claim.uid]}
        grounds = f"{survey.name(uid)} is placed nowhere, but canon says {survey.quoted(claim, text)}"
        change = {"moveEntity": {"entity": uid, "parent": parent, "details": details}}
        yield Finding(Concern.MOVE, (uid, parent), change, grounds)


def _hints(survey: Survey, sentences: Sequence[Sentence]) -> Iterator[_Hint]:
    for claim in survey.current:
        if isinstance(claim, Relationship) and _WITHIN.fullmatch(claim.type):
            yield _Hint(str(claim.subject), claim.object, claim)
        elif isinstance(claim, Relationship) and claim.type == "CONTAINS":
            yield _Hint(claim.object, str(claim.subject), claim)
        elif isinstance(claim, State) and claim.subject and _KEYS.fullmatch(claim.key):
            yield from _naming(survey, claim.subject, claim.value, claim)
    for each in sentences:
        if each.subject:
            is_a_place = survey.entities[each.subject].kind == "LOCATION"
            if found := (_OF_A_PLACE if is_a_place else _NOW).fullmatch(each.said):
                yield from _naming(survey, each.subject, found["place"], each.claim, each.text)


def _naming(survey: Survey, entity: str, place: str, claim: Claim, text: str | None = None) -> Iterator[_Hint]:
    name = survey.called(name_key(place))
    if name and survey.is_known_with(name, claim):
        yield _Hint(entity, str(name.subject), claim, text)
