"""Chooses what carries the plot, from the whole length of a game."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import sqrt

from nlp.recapping import cues
from nlp.recapping.beats import Beat, Cast, Pick
from nlp.recapping.journeys import journeys
from nlp.recapping.lines import Sentence, Voice
from nlp.recapping.outcomes import fight_beats
from nlp.recapping.talks import talks, with_speakers
from nlp.recapping.weighing import Scales
from nlp.recapping.wholeness import is_trivial

_FEWEST, _MOST = 8, 20
# Notes with fewer events than this are filled out with what is trivial.
_BAREST = 3
# In a long game, what a sentence must weigh to be quoted, and how many are whatever else there is to tell.
_WORTH_TELLING, _FEWEST_QUOTED = 3, 4
# In lines: how soon a story opens, and how near to a fight its cause is.
_OPENING, _NEAR = 120, 12


def key_events(
    sentences: Sequence[Sentence], cast: Cast, most: int | None = None, besides: Sequence[Pick] = ()
) -> list[Pick]:
    """A long game's beats, then the best sentence of each stretch, and then the best of the rest."""
    if not sentences:
        return []
    sentences = with_speakers(sentences, cast)
    scales, taken = Scales(sentences, cast.party), {each.source.place for each in besides}
    room = min(most or _MOST, max(_FEWEST, round(sqrt(len(sentences)) / 2.8)))
    weighed = filter(None, (scales.weighed(each) for each in _once_begun(sentences, scales) if each.place not in taken))
    ranked = sorted(weighed, key=lambda each: -each.weight)
    beats = sorted(_beats(sentences, cast, scales, ranked), key=lambda each: -each.weight) if scales.is_long else []
    chosen = beats[: most or room - _FEWEST_QUOTED]
    worthy = [each for each in ranked if each.weight > (_WORTH_TELLING if scales.is_long else -1)]
    if not scales.is_long:
        trivial = [each for each in worthy if is_trivial(each.source)]
        worthy = [each for each in worthy if each not in trivial]
        worthy += trivial[: max(0, _BAREST - len(worthy))]
    stretches, covered = room // 2 + 1, set()
    for is_filling in (False, True):
        for pick in worthy:
            stretch = (pick.source.place[0] - sentences[0].place[0]) * stretches // scales.length
            is_wanted = len(chosen) < room and (is_filling or stretch not in covered)
            if is_wanted and _is_news(pick, chosen) and not (scales.is_long and _is_one_too_many(pick, chosen)):
                chosen.append(pick)
                covered.add(stretch)
    return sorted(chosen, key=lambda each: (each.source.place, each.beat is None))


def _once_begun(sentences: Sequence[Sentence], scales: Scales) -> Sequence[Sentence]:
    """What comes before "we begin in" is the lie of the land."""
    first = sentences[0].place[0]
    told = (each for each in sentences if each.voice is Voice.NARRATOR and each.place[0] < first + _OPENING)
    begins = max((each.place for each in told if scales.is_long and cues.OPENS.search(each.text)), default=(0, 0))
    return [each for each in sentences if each.place >= begins or each.voice is Voice.CANON]


def _beats(sentences: Sequence[Sentence], cast: Cast, scales: Scales, ranked: Sequence[Pick]) -> Iterator[Pick]:
    last = sentences[-1].place[0]
    calm = [each for each in sentences if not any(it.start < each.place[0] <= it.stop for it in scales.fights)]
    yield from journeys(calm, cast)
    yield from talks(calm, cast)
    for fight in scales.fights:
        yield from fight_beats(fight, sentences, cast)
        before = (each for each in ranked if 0 <= fight.start - each.source.place[0] <= _NEAR)
        if (cause := next(before, None)) and cause.weight > _WORTH_TELLING:
            yield replace(cause, weight=8)
    closing = (each for each in ranked if each.source.place[0] >= last - scales.length // 40)
    if ending := max(
        (it for it in closing if it.weight > _WORTH_TELLING), key=lambda it: it.source.place, default=None
    ):
        yield replace(ending, weight=10, beat=Beat.ENDING)


def _is_news(pick: Pick, chosen: Sequence[Pick]) -> bool:
    its = pick.source.words
    if any(_quotes(pick.source, each.source) or _quotes(each.source, pick.source) for each in chosen if not each.beat):
        return False
    return not any(
        each.text == pick.text or len(its & each.source.words) > 0.6 * min(len(its), len(each.source.words) + 2)
        for each in chosen
        if each.beat not in (Beat.TALK, Beat.FIGHT)
    )


def _quotes(claim: Sentence, said: Sentence) -> bool:
    return any(uid == said.line.uid and (quote in said.text or said.text in quote) for uid, quote in claim.line.quotes)


def _is_one_too_many(pick: Pick, chosen: Sequence[Pick]) -> bool:
    """A moment is told in two sentences at most, and a matter that is talked of is quoted once."""
    near = [each for each in chosen if abs(each.source.place[0] - pick.source.place[0]) < 5]
    terms = cues.TERMS.findall(pick.text.lower()) if pick.source.voice is Voice.OTHER else []
    quoted = [each.text.lower() for each in chosen if each.beat is not Beat.TALK]
    return len(near) >= 2 or (bool(terms) and all(any(term in each for each in quoted) for term in terms))
