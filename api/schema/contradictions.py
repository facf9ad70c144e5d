"""Claims that cannot both hold."""

import strawberry

from graph.canon.view import View


@strawberry.type
class ContradictionCanon:
    view: strawberry.Private[View]
