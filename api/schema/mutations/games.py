"""The co-pilot's games."""


class GameMutations:
    pass
