"""The foot of the terminal: narration as it is written, and under it a prompt that is always open.

It is redrawn and never kept. Only what was saved is printed above it, so what is cut short or withheld disappears.
"""

import asyncio
import shutil
import textwrap
from collections.abc import Mapping

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import WordCompleter
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.history import History
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent

from api.cli.client import Json
from api.cli.output import plain

_LONGEST_LABEL = 60


class Screen:
    def __init__(self, commands: Mapping[str, str], history: History) -> None:
        # None asks to leave.
        self.typed: asyncio.Queue[str | None] = asyncio.Queue()
        self.is_leaving = False
        self.label, self.status = "", ""
        self.speaker, self.telling = "", ""
        self._session: PromptSession[str] = PromptSession(
            self._foot,
            history=history,
            completer=WordCompleter(list(commands), meta_dict=commands, sentence=True),
            complete_while_typing=False,
            reserve_space_for_menu=4,
            key_bindings=self._keys(),
            erase_when_done=True,
        )

    async def run(self) -> None:
        """Until it is cancelled, or the player will not wait for a turn to end."""
        await self._session.prompt_async()

    def redraw(self) -> None:
        self._session.app.invalidate()

    def _keys(self) -> KeyBindings:
        keys = KeyBindings()

        @keys.add("enter")
        def take(event: KeyPressEvent) -> None:
            self.typed.put_nowait(event.current_buffer.text.strip())
            event.current_buffer.reset(append_to_history=True)

        @keys.add("c-c")
        @keys.add("<sigint>")
        def leave(event: KeyPressEvent) -> None:
            if self.is_leaving and not event.app.is_done:
                event.app.exit(result="")
            self.is_leaving = True
            self.typed.put_nowait(None)

        @keys.add("c-d")
        def end(event: KeyPressEvent) -> None:
            if event.current_buffer.text:
                event.current_buffer.delete()
            else:
                self.typed.put_nowait(None)

        return keys

    def _foot(self) -> StyleAndTextTuples:
        columns, rows = shutil.get_terminal_size()
        width = max(30, min(columns, 120) - 3)
        parts: StyleAndTextTuples = [("", "\n")]
        if self.telling:
            wrapped = (textwrap.wrap(plain(each), width, break_on_hyphens=False) for each in self.telling.splitlines())
            lines = [line for each in wrapped for line in each or [""]][-max(rows - 8, 1) :]
            parts += [("bold", f"{plain(self.speaker)}\n"), ("", "".join(f"  {each}\n" for each in lines) + "\n")]
        if self.status:
            status = "Finishing this turn. Ctrl-C again leaves at once." if self.is_leaving else self.status
            parts.append(("italic", f"{plain(status)}\n"))
        return [*parts, ("bold", f"{plain(self.label)} ")]


def label_of(table: Json) -> str:
    who = table["character"]["name"] if table["character"] else "GM"
    if fight := table["fight"]:
        up = next(
            (f", {each['name']}'s move" for each in fight["fighters"] if each["isUp"] and each["name"] != who), ""
        )
        who += f" (round {fight['round']}{up})"
    elif table["partner"]:
        who += f" to {table['partner']}"
    return f"{who[:_LONGEST_LABEL]}>"
