"""The co-pilot's mysteries."""


class MysteryMutations:
    pass
