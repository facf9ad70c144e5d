"""Lets a model's reply through to a client as far as it passes the screen, and keeps its text."""

from collections import defaultdict
from typing import Any

from nlp.screening import Breach, Screen

Chunk = dict[str, Any]


class Reply:
    """Of one request, streamed or whole. Each choice is screened by itself."""

    def __init__(self, screen: Screen, model: str) -> None:
        self._screens: dict[int, Screen] = defaultdict(lambda: Screen(screen.watched))
        self._texts: dict[int, str] = defaultdict(str)
        self._model = model
        self._last: Chunk = {}
        self._ending: list[Chunk] = []
        self.calls_tools = False

    @property
    def text(self) -> str:
        return self._texts[0]

    @property
    def breach(self) -> tuple[str, Breach] | None:
        """With the text that it is in."""
        return next(((self._texts[at], each.breach) for at, each in self._screens.items() if each.breach), None)

    def feed(self, chunk: Chunk) -> list[Chunk]:
        """What may be sent now. The end waits, since a client that has seen it may ask again before it is recorded."""
        chunk = self._last = chunk | {"model": self._model}
        ends = not chunk.get("choices") and bool(self._ending)
        for place, choice in enumerate(chunk.get("choices") or ()):
            index, said = choice.get("index", place) or 0, choice.get("delta") or choice.get("message") or {}
            piece, screen = said.get("content") or "", self._screens[index]
            self._texts[index] += piece
            self.calls_tools |= index == 0 and bool(said.get("tool_calls") or said.get("function_call"))
            is_over = bool(choice.get("finish_reason") or "delta" not in choice)
            shown = screen.feed(piece) + (screen.close() if is_over else "")
            if shown != piece:
                choice["delta" if "delta" in choice else "message"] = said | {"content": shown}
            ends |= is_over
        # Once one choice has ended the others wait too, to keep their order.
        if ends or self._ending:
            self._ending.append(chunk)
        return [] if self._ending or self.breach else [chunk]

    def close(self) -> list[Chunk]:
        """The rest, which may be sent if there is then no breach. Not every endpoint says that a choice has ended."""
        rests = [(index, screen.close()) for index, screen in self._screens.items()]
        choices = [{"index": index, "delta": {"content": rest}, "finish_reason": None} for index, rest in rests if rest]
        return [*self._ending, *[self._last | {"choices": choices}] * bool(choices)]
