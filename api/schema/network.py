"""The graph of a view's relationships."""

import strawberry

from graph.canon.view import View


@strawberry.type
class NetworkCanon:
    view: strawberry.Private[View]
