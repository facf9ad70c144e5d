"""Claims that cannot both hold, and which of them gives way."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from typing import Any

from graph.canon.claims import Claim, Context, Relationship, State
from graph.canon.records import Authority
from graph.evidence.models import Passage
from graph.ids import digest
from graph.reconciling.findings import Concern, Finding, evidence_of
from graph.reconciling.sentences import Sentence
from graph.reconciling.stances import ALIVE, Stance, read_stances
from graph.reconciling.survey import Survey, weight
from nlp.names import fold

PassagesById = Callable[[Sequence[str]], Mapping[str, Passage]]

# Whoever saw the claim can read this, so it says nothing of the other.
_REASON = "It contradicts a claim that is better supported."
_OVERLAID = "an imported value laid over one from play"
_MOST_WEIGHED = 20


def find_contradictions(survey: Survey, sentences: Sequence[Sentence], passages: PassagesById) -> Iterator[Finding]:
    answers: defaultdict[Hashable, list[Stance]] = defaultdict(list)
    for stance in read_stances(survey, sentences):
        answers[stance.question].append(stance)
    disputes = [each for each in answers.values() if len({stance.answer for stance in each}) > 1]
    overlaid = list(_overlaid(survey))
    claims = [*(stance.claim for each in disputes for stance in each), *(claim for pair in overlaid for claim in pair)]
    judge = _Judge(survey, passages(sorted({uid for claim in claims for uid in claim.passages})))
    for dispute in disputes:
        yield from judge.settle(dispute)
    for earlier, later in overlaid:
        if judge.is_played(earlier) and judge.is_setting(later) and judge.may_unseat(earlier, later):
            yield judge.finding(_OVERLAID, earlier, later, None, None, ends=False)


def _overlaid(survey: Survey) -> Iterator[tuple[Claim, Claim]]:
    """States whose slot was last written by an import that gave no date."""
    for claim in survey.current:
        if isinstance(claim, State) and claim.authority == Authority.SOURCE and not claim.date:
            for earlier in survey.slots[str(claim.slot)][-2:-1]:
                if earlier.passages and isinstance(earlier, State) and fold(earlier.value) != fold(claim.value):
                    yield earlier, claim


class _Judge:
    def __init__(self, survey: Survey, passages: Mapping[str, Passage]) -> None:
        self.survey, self.passages = survey, passages

    def _cited(self, claim: Claim) -> list[Passage]:
        return [self.passages[uid] for uid in claim.passages if uid in self.passages]

    def is_played(self, claim: Claim) -> bool:
        """Whether it rests on a message of a chat or a turn of a scene."""
        return any(each.speaker or each.uid.startswith("trn_") for each in self._cited(claim))

    def is_setting(self, claim: Claim) -> bool:
        """Whether it was imported as how things stand before play."""
        return claim.authority == Authority.SOURCE and not self.is_played(claim) and not claim.date

    def may_unseat(self, stronger: Claim, weaker: Claim) -> bool:
        """Where two audiences are told different things, that is a secret or a lie, and no mistake."""
        survey = self.survey
        if frozenset((stronger.uid, weaker.uid)) in survey.settled or not survey.is_known_with(stronger, weaker):
            return False
        is_overtaken = self.is_played(stronger) and self.is_setting(weaker) and survey.audience(stronger).secret
        return is_overtaken or survey.is_known_with(weaker, stronger)

    def settle(self, dispute: Sequence[Stance]) -> Iterator[Finding]:
        is_in_play = any(self.is_played(each.claim) for each in dispute)

        def strength(stance: Stance) -> tuple[bool, float, bool, int]:
            claim = stance.claim
            return not (is_in_play and self.is_setting(claim)), weight(claim), not self.is_setting(claim), claim.order

        standing: list[Stance] = []
        for stance in sorted(dispute, key=strength, reverse=True):
            against = (each for each in standing[:_MOST_WEIGHED] if self._contradicts(each, stance))
            if (stronger := next(against, None)) is None:
                standing.append(stance)
                continue
            ends = self._was_true(stance, stronger.claim)
            yield self.finding(
                stance.question[0], stronger.claim, stance.claim, stronger.sentence, stance.sentence, ends
            )

    def _contradicts(self, stronger: Stance, weaker: Stance) -> bool:
        if stronger.answer == weaker.answer or stronger.claim is weaker.claim:
            return False
        one, other = ({passage.source for passage in self._cited(each.claim)} for each in (stronger, weaker))
        return not (weaker.is_narrated and one & other) and self.may_unseat(stronger.claim, weaker.claim)

    def _was_true(self, weaker: Stance, stronger: Claim) -> bool:
        """Whether the world may have changed between the two, so that the weaker ended and was no mistake."""
        claim = weaker.claim
        if weaker.question[0] == ALIVE:
            return weaker.answer
        if self.is_setting(claim) and self.is_played(stronger):
            return not weaker.is_narrated
        if stronger.date and (claim.moment is None or claim.moment < stronger.date.start):
            return True
        return isinstance(claim, Relationship) and claim.order < stronger.order

    def finding(
        self, rule: str, stronger: Claim, weaker: Claim, its: Sentence | None, own: Sentence | None, ends: bool
    ) -> Finding:
        cited = {"evidence": evidence_of(stronger)}
        change: dict[str, Any] = {"retcon": {"claim": weaker.uid, "reason": _REASON} | cited}
        if own and any(map(str.isalnum, own.rest)):
            # The rest of it is not in dispute.
            change = {"correctClaim": {"claim": weaker.uid, "text": own.rest} | cited}
        elif ends:
            change = {"endClaim": {"claim": weaker.uid, "details": cited}}
        sides = (
            f"{self.survey.quoted(a, b.text if b else None)} ({self._source(a)})"
            for a, b in ((weaker, own), (stronger, its))
        )
        about = (weaker.uid, stronger.uid, *_digests([own, its]))
        return Finding(Concern.CONTRADICTION, about, change, f"{rule.capitalize()}: {' gives way to '.join(sides)}.")

    def _source(self, claim: Claim) -> str:
        origin = (
            "from play" if self.is_played(claim) else "imported" if self.is_setting(claim) else f"by {claim.author}"
        )
        label = f"{origin} context" if isinstance(claim, Context) and origin == "imported" else origin
        return f"{label}, weighing {weight(claim):.2f}"


def _digests(sentences: Iterable[Sentence | None]) -> Iterator[str]:
    return (digest(each.said) for each in sentences if each)
