"""What a rule works with while it applies one change to a draft."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

from graph.canon.audience import EVERYONE, Audience, told
from graph.canon.claims import Claim, Name
from graph.canon.entity import Entity
from graph.canon.records import Attributed, Authority
from graph.canon.resolver import Channel, Reason, Resolution, Scene, choose, is_lookup, resolve, why_unbound
from graph.canon.wording import sentence
from graph.errors import ErrorCode, RefusedError, listed, quoted, refusal
from graph.evidence.models import Passage
from graph.gate.dating import place
from graph.gate.details import Citation, Details, Visibility
from graph.gate.draft import Draft
from graph.gate.proposal import Author, Proposal
from graph.ids import derived_id
from graph.library.models import Archetype
from graph.library.traits import EntityKind
from graph.stories.models import Speaker, Turn
from graph.time.records import TIMEKEEPING
from graph.time.times import Time
from nlp.names import occurs_in

NO_DETAILS = Details()
_TURN_VOICES: dict[str, str] = {Speaker.CHARACTER: Authority.PLAYER}


@dataclass
class Desk:
    """What all the changes of one plan share."""

    draft: Draft
    scene: Scene
    # Whether a mention whose pinned entity is gone is looked up again by name.
    repin: bool = False
    passages: dict[str, Passage | None] = field(default_factory=dict)
    archetypes: dict[str, Archetype | None] = field(default_factory=dict)
    # For a createEntity that binds after all, the entity that stands for the one it would have minted.
    bound_instead: dict[str, str] = field(default_factory=dict)
    # The names of the entities that the review's changes are to mint, by the ids that they will have.
    unmade: dict[str, str] = field(default_factory=dict)

    def introduce(self, uid: str) -> None:
        if self.scene.channel is not Channel.EXACT:
            self.scene = Scene(self.scene.channel, self.scene.protagonist, (*self.scene.at_hand[-500:], uid))


class Step:
    def __init__(self, desk: Desk, proposal: Proposal) -> None:
        self.desk, self.draft, self.proposal = desk, desk.draft, proposal
        self.pins: dict[str, str] = {}
        self.touches: set[str] = set()
        self.affects: list[str] = []
        self.told: list[str] = []
        # For each slot that it gives a new value, the value that it had.
        self.superseded: dict[str | None, Claim] = {}
        self.evidence: list[tuple[str, str]] = []
        self.confidence = 1.0
        self.receipt: dict[str, Any] = {}
        self.goes_against_canon = False
        self.unknown: str | None = None
        # The claim that a retcon is replacing, while the replacement is applied.
        self.replacing: Claim | None = None
        self._minted = 0

    @property
    def author(self) -> Author:
        """What is extracted has the authority of the source or the speaker that it first cites."""
        author = self.proposal.author
        cited = self.desk.passages[self.evidence[0][0]] if self.evidence else None
        voice = _TURN_VOICES.get(cited.speaker, cited.speaker) if isinstance(cited, Turn) else cited and cited.voice
        return Author(author.name, Authority(voice)) if voice and author.authority is Authority.SOURCE else author

    def must_see_all(self, action: str) -> None:
        """For a change whose every answer would tell of secrets."""
        if not self.draft.view.sees_all:
            raise refusal(ErrorCode.INVALID, f"Only a keeper or the narrator may propose to {action}.")

    def new_id(self, prefix: str) -> str:
        self._minted += 1
        return derived_id(prefix, self.proposal.uid, self._minted)

    def entity_id(self) -> str:
        """The id of the entity that this change mints, if it does."""
        return derived_id("ent", self.proposal.uid)

    def resolution(self, mention: str, *path: str | int, kind: str | None = None) -> Resolution:
        # An import names an entity that it is making by the id which that will have.
        if (name := self.desk.unmade.get(mention)) and not self._is_there(mention, path):
            message = f"This waits for the change that makes {quoted(name)}. Mend or include that, or reject this."
            raise refusal(ErrorCode.UNKNOWN_ENTITY, message, *path)
        if pin := self.proposal.pins.get(self._place(path)) or self.desk.bound_instead.get(mention):
            if entity := self.draft.with_id(self.desk.bound_instead.get(pin, pin)):
                return choose([entity], kind)
            # The change that would have minted it was left out, but another may have minted it instead.
            again = resolve(mention, self.draft, kind, self.desk.scene)
            if not (self.desk.repin or (again.entity and again.entity.uid in self.draft.minted)):
                self.pins[self._place(path)] = pin
                message = f"{quoted(mention)} was removed, or is made by a change that is not part of this commit."
                raise refusal(ErrorCode.UNKNOWN_ENTITY, message, *path)
        return resolve(mention, self.draft, kind, self.desk.scene)

    def _is_there(self, uid: str, path: Iterable[str | int]) -> bool:
        known_as = filter(None, (uid, self.proposal.pins.get(self._place(path))))
        return any(self.draft.with_id(self.desk.bound_instead.get(each, each)) for each in known_as)

    def pin(self, entity: Entity, *path: str | int) -> Entity:
        self.pins[self._place(path)] = entity.uid
        if entity.uid not in self.draft.minted:
            self.touches.add(f"entity:{entity.uid}")
        return entity

    def entity(self, mention: str, *path: str | int, kind: str | None = None) -> Entity:
        resolution = self.resolution(mention, *path, kind=kind)
        if resolution.entity is None:
            self.unknown = mention if resolution.reason is Reason.NEW and is_lookup(mention) else None
            raise RefusedError([why_unbound(mention, resolution, kind).under(*path)])
        return self.pin(resolution.entity, *path)

    def characters(self, mentions: Sequence[str] | None, *path: str) -> list[str]:
        return [self.entity(each, *path, at, kind=EntityKind.CHARACTER).uid for at, each in enumerate(mentions or ())]

    def _place(self, path: Iterable[str | int]) -> str:
        return ".".join(map(str, ("replaceWith", *path) if self.replacing else path))

    def claim(self, uid: str, *path: str | int) -> Claim:
        claim = self.draft.get(Claim, uid)
        if claim is None:
            raise refusal(ErrorCode.NOT_FOUND, f"No claim in this universe has the id {quoted(uid)}.", *path)
        return claim

    def standing_claim(self, uid: str, *path: str | int) -> Claim:
        claim = self.claim(uid, *path)
        if claim.retconned:
            raise refusal(ErrorCode.CONFLICT, f"{quoted(self.sentence(claim))} was retconned.", *path)
        return claim

    def cite(self, citations: Sequence[Citation] | None, *path: str) -> None:
        """Check the quotations, and keep them as the passage has them, line breaks and all."""
        for at, citation in enumerate(citations or ()):
            passage = self.desk.passages.get(citation.id)
            if passage is None:
                message = f"No passage or turn in this universe has the id {quoted(citation.id)}."
                raise refusal(ErrorCode.NOT_FOUND, message, *path, "evidence", at, "id")
            quote = citation.quote
            if quote not in passage.text:
                found = re.search(r"\s+".join(map(re.escape, quote.split())), passage.text)
                if found is None:
                    message = f"{quoted(quote)} does not occur there ({passage.locator})."
                    raise refusal(ErrorCode.QUOTE_NOT_FOUND, message, *path, "evidence", at, "quote")
                quote = found[0]
            if (passage.uid, quote) not in self.evidence:
                self.evidence.append((passage.uid, quote))

    def audience(self, details: Details | None, default: Audience = EVERYONE) -> Audience:
        given = details or NO_DETAILS
        knowers = self.characters(given.known_to, "details", "knownTo")
        if given.visibility is Visibility.PUBLIC:
            return EVERYONE
        if given.visibility is Visibility.SECRET or given.known_to is not None:
            return Audience.of(knowers)
        return self.replacing.audience if self.replacing else default

    def time(self, text: str | None, *path: str) -> Time | None:
        if text is None:
            return None
        # By another calendar, the same words would be another time than the reviewer saw.
        self.touches.add(f"record:{TIMEKEEPING}")
        return self.draft.clock.reckoning.parse(text, *path)

    def date(self, record: Attributed, details: Details | None) -> None:
        """Give a new record its place in story time."""
        given = details or NO_DETAILS
        start = self.time(given.valid_from, "details", "validFrom")
        end = self.time(given.valid_until, "details", "validUntil")
        if end and not isinstance(record, Claim):
            raise refusal(ErrorCode.INVALID, "Only a claim has a validUntil.", "details", "validUntil")
        place(record, start, end, self.draft.clock.now, self.replacing)
        if isinstance(record, Claim):
            self.check_span(record, "details", "validUntil")

    def check_span(self, claim: Claim, *path: str) -> None:
        start, end = claim.date, claim.end_date
        if start and end and end.start <= start.start:
            message = f"It would end ({self.show(end)}) before it begins ({self.show(start)}). The end is exclusive."
            raise refusal(ErrorCode.INVALID, message, *path)

    def sign(self, record: Attributed, audience: Audience, details: Details | None) -> None:
        """Give a new record its audience, story time and provenance."""
        given, author = details or NO_DETAILS, self.author
        self.date(record, details)
        inherits = self.replacing and self.replacing.audience == audience
        record.__dict__.update(
            told(self.replacing.revelations) if self.replacing and inherits else audience.properties()
        )
        record.commit, record.author, record.authority = self.draft.number, author.name, author.authority
        record.confidence = 1.0 if given.confidence is None else given.confidence
        record.rationale = given.rationale
        # Of a change that gives several names, each cites only the quotations that have it.
        own = [each for each in self.evidence if isinstance(record, Name) and occurs_in(str(record.text), each[1])]
        cited = own or self.evidence
        record.passages, record.quotes = [uid for uid, _ in cited], [quote for _, quote in cited]

    def open(self, claim: Claim, audience: Audience, details: Details | None) -> Claim:
        """Put a new claim into the draft."""
        self.sign(claim, audience, details)
        grounds = enumerate((details or NO_DETAILS).depends_on or ())
        claim.depends_on = sorted({self.standing_claim(uid, "details", "dependsOn", at).uid for at, uid in grounds})
        claim.uid = self.new_id("clm")
        claim.order = self.replacing.order + 1 if self.replacing else self.draft.next_order()
        if slot := claim.slot_due():
            same_slot = self.replacing and self.replacing.slot == slot
            claim.rank = self.replacing.rank if self.replacing and same_slot else claim.order
        elif isinstance(claim, Name):
            claim.rank = -claim.order  # Beneath every name proper, and the earliest alias first.
        self.draft.put(claim)
        return claim

    def sentence(self, claim: Claim) -> str:
        return sentence(claim, self.draft.name_of)

    def show(self, time: Time) -> str:
        return self.draft.clock.reckoning.show(time)

    def span(self, record: Attributed) -> str:
        ends = (("from", record.date), ("until", record.end_date if isinstance(record, Claim) else None))
        words = " ".join(f"{word} {self.show(time)}" for word, time in ends if time)
        return words and f" ({words})"

    def whom(self, audience: Audience) -> str:
        if not audience.secret:
            return "everyone"
        return listed(sorted(map(self.draft.name_of, audience.characters))) or "keepers only"

    def secrecy(self, audience: Audience) -> str:
        return f" (secret: {self.whom(audience)})" if audience.secret else ""
