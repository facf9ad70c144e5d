"""Plays one turn: each faction makes one move, and all move at once."""

from collections.abc import Sequence
from random import Random

from graph.canon.claims import Claim
from graph.goals.findings import claims_of
from graph.goals.goal import GoalAim
from play.copilot.factions.board import Board
from play.copilot.factions.entries import Entries
from play.copilot.factions.methods import deeds_of, is_covert, is_refused, open_to
from play.copilot.factions.moves import Move, MoveOutcome, Throw, Wait
from play.copilot.factions.schemes import STANDING, Scheme
from play.copilot.factions.telling import event_text, fresh
from play.copilot.hooks.phrasing import opening
from play.dice.rolling import chance_from

DIFFICULTY = 7
# A win by this much is worth two steps, though never the last.
_ROUT = 5
_WILLING = 0.3


class Turn:
    def __init__(self, board: Board, seed: str) -> None:
        self._board, self._seed, self._say = board, seed, board.say
        self.moves: list[Move] = []
        self.waits: list[Wait] = []
        # What this turn has already taken or destroyed, the guards that it has breached and the pairs that have met.
        self._settled: set[object] = set()

    def play(self, faction: str) -> None:
        board = self._board
        # Its own dice, so that who else moves changes none of them, and so that one seed serves turn after turn.
        chance = chance_from(f"{self._seed}\n{board.situation.name(faction)}\n{len(board.events(faction))}")
        schemes = board.schemes.get(faction, [])
        waiting = len(self.waits)
        ready = [each for each in schemes if self._is_ready(each)]
        if ready:
            self.moves.append(self._advance(_weighted(ready, chance), chance))
        elif schemes and (move := self._court(schemes[0], chance)):
            self.moves.append(move)
        elif len(self.waits) == waiting:
            self._wait(
                faction,
                f"{self._say.does(faction, 'has')} nothing left to do for now."
                if schemes
                else f"{self._say.does(faction, 'has')} no goal with an aim and a target.",
            )

    def _wait(self, faction: str, text: str) -> None:
        self.waits.append(Wait(faction, opening(text)))

    def _is_ready(self, scheme: Scheme) -> bool:
        board, say, pursuit = self._board, self._say, scheme.pursuit
        faction, target, what = pursuit.party, pursuit.target, f"{pursuit.aim.lower()} {self._say(pursuit.target)}"
        is_had = pursuit.aim is GoalAim.GAIN and faction in board.holders(target)
        if scheme.is_done or is_had or target in board.climate.gone or target in self._settled:
            return False
        if target in board.climate.party or (pursuit.aim not in STANDING and board.is_the_partys(target)):
            why = f"{say(faction)} would {what}. That touches the players, so it is for the table."
        elif not open_to(pursuit.aim, pursuit.goal.methods, board.refusals(faction)):
            why = f"{say(faction)} would {what}, but not by any method that is open."
        elif scheme.step == scheme.steps - 1 and (reason := board.why_played(scheme)):
            why = f"{say.does(faction, 'is')} ready to {what}. Play the last step at the table: {reason}."
        else:
            return True
        self._wait(faction, why)
        return False

    def _is_hidden(self, claims: Sequence[Claim]) -> bool:
        """Whether a public sentence about these would give anything away."""
        entities, heard = self._board.situation.entities, self._board.situation.view.heard
        names = (entities[uid].names[0] for each in claims for uid in each.entities)
        return any(each.audience_at(heard).secret for each in (*claims, *names))

    def _advance(self, scheme: Scheme, chance: Random) -> Move:
        board, pursuit = self._board, scheme.pursuit
        faction, target, refusals = pursuit.party, pursuit.target, board.refusals(pursuit.party)
        methods = open_to(pursuit.aim, pursuit.goal.methods, refusals)
        method = methods[int(chance.random() * len(methods))]
        opponents = board.opponents(scheme)
        foes = list(opponents)[:3]
        foe = foes[int(chance.random() * len(foes))] if foes else None
        guard = board.guard(foe, target) if foe else None
        roll = board.throw(faction, foe, chance, scheme.setbacks)
        against = board.throw(foe, faction, chance, is_dug_in=bool(guard)) if foe else None
        margin = roll.total - (against.total + 1 if against else DIFFICULTY)
        gained = 0 if margin < 0 else 2 if margin >= _ROUT and scheme.step + 2 < scheme.steps else 1
        step = scheme.step + gained
        outcome = (
            MoveOutcome.ACHIEVED if step == scheme.steps else MoveOutcome.PROGRESS if gained else MoveOutcome.SETBACK
        )

        is_secret = is_covert(method) or self._is_hidden([pursuit.fact])
        # The event names no opponent whose part in it is a secret.
        stake = [each for each in opponents[foe].claims if each is not pursuit.fact] if foe else []
        named = None if self._is_hidden(stake) else foe
        text = event_text(board, scheme, deeds_of(method, refusals), outcome, step, named, int(chance.random() * 12))
        entries = Entries(board, scheme, method, is_secret)
        entries.event(text, filter(None, (target, named)))
        entries.progress(scheme, scheme.value(step, 0 if gained else scheme.setbacks + 1), self._account(roll, against))
        entries.spend()
        if gained and guard and foe and guard.key + foe not in self._settled:
            self._settled.add(guard.key + foe)
            effect = f"{self._say.whose(foe)} guard on {self._say(target)} is breached."
            entries.progress(guard, guard.value(guard.steps - 1), self._account(roll, against), effect)
        if outcome is MoveOutcome.ACHIEVED:
            entries.achievement()
            self._settled |= {target} if pursuit.aim in (GoalAim.GAIN, GoalAim.DESTROY) else set()
        claims = [pursuit.fact, *filter(None, [scheme.state]), *(opponents[foe].claims if foe else ())]
        return Move(
            faction,
            pursuit.fact.uid,
            target,
            method,
            outcome,
            text,
            is_secret,
            roll,
            against,
            step,
            scheme.steps,
            tuple(entries.effects),
            self._say.grounds(claims),
            tuple(entries.changes),
        )

    def _court(self, scheme: Scheme, chance: Random) -> Move | None:
        """A faction with its hands free looks for a friend."""
        board, say, faction = self._board, self._say, scheme.pursuit.party
        situation = board.situation
        known = {*situation.allies[faction], *situation.enemies[faction], *board.climate.party}
        likely = (
            (each, other)
            for each in board.climate.analysis.alliances
            if faction in each.parties and each.strength >= _WILLING and frozenset(each.parties) not in self._settled
            for other in each.parties
            if other != faction and other not in known and not situation.entities[other].audience.secret
        )
        finding, other = next(likely, (None, None))
        if not (finding and other) or is_refused("diplomacy", board.refusals(faction)):
            return None
        self._settled.add(frozenset(finding.parties))
        claims = claims_of(finding.reasons)
        scheme = next(
            (each for each in board.schemes[faction] if each.pursuit.fact.uid in {claim.uid for claim in claims}),
            scheme,
        )
        roll, is_secret = board.throw(faction, None, chance), self._is_hidden([scheme.pursuit.fact, *claims])
        agreed = roll.total >= DIFFICULTY
        ends = ["and found a willing ear"] if agreed else ["and got no answer", "but the price was too high"]
        text = fresh(
            [opening(f"{say(faction)} offered {say(other)} common cause, {end}.") for end in ends],
            board.events(faction),
        )
        entries = Entries(board, scheme, "diplomacy", is_secret)
        entries.event(text, [other])
        if agreed:
            entries.relate(faction, "ALLY_OF", other, f"{say(faction)} and {say(other)} become allies.")
        return Move(
            faction,
            scheme.pursuit.fact.uid,
            other,
            "diplomacy",
            MoveOutcome.ACHIEVED if agreed else MoveOutcome.SETBACK,
            text,
            is_secret,
            roll,
            None,
            int(agreed),
            1,
            tuple(entries.effects),
            say.grounds(claims),
            tuple(entries.changes),
        )

    def _account(self, roll: Throw, against: Throw | None) -> str:
        def rolled(throw: Throw) -> str:
            edges = "; ".join(f"{each.bonus:+} {each.text}" for each in throw.edges)
            return f"{self._say(throw.faction)} rolled {throw.working} = {throw.total}{f' ({edges})' * bool(edges)}"

        return f"Seed {self._seed}: {rolled(roll)}, {f'and {rolled(against)}' if against else f'needing {DIFFICULTY}'}."


def _weighted(schemes: Sequence[Scheme], chance: Random) -> Scheme:
    """By priority. What is under way, or has a deadline, counts double."""
    weights = [each.pursuit.weight * (1 + bool(each.step)) * (1 + bool(each.pursuit.fact.ends)) for each in schemes]
    point = chance.random() * sum(weights)
    for scheme, weight in zip(schemes, weights, strict=True):
        if (point := point - weight) < 0:
            return scheme
    return schemes[-1]
