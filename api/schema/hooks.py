"""The co-pilot's hooks."""


class HookFields:
    pass
