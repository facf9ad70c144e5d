"""Play at a terminal: the table is watched while the player types, and while a turn is answered."""

import asyncio
from collections.abc import Callable
from contextlib import aclosing, suppress
from dataclasses import replace
from functools import partial
from typing import TypeVar

from anyio import to_thread
from prompt_toolkit.application import in_terminal
from prompt_toolkit.history import History, InMemoryHistory

from api.cli.client import Json
from api.cli.commands.walk import walk
from api.cli.failures import CommandError, report
from api.cli.output import paragraph, say
from api.cli.playing.screen import Screen, label_of
from api.cli.playing.transcript import Transcript
from api.cli.range_pages import to_decide
from api.cli.story_pages import speaker_of

T = TypeVar("T")

_RETRY_SECONDS = 3.0


def play_live(transcript: Transcript, opening: str | None) -> None:
    history, commands = InMemoryHistory(), transcript.game.commands()
    while reviews := asyncio.run(_sit(transcript, commands, history, opening)):
        opening = None
        for review in reviews:
            try:
                walk(review["id"])
            except CommandError as error:
                report(error)


async def _sit(transcript: Transcript, commands: dict[str, str], history: History, opening: str | None) -> list[Json]:
    """Until the player leaves, or wants to walk the reviews that are returned."""
    sitting = _Sitting(transcript, Screen(commands, history))
    playing = asyncio.create_task(sitting.play(opening))
    tasks = [playing, asyncio.create_task(sitting.watch()), asyncio.create_task(sitting.screen.run())]
    done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
    for task in tasks:
        task.cancel()
    await asyncio.wait(tasks)
    with suppress(EOFError):
        for task in done:
            task.result()
    if playing not in done:
        raise KeyboardInterrupt
    return playing.result()


async def _apart(work: Callable[[], T]) -> T:
    return await to_thread.run_sync(work, abandon_on_cancel=True)


class _Sitting:
    def __init__(self, transcript: Transcript, screen: Screen) -> None:
        self.transcript, self.screen, game = transcript, screen, transcript.game
        self.game = replace(game, client=replace(game.client, progress=self._progress))
        # The table is read and shown as one step, so that an older reading is never shown after a newer.
        self._showing = asyncio.Lock()
        self._is_playing = self._is_asking = False
        self._held: Json | None = None
        self._relabel()

    async def play(self, opening: str | None) -> list[Json]:
        if opening:
            await self._take(opening)
        while (text := await self.screen.typed.get()) is not None and not self.screen.is_leaving:
            if not text:
                continue
            async with self._showing, in_terminal():
                say()
                paragraph(f"{self.screen.label} {text}", style="bold")
            played = await self._take(text)
            if played and played["pauses"]:
                break
            reviews = [each for sealed in (played["ranges"] if played else ()) for each in to_decide(sealed)]
            if reviews and await self._wants_to_walk():
                return reviews
        return []

    async def _take(self, text: str) -> Json | None:
        self._is_playing, self.transcript.echoed, self.screen.status = True, text, "…"
        self.screen.redraw()
        try:
            played = await _apart(partial(self.game.play, text))
            async with self._showing:
                tables = await _apart(self.transcript.read)
                async with in_terminal():
                    self.transcript.show_played(played, tables)
                    self._end_turn()
        except CommandError as error:
            async with self._showing, in_terminal():
                paragraph(str(error), style="yellow")
                self._end_turn()
            return None
        return played

    def _end_turn(self) -> None:
        self._is_playing, self._held, self.screen.status, self.screen.telling = False, None, "", ""
        self._relabel()

    async def _wants_to_walk(self) -> bool:
        """A player who has typed ahead is not asked, and any other words than a yes or a no are the next turn."""
        if not self.screen.typed.empty():
            return False
        self._is_asking, self.screen.label = True, "Walk the review now? [y/N]"
        self.screen.redraw()
        typed = await self.screen.typed.get()
        self._is_asking = False
        self._relabel()
        if typed is None or typed.lower() not in ("y", "yes", "n", "no"):
            self.screen.typed.put_nowait(typed)
        return typed is not None and typed.lower() in ("y", "yes")

    async def watch(self) -> None:
        problem = None
        while True:
            try:
                await self._follow()
            except CommandError as error:
                if problem != (problem := str(error)):
                    async with self._showing, in_terminal():
                        paragraph(problem, style="yellow")
            await asyncio.sleep(_RETRY_SECONDS)

    async def _follow(self) -> None:
        revision, abandoned = None, None
        async with aclosing(self.game.changes()) as frames:
            async for frame in frames:
                telling = frame["telling"]
                if revision is None and not self._is_playing:
                    # One whose process was ended stays for a while. One that is alive will soon have grown.
                    abandoned = telling
                if revision != (revision := frame["revision"]):
                    await self._catch_up()
                if held := self._held:
                    self.screen.speaker, self.screen.telling = speaker_of(held), held["told"]
                elif telling and telling != abandoned:
                    self.screen.speaker = telling["entity"]["name"] if telling["entity"] else "GM"
                    self.screen.telling = telling["text"]
                else:
                    self.screen.telling = ""
                self._relabel()

    async def _catch_up(self) -> None:
        async with self._showing:
            tables = await _apart(self.transcript.read)
            async with in_terminal():
                self.screen.telling = ""
                self._held = self.transcript.catch_up(tables, is_own=self._is_playing, holds=self._is_playing)

    def _relabel(self) -> None:
        if not self._is_asking:
            self.screen.label = label_of(self.transcript.table)
        self.screen.redraw()

    def _progress(self, stage: str, done: int, total: int | None) -> None:
        self.screen.status = f"{stage} ({done} of {total})" if total else stage
        self.screen.redraw()
