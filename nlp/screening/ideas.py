"""What a word stands for, so that two wordings of one thing meet."""

from functools import lru_cache

from nlp.lives import KILLED, KILLS, RAISED
from nlp.questions.senses import meaning_of
from nlp.questions.words import ARTICLES, AUXILIARIES, GRAMMAR, NEGATIONS, PREPOSITIONS, stem, word_set

DEAD, ALIVE, KILL, INSIDE, AT = "=dead", "=alive", "=kill", "=in", "=at"

# Beside the wordings of relationships that questions use. The first word names the idea.
_ALIKE = f"""
    kill {KILLED.replace("|", " ")} {KILLS.replace("|", " ")} killer murderer assassin slayer slaughter butcher stab
    strangle smother throttle poison poisoner slit, in inside within beneath under underneath below into, at on,
    steal thief theft rob pilfer filch swipe snatch embezzle pocket take, betray betrayal traitor treachery treason
    turncoat, spy agent informant informer mole espionage infiltrator, hide conceal stash bury tuck cache,
    love lover adore beloved affair paramour sweetheart, burn fire torch arson blaze ablaze flame,
    fake false forge forgery counterfeit impostor imposter sham, plan plot scheme intend conspire mean aim want,
    owe debt indebted, pay bribe payroll, serve payroll, curse hex, fear afraid terrified dread scared frightened,
    heir successor inherit, ill sick illness sickness disease ailing, wound injure injury hurt, pregnant expecting,
    flee escape, see witness watch, tunnel passage passageway, destroy ruin raze wreck demolish sink scuttle,
    return resurrect revive raise, magic spell sorcery, witch sorceress sorcerer wizard mage warlock,
    werewolf lycanthrope wolf, abandon desert leave let, hold contain carry wear keep, serve work,
    member belong, make create craft, begin start, vampire vampiric, rich wealthy, poor penniless bankrupt broke,
    harm hurt wound, lie falsehood"""
# Values that exclude one another, with a slash between each and the next.
_RIVALS = f"""
    dead deceased die death perish corpse lifeless grave funeral tomb / alive living survive breathing lives
    {" ".join(each for each in RAISED.split("|") if " " not in each)},
    open opened unlocked unsealed ajar / closed shut locked sealed barred,
    intact whole unbroken / broken shattered destroyed ruined collapsed smashed rubble,
    free freed released / imprisoned captive prisoner jailed chained captured, asleep sleeping / awake,
    blind sightless / sighted, loyal faithful / disloyal treacherous, guilty / innocent, full / empty,
    married / unmarried, genuine authentic / fake forged counterfeit, mortal / immortal,
    ally allied friend / enemy foe, love adore / hate despise loathe, win victory / lose defeat,
    red crimson scarlet / blue azure / green emerald / yellow / black / white / grey gray / brown / purple violet,
    north northern / south southern / east eastern / west western, spring / summer / autumn / winter,
    human / elf elven / dwarf dwarven / orc / halfling / gnome / goblin"""
_NUMBERS = "two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen"
_DIGITS = {word: str(number) for number, word in enumerate(_NUMBERS.split(), 2)} | {"twenty": "20", "thirty": "30"}

# Words that may stand between those of a claim without changing what is said.
_LIGHT = frozenset(
    map(
        stem,
        word_set(
            """secret real true truth fact very still now already just even also too once long again ever always indeed
            one man woman person someone somebody anyone everyone none other than own self himself herself itself i me
            turn out along seem appear look remain become prove reveal lie sit stand rest wait up down back here quite
            so then yet longer more could would should might may must shall ca wo been named called known wide stone
            cold old young poor dear"""
        ),
    )
)
_FREE = (GRAMMAR - PREPOSITIONS - {"and", "or", "but"}) | NEGATIONS | {"of", "as", "for", "to", "by", ",", ":"}


def _table() -> dict[str, set[str]]:
    table: dict[str, set[str]] = {}
    for group in map(str.split, _ALIKE.split(",")):
        for word in group:
            table.setdefault(stem(word), set()).add(f"={group[0]}")
    for rivals in _RIVALS.split(","):
        for group in map(str.split, rivals.split("/")):
            for word in group:
                # "Lives" and "living" have the stem of "live in", so they are looked up as they are spelt.
                key = word if stem(word) == stem("live") else stem(word)
                table.setdefault(key, set()).update({f"={group[0]}", f"~{rivals.split()[0]}"})
    return table


_TABLE = _table()


@lru_cache(maxsize=32_768)
def ideas_of(word: str) -> frozenset[str]:
    """Two words are alike if they share one. One that begins with `~` is instead a set of rivals that it is among."""
    if word.isdigit() or word in _DIGITS:
        return frozenset({_DIGITS.get(word, word), "~number"})
    listed = _TABLE.get(stem(word), set()) | _TABLE.get(word, set())
    if word in GRAMMAR or word in NEGATIONS or not word[0].isalnum():
        return frozenset(listed)
    meaning = meaning_of(word)
    return frozenset({stem(word), *listed, *(f"={each.idea}" for each in meaning.senses | meaning.wider)})


def is_light(word: str) -> bool:
    is_adverb = word.endswith("ly") and len(word) > 5 and word not in ("family", "assembly")
    return word in _FREE or word in ARTICLES or word in AUXILIARIES or stem(word) in _LIGHT or is_adverb


def says_something(word: str) -> bool:
    return word not in GRAMMAR and word[0].isalnum() and not is_light(word)
