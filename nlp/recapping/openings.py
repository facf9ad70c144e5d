"""A game's ends: the game master's recalling the last one, and the farewells, are no part of it."""

from collections.abc import Sequence

from nlp.recapping import cues
from nlp.recapping.beats import Pick
from nlp.recapping.lines import Sentence, Voice
from nlp.recapping.tidying import pattern, tidied

_RECALLS = pattern(
    r"\b(?:(?:last|when) we (?:last )?left (?:off|our)|previously(?:,| on\b)|"
    r"(?:^|(?<=, ))(?:in (?:our|the) )?last (?:time|session|game|week|episode),)"
)
_RESUMES = pattern(
    r"\b(?:(?:is|was|'s) where we (?:left|pick|begin|start|are)|we (?:now )?(?:pick|resume|begin|rejoin))\b"
)
_ENDS = pattern(
    r"\bwe(?:['’]ll| will| are going to)? (?:end|stop|pick)\b.{0,30}\b(?:tonight|session|next (?:week|time))"
)
_PREAMBLE = pattern(r"^(?:last|when|previously|in (?:our|the) last)\b[^,]{0,30}, (?=\w)")
# How many lines into a game it may come.
OPENING = 250
_MOST_LINES, _LONG_LINE, _LONGEST = 12, 200, 75


def parted(sentences: Sequence[Sentence]) -> tuple[list[Sentence], list[Sentence]]:
    """What recalls the last game, and this game's own."""
    told = [each for each in sentences if each.line.voice is Voice.NARRATOR and each.place[0] < OPENING]
    first = next((each for each in told if _RECALLS.search(each.text)), None)
    # Late in a short game, "last time" is only a manner of speaking.
    if first is None or first.place[0] > sentences[-1].place[0] // 4:
        return [], _until_the_end(sentences)
    near = [each for each in told if each.place >= first.place and each.place[0] <= first.place[0] + _MOST_LINES]
    last = next((each for each in near[1:] if _RESUMES.search(each.text)), None)
    if last is None:
        last = first
        for each in near:
            if each.line is not last.line and (len(each.line.text) < _LONG_LINE or each.place[0] > last.place[0] + 2):
                break
            last = each
    recalled = [each for each in near if each.place <= last.place and not _RESUMES.search(each.text)]
    return recalled, _until_the_end([each for each in sentences if each.place > last.place])


def _until_the_end(sentences: Sequence[Sentence]) -> list[Sentence]:
    """What follows the game master's calling it a night is farewells."""
    for at in range(len(sentences) * 19 // 20, len(sentences)):
        if sentences[at].voice is Voice.NARRATOR and _ENDS.search(sentences[at].text):
            return list(sentences[:at])
    return list(sentences)


def retold(recalled: Sequence[Sentence], game: Sequence[Sentence]) -> list[Pick]:
    """The recollection as a summary of a game, unless its words show that it is of some other."""
    said, words = {word for each in game for word in each.words}, {word for each in recalled for word in each.words}
    if len(words & said) < len(words) / 2:
        return []
    picks = []
    for each in recalled:
        if each.voice is Voice.NARRATOR and (text := tidied(each, _LONGEST, to_all=True)):
            rest = _PREAMBLE.sub("", text)
            weight = sum(weight for cue, weight in cues.WEIGHTS if cue.search(text)) + min(len(each.names), 3)
            picks.append(Pick(each, rest[0].upper() + rest[1:], weight))
    return picks
