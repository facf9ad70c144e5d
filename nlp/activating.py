"""Which entries a text fires, by SillyTavern's rules for keys. Chance, groups, timers and budgets play no part."""

import re
import time
import unicodedata
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field
from enum import StrEnum

from nlp.activation import Activation, SecondaryLogic
from nlp.key_patterns import BadPatternError, pattern_of

# What one regular expression may take, and what all those of a scan may take together.
KEY_SECONDS, SCAN_SECONDS = 0.1, 2.0
MOST_STEPS = 10


class Cause(StrEnum):
    KEY = "KEY"
    CONSTANT = "CONSTANT"
    DECORATOR = "DECORATOR"


@dataclass(frozen=True)
class Firing:
    entry: int
    cause: Cause
    key: str | None = None
    # 0 if the text fired it, 1 if an entry that the text fired did, and so on.
    step: int = 0


@dataclass
class Scan:
    firings: list[Firing] = field(default_factory=list)
    # For each key that could not be tried as it was written, why not.
    problems: dict[str, str] = field(default_factory=dict)


def scan(entries: Sequence[tuple[Activation, str]], text: str, *, recursive: bool = False) -> Scan:
    """Each entry is its settings and its words, which in a recursive scan join the text once it has fired."""
    reader = Reader(lambda _: text)
    return Scan(fire(entries, reader, recursive=recursive), reader.problems)


def fire(
    entries: Sequence[tuple[Activation, str]],
    reader: "Reader",
    *,
    recursive: bool,
    forced: Collection[int] = (),
    sift: Callable[[list[Firing]], list[Firing]] = list,
) -> list[Firing]:
    """`forced` entries need no key. `sift` keeps some of each step's firings, and the others are not tried again."""
    firings: list[Firing] = []
    waiting = {at: settings for at, (settings, _) in enumerate(entries) if settings.enabled}
    level = 0
    for step in range(MOST_STEPS if recursive else 1):
        met = [
            Firing(at, *why, step)
            for at, settings in waiting.items()
            if settings.delay_until_recursion <= level
            and not (step and settings.exclude_recursion)
            and (why := reader.why(settings, is_forced=at in forced))
        ]
        for each in met:
            del waiting[each.entry]
        firings += (fired := sift(met))
        more = [entries[each.entry][1] for each in fired if not entries[each.entry][0].prevent_recursion]
        closed = [each.delay_until_recursion for each in waiting.values() if each.delay_until_recursion > level]
        # The first level opens with recursion itself, and each other once nothing more fires.
        if closed and not (more and step):
            level = min(closed)
        elif not more:
            break
        reader.extend(more)
    return firings


class Reader:
    """Looks for keys. All that it reads shares one allowance of time for regular expressions."""

    def __init__(self, window: Callable[[int | None], str]) -> None:
        self.problems: dict[str, str] = {}
        self._seconds = SCAN_SECONDS
        self._given_up: set[str] = set()
        self.turn_to(window)

    def turn_to(self, window: Callable[[int | None], str]) -> None:
        """`window` gives the text for an entry's scan depth."""
        self._window = window
        self._added: list[str] = []
        self._texts: dict[int | None, tuple[str, str]] = {}

    def extend(self, texts: Sequence[str]) -> None:
        self._added += texts
        self._texts.clear()

    def score(self, settings: Activation) -> int:
        """How many of its keys occur. Secondary keys count only where their presence is what is asked for."""
        primary = sum(self._has(key, settings) for key in settings.keys)
        present = [self._has(key, settings) for key in settings.secondary_keys]
        counts = settings.logic is SecondaryLogic.AND_ANY or (settings.logic is SecondaryLogic.AND_ALL and all(present))
        return primary + sum(present) * counts

    def why(self, settings: Activation, *, is_forced: bool = False) -> tuple[Cause, str | None] | None:
        decorators = {line.split()[0] for line in settings.decorators}
        if "@@activate" in decorators:
            return Cause.DECORATOR, None
        if "@@dont_activate" in decorators:
            return None
        if settings.constant:
            return Cause.CONSTANT, None
        key = next((key for key in settings.keys if self._has(key, settings)), None)
        if key and self._is_seconded(settings):
            return Cause.KEY, key
        return (Cause.KEY, None) if is_forced else None

    def _is_seconded(self, settings: Activation) -> bool:
        if not (settings.selective and settings.secondary_keys):
            return True
        present = [self._has(key, settings) for key in settings.secondary_keys]
        return {
            SecondaryLogic.AND_ANY: any(present),
            SecondaryLogic.NOT_ALL: not all(present),
            SecondaryLogic.NOT_ANY: not any(present),
            SecondaryLogic.AND_ALL: all(present),
        }[settings.logic]

    def _has(self, key: str, settings: Activation) -> bool:
        if settings.scan_depth not in self._texts:
            text = unicodedata.normalize("NFC", "\n".join([self._window(settings.scan_depth), *self._added]))
            self._texts[settings.scan_depth] = text, text.lower()
        text, lower = self._texts[settings.scan_depth]
        key = unicodedata.normalize("NFC", key)
        if key.startswith("/") and (matches := self._matches(key, text)) is not None:
            return matches
        text, key = (text, key) if settings.case_sensitive else (lower, key.lower())
        if key not in text:
            return False
        if settings.whole_words is False or len(key.split()) > 1:
            return True
        # Only ASCII makes a word, which is what lets a key be found in a script without spaces.
        return re.search(rf"(?<!\w){re.escape(key)}(?!\w)", text, re.ASCII) is not None

    def _matches(self, key: str, text: str) -> bool | None:
        """None if the key is to be taken as plain words."""
        if key in self._given_up:
            return False
        if self._seconds <= 0:
            return self._give_up(key, f"was not tried: the scan's regular expressions had taken {SCAN_SECONDS:g} s")
        began = time.thread_time()
        try:
            pattern = pattern_of(key)
            return None if pattern is None else pattern.search(text, timeout=KEY_SECONDS) is not None
        except BadPatternError as error:
            self.problems[key] = f"{error}, and is taken as plain words"
            return None
        except (TimeoutError, MemoryError):
            return self._give_up(key, f"took more than {KEY_SECONDS:g} s, and counts as absent")
        finally:
            self._seconds -= time.thread_time() - began

    def _give_up(self, key: str, why: str) -> bool:
        self._given_up.add(key)
        self.problems[key] = why
        return False
