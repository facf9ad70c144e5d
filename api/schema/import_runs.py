"""Imports under way."""

import strawberry


@strawberry.type
class ImportRunFields:
    pass
