"""The model's universe: a snapshot for each commit. Each way to write gives the next snapshot, or refuses."""

from copy import copy
from dataclasses import dataclass
from itertools import count, pairwise

from tests.promises.model.claim_changes import CLAIM_CHANGES
from tests.promises.model.draft import Draft, refuse_if
from tests.promises.model.entity_changes import ENTITY_CHANGES
from tests.promises.model.snapshot import RefusedError, Snapshot
from tests.promises.model.telling_changes import TELLING_CHANGES
from tests.promises.model.times import length, start
from tests.promises.model.values import CLOCK, Claim, Ending, Entity, Setting, name_key


def _move_clock(draft, change):
    draft.touches.add(CLOCK)
    # A clock that shows nothing yet counts from the first day.
    draft.put(Setting(start(change["to"]) if change["to"] else max(draft.clock, 1) + length(change["by"])))


CHANGES = CLAIM_CHANGES | TELLING_CHANGES | ENTITY_CHANGES | {"moveClock": _move_clock}


@dataclass
class Review:
    changes: dict
    basis: int
    pins: dict
    touches: set


def _is_name(value):
    return isinstance(value, Claim) and value.kind == "NAME"


def _touched(before, after):
    """The ids, slots and names that differ between two snapshots."""
    touched = set()
    for id in after.changed_from(before):
        value = after.get(id) or before[id]
        subject = value.claim if isinstance(value, Ending) else id
        touched |= {id, subject}
        for claim in (before.get(subject), after.get(subject)):
            if isinstance(claim, Claim):
                touched |= {claim.slot, name_key(claim.text) if _is_name(claim) else None}
                touched |= {("about", entity) for entity in claim.about}
    return touched - {None}


def _names_in_use(snapshot, entities):
    return {(name.id, name_key(name.text)) for each in entities for name in snapshot.names_in_use(each)}


class History:
    def __init__(self):
        self.snapshots = [Snapshot()]
        self._serials = count(1)

    @property
    def head(self):
        return len(self.snapshots) - 1

    @property
    def now(self):
        return self.snapshots[-1]

    def commit(self, snapshot):
        """Returns the commit's number, or None if nothing changed."""
        if snapshot == self.now:
            return None
        self.snapshots.append(Snapshot(snapshot))
        return self.head

    def fork(self, commit):
        fork = copy(self)
        fork.snapshots = self.snapshots[: commit + 1]
        return fork

    def _apply(self, changes, pins):
        draft = Draft(self.now, self.head + 1, pins)
        for serial, change in changes.items():
            ((name, body),) = change.items()
            before = Snapshot(draft)
            draft.begin(serial)
            CHANGES[name](draft, body)
            for id in draft.changed_from(before):
                if id in before and id in self.now:
                    draft.touches.add(id)
                if _is_name(name := draft.get(id)) and (
                    id not in before or name_key(before[id].text) != name_key(name.text)
                ):
                    draft.touches.add(name_key(name.text))
        refuse_if(draft.on_loops(), "CONTAINMENT_CYCLE")
        return draft

    def write(self, changes):
        return self._apply({next(self._serials): change for change in changes}, {})

    def allows(self, changes):
        try:
            self.write(changes)
        except RefusedError:
            return False
        return True

    def stage(self, changes):
        numbered = {next(self._serials): change for change in changes}
        draft = self._apply(numbered, {})
        return Review(numbered, self.head, draft.pins, draft.touches)

    def accept(self, review):
        pinned = [
            entity for entity in review.pins.values() if isinstance(self.snapshots[review.basis].get(entity), Entity)
        ]
        refuse_if(any(entity not in self.now or self.now[entity].retired for entity in pinned), "UNKNOWN_ENTITY")
        refuse_if(review.touches & self._since(review.basis, _touched), "STALE")
        refuse_if(any(self._joined_a_used_slot(review.basis, touch) for touch in review.touches), "STALE")
        return self._apply(review.changes, dict(review.pins))

    def _joined_a_used_slot(self, basis, touch):
        if not (isinstance(touch, tuple) and len(touch) == 3):
            return False
        owner, *rest = touch
        states = [each[owner].merged_into if owner in each else None for each in self.snapshots[basis:]]
        survivors = {survivor for pair in pairwise(states) if pair[0] != pair[1] for survivor in pair}
        used = {claim.slot for snapshot in self.snapshots for claim in snapshot.all(Claim)}
        return any((survivor, *rest) in used for survivor in survivors)

    def _since(self, commit, differences):
        later = self.snapshots[commit:]
        return set().union(*map(differences, later[:-1], later[1:]))

    def rollback(self, commit):
        return self.snapshots[commit]

    def revert(self, commit):
        before, after = self.snapshots[commit - 1 : commit + 1]
        undone = after.changed_from(before)
        refuse_if(any(self.now.get(id) != after.get(id) for id in undone), "CONFLICT")
        result = Snapshot({id: value for id, value in self.now.items() if id not in undone})
        result.update({id: before[id] for id in undone if id in before})
        refuse_if(self._takes_what_is_needed(commit, undone, result), "CONFLICT")
        refuse_if(self._brings_back_what_cannot_be(commit, undone, result), "CONFLICT")
        refuse_if(result.on_loops(), "CONTAINMENT_CYCLE")
        return result

    def _takes_what_is_needed(self, commit, undone, result):
        existing = {entity.id for entity in result.all(Entity) if entity.exists}
        removed = {id for id in undone if isinstance(self.now.get(id), Entity)} - existing
        later = [result[id] for id in self._since(commit, Snapshot.changed_from) if id in result and id not in undone]
        unended = set(undone) - set(result)
        return (
            any(value.refers_to & removed for value in later)
            or any(ending.claim in unended and ending.commit > commit for ending in result.all(Ending))
            or existing != set(result.entities())
        )

    def _brings_back_what_cannot_be(self, commit, undone, result):
        for value in (result[id] for id in undone if id in result):
            for id in value.refers_to:
                if id not in result or result[id].merged_into:
                    return True
                # A secret outlasts the retirement of someone who knew it.
                needed = isinstance(value, Entity) or (isinstance(value, Claim) and id in value.about)
                if needed and result[id].retired and not self.snapshots[commit - 1][id].retired:
                    return True
        # A name that has since gone to another would make a namesake by accident. Only time may do that.
        values = (result.get(id) or self.now[id] for id in undone)
        claims = (result.get(each.claim) if isinstance(each, Ending) else each for each in values)
        renamed = {claim.subject for claim in claims if _is_name(claim)}
        return any(
            other != result[id].subject and all(name.commit > commit for name in result.called(other, key))
            for id, key in _names_in_use(result, renamed) - _names_in_use(self.now, renamed)
            for other in result.named(key)
        )
