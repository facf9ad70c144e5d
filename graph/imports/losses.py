"""What an edit or a removal takes from the claims that cited a file. It only ever proposes."""

from collections.abc import Container, Iterable, Sequence

from cypher.statements import statement
from graph.canon.claims import Claim, Context, Fact, Name, Worded
from graph.evidence.models import Passage
from graph.gate.draft import Draft
from graph.gate.lookups import By
from graph.imports.directory import Directory
from graph.imports.findings import Findings, Turn, gists
from graph.imports.holdings import Holding
from graph.imports.keeping import Kept
from graph.store.database import Row
from nlp.activation import Activation
from nlp.names import occurs_in

_CITING = statement("queries/imports/citing")

_EDITED = "Its source no longer says so."
_REMOVED = "Its source was removed."
_UNLINKED = "Its words stay, without their link to an entity that is to be retired."


def reckon_losses(directory: Directory, related: Sequence[Holding], kept: Sequence[Kept]) -> list[Passage]:
    """Propose to take back what the files no longer say. Gives the withdrawn passages, with where their words went."""
    draft, findings = directory.draft, directory.findings
    revised = [each for each in kept if not each.is_new or each.withdrawn]
    if not revised:
        return []
    read = {each.holding for each in kept}
    claims = {each: _citing(draft, each) for each in revised}
    losses = _Losses(draft, findings, {passage.uid for each in revised for passage in each.withdrawn})

    unread = (each.things for each in related if each not in read and not each.source.removed_at)
    standing = {was["id"] for things in (*unread, *directory.things.values()) for was in things.values()}
    standing |= {uid for uid, former in findings.formerly.items() if not standing.isdisjoint(former)}
    for each in revised:
        losses.retire(each, claims[each], standing)
    losses.unlink()
    for each in revised:
        losses.take_back(each, claims[each])
    # With other links, a sentence that canon has would be news to the gate.
    held = {findings.gists_of(each)[0] for its in claims.values() for each in its if losses.stands(each)}
    findings.new = [each for each in findings.new if not (each.is_repeat and gists([each.fingerprint]) <= held)]
    return [passage for each in revised for passage in each.withdrawn]


def _citing(draft: Draft, kept: Kept) -> list[Claim]:
    answers = draft.database.ask(_CITING, [draft.view.ask(key=source.uid) for source in kept.holding.sources])
    records = [record for rows in answers for row in rows for record in draft.view.records(row["records"])]
    draft.remember(records)
    return sorted({each.uid: each for each in records if isinstance(each, Claim)}.values(), key=lambda each: each.order)


