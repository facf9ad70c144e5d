"""What to expect of dice, by calculation and not by trial."""

from collections import defaultdict
from fractions import Fraction
from math import exp, lgamma, log

from play.dice.terms import MOST_THROWS, OPERATIONS, Dice, Number, Operation, Term, Worth

Chances = dict[int, float]

_MOST_STEPS = 300_000
# Explosions that are less likely than this are left out. The mean is given to fewer places.
_NEGLIGIBLE = 1e-15
_PLACES = 9


class _TooLongError(Exception):
    pass


def mean_of(term: Term) -> float | None:
    """None if it would take too long, or is beyond any float."""
    try:
        return float(round(_Reckoning().mean(term), _PLACES))
    except (_TooLongError, OverflowError):
        return None


class _Reckoning:
    def __init__(self) -> None:
        self._steps = 0

    def spend(self, steps: int) -> None:
        self._steps += steps
        if self._steps > _MOST_STEPS:
            raise _TooLongError

    def mean(self, term: Term) -> Fraction:
        match term:
            case Number(value):
                return Fraction(value)
            case Operation("+" | "-" as sign, left, right):
                return self.mean(left) + (1 if sign == "+" else -1) * self.mean(right)
            case Operation("×", left, right):
                # No die is on both sides, so they are independent.
                return self.mean(left) * self.mean(right)
            case Dice(keep=None) if not (term.compounds and term.succeeds):
                ways = self.ways(term)
                every = sum(ways.values())
                again = Fraction(sum(ways[face] for face in ways if term.explodes and term.explodes(face)), every)
                throws = sum(again**each for each in range(MOST_THROWS))
                return term.count * throws * Fraction(sum(term.score(face) * ways[face] for face in ways), every)
        return Fraction(sum(total * chance for total, chance in self.chances(term).items()))

    def chances(self, term: Term) -> Chances:
        if isinstance(term, Number):
            return {term.value: 1.0}
        if isinstance(term, Operation):
            return self.combined(term.sign, self.chances(term.left), self.chances(term.right))
        worths = self.worths(term)
        if term.keep:
            return self.kept(term.count, term.keep, sorted(worths.items(), reverse=not term.keeps_lowest))
        one: Chances = defaultdict(float)
        for worth, chance in worths.items():
            one[worth.score] += chance
        totals = {0: 1.0}
        for _ in range(term.count if term.keep is None else 0):
            totals = self.combined("+", totals, one)
        return totals

    def combined(self, sign: str, left: Chances, right: Chances) -> Chances:
        self.spend(len(left) * len(right))
        totals: Chances = defaultdict(float)
        for one, first in left.items():
            for other, second in right.items():
                totals[OPERATIONS[sign](one, other)] += first * second
        return totals

    def ways(self, dice: Dice) -> dict[int, int]:
        """How many of a throw's equally likely courses end on each face."""
        self.spend(len(dice.faces))
        second = set(dice.second_faces)
        rerolled = {each for each in dice.faces if dice.rerolls and dice.rerolls(each)}
        return {each: len(second) * (each not in rerolled) + len(rerolled) * (each in second) for each in dice.faces}

    def worths(self, dice: Dice) -> dict[Worth, float]:
        ways = self.ways(dice)
        every = sum(ways.values())
        ended: dict[Worth, float] = defaultdict(float)
        going = {Worth(0, 0): 1.0}
        for throw in range(1, MOST_THROWS + 1):
            self.spend(len(going) * len(ways))
            before, going = going, defaultdict(float)
            for worth, chance in before.items():
                for face in filter(ways.get, ways):
                    goes_on = dice.explodes and dice.explodes(face) and throw < MOST_THROWS
                    (going if goes_on else ended)[dice.with_throw(worth, face)] += chance * ways[face] / every
            if sum(going.values()) < _NEGLIGIBLE:
                break
        return ended

    def kept(self, count: int, keep: int, best_first: list[tuple[Worth, float]]) -> Chances:
        """Goes down the worths, and chooses at each how many of the dice not yet placed have it."""
        totals: Chances = defaultdict(float)
        partial = {(0, 0): 1.0}
        remaining = [0.0]
        for _, chance in reversed(best_first):
            remaining.append(remaining[-1] + chance)
        for worth, chance in best_first:
            share = chance / remaining.pop()
            before, partial = partial, defaultdict(float)
            for (placed, total), reached in before.items():
                self.spend(keep - placed)
                fewer = [_binomial(count - placed, each, share) for each in range(keep - placed)]
                for many, likelihood in enumerate(fewer):
                    partial[placed + many, total + many * worth.score] += reached * likelihood
                totals[total + (keep - placed) * worth.score] += reached * (1 - sum(fewer))
        return totals


def _binomial(tries: int, hits: int, chance: float) -> float:
    """For fewer hits than tries."""
    if not 0 < chance < 1:
        return float(chance <= 0 and hits == 0)
    choices = lgamma(tries + 1) - lgamma(hits + 1) - lgamma(tries - hits + 1)
    return exp(choices + hits * log(chance) + (tries - hits) * log(1 - chance))
