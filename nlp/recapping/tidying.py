"""From a sentence as it was spoken to one that can be read alone, or to none."""

import regex

from nlp.recapping.lines import Sentence, Voice

LONGEST = 38


def pattern(text: str) -> regex.Pattern[str]:
    return regex.compile(text, regex.IGNORECASE)


_NOISE = pattern(
    r"\s*\([^()]*\)|, (?:like|you know|I mean|I guess),|\b(?:u[hm]+|(?<!\b(?:a|the|some|what|any|this|that) )"
    r"(?:kind|sort) of|currently|basically|actually|essentially|go ahead and|at this point(?: in time)?)\b,? ?"
)
_OPENER = pattern(
    r"^(?:(?:okay|ok|all right|alright|so|and|but|well|yeah|yes|yep|no|oh|now|then|however|at which point|"
    r"anyway|also|great|sure|cool|indeed|though|which|plus|i mean|\d+(?=,))\b[,.]?\s+)+"
)
_STAMMER = pattern(r"\b(\w+(?: \w+)?),? \1\b")
# What the teller puts between the listener and the event.
_WATCHING = pattern(
    r"(?:^|(?<=, ))you(?: guys| all| both)?(?: can| do| now| just)* (?:watch|see|notice|hear|look over)(?: now)?,? "
    r"(?:as(?! (?:the|an?) (?:\w+ ){1,3}that\b)|that(?= (?:the|an?|there|he|she|it|they)\b)) "
)
_GLANCE = pattern(r"^as you(?: guys| all)? (?:glance|look|watch|turn)[^,]{0,40}, ")
_TAG = pattern(r",? (?:and )?(?:(?:he|she|they|it) )?(?:just )?(?:goes|go|says|say|going|saying|shouts|asks)[,:]?$")
_JOINT = regex.compile(
    r"[,;] (?=(?:and|but|as|which|who|you|he|she|it|they|there|\w+ing)\b)| and (?=(?:you|as|then)\b)"
)
_HANGING = pattern(r"\b(?:an?|the|and|or|but|of|to|with|as|is|are|that|like|their|your|his|its|goes|says)$")
_DEPENDENT = pattern(
    r"^(?:as|when|while|if|because|after|before|since|upon|once|with)\b[^,]*(?:, \w+ing\b[^,]*)*$|"
    r"^(?!(?:no|some|every|any)thing|morning|evening|during|lightning|spring)\w{2,}ing (?!(?-i:\p{Lu}))"
    r"(?!.*, (?:you|the party|he|she|they|it|this)\b)|"
    r"^(?:looks|turns|glances|walks|gives|takes|pulls|goes|comes|shakes|steps|puts)\b"
)
_DANGLING = pattern(r"\band (?:upon|as|after|when|while)\b[^,]*$")

_ALL_OF_YOU = (
    r"(?:all|both|each|the (?:rest|group|lot|two|three|four|five|six)) of you(?: guys)?|you (?:guys|all)(?: all)?"
)
_PARTY = pattern(rf"\b(?:{_ALL_OF_YOU})\b")
_SEEING = pattern(
    r"\byou(?: can| do| also| now)* (?:see|hear|notice|find|arrive|reach|learn|are brought|make your way)\b"
)
_BARE_YOU = pattern(r"\byou\b")
_CALLED = regex.compile(r"(?:^|, )\p{Lu}\p{Ll}+, you\b|\byou, \p{Lu}")
_YOU = pattern(
    rf"\b(?:(?P<all>{_ALL_OF_YOU})|you(?P<rest>rsel(?:f|ves)|rs|r)?)(?P<short>['’](?:re|ve|d|ll))?(?![\w'’])"
)
_IN_FULL = {"re": " are", "ve": " have", "d": " had", "ll": " will"}
_THEIRS = {"r": "their", "rs": "theirs", "rself": "themselves", "rselves": "themselves"}
_BEFORE_OBJECT = pattern(
    r"\b(?:to|at|of|for|with|from|on|by|towards?|behind|around|past|before|near|upon|beside|above|about|"
    r"(?:ask|join|give|bring|lead|escort|take|tell|let|see|notice|follow|hand|show|leave|watch|greet|pay)s?) $"
)
ADDRESSED = pattern(r"\b(?:you(?:rs?|rself)?|y['’]all)\b")


def tidied(sentence: Sentence, longest: int = LONGEST, *, to_all: bool = False) -> str | None:
    """None for a question or a fragment. With `to_all`, any "you" in it is the party."""
    text = " ".join((sentence.uncalled or sentence.text).split())
    if sentence.voice in (Voice.CANON, Voice.ENGINE):
        return text if len(text) <= 400 else None
    if text.endswith("?") or len(text) > 1_500:
        return None
    text = _STAMMER.sub(r"\1", _NOISE.sub("", text))
    # A false start spoils all that follows it, and what came before must stand alone.
    text, was_cut = text.split("--")[0], "--" in text
    if was_cut:
        text = text[: max((each.start() for each in _JOINT.finditer(text)), default=0)]
    text = _OPENER.sub("", text.strip())
    if sentence.voice is Voice.NARRATOR:
        text = _WATCHING.sub("", _GLANCE.sub("", _TAG.sub("", text)))
        text = text if sentence.to_one else _in_third_person(text, to_all or sentence.to_all)
    text = regex.sub(r"[ ,;:]+(?=[.!]?$)", "", _shortened(text, longest))
    if len(text.split()) < 3 and text.isascii():
        return None
    if not text or _HANGING.search(text) or _DEPENDENT.match(text) or (sentence.leads_in and len(text.split()) < 6):
        return None
    return text[0].upper() + text[1:] + ("" if text[-1] in '.!…。！”"' else ".")


def is_to_several(text: str) -> bool:
    return _PARTY.search(text) is not None


def is_a_sight(text: str) -> bool:
    """Whether "you" only see, find or arrive, as any of them might."""
    return bool(_SEEING.search(text)) and len(_BARE_YOU.findall(text)) == 1


def _shortened(text: str, longest: int) -> str:
    if len(text.split()) <= longest:
        return text
    heads = (text[: each.start()] for each in _JOINT.finditer(text))
    return max(
        (each for each in heads if 8 <= len(each.split()) <= longest and not _DANGLING.search(each)),
        key=len,
        default="",
    )


def _in_third_person(text: str, to_all: bool) -> str:
    """Only where "you" is all of them, or whoever of them sees, finds or arrives. The verb is plural either way."""
    if not (to_all or is_to_several(text) or is_a_sight(text)):
        return text
    if _CALLED.search(text):
        return text
    named = False

    def turned(found: regex.Match[str]) -> str:
        nonlocal named
        rest, short = (found["rest"] or "").lower(), _IN_FULL[found["short"][1:].lower()] if found["short"] else ""
        if rest and (named or rest != "r"):
            return _THEIRS[rest]
        if named:
            return "them" if not short and _BEFORE_OBJECT.search(text, 0, found.start()) else f"they{short}"
        named = True
        whole = (found["all"] or "").lower()
        some = whole.split("you")[0] if whole.startswith(("each", "the rest")) else ""
        some = f"{whole.split()[1]} of " if whole.startswith(("the two", "the three")) else some
        return f"{some}the party" + ("'s" if rest else short)

    return _YOU.sub(turned, text)
