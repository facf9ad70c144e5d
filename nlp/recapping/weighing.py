"""Weighs how much of the plot a sentence carries."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from math import log1p

from nlp.recapping import cues
from nlp.recapping.addressing import done_alone, told_of
from nlp.recapping.beats import Pick
from nlp.recapping.fights import fights_in
from nlp.recapping.lines import LONG, Sentence, Voice
from nlp.recapping.tidying import tidied
from nlp.recapping.wholeness import stands_alone

# The lines for which a table goes on talking of what has just happened.
_ECHO = 120
_START = {Voice.NARRATOR: 1.0, Voice.OTHER: -1.0, Voice.PLAYER: -2.0, Voice.ENGINE: 0.5, Voice.CANON: 2.0}


def attributed(sentence: Sentence, text: str) -> str:
    if sentence.voice not in (Voice.PLAYER, Voice.OTHER):
        return told_of(sentence.to_one, text) if sentence.to_one else text
    who, text = sentence.speaker, text.strip('"“”')
    if who and text.startswith(who.split()[0] + " "):
        return text
    if who:
        return f"{who[0].upper()}{who[1:]}: “{text}”"
    if sentence.voice is Voice.PLAYER:
        return f"“{text}”"
    heard = f"The party hear: “{text}”"
    return done_alone(sentence.line.alone, heard) if sentence.line.alone else heard


class Scales:
    """Weighs sentences by their cues, by the names that they bring in, and by how much they are then talked of."""

    def __init__(self, sentences: Sequence[Sentence], party: Collection[str]) -> None:
        self._sentences, self._party = sentences, {word for name in party for word in name.split()}
        self.length = sentences[-1].place[0] - sentences[0].place[0] + 1 if sentences else 0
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
        self._is_solo = len({each.line.speaker for each in sentences if each.voice is Voice.PLAYER}) == 1
        self.fights = fights_in(sentences)
        self.is_long = len(sentences) > LONG

    def weighed(self, sentence: Sentence) -> Pick | None:
        if self.is_long and sentence.voice is Voice.PLAYER:
            return None
        text = tidied(sentence)
        if text is None or (self.is_long and len(text.split()) < 6 and sentence.voice is not Voice.CANON):
            return None
        if self.is_long and not stands_alone(sentence, text, is_solo=self._is_solo or bool(sentence.to_one)):
            return None
        cued = sorted((weight for cue, weight in cues.WEIGHTS if cue.search(text)), reverse=True)
        weight = _START[sentence.voice] + sum(each / n for n, each in enumerate(cued, 1))
        weight -= self.is_long and not cued
        weight += self._names(sentence, text) + self._echo(sentence)
        weight -= 1.2 * min(2, len(cues.UNSURE.findall(text))) + 1.5 * bool(cues.LEANING.match(text))
        if sentence.voice is Voice.NARRATOR:
            if cues.TABLE.search(text) and self.is_long:
                return None
            # What happens in the thick of a fight is forgotten once it is over.
            if self.is_long and any(each.start < sentence.place[0] <= each.stop for each in self.fights):
                return None
            weight += self._setting(sentence) - 0.7 * min(3, len(cues.SCENERY.findall(text)))
            weight += 3 * bool(cues.OPENS.search(text))
        elif sentence.voice is Voice.CANON and not sentence.line.happened:
            weight -= 3 if self.is_long else 1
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
            usual = len(used) * _ECHO / max(self.length, _ECHO)
            bursts.append(log1p(max(0, until - now - 1 - usual) / (1 + now - since + usual)))
        return 0.7 * sum(sorted(bursts, reverse=True)[:3])

    def _setting(self, sentence: Sentence) -> float:
        """A narrator holds the floor when it matters, as at the opening, before a fight and at the close."""
        at, first, last = sentence.place[0], self._sentences[0].place[0], self._sentences[-1].place[0]
        is_edge = self.is_long and (at - first < self.length / 100 or last - at < self.length / 50)
        is_long_turn = len(sentence.line.text) > 300
        before_fight = any(0 <= each.start - at <= 12 for each in self.fights)
        return min(len(sentence.line.text), 1_000) / 1_000 + is_long_turn * (1.2 * is_edge + 1.5 * before_fight)
