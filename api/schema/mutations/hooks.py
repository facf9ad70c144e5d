"""The co-pilot's hooks."""


class HookMutations:
    pass
