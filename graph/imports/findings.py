"""The changes that an import proposes, less those that were proposed before.

A finding is known by its fingerprint: the gist of what it says, then a digest of how it says it.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from typing import Any

from cypher.statements import statement
from graph.canon.claims import Claim, Worded
from graph.canon.view import View
from graph.canon.vocabulary import placement_slot, state_slot
from graph.gate.models import ChangeStatus
from graph.ids import derived_id, digest, new_id
from graph.imports.holdings import Holding
from graph.imports.keeping import Kept
from graph.imports.origins import Origin
from graph.store.database import Database, Row
from nlp.extraction import CONFIDENT

_UNDONE = statement("queries/imports/undone")
_MERGED = statement("queries/imports/merged")

# Under what automatic acceptance takes.
DOUBTFUL = 0.4
# How the gist of a proposal to make an entity begins, and of one to take something back.
NEW, _LOSS = "new:", "gone:"
_REPEATED = "An earlier reading proposed this too, and canon no longer says it."


class Turn(IntEnum):
    """Where a change stands in a review, so that it comes after what it needs."""

    ENTITY = 0
    NAME = 1
    CLAIM = 2
    UNLINK = 3
    LOSS = 4


@dataclass(frozen=True)
class Finding:
    change: Row
    fingerprint: str
    passage: str
    turn: Turn
    # Whether the last reading said it too.
    is_repeat: bool = False
    uid: str = field(default_factory=lambda: new_id("chg"))

    @property
    def slot(self) -> str | None:
        """The slot that it gives a new value, if any."""
        if move := self.change.get("moveEntity"):
            return placement_slot(move["entity"])
        return state_slot(state["entity"], state["key"]) if (state := self.change.get("setState")) else None

    @property
    def place(self) -> tuple[bool, bool, int, bool]:
        """The sure before the doubtful, and the public before the secret, which it may make needless."""
        details = next(iter(self.change.values())).get("details", {})
        is_doubtful = details.get("confidence", 1) < CONFIDENT
        return self.turn > Turn.CLAIM, is_doubtful, self.turn, self.turn > 0 and details.get("visibility") == "SECRET"


def gists(fingerprints: Iterable[str]) -> set[str]:
    return {each.partition("/")[0] for each in fingerprints}


class Findings:
    def __init__(
        self, database: Database, view: View, related: Sequence[Holding], kept: Sequence[Kept], *, afresh: bool
    ) -> None:
        self.new: list[Finding] = []
        # By the id of an open change that makes an entity, what takes its place. Others wait for that entity's id.
        self._amended: dict[str, Finding | None] = {}
        self.said: defaultdict[Kept, set[str]] = defaultdict(set)
        # For each gist, everywhere that the documents say it now.
        self.origins: defaultdict[str, list[Origin]] = defaultdict(list)
        # For each entity, the other ids that earlier readings may have known it by.
        self.formerly: defaultdict[str, set[str]] = defaultdict(set)
        for row in database.run(_MERGED, ask=view.ask()):
            self.formerly[row["survivor"]].add(row["duplicate"])
        self._afresh = afresh
        readings = [each.reading for each in related if each.reading]
        reviews = list({uid for reading in readings for uid in reading.reviews})
        undone = [row["change"] for row in database.run(_UNDONE, universe=view.universe, reviews=reviews)]
        self._rejected = {each["finding"] for each in undone if each["status"] == ChangeStatus.REJECTED}
        self._rejected_gists = gists(self._rejected)

        self._withdrawn = {passage.uid for each in kept for passage in each.withdrawn}
        own = self._withdrawn | {passage.uid for each in kept for passage in each.passages}
        waiting = [each for each in undone if each["status"] == ChangeStatus.OPEN]
        # The open changes that these documents answer for, which a person has not made their own.
        self._ours = {each["uid"]: each for each in waiting if each["passage"] in own and not each["edited_by"]}
        self._making = {each["finding"].partition("/")[0]: each for each in waiting if each["finding"].startswith(NEW)}
        self.unborn = {derived_id("ent", each["uid"]) for each in self._making.values()}
        lapsed = {each["finding"] for each in self._ours.values() if self._has_lapsed(each)}
        self._open = {each["finding"] for each in waiting} - lapsed
        self._before = {each for reading in readings for each in reading.said} - lapsed
        self._before_gists = gists(self._before)
        read = {each.holding for each in kept}
        # All that the folder's files say, those that are not being read included.
        self._upheld = {it for each in related if each.reading and each not in read for it in each.reading.said}
        self.elsewhere = gists(self._upheld)

    def _has_lapsed(self, change: Row) -> bool:
        """Whether the words that it quotes have gone, or for a loss, are there."""
        return bool(change["finding"].startswith(_LOSS) != (change["passage"] in self._withdrawn))

    def gists_of(self, what: Claim | str) -> list[str]:
        """Its gist today, and any that it had before a merge. A sentence is the same one whomever it links to."""
        if isinstance(what, str):
            return [what]
        claims = [what.but(involves=[]) if isinstance(what, Worded) else what.but()]
        for uid in filter(None, (what.subject, getattr(what, "object", None))):
            claims += [each.but(**each.references(uid, old)) for each in claims for old in self.formerly.get(uid, ())]
        for each in claims:
            each.derive()
        return [str(each.gist) for each in claims]

    def note(self, origin: Origin, what: Claim | str, *manner: object) -> list[str]:
        """Record that a document says it. Gives its fingerprints, today's first."""
        its = self.gists_of(what)
        fingerprints = [origin.fingerprint(gist, *manner) for gist in its]
        self.said[origin.kept].add(fingerprints[0])
        self.origins[its[0]].append(origin)
        self._upheld.update(fingerprints)
        return fingerprints

    def add(self, origin: Origin, turn: Turn, change: Row, what: Claim | str, *manner: object) -> None:
        fingerprints = self.note(origin, what, *manner)
        is_repeat = not self._before.isdisjoint(fingerprints)
        is_pending = not (self._rejected.isdisjoint(fingerprints) and self._open.isdisjoint(fingerprints))
        if is_pending or (is_repeat and not self._afresh):
            return
        if is_repeat and (details := next(iter(change.values())).get("details")):
            # A person may have corrected it since, and the file's words must not come back unasked.
            details |= {"confidence": min(details["confidence"], DOUBTFUL), "rationale": _REPEATED}
        self.new.append(Finding(change, fingerprints[0], origin.evidence["id"], turn, is_repeat=is_repeat))

    def mint(self, origin: Origin, change: Row, gist: str, *, insist: bool = False) -> str | None:
        """The id that a new entity will have, or None if it is not to be.

        One that was proposed before and is not there was discarded or undone. `insist` proposes it again even so.
        """
        finding = Finding(change, self.note(origin, gist, change)[0], origin.evidence["id"], Turn.ENTITY)
        if waiting := self._making.get(gist):
            if waiting["uid"] in self._ours:
                self._amended.setdefault(waiting["uid"], None if waiting["finding"] == finding.fingerprint else finding)
            return derived_id("ent", waiting["uid"])
        if gist in self._rejected_gists or (gist in self._before_gists and not (insist or self._afresh)):
            return None
        self.new.append(finding)
        return derived_id("ent", finding.uid)

    def take_back(self, change: Row, passage: str, *what: Any, unless: str = "", turn: Turn = Turn.LOSS) -> None:
        """It lapses when a file says the gist `unless` again."""
        fingerprint = f"{_LOSS}{digest(*what)}/{unless}"
        if fingerprint not in self._rejected and fingerprint not in self._open:
            self._open.add(fingerprint)
            self.new.append(Finding(change, fingerprint, passage, turn))

    def outdated(self) -> dict[str, dict[str, Finding | None]]:
        """By review, the open changes that the files no longer bear out, each with what takes its place, if any."""
        by_review: defaultdict[str, dict[str, Finding | None]] = defaultdict(dict)
        for uid, change in self._ours.items():
            fingerprint = change["finding"]
            if uid in self._amended:
                is_outdated = self._amended[uid] is not None
            elif fingerprint.startswith(_LOSS):
                is_outdated = self._has_lapsed(change) or fingerprint.partition("/")[2] in self.origins
            else:
                is_outdated = self._has_lapsed(change) or not (
                    fingerprint.startswith(NEW) or fingerprint in self._upheld
                )
            if is_outdated:
                by_review[change["review"]][uid] = self._amended.get(uid)
        return by_review
