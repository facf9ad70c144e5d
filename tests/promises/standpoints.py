"""Picks from where to read: a commit, a story time and a viewer, and which names to look up."""

from tests.promises.dice import Dice
from tests.promises.model.audiences import EVERYONE
from tests.promises.model.times import ALWAYS, day
from tests.promises.model.values import Claim, Told


def somewhere(random, twins, as_of=None):
    """Arguments for `Twins.check`."""
    then = twins.model.now if as_of is None else twins.model.snapshots[as_of]
    dice = Dice(random, then.clock)
    player = dice.pick(list(twins.players))
    characters = [each for each in then.entities() if then[each].kind == "CHARACTER"]
    character = then.survivor(player) if dice.chance(0.8) else dice.pick(characters)
    at = dice.pick([None, dice.date(), dice.any_date()])
    viewer = dice.pick([{}, {}, {"player": player}, {"player": player}, {"known_to": character}])

    # Views differ most around a revelation, which chance alone would seldom hit.
    heard = sorted(
        each.moment
        for value in then.all(Told)
        for each in value.told
        if each.moment != ALWAYS and each.hearer in (EVERYONE, character)
    )
    to_come = [moment for moment in heard if moment > then.clock]
    if heard and dice.chance(0.6 if to_come else 0.25):
        at = day(dice.pick(to_come) if to_come else dice.pick(heard) - dice.pick([0, 1, 1]))
        viewer = dice.pick([{"player": player}, {"known_to": character}])
    return {"as_of": as_of, "at": at, **viewer}


def doubtful_names(snapshot, view):
    """A few, and first those that are to come, over or unheard."""

    def plainly_holds(name):
        in_force = name.moment <= view.at and not (name.retconned or snapshot.has_ended(name, view.at))
        return in_force and view.hears(name, view.heard)

    names = [claim for claim in reversed(snapshot.all(Claim)) if claim.kind == "NAME"]
    return [name.text for name in sorted(names, key=plainly_holds)[:4]]
