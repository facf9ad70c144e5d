"""A snapshot from one standpoint: at a story time, and with only what a character has heard."""

from tests.promises.model.audiences import PUBLIC, either
from tests.promises.model.snapshot import Snapshot
from tests.promises.model.times import days
from tests.promises.model.values import Claim, Told


class View(Snapshot):
    # What the viewer cannot see still moves the clock, so these are the whole snapshot's.
    clock = at = None

    def __init__(self, snapshot, date=None, character=None, is_player=False):
        super().__init__(snapshot)
        self.clock = snapshot.clock
        self.at = days(date)[-1] if date else self.clock
        # A keeper may ask what someone is going to learn. Their player may not.
        self.heard = min(self.at, self.clock) if is_player else self.at
        self.known = max(self.heard, self.clock)
        self.is_whole = character is None
        self.knowers = set(snapshot.entities()) if self.is_whole else {snapshot.survivor(character)} - {None}
        self._forget(lambda value: self.hears(value, self.known if _is_name(value) else self.heard))

        heard_of = {each.subject for each in self.standing() if _is_name(each) and self.hears(each, self.heard)}
        self.claims = [
            claim
            for claim in sorted(self.all(Claim), key=lambda claim: claim.order, reverse=True)
            if self.is_whole or (self.hears(claim, self.heard) and claim.about <= heard_of)
        ]
        # Looking back hides no entity, so a name learnt since stays. It is not one of the view's claims.
        visible = {claim.id for claim in self.claims}
        self._forget(lambda value: not isinstance(value, Claim) or _is_name(value) or value.id in visible)

    def _forget(self, is_kept):
        for value in self.all(Told):
            if not is_kept(value):
                del self[value.id]

    def hears(self, value, moment):
        audience = value.audience_at(moment)
        return self.is_whole or audience is PUBLIC or bool(audience & self.knowers)

    def names(self, entity):
        return sorted(super().names(entity), key=lambda name: not self.hears(name, self.heard))

    def in_slot(self, slot):
        return [claim for claim in super().in_slot(slot) if self.hears(claim, self.heard)]

    def audience_of(self, entity):
        return either(*(name.audience_at(self.known) for name in self.names(entity)))


def _is_name(value):
    return isinstance(value, Claim) and value.kind == "NAME"
