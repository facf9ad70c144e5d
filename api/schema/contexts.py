"""The canon that a prompt needs."""

import strawberry

from graph.canon.view import View


@strawberry.type
class ContextCanon:
    view: strawberry.Private[View]
