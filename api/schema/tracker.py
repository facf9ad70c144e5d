"""The Tracker."""

import strawberry


@strawberry.type
class TrackerQueries:
    pass


@strawberry.type
class TrackerFields:
    pass
