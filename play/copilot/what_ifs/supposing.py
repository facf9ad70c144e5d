"""Turns a sentence into the changes that would make it canon."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from graph.canon.claim_reads import ClaimList, claim_pages
from graph.canon.claims import ClaimKind, Relationship
from graph.canon.entity import Entity
from graph.canon.mentions import bind
from graph.canon.tree import ancestries
from graph.canon.view import View
from graph.errors import ErrorCode, RefusedError, refusal
from graph.inputs import MOST_CHANGES
from graph.library.traits import EntityKind, a_kind
from graph.paging import Page
from graph.store.database import Database
from play.copilot.what_ifs.sentences import Deed, Reading, readings_of
from play.copilot.what_ifs.ties import FRIENDLY, HOLDING, HOSTILE, LEADING, SERVING

Raw = dict[str, Any]

_ACTORS = (EntityKind.CHARACTER, EntityKind.FACTION)


def changes_meant(database: Database, view: View, text: str) -> list[Raw]:
    """Each part is read against the view, and not against what the parts before it would do."""
    supposer = _Supposer(database, view)
    return [change for readings in readings_of(text) for change in supposer.first_of(readings)]


def _relate(subject: Entity, type: str, object: Entity) -> Raw:
    return {"relate": {"subject": subject.uid, "type": type, "object": object.uid}}


def _event(subject: Entity, verb: str, object: Entity) -> Raw:
    text = f"{subject.name} {verb} {object.name}."
    return {"addClaim": {"kind": "EVENT", "text": text, "subject": subject.uid, "involves": [object.uid]}}


def _must_be(entity: Entity, *kinds: EntityKind) -> None:
    if entity.kind not in kinds:
        message = f"{entity.name} is {a_kind(entity.kind)}, not {' or '.join(map(a_kind, kinds))}."
        raise refusal(ErrorCode.KIND_MISMATCH, message, "sentence")


@dataclass(frozen=True)
class _Supposer:
    database: Database
    view: View

    def first_of(self, readings: Sequence[Reading]) -> list[Raw]:
        refusals = []
        for reading in readings:
            try:
                return list(self._changes(reading))
            except RefusedError as error:
                refusals.append(error)
        raise refusals[0]

    def _changes(self, reading: Reading) -> Iterator[Raw]:
        if reading.deed is Deed.PASSES:
            self.view.clock.reckoning.after(self.view.clock.now or 0, reading.subject, "sentence")
            yield {"moveClock": {"by": reading.subject}}
            return
        names = [reading.subject, *filter(None, [reading.object])]
        one, *others = bind(self.database, self.view, names, None, "sentence")
        if not others:
            yield from self._end_of(one)
        elif one.uid == others[0].uid:
            raise refusal(ErrorCode.INVALID, f"{one.name} is on both sides of that.", "sentence")
        elif reading.deed is Deed.MOVES:
            yield {"moveEntity": {"entity": one.uid, "parent": others[0].uid}}
        else:
            yield from self._dealings(reading.deed, one, others[0])

    def _dealings(self, deed: Deed, one: Entity, other: Entity) -> Iterator[Raw]:
        if deed in (Deed.KILLS, Deed.DESTROYS):
            yield _event(one, "killed" if other.kind == EntityKind.CHARACTER else "destroyed", other)
            yield from self._end_of(other)
            return
        _must_be(one, *_ACTORS)
        match deed:
            case Deed.TAKES if other.kind != EntityKind.FACTION or one.kind == EntityKind.FACTION:
                yield from self._taking(one, other)
            case Deed.TAKES | Deed.LEADS:
                _must_be(other, EntityKind.FACTION)
                yield from self._endings(other, LEADING, but=one)
                yield _relate(one, "LEADS", other)
            case Deed.JOINS:
                _must_be(other, EntityKind.FACTION)
                yield _relate(one, "MEMBER_OF", other)
            case Deed.LEAVES:
                yield from self._leaving(one, other)
            case _:
                _must_be(other, *_ACTORS)
                yield from self._taking_sides(deed, one, other)

    def _taking_sides(self, deed: Deed, one: Entity, other: Entity) -> Iterator[Raw]:
        if deed is Deed.ALLIES:
            yield from self._partings(one, HOSTILE, other)
            yield _relate(one, "ALLY_OF", other)
        elif deed is Deed.MAKES_PEACE:
            if not (endings := self._partings(one, HOSTILE, other)):
                raise refusal(ErrorCode.INVALID, f"{one.name} and {other.name} are not enemies.", "sentence")
            yield from endings
        else:
            yield from [_event(one, "betrayed", other)] if deed is Deed.BETRAYS else []
            yield from self._partings(one, FRIENDLY | SERVING, other)
            yield _relate(one, "ENEMY_OF" if deed is Deed.BETRAYS else "AT_WAR_WITH", other)

    def _end_of(self, entity: Entity) -> Iterator[Raw]:
        """Offices end with their holder. What they own stays theirs, until somebody takes it."""
        value = "dead" if entity.kind == EntityKind.CHARACTER else "destroyed"
        yield {"setState": {"entity": entity.uid, "key": "status", "value": value}}
        offices = self._ties(entity, LEADING | {"RULES"})
        yield from ({"endClaim": {"claim": each.uid}} for each in offices if each.subject == entity.uid)

    def _taking(self, taker: Entity, taken: Entity) -> Iterator[Raw]:
        yield from self._endings(taken, HOLDING, but=taker)
        is_item = taken.kind == EntityKind.ITEM
        yield _relate(taker, "OWNS" if is_item else "CONTROLS", taken)
        if is_item:
            yield {"moveEntity": {"entity": taken.uid, "parent": taker.uid}}

    def _leaving(self, one: Entity, other: Entity) -> Iterator[Raw]:
        changes = self._partings(one, SERVING, other)
        above = list(ancestries(self.database, [(self.view, one.uid)])[0].ancestors)
        if other.uid in above:
            outside = next(iter(above[above.index(other.uid) + 1 :]), None)
            changes.append({"moveEntity": {"entity": one.uid, "parent": outside}})
        if not changes:
            raise refusal(ErrorCode.INVALID, f"Canon does not have {one.name} in {other.name}.", "sentence")
        yield from changes

    def _partings(self, one: Entity, types: Collection[str], other: Entity) -> list[Raw]:
        return [{"endClaim": {"claim": each.uid}} for each in self._ties(one, types) if other.uid in each.entities]

    def _endings(self, held: Entity, types: Collection[str], but: Entity) -> list[Raw]:
        ties = (each for each in self._ties(held, types) if each.object == held.uid and each.subject != but.uid)
        return [{"endClaim": {"claim": each.uid}} for each in ties]

    def _ties(self, entity: Entity, types: Collection[str]) -> list[Relationship]:
        wanted = ClaimList(self.view, entity.uid, (ClaimKind.RELATIONSHIP,))
        claims = (each.claim for each in claim_pages(self.database, [(wanted, Page(MOST_CHANGES))])[0].items)
        return [each for each in claims if isinstance(each, Relationship) and each.type in types]
