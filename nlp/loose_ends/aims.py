"""What players say that they mean to do, and how the game master meets it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from re import Pattern

from nlp.loose_ends.cues import ERRAND, OF_THE_RULES, OPENING, pattern
from nlp.loose_ends.lines import Line, Voice, alike, sentences, topic_of

_MEANS_TO = pattern(
    r"\b(?:(?:we|I) (?:really |just |still )?(?:should|need to|have to|must|want to|intend to|mean to|plan to)"
    r"|we're going to|let's|(?:our|my|the) (?:plan|goal|aim) is to) (?:probably |really |try to |go (?:and )?)?"
    rf"(?P<what>(?:{ERRAND}|(?:go|head|travel|sail|ride) (?:back )?(?:to|for)(?! sleep| bed)"
    r"|(?:talk|speak) (?:to|with)|visit|follow|question|join|buy|leave(?! it\b| th[ae][tm])|escape|break into"
    r"|overthrow|win|open|become|ask|meet)\b.+)"
)
_REFUSES = pattern(
    rf"{OPENING}(?:no,? )?(?:you (?:can't|cannot|aren't allowed|are not allowed|may not)"
    r"(?! (?:quite |really )?(?:see|tell|hear|make out|help|be sure|remember))"
    r"|that (?:won't|doesn't|will not|does not) work|(?:that's|that is|it's|it is) (?:not possible|impossible)"
    r"|there(?:'s| is) no way|the (?:way|road|path|door|gate) is (?:blocked|barred|closed)|.{1,40} won't let you)"
)
FORCES = pattern(
    r"\b(?:you have no (?:other )?(?:choice|option)|your only (?:choice|option)|whether you (?:like it|want to) or not"
    r"|you(?: are|'re) (?:forced|compelled) to|no matter what you (?:do|try|say)|you (?:all )?(?:decide|agree) to)\b"
)
ADRIFT = pattern(
    r"\b(?:what (?:do|should|shall) we do(?: now| next)?\?|^(?:(?:so|okay|well|and),? )?(?:now what|what now)\?"
    r"|where (?:do|should) we go|what are we (?:supposed|meant) to|(?:no|out of) (?:leads|ideas)"
    r"|we(?:'re| are) stuck(?! in| here)|nothing to go on)"
)
SWAMPED = pattern(
    r"\b(?:too (?:many (?:things to|leads|quests|names|threads|jobs)|much (?:going on|to do))|lost track"
    r"|can't keep (?:track|up with)|which (?:one|quest|job|lead) (?:do we do )?first"
    r"|where (?:do we|to) (?:even )?(?:start|begin))\b"
)
_ASKED = pattern(r"\b(?:who|whose|why|what|where|how|whether)\b")
# The game master answers within so many lines.
_REPLIES = 3
_COMPARED = 100


@dataclass(frozen=True)
class SaidAim:
    line: int
    sentence: str
    what: str
    topic: frozenset[str]

    @property
    def whither(self) -> str:
        """Its place or person. To speak of where a mystery lies is not to take it up."""
        return _ASKED.split(self.what.partition(" ")[2])[0]


def aims_said(lines: Sequence[Line], start: int = 0) -> list[list[SaidAim]]:
    """Each as the times that it was said, from a line on."""
    found: list[list[SaidAim]] = []
    for at, sentence in saying(lines, _MEANS_TO, Voice.PLAYER, start):
        (what,) = _MEANS_TO.findall(sentence)[:1]
        topic = topic_of(what)
        # The verb alone is no aim: "we should leave".
        if topic_of(what.partition(" ")[2]) and not sentence.endswith("?"):
            aim = SaidAim(at, sentence, what, topic)
            same = next((each for each in found[-_COMPARED:] if alike(topic, each[0].topic)), None)
            if same is None:
                found.append([aim])
            else:
                same.append(aim)
    return found


def refusal_of(lines: Sequence[Line], at: int) -> tuple[int, str] | None:
    """The game master's next line and its sentence, if it opens by saying no to a player's."""
    for reply in range(at + 1, min(at + 1 + _REPLIES, len(lines))):
        if lines[reply].scene == lines[at].scene and lines[reply].voice is Voice.GM:
            first = next(sentences(lines[reply]), None)
            is_no = first and not first.spoken and _REFUSES.search(first.text)
            return (reply, first.text) if first and is_no and not OF_THE_RULES.search(first.text) else None
    return None


def saying(lines: Sequence[Line], phrase: Pattern[str], voice: Voice, start: int) -> Iterator[tuple[int, str]]:
    """The first sentence with a phrase in each line of a voice. A character's words are not the game master's."""
    for at in range(start, len(lines)):
        if lines[at].voice is voice:
            own = (each.text for each in sentences(lines[at]) if voice is not Voice.GM or not each.spoken)
            if found := next((each for each in own if phrase.search(each) and not OF_THE_RULES.search(each)), None):
                yield at, found
