"""The changes that an import proposes, less those that were proposed before.

A finding is known by its fingerprint: the gist of what it says, then a digest of how it says it.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from typing import Any

from cypher.statements import statement
from graph.canon.claims import Claim
from graph.canon.vocabulary import placement_slot, state_slot
from graph.gate.details import Visibility
from graph.gate.models import ChangeStatus
from graph.ids import derived_id, digest, new_id
from graph.imports.holdings import Holding
from graph.imports.keeping import Kept
from graph.store.database import Database, Row
from nlp.extraction import CONFIDENT
from nlp.readers.values import Cite

_UNDONE = statement("queries/imports/undone")

# Under what automatic acceptance takes.
DOUBTFUL = 0.4
# How the gist of a proposal to take something back begins.
LOSS = "gone:"
_REPEATED = "An earlier reading proposed this too, and canon no longer says it."


class Turn(IntEnum):
    """Where a change stands in a review, so that it comes after what it needs."""

    ENTITY = 0
    NAME = 1
    CLAIM = 2
    LOSS = 3


@dataclass(frozen=True)
class Origin:
    """Where in a document something is said."""

    kept: Kept
    cite: Cite
    # The characters who know the document, beyond those of its source.
    knowers: Sequence[str] = ()

    @property
    def evidence(self) -> Row:
        return {"id": self.kept.passages[self.cite.passage].uid, "quote": self.cite.quote}

    @property
    def is_secret(self) -> bool:
        return self.kept.audience(self.cite.passage).secret

    @property
    def known_to(self) -> list[str]:
        if not self.is_secret or self.kept.is_gm_only(self.cite.passage):
            return []
        return sorted({*self.kept.holding.audience.characters, *self.knowers})

    def details(self, confidence: float = 1.0, rationale: str | None = None) -> Row:
        visibility = Visibility.SECRET if self.is_secret else Visibility.PUBLIC
        details = {"visibility": visibility.value, "confidence": confidence, "evidence": [self.evidence]}
        more = {"knownTo": self.known_to, "rationale": rationale}
        return details | {name: value for name, value in more.items() if value}

    def fingerprint(self, gist: str, *manner: object) -> str:
        # As the source was stored, so that to reveal it is not to have all that it says proposed again.
        is_secret = self.kept.source.secret or self.kept.is_gm_only(self.cite.passage)
        return f"{gist}/{digest(is_secret, *manner)[:6]}"


@dataclass(frozen=True)
class Finding:
    change: Row
    fingerprint: str
    passage: str
    turn: Turn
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
        return self.turn is Turn.LOSS, is_doubtful, self.turn, self.turn > 0 and details.get("visibility") == "SECRET"


def gist_of(claim: Claim) -> str:
    claim.derive()
    return str(claim.gist)


def gists(fingerprints: Iterable[str]) -> set[str]:
    return {each.partition("/")[0] for each in fingerprints}


class Findings:
    def __init__(
        self, database: Database, universe: str, related: Sequence[Holding], kept: Sequence[Kept], *, afresh: bool
    ) -> None:
        self.new: list[Finding] = []
        self.said: defaultdict[Kept, set[str]] = defaultdict(set)
        # For each gist, everywhere that the documents say it now.
        self.origins: defaultdict[str, list[Origin]] = defaultdict(list)
        self._afresh = afresh
        readings = [each.reading for each in related if each.reading]
        reviews = list({uid for reading in readings for uid in reading.reviews})
        undone = [row["change"] for row in database.run(_UNDONE, universe=universe, reviews=reviews)]
        self._rejected = {each["finding"] for each in undone if each["status"] == ChangeStatus.REJECTED}
        self._rejected_gists = gists(self._rejected)

        withdrawn = {passage.uid for each in kept for passage in each.withdrawn}
        standing = {passage.uid for each in kept for passage in each.passages}
        self.outdated: list[Row] = []
        self._open: dict[str, str] = {}
        for change in (each for each in undone if each["status"] == ChangeStatus.OPEN):
            is_loss = change["finding"].startswith(LOSS)
            if not change["edited_by"] and change["passage"] in (standing if is_loss else withdrawn):
                self.outdated.append(change)
            else:
                self._open[change["finding"]] = change["uid"]
        self._before = {each for reading in readings for each in reading.said}
        self._before -= {change["finding"] for change in self.outdated}
        self._open_gists = {each.partition("/")[0]: uid for each, uid in self._open.items()}
        self._before_gists = gists(self._before)
        self.unborn = {derived_id("ent", uid) for uid in self._open.values()}

    def note(self, origin: Origin, gist: str, *manner: object) -> bool:
        """Record that a document says it. True if that is news."""
        fingerprint = origin.fingerprint(gist, *manner)
        self.said[origin.kept].add(fingerprint)
        self.origins[gist].append(origin)
        is_known = fingerprint in self._rejected or fingerprint in self._open
        return not (is_known or (fingerprint in self._before and not self._afresh))

    def add(self, origin: Origin, turn: Turn, change: Row, gist: str, *manner: object) -> None:
        if not self.note(origin, gist, *manner):
            return
        fingerprint, details = origin.fingerprint(gist, *manner), next(iter(change.values())).get("details")
        if details and fingerprint in self._before:
            # A person may have corrected it since, and the file's words must not come back unasked.
            details |= {"confidence": min(details["confidence"], DOUBTFUL), "rationale": _REPEATED}
        self.new.append(Finding(change, fingerprint, origin.evidence["id"], turn))

    def mint(self, origin: Origin, change: Row, gist: str, *, insist: bool = False) -> str | None:
        """The id that a new entity will have, or None if it is not to be.

        One that was proposed before and is not there was discarded or undone. `insist` proposes it again even so.
        """
        self.note(origin, gist)
        if gist in self._open_gists:
            return derived_id("ent", self._open_gists[gist])
        if gist in self._rejected_gists or (gist in self._before_gists and not (insist or self._afresh)):
            return None
        self.new.append(finding := Finding(change, origin.fingerprint(gist), origin.evidence["id"], Turn.ENTITY))
        return derived_id("ent", finding.uid)

    def take_back(self, change: Row, passage: str, *what: Any) -> None:
        fingerprint = f"{LOSS}{digest(*what)}"
        if fingerprint not in self._rejected and fingerprint not in self._open:
            self._open[fingerprint] = ""
            self.new.append(Finding(change, fingerprint, passage, Turn.LOSS))
