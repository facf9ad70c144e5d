"""The co-pilot's outlines."""


class OutlineFields:
    pass
