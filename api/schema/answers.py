"""Questions, answered from a view."""

import strawberry

from graph.canon.view import View


@strawberry.type
class AnswerCanon:
    view: strawberry.Private[View]
