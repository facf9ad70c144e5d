"""The nodes of evidence. A passage's words never change, but for those of a turn that nothing cites yet."""

from enum import StrEnum

from neomodel import (
    BooleanProperty,
    DateTimeNeo4jFormatProperty,
    IntegerProperty,
    JSONProperty,
    RelationshipTo,
    StringProperty,
)

from graph.store.node import Node, one_of, optional


class Authority(StrEnum):
    SOURCE = "SOURCE"
    GM = "GM"
    PLAYER = "PLAYER"
    SYSTEM = "SYSTEM"


class Passage(Node):
    universe = StringProperty(required=True)
    uid = StringProperty(required=True)
    source = StringProperty(required=True)
    position = IntegerProperty(required=True)
    text = StringProperty(required=True)
    locator = StringProperty(required=True)
    # Of a message in a chat: who sent it, when, and with whose authority.
    speaker = optional(StringProperty())
    said_at = optional(DateTimeNeo4jFormatProperty())
    voice = optional(one_of(Authority))
    # Its file no longer has it. It stays for the claims that cite it, and only keepers read it.
    withdrawn = optional(BooleanProperty())
    # For each quotation of it that the file still bears out, the passage and the words that do so now.
    carried = JSONProperty()


class Source(Node):
    universe = StringProperty(required=True)
    uid = StringProperty(required=True)
    number = IntegerProperty(required=True)
    title = StringProperty(required=True)
    # As it was stored. A commit reveals or conceals it with a SourceAudience record.
    secret = BooleanProperty(required=True)
    # Of all that decided how its file was last read, by which a second import knows it.
    digest = optional(StringProperty())
    # The folder that its file came in, the file's path there, and which of the file's documents it is.
    collection = optional(StringProperty())
    path = optional(StringProperty())
    part = optional(StringProperty())
    format = optional(StringProperty())
    # The source whose GM-only passages this one holds.
    part_of = optional(StringProperty())
    # What a keeper gave it, in place of its speakers' own.
    authority = optional(one_of(Authority))
    passage_count = IntegerProperty(required=True)
    withdrawn_count = optional(IntegerProperty())
    created_at = DateTimeNeo4jFormatProperty(required=True)
    updated_at = optional(DateTimeNeo4jFormatProperty())
    # The head when it was last edited as a secret. Its audience at an earlier commit does not get its new words.
    guarded_from = optional(IntegerProperty())
    removed_at = optional(DateTimeNeo4jFormatProperty())

    passages = RelationshipTo(Passage, "HAS_PASSAGE")
