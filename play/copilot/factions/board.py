"""Where the factions stand at the start of a turn, and what each brings to a roll."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from random import Random

import regex

from graph.canon.claims import Claim, Event
from graph.errors import listed
from graph.goals.findings import Reason
from graph.goals.goal import GoalAim
from graph.goals.situation import Bond
from graph.library.traits import EntityKind
from graph.state.declarations import Meter, ProgressClock, figure
from graph.state.values import StoryValue
from graph.tensions.climate import Climate
from play.copilot.factions.moves import Edge, Throw
from play.copilot.factions.schemes import Scheme, scheme_of
from play.copilot.hooks.phrasing import Phrases
from play.dice.rolling import roll_dice

_MOST_EDGE, _MANY_MEMBERS, _MOST_LESSONS = 2, 5, 4
_RICH, _POOR = 0.6, 0.2
# A meter such as "heat" is nothing to spend.
_RESOURCE = regex.compile(
    r"(?:.*_)?(?:wealth|gold|coin|money|funds|treasury|resources|supplies|influence|power|strength|might|troops|morale)"
)


class Board:
    def __init__(
        self,
        climate: Climate,
        efforts: Mapping[str, Sequence[Claim]],
        values: Mapping[str, Sequence[StoryValue]],
        awaited: frozenset[str] = frozenset(),
    ) -> None:
        """`awaited` is the entities that a pending deadline involves."""
        self.climate, self.situation, self.say = climate, climate.situation, Phrases(climate.situation)
        self._efforts, self._values, self._awaited = efforts, values, awaited

    @cached_property
    def schemes(self) -> dict[str, list[Scheme]]:
        found: dict[str, dict[tuple[str, str], Scheme]] = {}
        pursuits = (each for some in self.situation.pursuits.values() for each in some)
        for each in sorted(
            pursuits, key=lambda each: (each.goal.priority, each.fact.order, self.situation.place(each.target))
        ):
            scheme = scheme_of(self.situation, each, self._efforts.get(each.party, ()))
            found.setdefault(each.party, {}).setdefault((each.aim, each.target), scheme)
        return {uid: list(its.values()) for uid, its in found.items()}

    def events(self, faction: str) -> list[str]:
        return [str(each.text) for each in self._efforts.get(faction, ()) if isinstance(each, Event)]

    def refusals(self, faction: str) -> list[str]:
        return [words for words, _ in self.situation.refusals[faction].values()]

    def chiefs(self, faction: str) -> list[str]:
        leaders = (uid for uid in self.climate.leaders[faction] if uid not in self.climate.players)
        return [uid for uid in leaders if self.situation.is_a(uid, EntityKind.CHARACTER)]

    def holders(self, target: str) -> list[str]:
        return [link.whole for link in self.situation.backers(target) if link.bond is Bond.HELD]

    def is_the_partys(self, target: str) -> bool:
        return not self.climate.party.isdisjoint([target, *self.holders(target)])

    @cached_property
    def _around_the_party(self) -> set[str]:
        return {link.whole for uid in self.climate.party for link in self.situation.containers(uid)}

    def why_played(self, scheme: Scheme) -> str | None:
        """Why its last step belongs at the table, if it does."""
        aim, target, party = scheme.pursuit.aim, scheme.pursuit.target, self.climate.party
        if aim not in (GoalAim.GAIN, GoalAim.DESTROY):
            return None
        if target in self._around_the_party:
            return "a player's character is there"
        if not party.isdisjoint(each.party for each in self.situation.pursuits[target]):
            return "the party has a goal of its own there"
        if aim is GoalAim.DESTROY and not party.isdisjoint(self.situation.members[target]):
            return "a player's character belongs to it"
        return "a deadline hangs on it" if aim is GoalAim.DESTROY and target in self._awaited else None

    @cached_property
    def _clashes(self) -> dict[tuple[str, str], dict[str, Reason]]:
        found: dict[tuple[str, str], dict[str, Reason]] = {}
        for conflict in self.climate.analysis.conflicts:
            for reason in conflict.reasons if not self.situation.kinship(frozenset(conflict.parties)) else ():
                for claim in (each for each in reason.claims if each.subject in conflict.parties):
                    other = next(uid for uid in conflict.parties if uid != claim.subject)
                    found.setdefault((claim.uid, str(reason.over)), {}).setdefault(other, reason)
        return found

    def opponents(self, scheme: Scheme) -> dict[str, Reason]:
        """Nobody rolls for the players."""
        found = self._clashes.get((scheme.pursuit.fact.uid, scheme.pursuit.target), {})
        return {uid: reason for uid, reason in found.items() if uid not in self.climate.party}

    def guard(self, faction: str, target: str) -> Scheme | None:
        """Its finished work to protect a target."""
        own = (each for each in self.schemes.get(faction, ()) if each.pursuit.target == target and each.is_done)
        return next((each for each in own if each.pursuit.aim is GoalAim.PROTECT), None)

    def resources(self, faction: str) -> list[tuple[float, Meter, StoryValue]]:
        """Each with how full it is, the fullest first."""
        found = [
            ((each.value - meter.min) / (meter.max - meter.min), meter, each)
            for each in self._values.get(faction, ())
            if isinstance(meter := each.declaration.declared, Meter)
            and not isinstance(meter, ProgressClock)
            and isinstance(each.value, int | float)
            and _RESOURCE.fullmatch(each.declaration.title)
        ]
        return sorted(found, key=lambda each: -each[0])

    def edges(self, faction: str, foe: str | None) -> Iterator[Edge]:
        situation, party = self.situation, self.climate.party
        if held := [link.part for link in self.climate.holdings[faction] if link.part not in self.climate.gone]:
            yield Edge(f"holds {listed(map(self.say, held), 3)}", min(len(held), _MOST_EDGE))
        if len(members := situation.members[faction].keys() - party) > 1:
            yield Edge("many members", 2) if len(members) >= _MANY_MEMBERS else Edge(f"{len(members)} members", 1)
        # A friend of both stays out of it.
        torn = {foe, *situation.allies[foe]} if foe else set()
        if allies := [uid for uid in situation.allies[faction] if uid not in torn and uid not in party]:
            yield Edge(f"backed by {listed(map(self.say, allies), 3)}", min(len(allies), _MOST_EDGE))
        for share, meter, each in self.resources(faction)[:_MOST_EDGE]:
            if share >= _RICH or share <= _POOR:
                label = meter.label or each.declaration.title.replace("_", " ")
                yield Edge(
                    f"{label} at {figure(meter.min + share * (meter.max - meter.min))}", 1 if share >= _RICH else -1
                )

    def throw(self, faction: str, foe: str | None, chance: Random, setbacks: int = 0, is_dug_in: bool = False) -> Throw:
        edges = (
            *self.edges(faction, foe),
            *[Edge("wiser for its setbacks", min(2 * setbacks, 2 * _MOST_LESSONS))] * bool(setbacks),
            *[Edge("on guard", 2)] * is_dug_in,
        )
        bonus = sum(each.bonus for each in edges)
        roll = roll_dice(f"2d6{bonus:+}" if bonus else "2d6", None, chance)
        return Throw(faction, edges, roll.working, roll.total)
