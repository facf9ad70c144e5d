"""The nodes of play. They refer to each other and to entities by id alone, and draw no edges.

Nothing here repeats what other nodes say, such as a count of turns: it would have to differ for each viewer.
"""

from enum import StrEnum

from neomodel import BooleanProperty, DateTimeNeo4jFormatProperty, IntegerProperty, JSONProperty, StringProperty

from graph.evidence.models import Passage
from graph.store.node import Node, one_of, optional, strings
from graph.time.times import Precision

# How the id of a turn begins, which tells it from a source's passage.
TURN = "trn"
# Why a change was rejected, where it was for no fault of its own.
WITHDRAWN = "Withdrawn: the turn that it quotes was changed or taken back."


class StoryType(StrEnum):
    CAMPAIGN = "CAMPAIGN"
    ARC = "ARC"
    EPISODE = "EPISODE"
    ONE_SHOT = "ONE_SHOT"


class StoryStatus(StrEnum):
    PLANNED = "PLANNED"
    ACTIVE = "ACTIVE"
    PAUSED = "PAUSED"
    COMPLETED = "COMPLETED"
    ABANDONED = "ABANDONED"


class SceneStatus(StrEnum):
    PLANNED = "PLANNED"
    ACTIVE = "ACTIVE"
    COMPLETED = "COMPLETED"


class Speaker(StrEnum):
    GM = "GM"
    PLAYER = "PLAYER"
    CHARACTER = "CHARACTER"
    SYSTEM = "SYSTEM"


class TurnKind(StrEnum):
    ACTION = "ACTION"
    DIALOGUE = "DIALOGUE"
    QUESTION = "QUESTION"
    RULING = "RULING"
    NARRATION = "NARRATION"
    CLOSING = "CLOSING"
    TABLE_TALK = "TABLE_TALK"


class Story(Node):
    universe = StringProperty(required=True)
    uid = StringProperty(required=True)
    title = StringProperty(required=True)
    # The folded title, which no other story of the universe has.
    key = StringProperty(required=True)
    type = one_of(StoryType, required=True)
    theme = optional(StringProperty())
    premise = optional(StringProperty())
    status = one_of(StoryStatus, required=True)
    secret = BooleanProperty(required=True)
    # The characters who take part whether or not they are at any scene.
    cast = strings()
    created_at = DateTimeNeo4jFormatProperty(required=True)
    archived_at = optional(DateTimeNeo4jFormatProperty())

    # Only a story that is played has a driver, and the rest of these.
    driver = optional(StringProperty())
    driver_settings = JSONProperty()
    # A template's key, or the id of a system in the library.
    game_system = optional(StringProperty())
    persona = optional(StringProperty())
    connection = optional(StringProperty())
    narrator_knows_secrets = optional(BooleanProperty())
    seal_every = optional(IntegerProperty())
    auto_accept = optional(BooleanProperty())
    seed = optional(StringProperty())
    agents = JSONProperty()


class Scene(Node):
    universe = StringProperty(required=True)
    uid = StringProperty(required=True)
    story = StringProperty(required=True)
    # The universe's serial when it was made. It orders scenes and is never shown, since its gaps tell of secrets.
    serial = IntegerProperty(required=True)
    title = StringProperty(required=True)
    key = StringProperty(required=True)
    purpose = optional(StringProperty())
    summary = optional(StringProperty())
    status = one_of(SceneStatus, required=True)
    secret = BooleanProperty(required=True)
    # Entities, by the ids that they had then. Reads follow later merges.
    location = optional(StringProperty())
    participants = strings()
    # The recorded game that it is a part of.
    game = optional(StringProperty())
    # When in the story it is set.
    moment = optional(IntegerProperty())
    precision = optional(one_of(Precision))
    created_at = DateTimeNeo4jFormatProperty(required=True)
    archived_at = optional(DateTimeNeo4jFormatProperty())


class Turn(Passage):
    """A passage whose `source` is a scene, so that claims cite it as they do any other.

    Off the selected timeline its `source` is its timeline, so that nothing reads, finds or cites it.
    """

    story = StringProperty(required=True)
    speaker = one_of(Speaker, required=True)
    entity = optional(StringProperty())
    # The name of the token that added it.
    author = StringProperty(required=True)
    # The universe's serial when it was added or last edited, by which search finds what is new.
    serial = IntegerProperty(required=True)
    created_at = DateTimeNeo4jFormatProperty(required=True)
    edited_at = optional(DateTimeNeo4jFormatProperty())

    kind = optional(one_of(TurnKind))
    # In a recorded game: who said it, as the table calls them.
    said_by = optional(StringProperty())
    # The timeline that it was added to, unless that is its scene's first.
    timeline = optional(StringProperty())
    # Every text that it was given, with that text's views, once there are several; and which of them it reads.
    swipes = JSONProperty()
    swipe = optional(IntegerProperty())
    # How it is told to each character, by id.
    views = JSONProperty()
    # What the engine decided, as a `Ruling`.
    ruling = JSONProperty()


class SceneTimeline(Node):
    """One way that a scene went. It has the first turns of its parent, and then its own."""

    universe = StringProperty(required=True)
    uid = StringProperty(required=True)
    story = StringProperty(required=True)
    scene = StringProperty(required=True)
    # From 1, in its scene.
    ordinal = IntegerProperty(required=True)
    title = StringProperty(required=True)
    parent = optional(StringProperty())
    inherits = IntegerProperty(default=0)
    is_selected = BooleanProperty(required=True)
    created_at = DateTimeNeo4jFormatProperty(required=True)


def is_table_talk(passage: Passage) -> bool:
    return isinstance(passage, Turn) and passage.kind == TurnKind.TABLE_TALK
