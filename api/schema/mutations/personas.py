"""Personas."""


class PersonaMutations:
    pass
