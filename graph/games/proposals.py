"""A game's review, which grows as the game goes on."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import cast

from cypher.statements import statement
from graph.access.viewer import Viewer
from graph.canon.records import Authority
from graph.canon.resolver import NO_SCENE
from graph.games.models import Game
from graph.games.reads import recorded_games
from graph.gate.docket import Docket, docket_of
from graph.gate.models import Change, ChangeStatus, Review, ReviewStatus
from graph.gate.proposal import Author
from graph.gate.review_reads import find_reviews
from graph.ids import digest, new_id
from graph.limits import in_force
from graph.store.database import Database
from graph.stories.models import WITHDRAWN
from graph.stories.writing import Writing
from graph.tracker.changes import ChangeInput
from graph.universes.lock import take_lock
from nlp.extraction import CONFIDENT, Kind, KnownEntity
from nlp.table_talk.candidates import compact

_UNDECIDED = statement("queries/games/undecided")


@dataclass
class Earlier:
    """What a story's games proposed and canon does not have."""

    # By their keys. A review that was discarded counts as rejected.
    rejected: set[str] = field(default_factory=set)
    waiting: set[str] = field(default_factory=set)
    # The new entities among those that wait.
    sure: list[KnownEntity] = field(default_factory=list)
    doubtful: list[KnownEntity] = field(default_factory=list)

    @classmethod
    def than(cls, database: Database, game: Game) -> "Earlier":
        reviews = [uid for each in recorded_games(database, game.universe, game.story) for uid in each.reviews]
        earlier = cls()
        for row in database.run(_UNDECIDED, reviews=reviews, withdrawn=WITHDRAWN) if reviews else ():
            change = Change.from_row(row["change"])
            is_open = change.status == ChangeStatus.OPEN and row["review"] == ReviewStatus.OPEN
            (earlier.waiting if is_open else earlier.rejected).add(change.finding or "")
            if is_open and (made := (change.input or {}).get("createEntity")) and _is_cited(change.input):
                its = earlier.sure if _confidence(change.input) >= CONFIDENT else earlier.doubtful
                its.append(KnownEntity(cast(Kind, made["kind"]), (made["name"],)))
        return earlier


def key_of(change: ChangeInput) -> str:
    """A name is one proposal wherever it is said, and a keeper's own word for it another."""
    ((name, body),) = change.items()
    if name == "createEntity":
        return "game:" + digest(compact(body["name"]), _is_cited(change))
    if name == "editEntity":
        return "game:" + digest(sorted(map(compact, body["addAliases"])))
    # Somebody may well be in the same state or place again later.
    cited = [each["id"] for each in body["details"]["evidence"]] if name in ("setState", "moveEntity") else []
    return "game:" + digest(json.dumps({**body, "details": cited}, sort_keys=True))


def open_review_of(database: Database, viewer: Viewer, game: Game) -> Review | None:
    found = find_reviews(database, [(viewer, uid) for uid in game.reviews[-1:]])
    return next((each for each in found if each and each.status == ReviewStatus.OPEN), None)


def grow_review(
    writing: Writing, viewer: Viewer, game: Game, inputs: Sequence[ChangeInput]
) -> tuple[Review | None, list[Change]]:
    """The game's open review, and the changes that are new in it or surer than they were."""
    transaction, head = writing.transaction, writing.view.head
    review, earlier = open_review_of(transaction, viewer, game), Earlier.than(transaction, game)
    if not inputs:
        return review, []
    universe = take_lock(transaction, game.universe)
    docket = docket_of(transaction, review) if review else None
    if docket is None or len(docket.changes) + len(inputs) > in_force().max_review_changes:
        review, docket = (
            None,
            Docket.new(viewer, Author(viewer.name, Authority.SOURCE), universe, game.title, [], NO_SCENE),
        )
    had, kept, new = {each.finding: each for each in docket.open}, list(docket.changes), []
    surer: list[Change] = []
    for raw in inputs:
        key = key_of(raw)
        if key in earlier.rejected:
            continue
        if change := had.get(key):
            if _confidence(change.input) < CONFIDENT <= _confidence(raw) and not (change.edited_by or change.mark):
                docket.update(change, input=raw, pins={}, basis=head)
                surer.append(change)
        elif key not in earlier.waiting or _confidence(raw) >= CONFIDENT:
            had[key] = Change(uid=new_id("chg"), review=docket.review.uid, input=raw, basis=head, finding=key)
            # What cites nothing rests on the keeper's own word, as an edit of theirs would.
            had[key].edited_by = None if _is_cited(raw) else viewer.name
            new.append(had[key])
    start = max((each.position + 1 for each in kept), default=0)
    while new or surer:
        for position, change in enumerate(new, start):
            change.position = position
        docket = Docket(docket.review, [*kept, *new], docket.unsaved)
        docket.stage(transaction, head)
        # What repeats canon is no news, and what is about a rejected name cannot be committed.
        useless = [each for each in new if each.preview.get("problems") or not each.preview["effect_count"]]
        if not useless:
            docket.review.is_sifted = False
            docket.save(transaction, universe)
            return docket.review, [*surer, *new]
        for change in useless:
            del docket.unsaved[change.uid]
        new = [each for each in new if each.uid in docket.unsaved]
    return review, []


def _details(change: ChangeInput) -> ChangeInput:
    return next(iter(change.values())).get("details") or {}


def _confidence(change: ChangeInput) -> float:
    return float(_details(change).get("confidence") or 1)


def _is_cited(change: ChangeInput) -> bool:
    return bool(_details(change).get("evidence"))
