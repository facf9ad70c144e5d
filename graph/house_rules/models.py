"""The node of a house rule. It is no canon: a rollback leaves it alone."""

from enum import StrEnum

from neomodel import DateTimeNeo4jFormatProperty, IntegerProperty, StringProperty

from graph.store.node import Node, one_of, optional


class RuleScope(StrEnum):
    """From the widest to the narrowest."""

    UNIVERSE = "UNIVERSE"
    STORY = "STORY"
    SCENE = "SCENE"
    ROLL = "ROLL"


class RuleTarget(StrEnum):
    DICE = "DICE"
    THRESHOLD = "THRESHOLD"
    RESOURCE = "RESOURCE"
    SKILL = "SKILL"
    CUSTOM = "CUSTOM"


class HouseRule(Node):
    universe = StringProperty(required=True)
    uid = StringProperty(required=True)
    # The universe's serial when it was made or last widened. Within a scope, the newest wins.
    serial = IntegerProperty(required=True)
    scope = one_of(RuleScope, required=True)
    story = optional(StringProperty())
    scene = optional(StringProperty())
    target = one_of(RuleTarget, required=True)
    # What it is limited to, such as a skill or a category of them.
    applies_to = optional(StringProperty())
    value = StringProperty(required=True)
    reason = optional(StringProperty())
    author = StringProperty(required=True)
    created_at = DateTimeNeo4jFormatProperty(required=True)
    times_used = IntegerProperty(default=0)
    # When it was withdrawn or, if it was for one roll, spent.
    ended_at = optional(DateTimeNeo4jFormatProperty())
