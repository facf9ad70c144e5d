"""Its nodes, which draw no edges."""

from neomodel import DateTimeNeo4jFormatProperty, StringProperty

from graph.store.node import Node


class WhatIf(Node):
    """Some changes, tried out in a fork."""

    universe = StringProperty(required=True)
    uid = StringProperty(required=True)
    created_at = DateTimeNeo4jFormatProperty(required=True)
