"""Ties that sentences tell of: a fact that states one, and an event by which one gave way to another."""

from collections.abc import Iterable, Mapping
from itertools import permutations

import regex

from graph.canon.claims import Claim, Fact
from graph.canon.entity import Entity
from graph.contradictions.marking import is_unreal, marked, unmarked
from graph.contradictions.spans import Span
from graph.time.times import END_OF_TIME


def stated(fact: Claim, entities: Mapping[str, Entity], wording: regex.Pattern[str]) -> tuple[str, str] | None:
    """The entities at `@` and at `#`, if the wording is the whole of a fact about two."""
    if len(fact.entities) == 2 and all(uid in entities for uid in fact.entities):
        for one, other in permutations(fact.entities):
            if wording.fullmatch(marked(fact, entities[one], entities[other]).removesuffix(" .")):
                return one, other
    return None


def are_of_one_time(one: Span, other: Span) -> bool:
    """An undated fact says what is so now, and nothing of a tie that is over."""
    is_timeless = any(isinstance(each.claim, Fact) and not each.claim.date for each in (one, other))
    return not is_timeless or one.end == other.end == END_OF_TIME


def gave_way(earlier: Span, later: Span, events: Iterable[Span]) -> bool:
    """Whether a tie that was given no end has one in an event, between its own beginning and that of the next."""
    if earlier.stated_end is not None or not later.follows(earlier):
        return False
    between = (each.claim for each in events if each.follows(earlier) and each.start <= later.sure)
    return any(not is_unreal(unmarked(each.text)) for each in between)
