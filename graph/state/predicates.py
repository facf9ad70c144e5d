"""The conditions and scores in a `state.yaml`: small expressions over a universe's state."""

import ast
from collections.abc import Callable, Collection
from typing import Any

from simpleeval import DEFAULT_OPERATORS, EvalWithCompoundTypes, InvalidExpression

from graph.canon.resolver import resolve, why_unbound
from graph.canon.vocabulary import WORLD, state_key, state_slot
from graph.errors import ErrorCode, RefusedError, listed, quoted, refusal
from graph.gate.draft import Draft
from graph.gate.lookups import By
from graph.state.records import ValueDeclaration
from graph.state.values import value_in
from graph.time.plans import Contract, Deadline, Plan
from nlp.names import fold

_OPERATORS = (
    *(ast.Add, ast.Sub, ast.Mult, ast.Div, ast.USub, ast.Not),
    *(ast.Eq, ast.NotEq, ast.Lt, ast.LtE, ast.Gt, ast.GtE, ast.In, ast.NotIn),
)
_FORMS = (ast.Expression, ast.BoolOp, ast.And, ast.Or, ast.BinOp, ast.UnaryOp, ast.Compare, ast.IfExp)
_ATOMS = (ast.Call, ast.Name, ast.Load, ast.Constant, ast.List, ast.Tuple)
_ARITHMETIC: dict[str, Callable[..., Any]] = {"min": min, "max": max, "abs": abs, "len": len}
_FUNCTIONS = ("state", "place", "contract", "deadline", *_ARITHMETIC)
_WORDS = {"true": True, "false": False}


def _product(one: object, other: object) -> float:
    # Repeating a list is a way to fill the memory in a few characters.
    if not (isinstance(one, int | float) and isinstance(other, int | float)):
        raise TypeError("only numbers can be multiplied")
    return float(one) * other


def check_expression(text: str, keys: Collection[str], *path: str) -> None:
    """Refuse one that could never be worked out from the values with those keys."""
    try:
        nodes = list(ast.walk(ast.parse(text, mode="eval")))
    except (SyntaxError, RecursionError, MemoryError):
        raise refusal(ErrorCode.INVALID, f"{quoted(text)} is not an expression, such as favor >= 60.", *path) from None
    called = [node.func for node in nodes if isinstance(node, ast.Call)]
    for node in nodes:
        if not isinstance(node, (*_OPERATORS, *_FORMS, *_ATOMS)):
            cause = "holds more than comparisons, and, or, not, + - * / and functions"
        elif node in called and getattr(node, "id", None) not in _FUNCTIONS:
            cause = f"calls something other than {listed(_FUNCTIONS, len(_FUNCTIONS))}"
        elif isinstance(node, ast.Name) and node not in called and fold(node.id) not in (*keys, *_WORDS):
            cause = f"reads {node.id}, which is not a value declared for the world or for the same entity"
        else:
            continue
        raise refusal(ErrorCode.INVALID, f"{quoted(text)} {cause}.", *path)


class Readings:
    """What expressions read: the keeper's canon in a draft, at its clock."""

    def __init__(self, draft: Draft) -> None:
        self._draft = draft

    def value(self, key: str, entity: str | None) -> Any:
        """A declared value, or failing that a plain state's text."""
        declarations = self._draft.find(ValueDeclaration, By.KIND, ValueDeclaration.KIND)
        holder = self._draft.with_id(entity) if entity else None
        state = self._draft.holder(state_slot(entity or WORLD, key))
        for each in declarations:
            if each.title == fold(state_key(key)) and each.declared.is_for(holder.kind if holder else None):
                return value_in(each.declared, state)
        return state and state.value

    def evaluate(self, text: str, entity: str | None = None) -> Any:
        """A bare key is the entity's own value, unless it is declared for the world."""
        of_world = {
            each.title
            for each in self._draft.find(ValueDeclaration, By.KIND, ValueDeclaration.KIND)
            if each.declared.is_for(None)
        }

        def name(node: ast.Name) -> Any:
            key = fold(node.id)
            return _WORDS[key] if key in _WORDS else self.value(key, None if key in of_world else entity)

        functions = _ARITHMETIC | {
            "state": lambda mention, key: self.value(key, self._entity(mention)),
            "place": self._place,
            "contract": lambda title: self._plan(Contract, title),
            "deadline": lambda title: self._plan(Deadline, title),
        }
        operators = {kind: DEFAULT_OPERATORS[kind] for kind in _OPERATORS} | {ast.Mult: _product}
        try:
            return EvalWithCompoundTypes(operators, functions, name).eval(text)
        except (InvalidExpression, ArithmeticError, TypeError, ValueError, AttributeError, RecursionError) as error:
            raise refusal(ErrorCode.INVALID, f"{quoted(text)} cannot be worked out: {error}.") from None

    def holds(self, text: str | None, entity: str | None = None) -> bool:
        """A condition that cannot be worked out, as when it names someone not yet in canon, does not hold."""
        try:
            return text is None or bool(self.evaluate(text, entity))
        except RefusedError:
            return False

    def _entity(self, mention: str) -> str:
        resolution = resolve(mention, self._draft)
        if resolution.entity is None:
            raise RefusedError([why_unbound(mention, resolution)])
        return resolution.entity.uid

    def _place(self, mention: str) -> str | None:
        placement = self._draft.placement_of(self._entity(mention))
        return self._draft.name_of(placement.object) if placement and placement.object else None

    def _plan(self, declared: type[Plan], title: str) -> str | None:
        now = self._draft.clock.instant
        titled = [
            each for each in self._draft.find(declared, By.KIND, declared.KIND) if fold(each.title) == fold(title)
        ]
        newest = max((each for each in titled if each.has_begun(now)), key=lambda each: each.order, default=None)
        if isinstance(newest, Contract):
            return newest.steps_by(now)[-1].stage.lower()
        return newest.status(now).lower() if isinstance(newest, Deadline) else None
