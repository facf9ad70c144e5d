"""The co-pilot's games."""


class GameFields:
    pass
