"""A story's loose ends."""
