"""Game systems, sheets and house rules."""


class RulesMutations:
    pass
