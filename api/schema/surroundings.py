"""What lies around entities in a view."""

import strawberry

from graph.canon.view import View


@strawberry.type
class SurroundingsCanon:
    view: strawberry.Private[View]
