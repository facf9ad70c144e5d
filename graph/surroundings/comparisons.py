"""Entities side by side."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from pydantic.alias_generators import to_camel

from cypher.statements import statement
from graph.canon.claim_reads import ClaimList, ClaimStatus, Viewed, claim_pages, claims_by_id, last_in_slots
from graph.canon.claims import Claim, ClaimKind
from graph.canon.entity import Entity
from graph.canon.mentions import bind
from graph.canon.tree import ancestries
from graph.canon.view import View
from graph.canon.vocabulary import placement_slot
from graph.errors import ErrorCode, quoted, refusal
from graph.library.traits import traits_of
from graph.paging import Page, Slice, counted_pages
from graph.state.values import StoryValue, values_of
from graph.store.database import Database
from graph.surroundings.ties import Walk, entities_of, ties_among, without_loops
from nlp.names import fold

_COMMON_TIES = statement("queries/surroundings/common_ties")
_COMMON_CLAIMS = statement("queries/surroundings/common_claims")
MOST_COMPARED = 12
MOST_STATES = 2_000


@dataclass(frozen=True)
class Comparison:
    view: View
    entities: tuple[Entity, ...]

    @property
    def uids(self) -> list[str]:
        return [each.uid for each in self.entities]


class Cell(NamedTuple):
    text: str | None = None
    claim: Viewed | None = None


@dataclass(frozen=True)
class Row:
    """One cell for each entity."""

    key: str
    cells: list[Cell]
    is_same: bool

    @classmethod
    def of(cls, key: str, cells: list[Cell]) -> "Row":
        return cls(key, cells, len({cell.text and cell.text.casefold() for cell in cells}) == 1)


class CommonTie(NamedTuple):
    entity: Entity
    ties: list[Viewed]


class _Between(NamedTuple):
    ties: list[Viewed]


def comparison(database: Database, view: View, mentions: Sequence[str]) -> Comparison:
    if len(mentions) > MOST_COMPARED:
        message = f"At most {MOST_COMPARED} entities can be compared, not {len(mentions):,}."
        raise refusal(ErrorCode.TOO_LARGE, message, "entities")
    entities = {each.uid: each for each in bind(database, view, mentions, None, "entities")}
    if len(entities) < 2:
        raise refusal(ErrorCode.INVALID, "Name at least two different entities to compare.", "entities")
    return Comparison(view, tuple(entities.values()))


def field_rows(compared: Comparison) -> list[Row]:
    """Their kinds, and each typed field that one of them has a value in."""
    fields = [{"kind": each.kind} | traits_of(each.record) for each in compared.entities]
    names = dict.fromkeys(name for its in fields for name, value in its.items() if value is not None)
    return [Row.of(to_camel(name), [Cell(_written(its.get(name))) for its in fields]) for name in names]


def _written(value: object) -> str | None:
    return None if value is None else str(value).lower() if isinstance(value, bool) else str(value)


def placement_row(database: Database, compared: Comparison) -> Row:
    view = compared.view
    above = ancestries(database, [(view, uid) for uid in compared.uids])
    parents = [next(iter(each.ancestors), None) for each in above]
    places = entities_of(database, view, set(filter(None, parents)))
    claims = last_in_slots(database, [(view, placement_slot(uid)) for uid in compared.uids])
    cells = [Cell(places[uid].name, claim) if uid else Cell() for uid, claim in zip(parents, claims, strict=True)]
    # Two places may have one name.
    return Row("placement", cells, len(set(parents)) == 1)


def common_place(database: Database, compared: Comparison) -> str | None:
    first, *others = ancestries(database, [(compared.view, uid) for uid in compared.uids])
    return next((uid for uid in first.ancestors if all(uid in each.ancestors for each in others)), None)


def state_rows(database: Database, compared: Comparison) -> list[Row]:
    """By key. A declared value is there with its default, or if it is veiled with its band."""
    view, entities = compared.view, compared.entities
    pages = claim_pages(database, [(ClaimList(view, e.uid, (ClaimKind.STATE,)), Page(MOST_STATES)) for e in entities])
    declared = values_of(database, [(view, each.uid, each.kind) for each in entities])
    keys: dict[str, str] = {}
    columns = []
    for entity, states, values in zip(entities, pages, declared, strict=True):
        if states.has_next:
            message = f"{quoted(entity.name)} has over {MOST_STATES:,} states, which is too many to compare."
            raise refusal(ErrorCode.TOO_LARGE, message, "entities")
        cells = {each.claim.key: Cell(each.claim.value, each) for each in states.items}
        cells |= {each.declaration.title: Cell(_shown(each), each.state) for each in values}
        columns.append({fold(key): cell for key, cell in cells.items()})
        keys = {fold(key): key for key, cell in cells.items() if cell.text is not None} | keys
    return [Row.of(keys[key], [column.get(key, Cell()) for column in columns]) for key in sorted(keys)]


def _shown(held: StoryValue) -> str | None:
    return held.band if held.value is None else held.declaration.declared.write(held.value)


def ties_between(database: Database, compared: Comparison) -> list[Viewed]:
    def find(walk: Walk) -> _Between:
        return _Between(ties_among(database, walk, dict.fromkeys(compared.uids, ""))[0])

    return without_loops(database, Walk(compared.view, placements=True), find).ties


def common_ties(database: Database, asks: Sequence[tuple[Comparison, Page]]) -> list[tuple[Slice[CommonTie], int]]:
    questions = [(compared.view.ask(uids=compared.uids), page) for compared, page in asks]
    answers = []
    for (compared, _), (found, total) in zip(asks, counted_pages(database, _COMMON_TIES, questions, dict), strict=True):
        view = compared.view
        entities = entities_of(database, view, (row["uid"] for row in found.items))
        claims = claims_by_id(database, [(view, uid) for row in found.items for uid in row["ties"]])
        ties = {each.claim.uid: each for each in claims if each}
        items = [CommonTie(entities[row["uid"]], [ties[uid] for uid in row["ties"]]) for row in found.items]
        answers.append((Slice(items, found.places, found.has_next), total))
    return answers


def common_claims(database: Database, asks: Sequence[tuple[Comparison, Page]]) -> list[tuple[Slice[Viewed], int]]:
    questions = [(compared.view.ask(uids=compared.uids), page) for compared, page in asks]
    answers = []
    for (compared, _), (found, total) in zip(
        asks, counted_pages(database, _COMMON_CLAIMS, questions, dict), strict=True
    ):
        items = [Viewed(compared.view.record(Claim, row), ClaimStatus.CURRENT) for row in found.items]
        answers.append((Slice(items, found.places, found.has_next), total))
    return answers
