"""How a sentence tells of death and of return. It is read as folded words, with `@` for the one in question."""

import regex

KILLED = "killed|slain|murdered|executed|assassinated|beheaded|hanged"
KILLS = "killed|kills|slew|slays|murdered|murders|executed|executes|assassinated|beheaded|hanged"
RAISED = "resurrected|revived|reanimated|reborn|raised from|brought back|restored to life"
_WOUNDS = (
    "stab(?:s|bed)|shoots|shot|strikes|struck|runs|ran|cuts?|beats?|(?:poison|impal|strangl|crush|attack)(?:e?s|ed)"
)
_DONE = "put|stabbed|shot|beaten|burn(?:ed|t)|stoned|crushed|trampled|mauled|hacked|tortured|flogged|starved|choked"
_ILLS = "wounds?|injur(?:y|ies)|fever|plague|pox|illness|sickness|disease|infection|poison|venom|old age"
_OWN = "(?:his|her|their)"
UNDEAD = "undead|ghost|vampire|lich|zombie|revenant|wraith"

# Where the entity is the subject of a clause.
AGENT = (
    r"(?:^|[,.;:] |\b(?:then|when|but|while) |^(?:at|on|in|that|(?:the )?next|later|by)(?: \w+){0,3} )@(?: ,[^,.]+,)?"
)
ADVERB = r"(?: (?:\w+ly|then|later|now|also|again|himself|herself))*+"
DIES = regex.compile(
    rf"{AGENT}{ADVERB} (?:(?:is|lies|lay|fell|was|was found)(?: now)? (?:dead|deceased)"
    r"(?! \w+ed\b| drunk| set| wrong)"
    rf"|(?:has )?(?:died|dies|perishe[ds]|passe[ds] away|fell in battle|drown(?:ed|s)(?= in| at| \.|$))"
    rf"|succumb(?:s|ed) to(?: \w+){{0,3}} (?:{_ILLS})"
    r"|(?:[a-z]+ ){1,6}and (?:died|dies|perishe[ds])"
    r"|(?:bled|bleeds|starve[ds]|froze|freezes|burn\w+|choke[ds]) to death"
    rf"|(?:f[ae]lls?|plunge[ds]|leap\w+) to {_OWN} death|breathe[ds] {_OWN} last|(?:met|meets) {_OWN} (?:end|death)"
    rf"|(?:lost|loses|gave|gives) {_OWN} life(?! 's| savings| to)|(?:took|takes) {_OWN} own life"
    rf"|(?:is|was|has been){ADVERB} (?:{KILLED}|drowned|(?:{_DONE}) to death|burn\w+ at the stake))\b"
    rf"|\b(?:{_WOUNDS}|put|puts) @ to death|\b(?:{_WOUNDS}) @(?! 's)[^.]* (?:, killing|and kill(?:ed|s)) (?:him|her)"
    r"(?= [,.]|$| \w+ly\b| outright| on the spot)"
    rf"|\b(?:{KILLS}) @(?! 's)|^(?:the )?(?:death|murder|execution) of @(?= in| at| \.|$)"
)
RETURNS = regex.compile(
    rf"@{ADVERB} (?:(?:is|was|has been|became|becomes)(?: found| still)?{ADVERB}"
    rf" (?:an? )?(?:alive|{RAISED}|{UNDEAD})"
    rf"|survived|faked \w+ (?:own )?death|(?:rose|rises|returned|returns|came back|comes back)"
    rf" (?:from (?:the |his |her )?(?:dead|death|grave)|to life|as an? (?:{UNDEAD})))\b"
    r"|\b(?:resurrect(?:ed|s)|revive[ds]|reanimate[ds]) @(?! 's)"
    r"|\b(?:raise[ds]|brought|brings) @ from the"
    r"|(?<!\bto \w+ )@ (?:(?:is|was) \w+ )?(?:back )?(?:from (?:the )?(?:dead|death)|to life)\b"
)
_LOOKS_BACK = regex.compile(
    r"\b(?:flashback|ago|earlier|posthumous\w*|in (?:an? |\w+ 's |his |her )?(?:dream|vision|memory|recording)s?"
    rf"|before (?:his|her|their) death|in (?:his|her|their) youth|as an? (?:child|boy|girl|spirit|{UNDEAD}))\b"
)
# What they tell of may be long past, while the telling is not.
_REPORTED = regex.compile(r"(?<=@ (?:said|says|told \w+|tells \w+|\w+ed|\w+s)) that [^,.]*")


def looks_back(said: str) -> bool:
    return bool(_LOOKS_BACK.search(_REPORTED.sub("", said)))
