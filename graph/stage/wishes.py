"""Tries what agents want written on the gate, which clamps it and holds them to `owners`. Nothing is stored."""

from collections.abc import Sequence
from dataclasses import dataclass

from graph.canon.arrangements import arrangements
from graph.canon.records import Authority
from graph.canon.resolver import NO_SCENE
from graph.canon.view import View
from graph.canon.vocabulary import WORLD, state_slot
from graph.gate.draft import Draft
from graph.gate.planning import plan
from graph.gate.proposal import Author, Proposal
from graph.gate.step import Desk
from graph.ids import new_id
from graph.stage.rulings import Deed, Effect, Thing
from graph.stage.stage import Stage
from graph.state.declarations import ValueVisibility
from graph.state.records import ValueDeclaration
from graph.store.database import Database
from graph.stories.models import Turn
from nlp.names import fold

_ENGINE = Author("play", Authority.GM)


@dataclass(frozen=True)
class Wish:
    agent: str
    key: str
    entity: str | None
    # One of the two.
    by: float | None
    to: str | None
    why: str


def declarations(database: Database, view: View) -> list[ValueDeclaration]:
    (found,) = arrangements(database, [(view.as_keeper(), ValueDeclaration.KIND)])
    return [each for each in found if isinstance(each, ValueDeclaration)]


def owned_by(declared: Sequence[ValueDeclaration], agent: str) -> list[ValueDeclaration]:
    return [each for each in declared if fold(agent) in map(fold, each.declared.owners)]


def granted(database: Database, view: View, stage: Stage, turn: Turn, wishes: Sequence[Wish]) -> list[Effect | str]:
    """For each wish, its effect or why it has none.

    Steps up and down add together. Otherwise the first agent to write a value in a turn has it.
    """
    desk = Desk(Draft(database, view := view.as_keeper()), NO_SCENE)
    staged = [each for _, each in stage.holding(view) if each.deed is Deed.VALUE]
    earlier = [
        _change(each.key, stage.id_of(each.subject) if each.subject else None, "Staged.", to=each.text)
        for each in staged
    ]
    plan(desk, [Proposal(new_id("chg"), each, _ENGINE) for each in earlier])
    public = {each.title for each in declarations(database, view) if each.declared.visibility is ValueVisibility.PUBLIC}
    details, writers = {"evidence": [{"id": turn.uid, "quote": turn.text[:300]}]}, dict[str, Wish]()

    def grant(wish: Wish) -> Effect | str:
        first = writers.get(slot := state_slot(wish.entity or WORLD, wish.key))
        if first and first.agent != wish.agent and (first.by is None or wish.by is None):
            return f"Overruled on {wish.key}: {first.agent} wrote it first."
        change = _change(wish.key, wish.entity, wish.why, by=wish.by, to=wish.to, details=details)
        (outcome,) = plan(desk, [Proposal(new_id("chg"), change, Author(wish.agent, Authority.SYSTEM))])
        if outcome.preview.problems:
            return f"Refused: {outcome.preview.problems[0].message}"
        writers.setdefault(slot, wish)
        receipt = outcome.preview.receipt
        return Effect(
            deed=Deed.VALUE,
            subject=Thing(uid=wish.entity) if wish.entity else None,
            key=receipt["key"],
            text=receipt["after"],
            # A public value's reason is public, and an agent may have a secret one.
            why=f"Written by the agent {wish.agent}." if receipt["key"] in public else f"{wish.agent}: {wish.why}",
            is_hidden=receipt["key"] not in public,
        )

    return list(map(grant, wishes))


def _change(key: str, entity: str | None, why: str, **more: object) -> dict[str, object]:
    return {"changeValue": {"key": key, "entity": entity, "why": why, **more}}
