"""The co-pilot's recaps."""


class RecapFields:
    pass
