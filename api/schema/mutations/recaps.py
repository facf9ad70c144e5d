"""The co-pilot's recaps."""


class RecapMutations:
    pass
