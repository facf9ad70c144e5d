"""Lets a text through a sentence at a time."""

from collections.abc import Iterable

from nlp.screening.cutting import sentence_end
from nlp.screening.judging import Judge
from nlp.screening.watched import Breach, Watched


class Screen:
    """For one text. `check` may be used at any time, for any number of others."""

    def __init__(self, watched: Iterable[Watched] = ()) -> None:
        self.watched = tuple(watched)
        self.breach: Breach | None = None
        self._judge = Judge(self.watched)
        self._held = ""

    def feed(self, piece: str) -> str:
        """The text that may be shown now: whole sentences that have passed, and nothing after a breach."""
        if not self.watched:
            return piece
        if self.breach:
            return ""
        text, shown = self._held + piece, 0
        while (end := sentence_end(text, shown)) and self._passes(text[shown:end]):
            shown = end
        self._held = "" if self.breach else text[shown:]
        return text[:shown]

    def close(self) -> str:
        """The rest, if it passes."""
        rest, self._held = self._held, ""
        return rest if rest and self._passes(rest) else ""

    def check(self, text: str) -> Breach | None:
        """The first breach in a whole text."""
        fresh = Screen(self.watched)
        fresh.feed(text)
        fresh.close()
        return fresh.breach

    def _passes(self, sentence: str) -> bool:
        self.breach = self._judge.breach_in(sentence)
        return self.breach is None
