"""Watches GraphQL operations."""

from strawberry.extensions import SchemaExtension


class Watched(SchemaExtension):
    pass
