"""Retention."""

import strawberry


@strawberry.type
class RetentionFields:
    pass
