"""Takes a fight's turns in order."""

from collections.abc import Mapping

from play.rules.blows import Blows
from play.rules.fights import Bout, Fight, Fighter, Move
from play.rules.harm import finish, is_decided, lift
from play.rules.rolling import Roller
from play.rules.sheets import Sheet

# That pass with no player's move, after which nobody is taken to be able to win.
MOST_ROUNDS = 30


class Rounds:
    """It changes the fight that it is given."""

    def __init__(self, roller: Roller, fight: Fight, sheets: Mapping[str, Sheet]) -> None:
        self._fight, self._chance, self._bout = fight, roller.chance, Bout(fight)
        self._blows = Blows(roller, sheets, self._bout)

    def begin(self) -> Bout:
        self._blows.order(self._fight)
        return self.play()

    def play(self, actor: str | None = None, move: Move | None = None) -> Bout:
        """Until a player has to choose. The move is made at the actor's first turn, if they can still make it."""
        fight, last = self._fight, self._fight.round + MOST_ROUNDS
        while not is_decided(fight) and fight.round < last:
            fighter, chosen = fight.fighters[fight.turn], None
            if fighter.id == actor:
                chosen, move = move, None
            if not fighter.out and not self._take_turn(fighter, chosen):
                self._bout.lines.append(f"It is {fighter.name}'s turn.")
                return self._bout
            self._pass_on()
        return finish(self._bout, fight)

    def _take_turn(self, fighter: Fighter, move: Move | None) -> bool:
        held = next((each for each in self._blows.conditions(fighter) if each.skips_turn), None)
        if fighter.is_played and not (move or held):
            return False
        fighter.is_defending = False
        if held and not (move and move.kind == "surrender"):
            self._bout.lines.append(f"{fighter.name} is {held.name}, and loses the turn.")
        else:
            self._make(fighter, move)
        for condition in self._blows.conditions(fighter):
            self._blows.suffer(fighter, condition)
        for name, rounds in list(fighter.conditions.items()):
            if rounds == 1:
                lift(self._bout, fighter, name)
            elif rounds:
                fighter.conditions[name] = rounds - 1
        return True

    def _make(self, fighter: Fighter, move: Move | None) -> None:
        say, enemies = self._bout.lines.append, [each for each in self._fight.standing if each.side != fighter.side]
        match move:
            case None:
                self._blows.attack(fighter, enemies[int(self._chance.random() * len(enemies))])
            case Move("attack", target):
                self._blows.attack(fighter, next((it for it in self._fight.standing if it.id == target), enemies[0]))
            case Move("defend"):
                fighter.is_defending = True
                say(f"{fighter.name} defends.")
            case Move("flee"):
                fighter.out = "fled" if self._blows.escapes(fighter) else None
                say(f"{fighter.name} {'flees' if fighter.out else 'cannot get away'}.")
            case Move("surrender"):
                fighter.out = "surrendered"
                say(f"{fighter.name} surrenders.")
            case _:
                say(f"{fighter.name} lets the turn pass.")

    def _pass_on(self) -> None:
        fight = self._fight
        fight.turn = (fight.turn + 1) % len(fight.fighters)
        if fight.turn == 0 and not is_decided(fight):
            fight.round += 1
            self._bout.lines.append(f"Round {fight.round}.")
            if self._blows.combat.initiative_each_round:
                self._blows.order(fight)
