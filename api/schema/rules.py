"""Game systems, sheets and house rules."""


class RulesQueries:
    pass


class RulesFields:
    pass
