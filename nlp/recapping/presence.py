"""Tells who or what is there in a sentence of narration from what is only spoken of."""

import regex

from nlp.recapping import cues
from nlp.recapping.tidying import pattern

_REFERRED_TO = pattern(
    r"\b(?:of|about|named?|called|for|from|without|like|(?:sign|writt|s|seal)e(?:d|n|nt) by) (?:the )?$"
)
_MEANT = pattern(
    r"\b(?:(?:decid|agree|resolv|want|wish|hop|plan|mean|intend|promis|vow|refus|need|ought|fail|offer)\w*"
    r"|(?:ask|tell|told|order|beg|urge|warn)\w* (?:you|the party|them)(?: all)?) (?:not )?to\b"
    r"|\b(?:will|would|should|must|might|cannot|can['’]t|never|if|unless|whether)\b|['’]ll\b"
    r"|\b(?:remember|recall|mention|dream|wonder|think|suspect|rumour|rumor)(?:s|ed)?\b"
    r"|\b(?:hears?|heard|learns?|learnt|says?|said|told|knows?|reads?|explains?|tells? you) that\b"
)
_CLAUSE = pattern(r"[;:]|, (?:(?:and|but|so|where|when|while)\b|(?=you\b))")
_AWAY = pattern(
    r" (?:(?:is|was|has been) (?:\w+ly |still |long )?"
    r"(?:dead|gone|away|missing|absent|nowhere|not (?:here|there|in|at))"
    r"|(?:has|had) (?:not been|never|died|gone|left|vanished|disappeared)|died|will|would)\b"
)
_OUTSKIRTS = (
    r"edges?|gates?|doors?|entrance|outskirts|foot|base|top|heart|cent(?:re|er)|middle|side|end|front|back|rear|shores?|"
    r"banks?|streets?|steps|walls?|exterior|interior|inside|outside|part|portion|floor|city|town|village|port|ruins|"
    r"island|isle|kingdom|realm|forest|valley|district"
)
# What may stand between "to" and a place's name.
PART_OF = rf"(?:the (?:\p{{Ll}}+ )?(?:{_OUTSKIRTS}) of )?(?:the )?"
THERE = r"(?:\b(?:to|into|in|at|across|through|around)|^) "
_ELSEWHERE = pattern(r",| (?:and|where|with|from|towards?)\b")


def is_only_meant(text: str, at: int) -> bool:
    """Whether the clause, up to there, tells of a wish, a plan, a memory or a report."""
    start = max((each.end() for each in _CLAUSE.finditer(text, 0, at)), default=0)
    return _MEANT.search(text, start, at) is not None


def is_there(text: str, start: int, end: int) -> bool:
    """Of the person whose name that span is."""
    return not (_REFERRED_TO.search(text[:start]) or is_only_meant(text, start) or _AWAY.match(text, end))


def place_reached(text: str, places: str) -> str | None:
    """The one of them that an arrival leads to. `places` is a pattern."""
    goes = cues.ARRIVAL.search(text) or cues.OPENS.search(text)
    if not goes or is_only_meant(text, goes.start()):
        return None
    rest = " the" * goes[0].endswith(" the") + text[goes.end() :]
    found = regex.search(rf"{THERE}{PART_OF}({places})\b(?!['’]s)", rest)
    return found[1] if found and not _ELSEWHERE.search(rest, 0, found.start(1)) else None
