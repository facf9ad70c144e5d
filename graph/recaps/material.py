"""Reads what a recap is made from. Each function expects scenes, turns or a story that the view was given."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from cypher.statements import statement
from graph.canon.claims import Claim
from graph.canon.entity_reads import entities_by_id
from graph.canon.view import View
from graph.canon.wording import sentence
from graph.paging import END
from graph.store.database import Database
from graph.stories.models import Story
from nlp.articles import in_passing

_LINES = statement("queries/recaps/lines")
_CITING = statement("queries/recaps/citing")
_PLAYED = statement("queries/recaps/played")


class Spoken(NamedTuple):
    """As little of a turn as will do, since a game has thousands."""

    uid: str
    position: int
    speaker: str
    kind: str | None
    entity: str | None
    text: str
    # As JSON.
    ruling: str | None


def spoken_in(database: Database, view: View, scenes: Sequence[str], stop: int = END) -> list[list[Spoken]]:
    answers = database.ask(_LINES, [view.ask(scene=uid, stop=stop) for uid in scenes])
    return [[Spoken(*each) for row in rows for each in row["turns"]] for rows in answers]


def claims_citing(database: Database, view: View, turns: Iterable[str], *, retconned: bool = False) -> list[Claim]:
    rows = database.run(_CITING, ask=view.ask(turns=list(turns), retconned=retconned))
    return [view.record(Claim, row["claim"]) for row in rows]


def sentences_for(database: Database, view: View, claims: Sequence[Claim]) -> list[str]:
    uids = sorted({uid for claim in claims for uid in claim.entities})
    found = zip(uids, entities_by_id(database, [(view, uid) for uid in uids]), strict=True)
    names = {uid: in_passing(entity.name) for uid, entity in found if entity}
    texts = (sentence(claim, lambda uid: names.get(uid, "someone")) for claim in claims)
    return [f"The {each[4:]}" if each.startswith("the ") else each for each in texts]


def party_of(database: Database, view: View, story: Story) -> list[str]:
    """For a keeper: its cast, and whoever a player has spoken as."""
    uids = {*story.cast, *(row["entity"] for row in database.run(_PLAYED, ask=view.ask(story=story.uid)))}
    return sorted({each.uid for each in entities_by_id(database, [(view, uid) for uid in uids]) if each})
