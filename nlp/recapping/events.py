"""Chooses the sentences that carry the plot, from the whole length of a game."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from math import log1p, sqrt

from nlp.recapping import cues
from nlp.recapping.lines import Sentence, Voice
from nlp.recapping.tidying import ADDRESSED, tidied

# The lines for which a table goes on talking of what has just happened.
_ECHO = 120
_LULL = 80
_FEWEST, _MOST = 8, 30
_START = {Voice.NARRATOR: 1.0, Voice.OTHER: -1.0, Voice.PLAYER: -2.0, Voice.ENGINE: 0.5, Voice.CANON: 2.0}


@dataclass(frozen=True)
class Pick:
    source: Sentence
    text: str
    weight: float


def attributed(sentence: Sentence, text: str) -> str:
    if sentence.voice not in (Voice.PLAYER, Voice.OTHER):
        return text
    who, text = sentence.line.speaker, text.strip('"“”')
    if who and text.startswith(who.split()[0] + " "):
        return text
    return f"{who}: “{text}”" if who else f"Someone says: “{text}”"


def _fights(sentences: Sequence[Sentence]) -> list[tuple[int, int]]:
    """Each from the call for initiative to the last blow before a long lull."""
    fights: list[tuple[int, int]] = []
    for each in sentences:
        at, goes_on = each.place[0], bool(fights) and each.place[0] - fights[-1][1] < _LULL
        if goes_on and cues.BLOW.search(each.text):
            fights[-1] = (fights[-1][0], at)
        elif not goes_on and each.voice is Voice.NARRATOR and cues.FIGHT.search(each.text):
            fights.append((at, at))
    return fights


class Plot:
    """Weighs sentences by their cues, by the names that they bring in, and by how much they are then talked of."""

    def __init__(self, sentences: Sequence[Sentence], party: Collection[str]) -> None:
        self._sentences, self._party = sentences, {word for name in party for word in name.split()}
        self._length = sentences[-1].place[0] - sentences[0].place[0] + 1 if sentences else 0
        self._used: defaultdict[str, list[int]] = defaultdict(list)
        self._named = Counter(word for each in sentences for name in each.names for word in name.split())
        self._first: dict[str, tuple[int, int]] = {}
        for each in sentences:
            for word in each.words:
                if self._used[word][-1:] != [each.place[0]]:
                    self._used[word].append(each.place[0])
            if each.line.voice is Voice.NARRATOR:
                for word in (word for name in each.names for word in name.split()):
                    self._first.setdefault(word, each.place)
        self._fights = _fights(sentences)
        self._is_long = len(sentences) > 200

    def events(self, most: int | None = None, besides: Sequence[Pick] = ()) -> list[Pick]:
        """In order: the best of each stretch, and then the best of the rest."""
        most = most or max(_FEWEST, min(_MOST, round(sqrt(len(self._sentences)) / 2.8)))
        ranked = sorted(filter(None, map(self._weighed, self._sentences)), key=lambda each: -each.weight)
        taken = {each.source.place for each in besides}
        ranked = [
            each for each in ranked if each.weight > (3 if self._is_long else -1) and each.source.place not in taken
        ]
        stretches, start = most // 2 + 1, self._sentences[0].place[0] if ranked else 0
        chosen = self._turning_points(ranked)[: most // 3]
        covered = set()
        for is_filling in (False, True):
            for pick in ranked:
                stretch = (pick.source.place[0] - start) * stretches // self._length
                if len(chosen) < most and (is_filling or stretch not in covered) and self._is_news(pick, chosen):
                    chosen.append(pick)
                    covered.add(stretch)
        return sorted(chosen, key=lambda each: each.source.place)

    def _turning_points(self, ranked: Sequence[Pick]) -> list[Pick]:
        """Of a long game: how it opens and closes, and what began and ended each fight."""
        if not (ranked and self._is_long):
            return []
        first, last = self._sentences[0].place[0], self._sentences[-1].place[0]
        found = [
            next((each for each in ranked if last - each.source.place[0] < self._length / 40), None),
            next(
                (each for each in ranked if cues.OPENS.search(each.text) and each.source.place[0] < first + _ECHO), None
            ),
        ]
        for fight, over in self._fights:
            cause = next((each for each in ranked if 0 <= fight - each.source.place[0] <= 12), None)
            found.append(cause and replace(cause, text=f"{cause.text} A fight begins.", weight=cause.weight + 3))
            found.append(next((each for each in ranked if fight < over - 3 <= each.source.place[0] <= over + 8), None))
        points = {each.source.place: each for each in found if each}
        return [replace(each, weight=each.weight + 2) for each in points.values()]

    def _is_news(self, pick: Pick, chosen: Sequence[Pick]) -> bool:
        its, at = pick.source.words, pick.source.place[0]
        crowd = sum(abs(each.source.place[0] - at) < 5 for each in chosen) if self._is_long else 0
        # What is said of one matter is mostly said again.
        term = cues.TERMS.search(pick.text) if self._is_long and pick.source.voice is Voice.OTHER else None
        echoes = sum(term[0].lower() in each.text for each in chosen) if term else 0
        return max(crowd, echoes) < 2 and not any(
            each.text == pick.text or len(its & each.source.words) > 0.6 * min(len(its), len(each.source.words) + 2)
            for each in chosen
        )

    def _weighed(self, sentence: Sentence) -> Pick | None:
        if self._is_long and sentence.voice is Voice.PLAYER:
            return None
        text = tidied(sentence)
        if text is None or (self._is_long and len(text.split()) < 6 and sentence.voice is not Voice.CANON):
            return None
        cued = sorted((weight for cue, weight in cues.WEIGHTS if cue.search(text)), reverse=True)
        weight = _START[sentence.voice] + sum(each / n for n, each in enumerate(cued, 1))
        weight += self._names(sentence, text) + self._echo(sentence)
        weight -= 1.2 * min(2, len(cues.UNSURE.findall(text))) + 1.5 * bool(cues.LEANING.match(text))
        if sentence.voice is Voice.NARRATOR:
            if cues.TABLE.search(text) and self._is_long:
                return None
            # What happens in the thick of a fight is forgotten once it is over.
            weight -= 2.5 * any(start + 20 < sentence.place[0] < over - 3 for start, over in self._fights)
            weight += self._setting(sentence) - 0.7 * min(3, len(cues.SCENERY.findall(text)))
            if cues.OPENS.search(text):
                weight += 3
            elif self._is_long:
                weight -= 3 * bool(cues.SELF.search(text)) + 1.5 * bool(ADDRESSED.search(text))
        elif sentence.voice is Voice.CANON and not sentence.line.happened:
            weight -= 3 if self._is_long else 1
        elif sentence.voice is Voice.PLAYER:
            weight += 1.5 - 3 * bool(cues.TABLE.search(text))
        elif sentence.voice is Voice.OTHER:
            weight += (2.5 + self._setting(sentence)) * bool(cues.TERMS.search(text))
        return Pick(sentence, attributed(sentence, text), weight)

    def _names(self, sentence: Sentence, text: str) -> float:
        """A name counts by how often it comes up, and most where the narrator first says it."""
        names = {name for name in (*sentence.names, text.split()[0].strip(",")) if name in text}
        worth = [
            max(
                0.3 if word in self._party else min(log1p(self._named[word]), 3) * (0.9 if is_new else 0.4)
                for word in name.split()
                for is_new in [self._first.get(word) == sentence.place]
            )
            for name in names
            if name.split()[0] not in ("The", "A")
        ]
        return sum(each / n for n, each in enumerate(sorted(worth, reverse=True), 1))

    def _echo(self, sentence: Sentence) -> float:
        at, bursts = sentence.place[0], []
        for word in sentence.words:
            used = self._used[word]
            since, now, until = (bisect_left(used, each) for each in (at - _ECHO, at, at + _ECHO))
            usual = len(used) * _ECHO / max(self._length, _ECHO)
            bursts.append(log1p(max(0, until - now - 1 - usual) / (1 + now - since + usual)))
        return 0.7 * sum(sorted(bursts, reverse=True)[:3])

    def _setting(self, sentence: Sentence) -> float:
        """A narrator holds the floor when it matters, as at the opening, before a fight and at the close."""
        at, first, last = sentence.place[0], self._sentences[0].place[0], self._sentences[-1].place[0]
        is_edge = self._is_long and (at - first < self._length / 100 or last - at < self._length / 50)
        is_long_turn = len(sentence.line.text) > 300
        before_fight = any(0 <= fight - at <= 12 for fight, _ in self._fights)
        return min(len(sentence.line.text), 1_000) / 1_000 + is_long_turn * (1.2 * is_edge + 1.5 * before_fight)
