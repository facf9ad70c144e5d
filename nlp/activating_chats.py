"""Which entries a chat brings into a prompt: SillyTavern's rules for depth, filters, timers, groups and chance.

SillyTavern keeps timers with the chat and rolls dice. Here timers are worked out from the messages, and each roll
follows from the entry and the last two messages, so that the same chat always gives the same entries.
"""

import hashlib
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from functools import partial
from math import log

from nlp.activating import Firing, Reader, fire
from nlp.activation import Activation
from nlp.names import occurs_in

SCAN_DEPTH = 2
# How many of the last messages are read, for keys or for timers.
MOST_MESSAGES = 50


@dataclass(frozen=True)
class Message:
    text: str
    speaker: str | None = None


@dataclass(frozen=True)
class Chat:
    # The last of them, oldest first, and how many there have been.
    messages: Sequence[Message]
    length: int
    depth: int = SCAN_DEPTH
    # The names of those whose prompt it is, for character filters.
    characters: Sequence[str] = ()
    # Searched along with the messages, at any depth but 0.
    setting: str = ""

    def window(self, end: int, depth: int | None) -> str:
        depth = self.depth if depth is None else depth
        read = reversed(self.messages[max(0, end - depth) : end])
        lines = [f"\x01{each.speaker}: {each.text}" if each.speaker else f"\x01{each.text}" for each in read]
        return "\n".join([*lines, self.setting]) if depth else ""

    def roll(self, end: int, *what: str) -> float:
        """Strictly between 0 and 1."""
        seed = repr((self.messages[max(0, end - 2) : end], what)).encode(errors="replace")
        return (int.from_bytes(hashlib.blake2b(seed, digest_size=6).digest()) + 0.5) / 2**48


class Bar(StrEnum):
    FILTER = "FILTER"
    DELAY = "DELAY"
    COOLDOWN = "COOLDOWN"
    GROUP = "GROUP"
    CHANCE = "CHANCE"


@dataclass
class Outcome:
    # In the order in which they take the budget.
    fired: list[Firing] = field(default_factory=list)
    # Those whose keys occur, and that another rule keeps out.
    barred: list[tuple[Firing, Bar]] = field(default_factory=list)
    sticky: set[int] = field(default_factory=set)
    problems: dict[str, str] = field(default_factory=dict)


def activate(
    entries: Sequence[tuple[Activation, str]], chat: Chat, *, recursive: bool = True, alike: Collection[int] = ()
) -> Outcome:
    """`alike` are the entries that are near the chat in meaning, which fires those that are vectorized."""
    sifter = _Sifter(entries, chat)
    found = sifter.outcome
    forced = found.sticky | {at for at in alike if entries[at][0].vectorized}
    fired = fire(entries, sifter.reader, recursive=recursive, forced=forced, sift=sifter.sift)
    found.fired = sorted(fired, key=lambda it: (it.entry not in found.sticky, it.step, -entries[it.entry][0].order))
    return found


class _Sifter:
    def __init__(self, entries: Sequence[tuple[Activation, str]], chat: Chat) -> None:
        self.entries, self.chat, self.now = entries, chat, len(chat.messages)
        self.reader = Reader(partial(chat.window, self.now))
        self.outcome = Outcome(problems=self.reader.problems)
        self.cooling: set[int] = set()
        self.taken: set[str] = set()
        self._replay()

    def _replay(self) -> None:
        """Run the timers over the earlier messages. A match while one runs does not extend it."""
        timed = {at: each for at, (each, _) in enumerate(self.entries) if each.sticky or each.cooldown}
        last: dict[int, int] = {}
        for end in range(1, self.now):
            self.reader.turn_to(partial(self.chat.window, end))
            for at, settings in timed.items():
                is_free = at not in last or end > last[at] + settings.sticky + settings.cooldown
                if is_free and not self._is_early(at, end) and self.reader.why(settings) and self._is_lucky(at, end):
                    last[at] = end
        self.reader.turn_to(partial(self.chat.window, self.now))
        for at, end in last.items():
            if self.now <= end + timed[at].sticky:
                self.outcome.sticky.add(at)
            elif self.now <= end + timed[at].sticky + timed[at].cooldown:
                self.cooling.add(at)

    def sift(self, met: list[Firing]) -> list[Firing]:
        bars = {each.entry: bar for each in met if (bar := self._bar(each.entry))}
        groups: dict[str, list[int]] = defaultdict(list)
        for each in met:
            for group in self._groups(each.entry):
                groups[group].append(each.entry)
        for group, members in groups.items():
            rivals = [at for at in members if at not in bars]
            winner = self._winner(group, rivals) if rivals and group not in self.taken else None
            bars |= {at: Bar.GROUP for at in rivals if at != winner}
        for at in (each.entry for each in met if each.entry not in bars):
            if at in self.outcome.sticky or self._is_lucky(at, self.now):
                self.taken.update(self._groups(at))
            else:
                bars[at] = Bar.CHANCE
        self.outcome.barred += [(each, bars[each.entry]) for each in met if each.entry in bars]
        return [each for each in met if each.entry not in bars]

    def _bar(self, at: int) -> Bar | None:
        if _is_filtered(self.entries[at][0], self.chat.characters):
            return Bar.FILTER
        if self._is_early(at, self.now):
            return Bar.DELAY
        return Bar.COOLDOWN if at in self.cooling else None

    def _groups(self, at: int) -> list[str]:
        return list(dict.fromkeys(filter(None, map(str.strip, self.entries[at][0].group.split(",")))))

    def _winner(self, group: str, rivals: list[int]) -> int:
        settings = {at: self.entries[at][0] for at in rivals}
        rivals = [at for at in rivals if at in self.outcome.sticky] or rivals
        if any(settings[at].use_group_scoring for at in rivals):
            scores = {at: self.reader.score(settings[at]) for at in rivals}
            best = max(scores.values())
            rivals = [at for at in rivals if scores[at] == best or not settings[at].use_group_scoring]
        if prioritised := [at for at in rivals if settings[at].group_override]:
            return max(prioritised, key=lambda at: settings[at].order)
        # Each rolls for itself, and wins in proportion to its weight.
        rolls = {at: self.chat.roll(self.now, self.entries[at][1], group) for at in rivals}
        return max(rivals, key=lambda at: settings[at].group_weight / -log(rolls[at]))

    def _is_early(self, at: int, end: int) -> bool:
        return self.chat.length - self.now + end < self.entries[at][0].delay

    def _is_lucky(self, at: int, end: int) -> bool:
        settings, words = self.entries[at]
        return not settings.use_probability or 100 * self.chat.roll(end, words) < settings.probability


def _is_filtered(settings: Activation, characters: Sequence[str]) -> bool:
    triggers, wanted = settings.extensions.get("triggers"), settings.extensions.get("characterFilter")
    if isinstance(triggers, list) and triggers and "normal" not in triggers:
        return True
    if not (isinstance(wanted, Mapping) and isinstance(files := wanted.get("names"), list) and files):
        return False
    # It lists the files of avatars, such as default_Seraphina.
    is_listed = any(occurs_in(name, str(file)) for name in characters for file in files)
    return is_listed == bool(wanted.get("isExclude"))
