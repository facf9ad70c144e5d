"""Reviews, their changes, and commits."""

from enum import StrEnum

from neomodel import (
    ArrayProperty,
    BooleanProperty,
    DateTimeNeo4jFormatProperty,
    IntegerProperty,
    JSONProperty,
    RelationshipTo,
    StringProperty,
)

from graph.canon.claims import Claim
from graph.canon.records import Authority
from graph.canon.resolver import Channel, Scene
from graph.store.node import Node, one_of, optional, strings

# How the `finding` of a change begins if the engine decided it in play.
RULING = "ruling:"


class ReviewStatus(StrEnum):
    OPEN = "OPEN"
    COMMITTED = "COMMITTED"
    DISCARDED = "DISCARDED"


class ChangeStatus(StrEnum):
    OPEN = "OPEN"
    COMMITTED = "COMMITTED"
    REJECTED = "REJECTED"


class Mark(StrEnum):
    ACCEPT = "ACCEPT"
    REJECT = "REJECT"


class Review(Node):
    uid = StringProperty(required=True)
    universe = StringProperty(required=True)
    title = StringProperty(required=True)
    status = one_of(ReviewStatus, default=ReviewStatus.OPEN)
    created_at = DateTimeNeo4jFormatProperty(required=True)
    # When it was last saved, which for a discarded one is when it was discarded.
    updated_at = optional(DateTimeNeo4jFormatProperty())
    # The universe's serial when it was opened, and when it last changed.
    number = IntegerProperty(required=True)
    serial = IntegerProperty(required=True)
    # The id of the token that proposed it, and the name and authority that its claims get.
    proposer = StringProperty(required=True)
    author = StringProperty(required=True)
    authority = one_of(Authority, required=True)
    commits = ArrayProperty(IntegerProperty(), default=list)
    # Whether an agent tried in it to write a value that it does not own.
    has_refusals = BooleanProperty(default=False)
    # The source that an import proposed it from.
    source = optional(StringProperty())
    # Automatic acceptance has been over it, so what is open is for a person.
    is_sifted = BooleanProperty(default=False)
    # A reconciliation's changes are all for a person to decide.
    is_reconciliation = BooleanProperty(default=False)

    channel = one_of(Channel, default=Channel.EXACT)
    protagonist = optional(StringProperty())
    at_hand = strings()

    # Digests of a quick write's idempotency key and of its changes.
    retry_key = optional(StringProperty())
    retry_changes = optional(StringProperty())

    # A revert or a rollback undoes the commits after `undo_start` up to `undo_end`.
    undo_start = optional(IntegerProperty())
    undo_end = optional(IntegerProperty())
    is_rollback = BooleanProperty(default=False)

    @property
    def scene(self) -> Scene:
        return Scene(Channel(self.channel), self.protagonist, tuple(self.at_hand))


class Change(Node):
    uid = StringProperty(required=True)
    review = StringProperty(required=True)
    position = IntegerProperty(required=True)
    status = one_of(ChangeStatus, default=ChangeStatus.OPEN)
    reason = optional(StringProperty())
    commit = optional(IntegerProperty())
    edited_by = optional(StringProperty())
    # While it is open: what a keeper means to do with it, and why reject it.
    mark = optional(one_of(Mark))
    mark_reason = optional(StringProperty())
    # In a reconciliation: why it is proposed.
    grounds = optional(StringProperty())
    # The key by which an import or a reconciliation does not propose it twice, or play follows what becomes of it;
    # and the passage that it came from.
    finding = optional(StringProperty())
    passage = optional(StringProperty())

    input = JSONProperty()
    pins = JSONProperty()
    # The head that it was staged against, and what must not have changed since.
    basis = IntegerProperty(required=True)
    touches = strings()
    preview = JSONProperty(required=True)
    # For a proposer who does not see everything: the input and preview as they were in that view.
    as_proposed = JSONProperty()


class Commit(Node):
    universe = StringProperty(required=True)
    number = IntegerProperty(required=True)
    message = StringProperty(required=True)
    author = StringProperty(required=True)
    review = StringProperty(required=True)
    # The version of the statements in cypher/canon that made it.
    statements = StringProperty(required=True)
    created_at = DateTimeNeo4jFormatProperty(required=True)
    # The story's present as it left it, if there was one.
    clock = optional(IntegerProperty())
    # Over the records that it opened and closed.
    seal = optional(IntegerProperty())
    # The number of the review in which it staged what fell due.
    consequences = optional(IntegerProperty())

    retconned = RelationshipTo(Claim, "RETCONS")
