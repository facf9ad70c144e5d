"""Rolls dice, and keeps every throw so that the total can be checked."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property, reduce
from random import Random, SystemRandom

from play.dice.notation import Expression, read_dice
from play.dice.odds import mean_of
from play.dice.scanning import too_large
from play.dice.terms import MOST_THROWS, OPERATIONS, Dice, Number, Operation, Term, Worth

# What GraphQL's Int holds.
LARGEST_TOTAL = 2**31 - 1

_BINDING = {"+": 1, "-": 1, "×": 2, "/": 2}
_FATE = {-1: "-", 0: "0", 1: "+"}


@dataclass(frozen=True)
class Die:
    """`throws` has several if it exploded, and `rerolled` those that did not count."""

    sides: int
    is_fate: bool
    throws: tuple[int, ...]
    rerolled: tuple[int, ...]
    value: int
    kept: bool


@dataclass(frozen=True)
class Roll:
    text: str
    expression: Expression
    total: int
    dice: tuple[Die, ...]
    working: str

    @cached_property
    def mean(self) -> float | None:
        return mean_of(self.expression.term)

    @property
    def notes(self) -> list[str]:
        return ["MOD was given no value, and counts as 0."] if self.expression.assumes_placeholder else []


def chance_from(seed: str | None) -> Random:
    return SystemRandom() if seed is None else Random(seed.encode(errors="surrogatepass"))


def roll_dice(text: str, values: Mapping[str, int] | None, chance: Random) -> Roll:
    expression, hand = read_dice(text, values), _Hand(chance)
    total, working = hand.roll(expression.term)
    if abs(total) > LARGEST_TOTAL:
        raise too_large(f"A total can be up to {LARGEST_TOTAL:,}.")
    return Roll(" ".join(text.split()), expression, total, tuple(hand.dice), working)


class _Hand:
    def __init__(self, chance: Random) -> None:
        self.chance = chance
        self.dice: list[Die] = []

    def roll(self, term: Term, within: int = 0) -> tuple[int, str]:
        """Its total and its working, in brackets if it binds less tightly than what it is `within`."""
        if isinstance(term, Number):
            return term.value, term.written or str(term.value)
        if isinstance(term, Dice):
            return self.group(term)
        return self.operation(term, within)

    def operation(self, term: Operation, within: int) -> tuple[int, str]:
        binding = _BINDING.get(term.sign, 0)
        (left, first), (right, second) = self.roll(term.left, binding), self.roll(term.right, binding + bool(binding))
        working = f"{first} {term.sign} {second}" if binding else f"{term.sign}({first}, {second})"
        return OPERATIONS[term.sign](left, right), f"({working})" if 0 < binding < within else working

    def group(self, dice: Dice) -> tuple[int, str]:
        second_faces = dice.second_faces if dice.rerolls else []
        thrown = [self.throws(dice, second_faces) for _ in range(dice.count)]
        worths = [reduce(dice.with_throw, (each[-1] for each in its), Worth(0, 0)) for its in thrown]
        kept = set(sorted(range(dice.count), key=worths.__getitem__, reverse=not dice.keeps_lowest)[: dice.keep])
        shown = []
        for index, (its, worth) in enumerate(zip(thrown, worths, strict=True)):
            counted, rerolled = tuple(each[-1] for each in its), tuple(each[0] for each in its if each[1:])
            self.dice.append(Die(len(dice.faces), dice.is_fate, counted, rerolled, worth.score, index in kept))
            text = "!".join("→".join(_FATE[face] if dice.is_fate else str(face) for face in each) for each in its)
            marked = text + "*" * max(0, worth.score) if dice.succeeds else text
            shown.append(marked if index in kept else f"({text})")
        return sum(worths[each].score for each in kept), f"[{', '.join(shown)}]"

    def throws(self, dice: Dice, second_faces: list[int]) -> list[tuple[int, ...]]:
        """Of one die. Each is a face, or one and the face that replaced it."""
        thrown: list[tuple[int, ...]] = []
        while not thrown or (dice.explodes and dice.explodes(thrown[-1][-1]) and len(thrown) < MOST_THROWS):
            face = self.pick(dice.faces)
            thrown.append((face, self.pick(second_faces)) if dice.rerolls and dice.rerolls(face) else (face,))
        return thrown

    def pick(self, faces: range | list[int]) -> int:
        # Of Random's methods, only this one is promised to give the same for a seed in every Python.
        return faces[int(self.chance.random() * len(faces))]
