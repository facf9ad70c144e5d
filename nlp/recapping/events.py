"""Chooses the sentences that carry the plot, from the whole length of a game."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from math import sqrt

from nlp.recapping import cues
from nlp.recapping.lines import Sentence, Voice
from nlp.recapping.weighing import Pick, Scales

_FEWEST, _MOST = 8, 30
# In a long game, what a sentence must weigh unless it is a turning point.
_WORTH_TELLING = 3
# In lines: how soon a story opens, and how near to a fight its cause and its outcome are.
_OPENING, _NEAR = 120, 12


def key_events(
    sentences: Sequence[Sentence], party: Collection[str], most: int | None = None, besides: Sequence[Pick] = ()
) -> list[Pick]:
    """In order: the turning points, then the best of each stretch, and then the best of the rest."""
    if not sentences:
        return []
    scales, taken = Scales(sentences, party), {each.source.place for each in besides}
    most = most or max(_FEWEST, min(_MOST, round(sqrt(len(sentences)) / 2.8)))
    weighed = filter(None, (scales.weighed(each) for each in sentences if each.place not in taken))
    ranked = sorted(weighed, key=lambda each: -each.weight)
    points = {each.source.place: each for each in _turning_points(sentences, scales, ranked) if each}
    chosen = [replace(each, weight=max(each.weight, 5) + 2) for each in points.values()][: most // 2]
    worthy = [each for each in ranked if each.weight > (_WORTH_TELLING if scales.is_long else -1)]
    stretches, covered = most // 2 + 1, set()
    for is_filling in (False, True):
        for pick in worthy:
            stretch = (pick.source.place[0] - sentences[0].place[0]) * stretches // scales.length
            is_wanted = len(chosen) < most and (is_filling or stretch not in covered)
            if is_wanted and _is_news(pick, chosen) and not (scales.is_long and _is_one_too_many(pick, chosen)):
                chosen.append(pick)
                covered.add(stretch)
    return sorted(chosen, key=lambda each: each.source.place)


def _turning_points(sentences: Sequence[Sentence], scales: Scales, ranked: Sequence[Pick]) -> Iterator[Pick | None]:
    """Of a long game: how it closes and opens, and how each fight began, who fell and how it ended."""
    if not scales.is_long:
        return
    first, last = sentences[0].place[0], sentences[-1].place[0]

    def between(start: int, stop: int) -> Iterator[Pick]:
        return (each for each in ranked if start <= each.source.place[0] <= stop)

    yield next(between(last - scales.length // 40, last), None)
    yield next((each for each in between(first, first + _OPENING) if cues.OPENS.search(each.text)), None)
    for fight in scales.fights:
        start, stop = fight.start, fight.stop
        told = (each for each in between(start - _NEAR, start + _NEAR) if each.source.voice is Voice.NARRATOR)
        begins = f"The party fight the {' and the '.join(fight.foes)}." if fight.foes else "A fight breaks out."
        if cause := next(told, None):
            text = f"{begins} {cause.text}" if cause.weight > _WORTH_TELLING else begins
            yield replace(cause, text=text, weight=max(cause.weight, 5) + 3)
        yield next(between(stop - 3, stop + _NEAR), None) if stop > start + 3 else None
    for at in (
        each.place[0] for each in sentences if each.voice is Voice.NARRATOR and cues.LAST_BLOW.search(each.text)
    ):
        deaths = (each for each in between(at, at + _NEAR) if cues.DEATH.search(each.text))
        yield max(deaths, key=lambda each: each.source.place, default=None)


def _is_news(pick: Pick, chosen: Sequence[Pick]) -> bool:
    its = pick.source.words
    return not any(
        each.source is pick.source
        or each.text == pick.text
        or len(its & each.source.words) > 0.6 * min(len(its), len(each.source.words) + 2)
        for each in chosen
    )


def _is_one_too_many(pick: Pick, chosen: Sequence[Pick]) -> bool:
    """A moment, a journey and a matter that is talked of are each told in two sentences at most."""
    at = pick.source.place[0]
    near = [each for each in chosen if abs(each.source.place[0] - at) < 5]
    journey = [each for each in chosen if abs(each.source.place[0] - at) < 200 and cues.ARRIVAL.search(each.text)]
    term = cues.TERMS.search(pick.text) if pick.source.voice is Voice.OTHER else None
    echoes = [each for each in chosen if term and term[0].lower() in each.text]
    return max(len(near), len(journey) * bool(cues.ARRIVAL.search(pick.text)), len(echoes)) >= 2
