"""Finds a game's fights by the talk of blows, and whom they were against."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from nlp.recapping import cues
from nlp.recapping.lines import Sentence, Voice
from nlp.recapping.tidying import pattern

# In lines.
_LULL = 80
_FEWEST_BLOWS = 5

_CALL = pattern(r"\broll(?:s|ing)? (?:for |some |your )?initiative\b")
_BLOW = pattern(
    r"\b(?:points? of (?:\w+ )?damage|\d+ (?:\w+ )?damage|to hit|saving throw|(?:ends?|that's) your turn|"
    r"bonus action|attack roll|that hits|misses)\b"
)
_TARGET = pattern(
    r"\b(?:attack\w*|hit(?:s|ting)?|strik\w+|stab\w*|shoot\w*|kill\w*|against|(?:damage|swing\w*|fire\w*|"
    r"blade|bolt|blast|shot) (?:to|at|on|into)) (?:the|that) (?:other |first |second )?(\p{L}{3,})(?: (\p{L}{3,}))?"
)
_ACTOR = pattern(
    r"\bthe (?:other |first |second )?(\p{L}{3,}?)(?: (\p{L}{3,}))?(?:['’]s| is going to| that['’]s| who)\b"
)
_NO_FOE = pattern(
    r"ground|floor|wall|side|back|top|one|same|other|head|face|chest|tree|door|air|front|way|thing|attack"
)
_MONSTER = pattern(
    r"\b(?:the|this|that|these|other|remaining) (zombie|skeleton|ghoul|ghost|vampire|bandit|cultist|goblin|orc|ogre|"
    r"troll|giant|dragon|demon|devil|spider|rat|creature|beast|monster)s?\b"
)
_ANY_FOE = ("creature", "beast", "monster")
_MODIFIER = r"\bthe (?!other|first|second|last|same|next|remaining|two|three)(\p{L}+) "


@dataclass
class Fight:
    # The lines of its first blow, or of the call for initiative, and of its last.
    start: int
    stop: int
    blows: int = 0
    foes: list[str] = field(default_factory=list)
    # Those of them that are spoken of as more than one.
    several: set[str] = field(default_factory=set)


def fights_in(sentences: Sequence[Sentence]) -> list[Fight]:
    fights: list[Fight] = []
    for each in sentences:
        at, is_call = each.place[0], each.voice is Voice.NARRATOR and bool(_CALL.search(each.text))
        is_end = each.voice is Voice.NARRATOR and bool(cues.LAST_BLOW.search(each.text))
        if is_call or is_end or _BLOW.search(each.text):
            if not fights or at - fights[-1].stop >= _LULL:
                fights.append(Fight(at, at))
            fights[-1].stop = at
            fights[-1].blows += _FEWEST_BLOWS if is_call else 1
    fights = [each for each in fights if each.blows >= _FEWEST_BLOWS]
    for fight in fights:
        text = " ".join(each.text for each in sentences if fight.start <= each.place[0] <= fight.stop).lower()
        fight.foes = [_in_full(each, text) for each in _foes(text) or _monsters(text)]
        fight.several = {
            each for each in fight.foes if pattern(rf"\b{each}s\b|\b(?:other|second) {each}\b").search(text)
        }
    return fights


def _foes(text: str) -> list[str]:
    """What strikes or is struck at again and again. A second word is part of its name if it nearly always follows."""
    struck = Counter[str]()
    for first, second in _TARGET.findall(text) + _ACTOR.findall(text):
        is_one_name = second and text.count(f"the {first} {second}") > max(2, 0.7 * text.count(f"the {first}"))
        if not _NO_FOE.fullmatch(first):
            struck[f"{first} {second}" if is_one_name else first] += 1
    return [foe for foe, count in struck.most_common(2) if count > 1 and not (foe.endswith("s") and foe[:-1] in struck)]


def _monsters(text: str) -> list[str]:
    """Where blows are only ever struck at "it"."""
    named = [foe for foe, count in Counter(_MONSTER.findall(text)).most_common() if count > 1]
    return sorted(named, key=lambda each: each in _ANY_FOE)[:1]


def _in_full(foe: str, text: str) -> str:
    kinds = Counter(pattern(rf"{_MODIFIER}{foe}\b").findall(text)).most_common(1)
    return next((f"{kind} {foe}" for kind, count in kinds if count > 2), foe)
