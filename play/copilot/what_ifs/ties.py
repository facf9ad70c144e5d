"""The relationships that a what-if gives a meaning to."""

LEADING = frozenset({"LEADS"})
SERVING = LEADING | {"MEMBER_OF", "WORKS_FOR", "SERVES"}
HOLDING = frozenset({"OWNS", "RULES", "CONTROLS", "HOLDS"})
FRIENDLY = frozenset({"ALLY_OF", "ALLIED_WITH", "FRIEND_OF"})
HOSTILE = frozenset({"ENEMY_OF", "AT_WAR_WITH", "RIVAL_OF"})
