"""People whom the party met, and has not seen for a long while."""

from collections import Counter
from collections.abc import Iterator, Sequence

from graph.stories.models import Scene
from graph.tensions.climate import Climate
from play.copilot.grounds import Ground, GroundKind
from play.copilot.hooks.hook import HookKind, Tension
from play.copilot.hooks.phrasing import Phrases, opening, short, told

LONG_UNSEEN = 3


def long_unseen(climate: Climate, scenes: Sequence[Scene]) -> Iterator[Tension]:
    """`scenes` has the last first."""
    met: Counter[str] = Counter()
    last: dict[str, int] = {}
    for ago, scene in enumerate(scenes):
        for uid in climate.surviving(scene.participants):
            met[uid] += 1
            last.setdefault(uid, ago)
    for uid, ago in last.items():
        if ago >= LONG_UNSEEN and uid not in climate.players:
            yield _absence(climate, uid, scenes[ago], ago, met[uid])


def _absence(climate: Climate, uid: str, scene: Scene, ago: int, met: int) -> Tension:
    situation, say = climate.situation, Phrases(climate.situation)
    sides = [each for each in climate.sides(uid).values() if each.uid not in climate.party]
    wants = [(side, fact, goal) for side in sides for fact, goal in situation.goals.get(side.uid, ())]
    want = min(wants, key=lambda each: (each[1].secret, len(each[0].links), each[2].priority), default=None)
    foe = next(iter(situation.enemies[uid].items()), None)
    place = climate.place_of(uid)
    message = f"A message comes from {say(place)}" if place else "A message comes"
    if want:
        side, fact, _ = want
        behalf = f" on behalf of {say(side.uid)}" if side.links and not fact.secret else ""
        errand = f"{message}, asking for help{behalf}. {'What it does not say: ' * fact.secret}{say.said(fact)}"
        claims = [fact, *side.claims]
    elif foe:
        errand, claims = f"{message}: {say(uid)} is hiding from {say(foe[0])}.", [foe[1].claim]
    else:
        errand, claims = f"{message}, asking the party to come at once, and not saying why.", []
    return Tension(
        HookKind.LONG_UNSEEN,
        # Someone who comes back and goes again is a new hook.
        (uid, scene.uid),
        f"Word from {say(uid)}",
        told(f"{say(uid)} has not been seen since “{short(scene.title, 120).removesuffix('.')}”.", errand),
        f"That was {ago:,} scenes ago.",
        (
            opening(f"{say(uid)} returns with news of what the party has missed."),
            opening(f"{say(uid)} has changed sides in the meantime."),
            "The message was sent by someone else.",
        ),
        (uid,),
        (Ground(GroundKind.SCENE, scene.uid, scene.title), *say.grounds(claims)),
        min(0.3 + 0.03 * ago, 0.5) + min(0.05 * met, 0.2) + 0.1 * bool(claims),
    )
