"""What factions want, and where that leads."""

import strawberry

from graph.canon.view import View


@strawberry.type
class GoalCanon:
    view: strawberry.Private[View]
