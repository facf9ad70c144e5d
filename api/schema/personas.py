"""Personas."""


class PersonaQueries:
    pass


class PersonaFields:
    pass