class _Losses:
    def __init__(self, draft: Draft, findings: Findings, withdrawn: set[str]) -> None:
        self.draft, self.findings, self.withdrawn = draft, findings, withdrawn
        # Each with the words that named it.
        self.retiring: dict[str, Row] = {}
        self.filled = {slot for each in findings.new if (slot := each.slot)}

    def retire(self, kept: Kept, claims: Sequence[Claim], standing: set[str]) -> None:
        """An entity that a file made goes with it. So does one found in its prose, if nothing else is said of it."""
        made = _made(kept)
        names = [each for each in claims if _is_own_name(each) and each.subject not in standing]
        found = {str(each.subject) for each in names if each.subject not in made and kept.entry is None}
        self.draft.load(By.REFERENCE, found)
        self.draft.load(By.ENTITY, (str(each.subject) for each in names))
        for name in names:
            uid = str(name.subject)
            is_alone = uid in found and all(map(self._is_going, self.draft.find(Claim, By.REFERENCE, uid)))
            cited = _first(name, self.withdrawn)
            if cited and (uid in made or is_alone) and self.draft.with_id(uid) and uid not in self.retiring:
                self.retiring[uid] = cited
                body = {"entity": uid, "reason": _EDITED if kept.entry else _REMOVED, "evidence": [cited]}
                self.findings.take_back({"retireEntity": body}, cited["id"], "retire", uid, unless=made.get(uid, ""))

    def unlink(self) -> None:
        """To retire an entity takes every claim that refers to it. What other files say only has to lose the link."""
        self.draft.load(By.REFERENCE, self.retiring)
        for uid, cited in self.retiring.items():
            for claim in self.draft.find(Worded, By.REFERENCE, uid):
                if isinstance(claim, Context | Fact) and claim.passages and self.stands(claim):
                    again = {"addClaim": _linked_to(claim, [it for it in claim.involves if it not in self.retiring])}
                    body = {"claim": claim.uid, "reason": _UNLINKED, "replaceWith": again}
                    self.findings.take_back({"retcon": body}, cited["id"], "unlink", claim.uid, turn=Turn.UNLINK)

    def take_back(self, kept: Kept, claims: Iterable[Claim]) -> None:
        passages = {passage.uid: passage for passage in (*kept.withdrawn, *kept.passages)}
        # What a person wrote or corrected has another gist than any that the file gave.
        given = gists(kept.holding.reading.said) if kept.holding.reading else set()
        made = _made(kept)
        for passage in kept.withdrawn:
            passage.carried = None
        for claim in claims:
            its = self.findings.gists_of(claim)
            own = ((passages[uid], quote) for uid, quote in _cited(claim) if uid in passages)
            support = list(filter(None, (_support(self.findings, kept, its[0], *each) for each in own)))
            cited = _first(claim, passages)
            if not (cited and self.stands(claim)):
                continue
            was_open = passages[cited["id"]].source == kept.source.uid and (not claim.secret or claim.known_to)
            is_apart = support and all(each.source != kept.source.uid for each in support)
            if _is_own_name(claim):
                if was_open and is_apart and (claim.subject in made or not _is_named(kept, claim)):
                    self._conceal({"entities": [claim.subject]}, claim, cited)
            elif given.isdisjoint(its):
                continue
            elif is_apart and was_open:
                self._conceal({"claims": [claim.uid]}, claim, cited)
            elif not (self._is_said(its) or (support and kept.document.is_extracted)):
                self._end(kept, claim, cited, its[0])

    def stands(self, claim: Claim) -> bool:
        ends = (claim.subject, getattr(claim, "object", None))
        if not self.draft.holds(claim) or any(uid in self.retiring for uid in ends):
            return False
        if self._is_going(claim) and any(uid in self.retiring for uid in claim.entities):
            return False
        return claim.slot is None or getattr(self.draft.holder(claim.slot), "uid", None) == claim.uid

    def _is_said(self, its: Sequence[str]) -> bool:
        return its[0] in self.findings.origins or not self.findings.elsewhere.isdisjoint(its)

    def _is_going(self, claim: Claim) -> bool:
        is_withdrawn = claim.passages and self.withdrawn.issuperset(claim.passages)
        return bool(is_withdrawn) and not self._is_said(self.findings.gists_of(claim))

    def _conceal(self, selection: Row, claim: Claim, cited: Row) -> None:
        """Its words have moved into the GM's part."""
        change = {"concealSelection": selection | {"evidence": [cited]}}
        self.findings.take_back(change, cited["id"], "conceal", claim.uid)

    def _end(self, kept: Kept, claim: Claim, cited: Row, gist: str) -> None:
        if claim.slot in self.filled:
            return
        if isinstance(claim, Worded) or kept.entry is None:
            reason = _EDITED if kept.entry else _REMOVED
            change: Row = {"retcon": {"claim": claim.uid, "reason": reason, "evidence": [cited]}}
        else:
            change = {"endClaim": {"claim": claim.uid, "details": {"rationale": _EDITED, "evidence": [cited]}}}
        self.findings.take_back(change, cited["id"], "end", claim.uid, unless=gist)


def _support(findings: Findings, kept: Kept, gist: str, was: Passage, quote: str) -> Passage | None:
    """The file's passage that bears a quotation out today, which a withdrawn one is told of."""
    if not was.withdrawn:
        return was
    said = (each for each in findings.origins.get(gist, ()) if each.kept is kept)
    places = [(kept.passages[each.cite.passage], each.cite.quote) for each in said]
    if not any(passage.source == kept.source.uid for passage, _ in places):
        places += [(passage, quote) for passage in kept.passages if quote in passage.text]
    if not places:
        return None
    passage, words = min(places, key=lambda place: place[0].source != kept.source.uid)
    was.carried = (was.carried or {}) | {quote: [passage.uid, words]}
    return passage


def _linked_to(claim: Context | Fact, involves: Sequence[str]) -> Row:
    evidence = [{"id": uid, "quote": quote} for uid, quote in _cited(claim)]
    body: Row = {"kind": claim.kind, "subject": claim.subject, "text": claim.text, "involves": list(involves)}
    if isinstance(claim, Context) and claim.activation:
        body["activation"] = Activation.from_stored(claim.activation).spelt()
    return body | {"details": {"confidence": claim.confidence, "evidence": evidence}}


def _made(kept: Kept) -> dict[str, str]:
    """The entities that a file made, each with the gist of its making."""
    return {was["id"]: was["gist"] for was in kept.holding.things.values() if was["is_made"]}


def _is_own_name(claim: Claim) -> bool:
    return isinstance(claim, Name) and not claim.is_alias


def _is_named(kept: Kept, name: Claim) -> bool:
    """Outside the file's GM-only text."""
    return any(occurs_in(str(name.text), each.text) for each in kept.passages if each.source == kept.source.uid)


def _cited(claim: Claim) -> Iterable[tuple[str, str]]:
    return zip(claim.passages, claim.quotes, strict=True)


def _first(claim: Claim, passages: Container[str]) -> Row | None:
    return next(({"id": uid, "quote": quote} for uid, quote in _cited(claim) if uid in passages), None)
