"""A game system's arithmetic: whole numbers from named ones, in bounded time."""

import ast
import math
import operator
from collections.abc import Callable, Mapping
from functools import lru_cache

from simpleeval import DEFAULT_OPERATORS, SimpleEval

from graph.canon.vocabulary import state_key
from graph.errors import ErrorCode, RefusedError, quoted, refusal
from nlp.names import fold
from play.dice.scanning import LARGEST_NUMBER, LONGEST

Values = Mapping[str, int]


def _or_zero(divide: Callable[[float, float], float]) -> Callable[[float, float], float]:
    # Any number on a sheet may come to be 0, and the sheet must still be read.
    return lambda left, right: divide(left, right) if right else 0


_PLAIN = (ast.Add, ast.Sub, ast.USub, ast.UAdd, ast.Not, ast.Eq, ast.NotEq, ast.Lt, ast.LtE, ast.Gt, ast.GtE)
_OPERATORS = {kind: DEFAULT_OPERATORS[kind] for kind in _PLAIN} | {
    ast.Mult: lambda left, right: max(-1e15, min(left * right, 1e15)),
    ast.Div: _or_zero(operator.truediv),
    ast.FloorDiv: _or_zero(operator.floordiv),
    ast.Mod: _or_zero(operator.mod),
}
_FORMS = (ast.BoolOp, ast.And, ast.Or, ast.BinOp, ast.UnaryOp, ast.Compare, ast.IfExp, ast.Name, ast.Load)
_FUNCTIONS = {"min": min, "max": max, "abs": abs}
_DEEPEST = 40


@lru_cache(maxsize=8_192)
def key_of(name: str) -> str:
    """How a name is spelt in a formula, and as a state's key."""
    return fold(state_key(name))


def bounded(number: float) -> int:
    return 0 if math.isnan(number) else math.floor(max(-LARGEST_NUMBER, min(number, LARGEST_NUMBER)))


def wrong(text: str, cause: str) -> RefusedError:
    return refusal(ErrorCode.INVALID, f"{quoted(text)} {cause}.")


def _is_allowed(node: ast.AST, depth: int = 0) -> bool:
    match node:
        case ast.Constant(value):
            return isinstance(value, int | float) and abs(value) <= LARGEST_NUMBER
        case ast.Call(ast.Name(name), arguments, []) if name in _FUNCTIONS:
            fits, within = (len(arguments) == 1 if name == "abs" else len(arguments) > 1), list[ast.AST](arguments)
        case _:
            fits, within = isinstance(node, (*_OPERATORS, *_FORMS)), list(ast.iter_child_nodes(node))
    return fits and depth < _DEEPEST and all(_is_allowed(each, depth + 1) for each in within)


@lru_cache(maxsize=4_096)
def _parsed(text: str) -> ast.expr:
    if len(text) > LONGEST:
        raise refusal(ErrorCode.TOO_LARGE, f"A formula has up to {LONGEST} characters.")
    try:
        tree = ast.parse(fold(text).strip(), mode="eval").body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        raise wrong(text, "is not a formula, such as (value - 10) // 2") from None
    if not _is_allowed(tree):
        raise wrong(text, "holds more than numbers, names, + - * / // %, comparisons, and, or, not, if, min, max, abs")
    return tree


@lru_cache(maxsize=4_096)
def names_in(text: str) -> frozenset[str]:
    nodes = list(ast.walk(_parsed(text)))
    called = [each.func for each in nodes if isinstance(each, ast.Call)]
    return frozenset(each.id for each in nodes if isinstance(each, ast.Name) and each not in called)


def work_out(text: str, values: Values) -> int:
    """Rounded down. A comparison is 1 or 0."""
    if unknown := [name for name in names_in(text) if name not in values]:
        raise wrong(text, f"reads {min(unknown)}, which has no value there")
    evaluator = SimpleEval(_OPERATORS, _FUNCTIONS, lambda node: values[node.id])
    return bounded(evaluator.eval(text, previously_parsed=_parsed(text)))
