"""Reads dice as rulebooks and players write them."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import reduce

from graph.errors import quoted
from play.dice.options import KEEPING, with_keeping, with_options
from play.dice.scanning import LARGEST_NUMBER, Scanner, too_large
from play.dice.terms import OPERATIONS, Dice, Number, Operation, Term

MOST_DICE = 1_000
MOST_SIDES = 10_000
DEEPEST = 20
# Rulebooks print it for whatever the reader's modifier is.
PLACEHOLDER = "mod"

_NAME = r"[^\W\d]\w*"
_DIE = r"d(?=\s*[\d%({f])"
# Without a count, only what follows tells “dF” from a name.
_LONE_DIE = r"d(?=\s*[\d%({]|\s*f\b)"


@dataclass(frozen=True)
class Expression:
    term: Term
    assumes_placeholder: bool


def read_dice(text: str, values: Mapping[str, int] | None = None) -> Expression:
    """`values` are those of its names, in any case."""
    reader = _Reader(text, {name.casefold(): value for name, value in (values or {}).items()})
    term = reader.sum(0)
    if reader.rest:
        raise reader.wrong(f"{quoted(reader.rest, 20)} is not understood")
    if _count(term) > MOST_DICE:
        raise too_large(f"A roll can have up to {MOST_DICE:,} dice.")
    return Expression(term, reader.assumes_placeholder)


class _Reader(Scanner):
    def __init__(self, text: str, values: Mapping[str, int]) -> None:
        super().__init__(text)
        self.values, self.assumes_placeholder = values, False

    def sum(self, depth: int) -> Term:
        if depth > DEEPEST:
            raise too_large(f"Brackets in dice can be up to {DEEPEST} deep.")
        term = self.product(depth)
        while sign := self.take("[-+]"):
            term = self.joined(sign, term, self.product(depth))
            if self.sees(KEEPING):
                term = self.kept_late(term)
        return term

    def product(self, depth: int) -> Term:
        term = self.signed(depth)
        while sign := self.take("[×x/]"):
            term = self.joined("/" if sign == "/" else "×", term, self.signed(depth))
        return term

    def signed(self, depth: int) -> Term:
        if self.take("[-+]") != "-":
            return self.atom(depth)
        term = self.atom(depth)
        return Number(-term.value) if isinstance(term, Number) else Operation("-", Number(0), term)

    def atom(self, depth: int) -> Term:
        if self.take(_LONE_DIE):
            return self.dice(1, depth)
        term = self.quantity(depth)
        return self.dice(self.fixed(term, "how many dice there are"), depth) if self.take(_DIE) else term

    def quantity(self, depth: int) -> Term:
        if (number := self.number()) is not None:
            return Number(number)
        if function := self.take(r"(?:max|min)(?=\s*\()"):
            self.take(r"\(")
            terms = [self.sum(depth + 1)]
            while self.take(","):
                terms.append(self.sum(depth + 1))
            self.need(r"\)", "“)”")
            return reduce(lambda left, right: self.joined(function.lower(), left, right), terms)
        if self.take(r"\("):
            term = self.sum(depth + 1)
            self.need(r"\)", "“)”")
            return term
        return self.named(self.need(rf"\{{[^{{}}]+\}}|{_NAME}", "dice, such as 2d6, or a number").strip("{ }"))

    def named(self, name: str) -> Number:
        if (value := self.values.get(name.casefold())) is None:
            if name.casefold() != PLACEHOLDER:
                raise self.wrong(f"{quoted(name, 30)} is not dice, and has no value")
            self.assumes_placeholder, value = True, 0
        if abs(value) > LARGEST_NUMBER:
            raise too_large(f"The value of {quoted(name, 30)} can be up to {LARGEST_NUMBER:,}.")
        return Number(value, f"{value} ({name})")

    def dice(self, count: int, depth: int) -> Dice:
        if self.take("f"):
            faces = range(-1, 2)
        elif self.take("%"):
            faces = range(1, 101)
        else:
            faces = range(1, self.fixed(self.quantity(depth), "how many sides a die has") + 1)
        if len(faces) > MOST_SIDES:
            raise too_large(f"A die can have up to {MOST_SIDES:,} sides.")
        if count < 0 or not faces:
            raise self.wrong("a die needs a side" if count >= 0 else "it has fewer than no dice")
        return with_options(self, Dice(count, faces))

    def kept_late(self, term: Term) -> Term:
        """In “1d20+5adv”, the advantage is that of the dice before the modifiers."""
        match term:
            case Dice():
                return with_keeping(self, term)
            case Operation("+" | "-", left, Number()):
                return replace(term, left=self.kept_late(left))
            case Operation("+" | "-", _, Dice() as right):
                return replace(term, right=with_keeping(self, right))
        raise self.wrong(f"{quoted(self.rest, 20)} follows no dice")

    def fixed(self, term: Term, what: str) -> int:
        if not isinstance(term, Number):
            raise self.wrong(f"dice cannot say {what}")
        return term.value

    def joined(self, sign: str, left: Term, right: Term) -> Term:
        if sign == "/" and self.fixed(right, "what to divide by") == 0:
            raise self.wrong("it divides by 0")
        if not (isinstance(left, Number) and isinstance(right, Number)):
            return Operation(sign, left, right)
        if abs(value := OPERATIONS[sign](left.value, right.value)) > LARGEST_NUMBER:
            raise too_large(f"A number in dice can be up to {LARGEST_NUMBER:,}.")
        return Number(value)


def _count(term: Term) -> int:
    if isinstance(term, Operation):
        return _count(term.left) + _count(term.right)
    return term.count if isinstance(term, Dice) else 0
