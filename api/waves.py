"""Gathers the questions that resolvers ask at about the same time, so that each kind costs one query."""

import asyncio
from collections.abc import Awaitable, Callable, Hashable, Sequence
from typing import Any

Batch = Callable[..., Sequence[Any]]
_Asker = tuple[Sequence[Hashable], asyncio.Future[list[Any]]]

# A resolver starts one turn of the event loop after its parent, so this reaches that many levels further down.
_QUIET_TURNS = 3


class Waves:
    """A wave's batches run side by side and are answered together, so that what follows from them is one wave too.

    Nothing is cached: a socket keeps its context, and a mutation changes the answers.
    """

    def __init__(self, run: Callable[[Batch, list[Any]], Awaitable[Sequence[Any]]]) -> None:
        self._run = run
        self._wave: dict[Batch, list[_Asker]] = {}
        self._asked = 0
        self._tasks: set[asyncio.Task[None]] = set()

    def ask(self, batch: Batch, questions: Sequence[Hashable]) -> asyncio.Future[list[Any]]:
        loop = asyncio.get_running_loop()
        if not self._wave:
            task = loop.create_task(self._send())
            self._tasks.add(task)
            task.add_done_callback(self._tasks.discard)
        answers = loop.create_future()
        self._wave.setdefault(batch, []).append((questions, answers))
        self._asked += 1
        return answers

    async def _send(self) -> None:
        quiet = 0
        while quiet < _QUIET_TURNS:
            asked = self._asked
            await asyncio.sleep(0)
            quiet = quiet + 1 if asked == self._asked else 0
        wave, self._wave = self._wave, {}
        runs = [self._answer(batch, askers) for batch, askers in wave.items()]
        outcomes = await asyncio.gather(*runs) if runs[1:] else [await runs[0]]
        for askers, outcome in zip(wave.values(), outcomes, strict=True):
            for at, (_, answers) in enumerate(askers):
                if answers.cancelled():
                    continue
                if isinstance(outcome, Exception):
                    answers.set_exception(outcome)
                else:
                    answers.set_result(outcome[at])

    async def _answer(self, batch: Batch, askers: list[_Asker]) -> list[list[Any]] | Exception:
        try:
            distinct: dict[Hashable, int] = {}
            places = [[distinct.setdefault(each, len(distinct)) for each in questions] for questions, _ in askers]
            answers = await self._run(batch, list(distinct))
            return [[answers[at] for at in each] for each in places]
        except Exception as error:
            return error
