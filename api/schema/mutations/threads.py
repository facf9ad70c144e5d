"""The co-pilot's threads."""


class ThreadMutations:
    pass
