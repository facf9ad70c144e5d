"""The co-pilot's prep."""


class PrepFields:
    pass
