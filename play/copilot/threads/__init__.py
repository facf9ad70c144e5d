"""A story's loose ends: found, entered, ranked and settled."""
