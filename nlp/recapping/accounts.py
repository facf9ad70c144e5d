"""A long game's beats, run together as a few sentences."""

from collections.abc import Sequence
from itertools import groupby

from nlp.recapping.beats import Beat, Pick, joined
from nlp.recapping.lines import Voice
from nlp.recapping.tidying import pattern

_NO_NAME = pattern(
    r"(?:the|an?|as|they|you|it|he|she|there|this|that|in|on|at|by|with|from|after|before|when|while|all|each|every\w*|"
    r"some\w*|no|nobody|nothing|one|two|three|four|five|six|seven|eight|nine|ten|several|many|\w{3,}ing)\b"
)
_PARTY, _GO, _FALLS = "The party ", "The party go to ", " goes down"
_MOST_TALKS, _MOST_QUOTED, _WORTH_QUOTING = 3, 2, 6
# In lines.
_SAME_MOMENT = 40


def account_of(events: Sequence[Pick]) -> list[Pick]:
    """Journeys that follow one another make one sentence, and so do a fight's outcomes."""
    talks = sorted((each for each in events if each.beat is Beat.TALK), key=lambda each: -each.weight)
    quoted = sorted((each for each in events if not each.beat), key=lambda each: -each.weight)[:_MOST_QUOTED]
    quoted = [each for each in quoted if each.weight >= _WORTH_QUOTING and any(it.beat for it in events)]
    if quoted[1:] and abs(quoted[0].source.place[0] - quoted[1].source.place[0]) < _SAME_MOMENT:
        del quoted[1]
    beats = [each for each in events if each in quoted or (each.beat and each not in talks[_MOST_TALKS:])]
    told: list[Pick] = []
    follows_party = False
    for _, group in groupby(beats, _run):
        first, *rest = run = list(group)
        if first.beat is Beat.ENDING:
            text = at_the_end(first)
        elif first.beat is Beat.OUTCOME:
            text = _outcomes([each.text[:-1] for each in run])
        elif first.text.startswith(_GO):
            text = f"{_GO}{joined([each.text.removeprefix(_GO)[:-1] for each in run])}."
        else:
            text = first.text
        is_party = text.startswith(_PARTY)
        text = f"They {text.removeprefix(_PARTY)}" if is_party and follows_party else text
        follows_party = is_party
        also = (*first.also, *(it for each in rest for it in (each.source, *each.also)))
        told.append(Pick(first.source, text, max(each.weight for each in run), first.beat, also))
    return told


def at_the_end(pick: Pick) -> str:
    """Only a word that is surely no name loses its capital."""
    text = pick.text
    if pick.source.speaker and pick.source.voice in (Voice.PLAYER, Voice.OTHER):
        text = text.replace(": “", " says: “", 1)
    return f"At the end, {text[0].lower()}{text[1:]}" if _NO_NAME.match(text) else f"At the end, {text}"


def _run(pick: Pick) -> object:
    return pick.beat if pick.beat is Beat.OUTCOME or pick.text.startswith(_GO) else pick


def _outcomes(clauses: Sequence[str]) -> str:
    told = []
    for is_fall, group in groupby(clauses, lambda each: each.endswith(_FALLS)):
        its = [each.removesuffix(_FALLS) for each in group]
        told += [f"{joined(its)} {'go' if its[1:] else 'goes'} down"] if is_fall else its
    first, *rest = told
    return "; ".join([first, *(each[0].lower() + each[1:] if each.endswith(" dies") else each for each in rest)]) + "."
