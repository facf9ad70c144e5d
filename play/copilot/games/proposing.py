"""Reads what a game has not yet had read, and adds what that proposes to its review."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import groupby
from typing import cast

from graph.access.viewer import Viewer
from graph.connections.connections import find_connection
from graph.errors import RefusedError, quoted
from graph.games.listening import Listener, credit_runs
from graph.games.models import Annotation, AnnotationKind, Game
from graph.games.proposals import Earlier, grow_review, open_review_of
from graph.games.reads import annotations_of, games_of, require_game
from graph.games.writing import save_game
from graph.gate.committing import Receipt, accept_review
from graph.gate.docket import docket_of
from graph.gate.models import Change, Review
from graph.stage.sittings import turns_between
from graph.store.database import Store
from graph.stories.models import Scene, Turn
from graph.stories.writing import Writing, write
from graph.tracker.changes import ChangeInput
from graph.tracker.extracting import is_story
from graph.tracker.material import material_with_id
from graph.tracker.models import RunStatus, TrackerRun
from graph.tracker.tracking import tracker_for
from graph.tracker.working import Tracker
from nlp.errors import ModelUnavailableError
from nlp.extraction import Kind, KnownEntity
from nlp.progress import Progress
from nlp.readers.transcripts.records import named_by
from play.copilot.games.speakers import Seating

# In turns: how much of what was read before is read again with a new note.
_CONTEXT = 30
_NO_END = 2**31


@dataclass
class Proposed:
    review: Review | None = None
    changes: list[Change] = field(default_factory=list)
    receipt: Receipt | None = None
    notices: list[str] = field(default_factory=list)


def propose(store: Store, viewer: Viewer, game: Game, progress: Progress, new: Sequence[Annotation] = ()) -> Proposed:
    """The turns are stored already, so whatever goes wrong here loses nothing: the next call reads them."""
    tracker = tracker_for(store, viewer, game.universe, progress)
    view, proposed = tracker.view(), Proposed()
    scenes = next((each.scenes for each in games_of(store, view, game.story) if each.uid == game.uid), [])
    seating = Seating.of(store, view, game.speakers, game.unmapped)
    introduced = [
        KnownEntity(cast(Kind, kind), (name,)) for kind, name in _names(annotations_of(store, view, game.story))
    ]
    reading = _Reading(
        tracker, game, Listener(store, view, seating.table, Earlier.than(store, game), introduced, progress)
    )
    inputs = [_introduction(kind, name) for kind, name in _names(new)]
    is_named = bool(inputs)
    # Scenes with the same company are read as one text, which tells more about each name.
    for _, together in groupby(scenes, key=lambda each: (each.secret, sorted(each.participants))):
        try:
            its = list(together)
            inputs += reading.changes(its, is_named and its[-1] is scenes[-1])
        except ModelUnavailableError as error:
            reading.notices.append(f"The turns are stored, but were not read. {error}")
    progress("Preparing the review", 0, None)

    def save(writing: Writing) -> None:
        now = require_game(writing.transaction, game.universe, game.uid)
        proposed.review, proposed.changes = grow_review(writing, viewer, now, inputs)
        reviews = [proposed.review.uid] if proposed.review else []
        read = {uid: max(count, now.read.get(uid, 0)) for uid, count in reading.read.items()}
        save_game(
            writing.transaction, now.but(read=now.read | read, reviews=[*dict.fromkeys([*now.reviews, *reviews])])
        )
        credit_runs(writing.transaction, reading.runs if proposed.changes else [], reviews)

    if inputs or reading.read:
        write(store, viewer, game.universe, save)
    else:
        proposed.review = open_review_of(store, viewer, game)
    proposed.notices = reading.notices
    if game.auto_accept and proposed.review and proposed.changes:
        progress("Accepting what is sure", 0, None)
        # Refused if a keeper has just closed it.
        with suppress(RefusedError):
            proposed.receipt = accept_review(store, viewer, proposed.review.uid)
            proposed.review, ids = proposed.receipt.review or proposed.review, {each.uid for each in proposed.changes}
            proposed.changes = [each for each in docket_of(store, proposed.review).changes if each.uid in ids]
    return proposed


@dataclass
class _Reading:
    tracker: Tracker
    game: Game
    listener: Listener
    read: dict[str, int] = field(default_factory=dict)
    runs: list[TrackerRun] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)

    def changes(self, scenes: Sequence[Scene], again: bool) -> list[ChangeInput]:
        """`again` looks at the last turns even if none is new, for a name that the keeper has just vouched for."""
        store, view, done = self.listener.store, self.listener.view, self.game.read
        spans = [(each.uid, max(0, done.get(each.uid, 0) - _CONTEXT), _NO_END) for each in scenes]
        turns = [each for its in turns_between(store, view.universe, spans) for each in its]
        unread = [each for each in turns if each.position >= done.get(each.source, 0)]
        before = [each for each in turns if each.position < done.get(each.source, 0) and is_story(each)][-_CONTEXT:]
        new, found = list(filter(is_story, unread)), []
        if self.game.connection:
            asked = [(list(its), scene) for scene, its in groupby(new, key=lambda each: each.source)]
            new = []
            for its, scene in asked:
                changes = self._by_model(scene, its)
                found += changes or []
                new += its if changes is None else []
        if new or (again and before):
            found += self.listener.by_rule(material_with_id(store, view, scenes[-1].uid), before, new)
        self.read |= {each.source: each.position + 1 for each in unread}
        return found

    def _by_model(self, scene: str, turns: Sequence[Turn]) -> list[ChangeInput] | None:
        """None if it could not read them."""
        store, view = self.listener.store, self.listener.view
        if (connection := find_connection(store, self.game.connection)) is None:
            self.notices.append(
                f"The connection {quoted(str(self.game.connection))} is gone, so this was read by rule."
            )
            return None
        run, changes = self.listener.by_model(self.tracker, connection, material_with_id(store, view, scene), turns)
        if run.status == RunStatus.FAILED:
            cause = " ".join(run.errors[-1:])
            self.notices.append(
                f"{cause} This was read by rule. To ask the model again: canonry tracker retry {run.uid}"
            )
            return None
        self.runs += [run] if changes else []
        return changes


def _names(annotations: Sequence[Annotation]) -> list[tuple[str, str]]:
    return [named for each in annotations if each.kind == AnnotationKind.NAME and (named := named_by(each.text))]


def _introduction(kind: str, name: str) -> ChangeInput:
    """Known to nobody, as the annotation is, until the name is said."""
    return {"createEntity": {"kind": kind, "name": name, "details": {"visibility": "SECRET"}}}
