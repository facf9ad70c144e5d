"""The GraphQL schema. Resolvers only translate: rules and permissions are the graph's."""

# The graph's enums have to be declared before any type uses one.
from api.schema import vocabulary

__all__ = ["vocabulary"]
