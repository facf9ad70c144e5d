"""The ordinary changes that a move comes to."""

from collections.abc import Iterable
from typing import Any

from graph.canon.claims import Claim, Relationship
from graph.goals.goal import GoalAim
from graph.goals.situation import Bond
from graph.library.traits import EntityKind
from graph.state.declarations import ValueVisibility, figure
from play.copilot.factions.board import Board
from play.copilot.factions.moves import ChangeInput
from play.copilot.factions.schemes import STANDING, Scheme
from play.copilot.hooks.phrasing import opening

# Of a resource's range.
_COST = 0.1


class Entries:
    """Of one move. Whoever may read a claim may read its rationale, so only a keeper's claim tells of the dice."""

    def __init__(self, board: Board, scheme: Scheme, method: str, is_secret: bool) -> None:
        self._board, self._scheme, self._is_secret = board, scheme, is_secret
        self._faction, self._target = scheme.pursuit.party, scheme.pursuit.target
        self._rationale = f"A faction's move off-screen, by {method}, towards the goal that this rests on."
        self.changes: list[ChangeInput] = []
        self.effects: list[str] = []

    def _add(self, name: str, effect: str | None = None, **body: Any) -> None:
        details: dict[str, Any] = {"rationale": self._rationale, "dependsOn": [self._scheme.pursuit.fact.uid]}
        details["visibility"] = "SECRET" if self._is_secret else "PUBLIC"
        if self._is_secret:
            details["knownTo"] = self._board.chiefs(self._faction)[:20]
        self.changes.append({name: {"details": details} | body})
        self.effects += [opening(effect)] if effect else []

    def event(self, text: str, involves: Iterable[str]) -> None:
        others = [uid for uid in dict.fromkeys(involves) if uid != self._faction]
        self._add("addClaim", kind="EVENT", subject=self._faction, involves=others, text=text)

    def progress(self, scheme: Scheme, value: str, rationale: str, effect: str | None = None) -> None:
        details = {"visibility": "SECRET", "rationale": rationale[:2_000], "dependsOn": [scheme.pursuit.fact.uid]}
        self._add("setState", effect, entity=scheme.pursuit.party, key=scheme.key, value=value, details=details)

    def spend(self) -> None:
        """A value that players can watch would give a secret move away."""
        for share, meter, each in self._board.resources(self._faction):
            if share > 0 and (meter.visibility is ValueVisibility.HIDDEN or not self._is_secret):
                span = meter.max - meter.min
                cost = min(max(round(span * _COST), 1) if span > 1 else span * _COST, span * share)
                key, say = each.declaration.title, self._board.say
                effect = f"It costs {say(self._faction)} {figure(cost)} {key.replace('_', ' ')}."
                details = {"dependsOn": [self._scheme.pursuit.fact.uid]}
                why = "Spent on a move off-screen."
                self._add(
                    "changeValue", effect, key=key, entity=self._faction, by=-round(cost, 6), why=why, details=details
                )
                return

    def relate(self, subject: str, type: str, other: str, effect: str) -> None:
        self._add("relate", effect, subject=subject, type=type, object=other)

    def _end(self, claim: Claim, effect: str) -> None:
        self._add("endClaim", effect, claim=claim.uid)

    def _state(self, key: str, value: str) -> None:
        effect = f"{self._board.say.does(self._target, 'is')} {value}."
        self._add("setState", effect, entity=self._target, key=key, value=value)

    def achievement(self) -> None:
        board, pursuit, target = self._board, self._scheme.pursuit, self._target
        situation, say, faction = board.situation, board.say, self._faction
        # An open quarrel with a secret holder would give the holding away.
        held = (link for link in situation.backers(target) if not any(each.secret for each in link.claims))
        holders = [link.whole for link in held if link.bond is Bond.HELD]
        wronged = [target] if situation.acts(target) and pursuit.aim is not GoalAim.GAIN else holders
        if pursuit.aim is GoalAim.GAIN:
            self._take()
        elif pursuit.aim is GoalAim.DESTROY and situation.is_a(target, EntityKind.CHARACTER):
            self._state("standing", "ruined")
        elif pursuit.aim is GoalAim.DESTROY:
            self._state("status", "destroyed")
            wronged = holders
        elif pursuit.aim is GoalAim.OPPOSE:
            self._state("standing", "undermined")
        elif pursuit.aim is GoalAim.PROTECT:
            self.effects.append(opening(f"{say.does(faction, 'is')} on guard, with +2 to defend {say(target)}."))
        elif situation.acts(target) and target not in {*situation.allies[faction], *situation.enemies[faction]}:
            self.relate(faction, "ALLY_OF", target, f"{say(faction)} and {say(target)} become allies.")
        if pursuit.aim in STANDING:
            return
        # Nobody takes offence at what they have not found out.
        for uid in () if self._is_secret else wronged:
            self._fall_out(uid)
        if self._is_last_target():
            self._end(pursuit.fact, "The goal is reached, and ends.")

    def _is_last_target(self) -> bool:
        own = (each for each in self._board.schemes[self._faction] if each.pursuit.fact is self._scheme.pursuit.fact)
        return all(
            each is self._scheme or each.is_done or each.pursuit.target in self._board.climate.gone for each in own
        )

    def _take(self) -> None:
        situation, say, faction, target = self._board.situation, self._board.say, self._faction, self._target
        for link in situation.backers(target):
            if link.bond is Bond.HELD and isinstance(link.claims[0], Relationship):
                self._end(link.claims[0], f"{say.does(link.whole, 'loses')} {say(target)}.")
        is_item = situation.is_a(target, EntityKind.ITEM)
        self.relate(faction, "OWNS" if is_item else "CONTROLS", target, f"{say.does(faction, 'gains')} {say(target)}.")
        if is_item and all(link.whole != target for link in situation.containers(faction)):
            self._add("moveEntity", entity=target, parent=faction)

    def _fall_out(self, other: str) -> None:
        situation, say, faction = self._board.situation, self._board.say, self._faction
        if other == faction or other in situation.enemies[faction] or situation.kinship(frozenset({faction, other})):
            return
        if alliance := situation.allies[faction].get(other):
            self._end(alliance.claim, f"{say(faction)} and {say(other)} are {alliance.words} no longer.")
        else:
            self.relate(other, "ENEMY_OF", faction, f"{say(other)} and {say(faction)} become enemies.")
