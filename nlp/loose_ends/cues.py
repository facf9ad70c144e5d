"""The turns of phrase by which a loose end is known. Each `what` is the matter itself."""

import re
from dataclasses import dataclass
from enum import StrEnum

from nlp.loose_ends.lines import Voice


class ThreadKind(StrEnum):
    PROMISE = "PROMISE"
    QUESTION = "QUESTION"
    HOOK = "HOOK"
    QUEST = "QUEST"
    FORESHADOWING = "FORESHADOWING"


@dataclass(frozen=True)
class Cue:
    kind: ThreadKind
    weight: int
    pattern: re.Pattern[str]
    voices: frozenset[Voice]
    # Whether it must be in a character's words, or must not be. None for either.
    spoken: bool | None


def pattern(text: str) -> re.Pattern[str]:
    return re.compile(text, re.IGNORECASE)


ANYONE, WORLD, PLAYERS = frozenset(Voice), frozenset({Voice.GM, Voice.CAST}), frozenset({Voice.PLAYER})
OPENING = r"^(?:(?:and|but|so|now|then|well|okay|wait|please|just|first),? )*(?:(?-i:[A-Z])\w+, )?"
ERRAND = (
    "find|bring|fetch|deliver|recover|retrieve|rescue|save|free|escort|guard|protect|kill|slay|destroy|stop|hunt|track"
    "|catch|capture|steal|investigate|discover|learn|prove|warn|seek|carry|return|clear|expose|avenge"
)
_WILL = r"(?:I|we)(?:'ll| will| shall| won't)"
_OATH = r"\b(?:(?:I|we) (?:do |hereby )?(?:promise|swear|vow|pledge)|you have (?:my|our) word|I give you my word)\b"
_ASKS = r"(?:who|whom|whose|why|what|where|how|whether)"
_LATER = (
    r"(?:tomorrow|tonight|one day|some ?day|in return|in exchange|within (?:the|a|\w+) (?:week|month|day)s?"
    r"|(?:by|at|before) (?:dawn|dusk|morning|midnight|nightfall|sunrise|sunset|the next \w+))"
)

# A bare order is a task if it has a name, an owner, a question or a time. "Bring a chair" is over at once.
_PARTICULAR = rf"(?=.*\b(?:(?-i:[A-Z][a-z])|(?:my|our|who|what|why|(?:me|us) (?:the|a|an|his|her|their)|{_LATER})\b))"

_P, _Q, _H, _T, _F = ThreadKind
_CUES = [
    (_H, 3, r"^(?P<what>(?:\S+ ){1,5}(?:has|have|had) (?:vanished|disappeared)\b.*)", WORLD, None),
    (_P, 3, rf"{_OATH}[^.?]{{0,40}}?\b(?P<what>{_WILL} .+)", ANYONE, True),
    (_P, 3, rf"{_OATH} (?P<what>(?:not |never )?to (?!god|gods|you|the|all|my)\w.+)", ANYONE, True),
    (_P, 3, rf"\b(?P<what>{_WILL} .+?),? {_OATH}", ANYONE, True),
    (_P, 3, r"\b(?:promises|promised|swears|swore|vows|vowed) (?:\w+ )?(?P<what>(?:to (?!god|be\b)|that ).+)",
            ANYONE, None),
    (_P, 2, rf"{OPENING}(?P<what>(?:I|we|you) (?:still |now )?owe (?!it\b)\w+ .+)", ANYONE, True),
    (_P, 2, rf"\b(?P<what>{_WILL} (?:repay|pay \w+ back|come back for|make it up to|avenge)\b.*)", ANYONE, True),
    (_T, 4, rf"\bif you (?:can |could |will )?(?P<what>(?:{ERRAND})\b.+\b(?:pay|reward|yours|gold|coin).*)",
            WORLD, True),
    (_T, 4, r"\b(?:reward|bounty|price) (?:of [\w ]{1,30} )?(?:for|on|to) (?P<what>(?:whoever|anyone|the"
            r"|any) .+)",
            WORLD, None),
    (_T, 4, r"\b(?:I|we)(?: need| want|'d like| would like| charge| beg| order) you (?:all )?to (?P<what>.+)",
            WORLD, True),
    (_T, 3, r"\b(?:I|we) (?:would |must )?ask that you (?P<what>.+)", WORLD, True),
    (_T, 3, r"\byou(?: are|'re) (?P<what>not to .+)", WORLD, True),
    (_T, 3, rf"\byou (?:must|have to|need to|are to) (?P<what>(?:{ERRAND})\b.+)", WORLD, True),
    (_T, 3, rf"{OPENING}(?:(?:will|can|could|would) you (?:please )?)?(?P<what>(?:{ERRAND}) {_PARTICULAR}.+)",
            WORLD, True),
    (_T, 3, rf"{OPENING}(?P<what>(?:do not|don't) .+ (?:until|unless) .+)", WORLD, True),
    (_T, 4, r"\b(?:asks|hires|begs|orders|charges|hired|begged) (?:you|the party|them) (?:all )?to (?P<what>.+)",
            WORLD, False),
    (_T, 3, r"\byou(?:'ll| will) be (?P<what>(?:needed|summoned|expected|required) .+)", WORLD, None),
    (_P, 2, rf"\b(?P<what>{_WILL} .*\b{_LATER}\b.*)", WORLD, True),
    (_Q, 4, r"\b(?:we|I) (?:\w+ )?(?:have to|need to|must|should|got to|want to) (?:find out|figure out|work out"
            rf"|learn|discover) (?P<what>{_ASKS} .+)",
            PLAYERS, None),
    (_Q, 3, r"\b(?:nobody|no one|no-one|none of \w+) (?:\w+ )?(?:knows|knew|can say|could say|will say)"
            rf" (?P<what>{_ASKS} .+)",
            WORLD, None),
    (_H, 2, r"\b(?:rumou?rs? (?:of|that|about|has it|say)|word (?:is(?:,| that)|has it)|whispers (?:of|that)"
            r"|it is said that) (?P<what>.+)",
            WORLD, None),
    (_H, 3, r"^(?P<what>.+ (?:(?:gone|went|been|is|are) missing(?! (?:a|an|the|his|her|its|their|some\w*|most|one"
            r"|two)\b)|never (?:came back|returned)|(?:was|were|been)"
            r" (?:stolen|murdered|kidnapped|abducted|poisoned|found dead))\b.*)",
            WORLD, None),
    (_H, 3, r"(?P<what>\b(?:series|string|spate) of (?:\w+ )?(?:murders|thefts|disappearances|killings|attacks"
            r"|fires).*)",
            WORLD, None),
    (_H, 2, r"(?P<what>\b(?:strange|mysterious|unfamiliar|unknown|sealed|unsigned|coded|cryptic)"
            r" (?:\w+ )?(?:letter|note|message|map|symbol|sigil|mark|key|rune|seal)s?\b.*)",
            WORLD, False),
    (_H, 2, r"(?P<what>\b(?:someone|somebody|stranger|figure)\b.{0,50}\b(?:watch(?:es|ing)|follow(?:s|ing))"
            r" (?:you|the party)\b.*)",
            WORLD, False),
    (_F, 3, r"^(?P<what>.*\b(?:omens?|portents?|prophec(?:y|ies)|prophesie[sd]|foretold|foretells|premonition"
            r"|beware)\b.*)",
            WORLD, None),
    (_F, 3, r"(?P<what>\b(?:when|before|on the (?:day|night)) (?:the|that) .+\b(?:will|shall) (?:\w+ )?(?:rise"
            r"|fall|wake|return|burn|drown|die|break|end)\b.*)",
            WORLD, True),
    (_F, 3, r"^(?P<what>.*\b(?:(?:will|shall) (?:come for|betray|regret|pay for this)|(?:war|storm|reckoning"
            r"|darkness|something \w+) is coming|not seen the last of|this is(?: not|n't) over)\b.*)",
            WORLD, True),
    (_F, 2, r"\byou (?:dream (?:of|that)|(?:have|see) a vision of) (?P<what>.+)", WORLD, False),
]  # fmt: skip
CUES = [Cue(kind, weight, pattern(text), voices, spoken) for kind, weight, text, voices, spoken in _CUES]

