"""What an edit or a removal takes from the claims that cited a file. It only ever proposes."""

from collections.abc import Iterable, Sequence

from cypher.statements import statement
from graph.canon.claims import Claim, Name, Worded
from graph.evidence.models import Passage
from graph.gate.draft import Draft
from graph.gate.lookups import By
from graph.imports.binding import Directory, things_of
from graph.imports.findings import Findings, gists
from graph.imports.holdings import Holding
from graph.imports.keeping import Kept
from graph.store.database import Row

_CITING = statement("queries/imports/citing")

_EDITED = "Its source no longer says so."
_REMOVED = "Its source was removed."


def reckon_losses(directory: Directory, related: Sequence[Holding], kept: Sequence[Kept]) -> list[Passage]:
    """Propose to take back what the files no longer say. Gives the withdrawn passages, with where their words went."""
    draft, findings = directory.draft, directory.findings
    revised = [each for each in kept if not each.is_new or each.withdrawn]
    if not revised:
        return []
    read = {each.holding for each in kept}
    unread = [each for each in related if each not in read]
    elsewhere = gists(fingerprint for each in unread if each.reading for fingerprint in each.reading.said)
    claims = {each: _citing(draft, each) for each in revised}
    losses = _Losses(draft, findings, elsewhere)

    declared = [*map(things_of, unread), *directory.things.values()]
    standing = {was["id"] for things in declared for was in things.values()}
    for each in revised:
        losses.retire(each, claims[each], standing)
    for each in revised:
        losses.take_back(each, claims[each])
    return [passage for each in revised for passage in each.withdrawn]


def _citing(draft: Draft, kept: Kept) -> list[Claim]:
    answers = draft.database.ask(_CITING, [draft.view.ask(key=source.uid) for source in kept.holding.sources])
    records = [record for rows in answers for row in rows for record in draft.view.records(row["records"])]
    draft.remember(records)
    return sorted({each.uid: each for each in records if isinstance(each, Claim)}.values(), key=lambda each: each.order)


class _Losses:
    def __init__(self, draft: Draft, findings: Findings, elsewhere: set[str]) -> None:
        self.draft, self.findings, self.elsewhere = draft, findings, elsewhere
        self.retiring: set[str] = set()
        self.filled = {slot for each in findings.new if (slot := each.slot)}

    def retire(self, kept: Kept, claims: Sequence[Claim], standing: set[str]) -> None:
        """An entity that a file made goes with it. So does one found in its prose, if nothing else is said of it."""
        made = {was["id"] for was in things_of(kept.holding).values() if was["is_made"]}
        withdrawn = {passage.uid for passage in kept.withdrawn}
        names = [
            each for each in claims if isinstance(each, Name) and not each.is_alias and each.subject not in standing
        ]
        found = [str(each.subject) for each in names if each.subject not in made and kept.entry is None]
        self.draft.load(By.REFERENCE, found)
        for name in names:
            uid = str(name.subject)
            about = self.draft.find(Claim, By.REFERENCE, uid) if uid in found else None
            is_alone = about and all(each.passages and withdrawn.issuperset(each.passages) for each in about)
            cited = _first(name, withdrawn)
            if cited and (uid in made or is_alone) and self.draft.with_id(uid) and uid not in self.retiring:
                self.retiring.add(uid)
                body = {"entity": uid, "reason": _EDITED if kept.entry else _REMOVED, "evidence": [cited]}
                self.findings.take_back({"retireEntity": body}, cited["id"], "retire", uid)

    def take_back(self, kept: Kept, claims: Iterable[Claim]) -> None:
        withdrawn = {passage.uid: passage for passage in kept.withdrawn}
        own = withdrawn.keys() | {passage.uid for passage in kept.passages}
        # What a person wrote or corrected has another gist than any that the file gave.
        given = gists(kept.holding.reading.said) if kept.holding.reading else set()
        for passage in kept.withdrawn:
            passage.carried = None
        for claim in claims:
            support = [
                self._support(kept, claim, withdrawn.get(uid), uid, quote) for uid, quote in _cited(claim) if uid in own
            ]
            cited = _first(claim, own)
            if not (cited and claim.gist in given and self._stands(claim)):
                continue
            is_said = claim.gist in self.findings.origins or claim.gist in self.elsewhere
            if any(support) and all(each is None or each.source != kept.source.uid for each in support):
                self._conceal(kept, claim, cited)
            elif not is_said and not (any(support) and kept.document.is_extracted):
                self._end(kept, claim, cited)

    def _support(self, kept: Kept, claim: Claim, was: Passage | None, uid: str, quote: str) -> Passage | None:
        """The file's passage that bears a quotation out today, which a withdrawn one is told of."""
        if was is None:
            return next(passage for passage in kept.passages if passage.uid == uid)
        said = (each for each in self.findings.origins.get(claim.gist, ()) if each.kept is kept)
        places = [(kept.passages[each.cite.passage], each.cite.quote) for each in said]
        places += [(passage, quote) for passage in kept.passages if quote in passage.text]
        if not places:
            return None
        passage, words = min(places, key=lambda place: place[0].source != kept.source.uid)
        was.carried = (was.carried or {}) | {quote: [passage.uid, words]}
        return passage

    def _stands(self, claim: Claim) -> bool:
        if not self.draft.holds(claim) or not self.retiring.isdisjoint(claim.entities):
            return False
        return claim.slot is None or self.draft.holder(claim.slot) is claim

    def _conceal(self, kept: Kept, claim: Claim, cited: Row) -> None:
        """Its words have moved into the GM's part."""
        if not claim.secret and cited["id"] in {each.uid for each in kept.withdrawn if each.source == kept.source.uid}:
            body = {"claims": [claim.uid], "evidence": [cited]}
            self.findings.take_back({"concealSelection": body}, cited["id"], "conceal", claim.uid)

    def _end(self, kept: Kept, claim: Claim, cited: Row) -> None:
        if claim.slot in self.filled or (isinstance(claim, Name) and not claim.is_alias):
            return
        if isinstance(claim, Worded) or kept.entry is None:
            reason = _EDITED if kept.entry else _REMOVED
            change: Row = {"retcon": {"claim": claim.uid, "reason": reason, "evidence": [cited]}}
        else:
            change = {"endClaim": {"claim": claim.uid, "details": {"rationale": _EDITED, "evidence": [cited]}}}
        self.findings.take_back(change, cited["id"], "end", claim.uid)


def _cited(claim: Claim) -> Iterable[tuple[str, str]]:
    return zip(claim.passages, claim.quotes, strict=True)


def _first(claim: Claim, passages: set[str]) -> Row | None:
    return next(({"id": uid, "quote": quote} for uid, quote in _cited(claim) if uid in passages), None)
