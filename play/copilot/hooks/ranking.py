"""How near a tension is to the story, and the order in which hooks are offered."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from graph.library.traits import EntityKind
from graph.stories.models import Scene
from graph.tensions.climate import Climate
from play.copilot.grounds import Ground, GroundKind
from play.copilot.hooks.hook import Hook, HookHorizon, Tension
from play.copilot.hooks.phrasing import Phrases, told

_RECENT = 3
_MOST_THREADS = 3
# What a hook keeps of its score for each that is above it and of its kind, and for each with the same lead.
_SAME_KIND, _SAME_LEAD = 0.7, 0.85


@dataclass(frozen=True)
class OpenThread:
    uid: str
    title: str
    entities: frozenset[str]
    grounds: frozenset[str]


class Nearness:
    def __init__(self, climate: Climate, cast: Iterable[str], scenes: Sequence[Scene]) -> None:
        situation, party = climate.situation, climate.party
        self._party, self._say, self._is_a = party, Phrases(situation), situation.is_a
        present = climate.surviving([scenes[0].location, *scenes[0].participants]) if scenes else []
        self._cast = {*climate.surviving(cast), *party}
        places = set(climate.surviving([scenes[0].location]) if scenes else ())
        places = places or set(filter(None, map(climate.place_of, climate.players)))
        here = (uid for uid in situation.entities if climate.place_of(uid) in places)
        # The party is always at hand, so it makes nothing immediate.
        self._at_hand = {uid: "close at hand" for uid in (*here, *places) if uid not in party}
        self._at_hand |= {uid: "in the scene that was played last" for uid in present if uid not in {*party, *places}}
        self._places = places
        self._through = {
            link.whole: uid
            for uid in climate.in_order(self._at_hand)
            for link in climate.posts(uid)
            if link.whole not in party
        }
        recent = (uid for each in scenes[:_RECENT] for uid in (each.location, *each.participants))
        self._near = {*climate.surviving(recent), *self._through}
        for uid in self._cast:
            self._near |= {*climate.sides(uid), *situation.allies[uid], *situation.enemies[uid]}

    def of(self, entities: Sequence[str]) -> tuple[float, HookHorizon, str | None]:
        """From 0 to 1, with the horizon that it makes, and a sentence on it."""
        for uid in entities:
            if uid in self._places:
                return 1.0, HookHorizon.IMMEDIATE, f"The party is at {self._say(uid)}."
            if uid in self._at_hand:
                return 1.0, HookHorizon.IMMEDIATE, f"{self._say.does(uid, 'is')} {self._at_hand[uid]}."
        # A member brings only the two main parties to hand.
        for uid in entities[:2]:
            if agent := self._through.get(uid):
                return 0.9, HookHorizon.IMMEDIATE, f"{self._say(agent)}, of {self._say(uid)}, is at hand."
        if not self._cast.isdisjoint(entities):
            return 0.8, HookHorizon.NEAR, None
        return (0.0, HookHorizon.LONG_TERM, None) if self._near.isdisjoint(entities) else (0.5, HookHorizon.NEAR, None)

    def threads(self, tension: Tension, threads: Iterable[OpenThread]) -> tuple[Ground, ...]:
        """The party is in most threads, and a faction in many, so one counts for nothing and the other for half."""
        own = {each.uid: 1.0 for each in tension.grounds if each.kind is not GroundKind.SCENE}
        own |= {
            uid: 0.5 if self._is_a(uid, EntityKind.FACTION) else 1.0
            for uid in tension.entities
            if uid not in self._party
        }
        shared = [
            (sum(its for uid, its in own.items() if uid in each.entities or uid in each.grounds), each)
            for each in threads
        ]
        touched = [each for count, each in sorted(shared, key=lambda pair: -pair[0]) if count >= 1][:_MOST_THREADS]
        return tuple(Ground(GroundKind.THREAD, each.uid, each.title) for each in touched)


def hook_of(tension: Tension, nearness: Nearness, threads: Sequence[OpenThread]) -> Hook:
    near, horizon, remark = nearness.of(tension.entities)
    touched = nearness.threads(tension, threads)
    return Hook(
        tension.key,
        tension.kind,
        tension.horizon or horizon,
        tension.title,
        told(tension.description, tension.advice),
        told(tension.why_now, remark),
        tension.outcomes,
        tension.entities,
        touched,
        tension.grounds,
        round(tension.strength * (0.5 + 0.4 * near + 0.1 * bool(touched)), 3),
        tension.description,
    )


def varied(hooks: Iterable[Hook], first: int) -> list[Hook]:
    """The best first, but each counts for less after others like it."""
    by_kind: dict[str, list[Hook]] = {}
    for hook in sorted(hooks, key=lambda each: (-each.score, each.title, each.description)):
        by_kind.setdefault(hook.kind, []).append(hook)
    left = [hook for some in by_kind.values() for hook in some[: first * 4]]
    kinds: Counter[str] = Counter()
    leads: Counter[tuple[str, ...]] = Counter()
    chosen: list[Hook] = []
    while left and len(chosen) < first:
        worth = [each.score * _SAME_KIND ** kinds[each.kind] * _SAME_LEAD ** leads[each.entities[:1]] for each in left]
        chosen.append(best := left.pop(worth.index(max(worth))))
        kinds[best.kind] += 1
        leads[best.entities[:1]] += 1
    return chosen
