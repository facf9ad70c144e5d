"""What the usual names of fields mean."""

from functools import lru_cache

import regex

from nlp.readers.obsidian.kinds import is_place_word
from nlp.readers.rules import Meaning, Rules
from nlp.readers.selectors import spaced, squashed
from nlp.readers.values import Kind

PLACEMENT, ALIAS, STATE, IGNORE = Meaning("placement"), Meaning("alias"), Meaning("state"), Meaning("ignore")
PRESENT_IN, ASSOCIATED_WITH, HEADQUARTERED_IN = "PRESENT_IN", "ASSOCIATED_WITH", "HEADQUARTERED_IN"

_FORWARD = {
    "ALLY_OF": "ally alliance alliedwith allyof",
    "ENEMY_OF": "enemy foe nemesis enemyof atwarwith",
    "RIVAL_OF": "rival rivalof rivalfaction",
    "FRIEND_OF": "friend friendof",
    "MEMBER_OF": "organization organisation faction affiliation membership memberof guild clan house party group crew",
    "LEADS": "leads leaderof",
    "RULES": "rulerof controls",
    "OWNS": "owns ownerof possession inventory",
    "WORKS_FOR": "employer worksfor",
    "SERVES": "serves liege master",
    "WORSHIPS": "worship deity god patrondeity",
    "FOLLOWS": "religion faith",
    "CHILD_OF": "father mother childof",
    "SIBLING_OF": "sibling brother sister",
    "MARRIED_TO": "spouse wife husband marriedto",
    "RELATIVE_OF": "relative family",
    "TRADES_WITH": "tradepartner tradingpartner tradeswith",
    "BORDERS": "border neighbour neighbor",
    "BORN_IN": "birthplace birthlocation bornin",
    "LIVES_IN": "home residence livesin",
    HEADQUARTERED_IN: "hq headquarters base",
    ASSOCIATED_WITH: "related associate contact connection acquaintance relationship relation",
}
_REVERSED = {
    "MEMBER_OF": "member",
    "LEADS": "leader head ledby chief commander leadership",
    "RULES": "ruler ruledby dominion controlledby governedby sovereign",
    "OWNS": "owner ownedby proprietor",
    "HOLDS": "holder heldby wielder",
    "WORKS_FOR": "staff employee assistant",
    "STEWARD_OF": "steward",
    "CHILD_OF": "child children son daughter",
    "FOUNDED": "founder foundedby",
    "CREATED": "creator createdby",
    "MENTOR_OF": "mentor",
    "CAPITAL_OF": "capital",
    "LIVES_IN": "resident inhabitant",
}
_OTHERS = {
    PLACEMENT: "location locatedin place parent within partof whereabouts",
    ALIAS: "alias aka alsoknownas nickname othername epithet",
    STATE: "status condition state age gender sex pronouns race species ancestry heritage class subclass level "
    "alignment occupation profession job title rank background language population government terrain climate "
    "founded born died birthday height weight rarity value price cost attunement domain symbol motto currency "
    "import export defence defense ideal flaw fear bond goal motivation personality appearance mannerism "
    "date startdate enddate era pronounced pronunciation size wealth identity",
    IGNORE: "tag cssclass art image img portrait token cover banner icon map thumbnail picture photo created "
    "updated modified datecreated datemodified lastmod lastupdated id uid uuid publish dgpublish dghome share draft "
    "permalink slug layout template fileclass obsidianuimode noteicon sticker color colour up down next prev "
    "previous link url source author campaign session version type kind category notetype name visibility",
}
_KNOWN = {
    **{word: meaning for meaning, words in _OTHERS.items() for word in words.split()},
    **{word: Meaning("relationship", tie) for tie, words in _FORWARD.items() for word in words.split()},
    **{word: Meaning("relationship", tie, True) for tie, words in _REVERSED.items() for word in words.split()},
}
# These leave the meaning alone, as "former" does not.
_QUALIFIER = regex.compile(r"^(?:which|current|main|primary|secondary|supreme|known|key|notable|major|parent)")
_OF_ITS_KIND = regex.compile(
    r"^(?:organi[sz]ation|faction|character|npc)(?=(?:status|allies|enemies|rivals)$)|(?<=^government)type$"
)
_CONCEALING = regex.compile(r"^(?:secret|hidden|private|true|real|gm|dm)(?=.)")
_PREPOSITION = regex.compile(r".+ (?:of|to|by|with|in|for|from|at|on)")
# The store draws edges of these names for itself.
_RESERVED = regex.compile(r"HAS_(?:PASSAGE|UNIVERSE|MULTIVERSE)|CANON_.*|KNOWN_TO|RESTS_ON|SUPPORTED_BY|DERIVES_FROM")
_EXPECTED: dict[str, Kind] = {"MEMBER_OF": "FACTION", "WORSHIPS": "CHARACTER", "FOLLOWS": "FACTION"}


def meaning_of(key: str, rules: Rules) -> Meaning | None:
    """`key` is squashed. A secret field means what it would without the word that hides it."""
    return rules.fields.get(key) or _usual(key) or _usual(_CONCEALING.sub("", key))


def is_concealed(key: str) -> bool:
    """As `secret_allies` and `true_name` are."""
    bare = _CONCEALING.sub("", key)
    return bare != key and _usual(key) is None and _usual(bare) is not None


def named_for(field: str) -> Meaning:
    """Of a field of links that nothing explains: `sworn_to` is SWORN_TO, and `patron` is HAS_PATRON."""
    words = spaced(regex.sub(r"(?<=\p{Ll})(?=\p{Lu})", " ", field))
    tie = (words if _PREPOSITION.fullmatch(words) else f"has {words}").upper().replace(" ", "_")
    is_usable = squashed(field).isalpha() and len(tie) <= 60 and not _RESERVED.fullmatch(tie)
    return Meaning("relationship", tie if is_usable else ASSOCIATED_WITH)


def expected_kind(meaning: Meaning | None) -> Kind | None:
    """Which of two namesakes a field would mean: the goddess, or her church."""
    if meaning == PLACEMENT:
        return "LOCATION"
    return _EXPECTED.get(meaning.type) if meaning and not meaning.reverse else None


@lru_cache(maxsize=4096)
def _usual(key: str) -> Meaning | None:
    for name in (key, _QUALIFIER.sub("", key), _OF_ITS_KIND.sub("", key)):
        for word in (name, name.removesuffix("s"), name.removesuffix("es"), name.removesuffix("ies") + "y"):
            if word in _KNOWN:
                return _KNOWN[word]
    if key.startswith("owned"):
        return _KNOWN["owns"]
    return PLACEMENT if key.startswith("parent") or (is_place_word(key) and not key.endswith("s")) else None