# A line with none of these has no cue, which spares most lines the patterns above.
WORTH_READING = pattern(
    r"promis|sw[eo]a?re?\b|vow|pledge|word|\bowe|repay|back|make it up|avenge|reward|bounty|price|\bout\b"
    r"|learn|discover|\?"
)
OF_THE_RULES = pattern(
    r"\b(?:roll\w*|d\d+|dice|checks?|saving throws?|saves|initiative|hit points?|damage|bonus action|spell slots?"
    r"|(?:dis)?advantage|modifier|armou?r class|cantrips?|(?:my|your|his|her|whose) turn|\d+ feet|episodes?|campaign"
    r"|sessions?|character sheet|level|next week|DM|GM)\b"
)
FORBIDS = pattern(r"(?:not to|do not|don't) (\w+)")
UNSURE = pattern(
    r"\b(?:can't|cannot|couldn't|won't|never|not|don't|didn't) (?:\w+ )?(?:promise|swear|owe)|\bjust kidding\b"
)

# A question about what happened in the world, and not about what somebody at the table does or sees.
OF_THE_WORLD = pattern(
    rf"{OPENING}(?P<what>(?:who (?:\w+ed|sent|took|stole|made|paid|left|wrote|built|hid|set|broke|put|cut|rang|sold"
    r"|told|did|would|is behind)|why (?:did|would|was|were|is|are|has|have|does)|what (?:happened to|became of|caused"
    r"|killed|is causing)|where (?:did|has|have)|how did|whose) .+\?)$"
)
AT_THE_TABLE = pattern(r"\b(?:I|me|my|you|your|we|us|our)\b")
NOT_KNOWN = pattern(
    r"\b(?:(?:don't|do not|doesn't|didn't) (?:\w+ )?know|no idea|not sure|(?:nobody|no one) knows|who knows|shrugs?"
    r"|(?:can't|cannot|couldn't|won't|will not) (?:say|tell)|says nothing|no answer|(?:does not|doesn't) answer)\b"
)
SETTLED = pattern(
    r"\b(?:as promised|kept (?:\w+ )(?:word|promise)|turns out|turned out|confess\w+|admits|at last|finally|it is done"
    r"|well done|hands? (?:\w+ )?(?:back|over)|(?:gives?|gave) (?:\w+ ){1,3}back|re(?:paid|pays)|absolved|solved"
    r"|free to (?:go|leave)|the culprit|c[ao]me true|fulfilled|pays you)\b"
)
NOT_YET = pattern(
    r"\?|n't\b|'ll\b|\b(?:not|never|no|nothing|if|unless|until|when|once|will|would|should|must|could|might|to|let's)\b"
)
