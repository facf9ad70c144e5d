"""The record of what a model was asked to read, and what that cost. It draws no edges."""

from enum import StrEnum

from neomodel import (
    ArrayProperty,
    BooleanProperty,
    DateTimeNeo4jFormatProperty,
    IntegerProperty,
    JSONProperty,
    StringProperty,
)

from graph.connections.models import Metered
from graph.store.node import one_of, optional, strings


class RunStatus(StrEnum):
    STAGED = "STAGED"
    RUNNING = "RUNNING"
    INTERRUPTED = "INTERRUPTED"
    FAILED = "FAILED"
    IN_REVIEW = "IN_REVIEW"
    NO_CHANGE = "NO_CHANGE"
    COMMITTED = "COMMITTED"
    DISCARDED = "DISCARDED"

    @property
    def is_unread(self) -> bool:
        return self in (RunStatus.STAGED, RunStatus.RUNNING, RunStatus.INTERRUPTED, RunStatus.FAILED)

    @property
    def is_settled(self) -> bool:
        return not self.is_unread and self is not RunStatus.IN_REVIEW


class TrackerRun(Metered):
    """Its counts are of all its attempts. A range of a replay is a run too."""

    universe = StringProperty(required=True)
    uid = StringProperty(required=True)
    # The id of a source or of a scene.
    source = StringProperty(required=True)
    title = StringProperty(required=True)
    # The universe's serial when it was made, and its place among the runs made with it.
    number = IntegerProperty(required=True)
    position = IntegerProperty(default=0)
    is_replay = BooleanProperty(default=False)
    # By id, since an edited file moves its passages.
    passages = strings()
    passage_count = IntegerProperty(required=True)
    # As it was left. That its worker has died, or what became of its reviews, is worked out on reading.
    status = one_of(RunStatus, default=RunStatus.STAGED)
    # The job that last took it, which alone may write to it.
    worker = optional(StringProperty())
    attempts = IntegerProperty(default=0)
    window_count = IntegerProperty(default=0)
    windows_read = IntegerProperty(default=0)
    dropped_count = IntegerProperty(default=0)
    # The latest, of any attempt.
    errors = strings()
    reviews = strings()
    author = StringProperty(required=True)
    created_at = DateTimeNeo4jFormatProperty(required=True)


class TrackerWindow(Metered):
    """One that was read, or that failed in the run's latest attempt."""

    universe = StringProperty(required=True)
    run = StringProperty(required=True)
    # The first of the places of its messages.
    position = IntegerProperty(required=True)
    places = ArrayProperty(IntegerProperty(), default=list)
    locator = StringProperty(required=True)
    error = optional(StringProperty())
    # Kept until they are in a review.
    findings = JSONProperty()
    finding_count = IntegerProperty(default=0)
    dropped = strings()
    # The audience for which its prompt was written. Its findings go to no wider one.
    secret = BooleanProperty(required=True)
    known_to = strings()
