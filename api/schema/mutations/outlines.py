"""The co-pilot's outlines."""


class OutlineMutations:
    pass
