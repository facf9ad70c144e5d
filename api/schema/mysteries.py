"""The co-pilot's mysteries."""


class MysteryFields:
    pass
