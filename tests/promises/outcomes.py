"""What random histories must come across, and how each such thing is recognised."""

from tests.promises.model.values import CLOCK, Told

_CHANGES = [
    *("createEntity", "editEntity", "renameEntity", "moveEntity", "setState", "relate", "addClaim", "endClaim"),
    *("correctClaim", "reveal", "revealSelection", "concealSelection", "mergeEntities", "splitEntity"),
    *("retireEntity", "retcon", "moveClock"),
]
_DATED = [
    *("createEntity", "renameEntity", "moveEntity", "setState", "relate", "addClaim", "endClaim", "correctClaim"),
    *("reveal", "replacement"),
]

# Until each of these has happened, the test has not tested it, and goes on.
MUST_HAPPEN = [
    *((change, "accepted") for change in _CHANGES),
    *((f"{dated} {change}", "accepted") for change in _DATED for dated in ("dated", "undated")),
    ("validUntil", "accepted"),
    ("write", "unchanged"),
    ("write", "CONTAINMENT_CYCLE"),
    ("moveClock", "CONTAINMENT_CYCLE"),
    ("review", "accepted"),
    ("review", "STALE"),
    ("revert", "accepted"),
    ("revert", "CONFLICT"),
    ("rollback", "accepted"),
    *(("the clock", move) for move in ("follows forwards", "is moved forwards", "is moved backwards")),
    *(("play goes on in the", side) for side in ("fork", "original")),
    *(("the keeper's view", sight) for sight in ("has a claim to come", "has a loop")),
    *(("a character's view", sight) for sight in ("has a claim to come", "has a loop", "lacks what they learn later")),
    ("a character's view", "has what they are going to learn"),
    ("a character's view", "may not look ahead to a revelation"),
]


def sorts_of(change):
    ((name, body),) = change.items()
    given = {field for field, value in (body | (body.get("details") or {})).items() if value}
    yield name
    if name not in ("moveClock", "retcon", "concealSelection", "mergeEntities", "retireEntity"):
        yield f"{'dated' if given & {'validFrom', 'validUntil', 'at'} else 'undated'} {name}"
    if "validUntil" in given:
        yield "validUntil"
    if "replaceWith" in given:
        inner, how, *_ = sorts_of(body["replaceWith"])
        yield how.replace(inner, "replacement")


def clock_moves(before, after):
    if before.clock != after.clock:
        way = "forwards" if after.clock > before.clock else "backwards"
        yield f"{'is moved' if CLOCK in after else 'follows'} {way}"


def sights(snapshot, view):
    def learns(after, by):
        return any(view.hears(each, by) and not view.hears(each, after) for each in snapshot.all(Told))

    seen = {
        "has a loop": view.on_loops(),
        "has a claim to come": any(claim.moment > view.at for claim in view.standing()),
        "lacks what they learn later": learns(view.heard, view.clock),
        "has what they are going to learn": learns(view.clock, view.heard),
        "may not look ahead to a revelation": learns(view.heard, view.at),
    }
    whose = "the keeper's view" if view.is_whole else "a character's view"
    return [(whose, sight) for sight, is_seen in seen.items() if is_seen]
