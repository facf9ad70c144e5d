"""The co-pilot's threads."""


class ThreadFields:
    pass
