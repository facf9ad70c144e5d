"""A place in a dice expression, and how to say what is wrong there."""

import re

from graph.errors import ErrorCode, RefusedError, quoted, refusal

LONGEST = 300
LARGEST_NUMBER = 1_000_000

_SIGNS = str.maketrans({"−": "-", "–": "-", "*": "×", "÷": "/", "≥": ">=", "≤": "<="})


class Scanner:
    def __init__(self, text: str) -> None:
        if len(text) > LONGEST:
            raise too_large(f"Dice can be written in up to {LONGEST} characters.")
        self.given, self.text, self.at = text, text.translate(_SIGNS).strip(), 0

    @property
    def rest(self) -> str:
        return self.text[self.at :].strip()

    def sees(self, pattern: str) -> re.Match[str] | None:
        return re.compile(rf"\s*({pattern})", re.IGNORECASE).match(self.text, self.at)

    def take(self, pattern: str) -> str | None:
        """What comes next, in any case and after any spaces, if it matches."""
        if found := self.sees(pattern):
            self.at = found.end()
        return found[1] if found else None

    def need(self, pattern: str, wanted: str) -> str:
        if (found := self.take(pattern)) is None:
            raise self.lacks(wanted)
        return found

    def number(self) -> int | None:
        if (digits := self.take(r"\d+")) is None:
            return None
        if int(digits) > LARGEST_NUMBER:
            raise too_large(f"A number in dice can be up to {LARGEST_NUMBER:,}.")
        return int(digits)

    def lacks(self, wanted: str) -> RefusedError:
        place = f"before {quoted(self.rest, 20)}" if self.rest else "at the end"
        return self.wrong(f"it needs {wanted} {place}")

    def wrong(self, cause: str) -> RefusedError:
        return refusal(ErrorCode.INVALID, f"{quoted(self.given)} cannot be rolled: {cause}.", "dice")


def too_large(message: str) -> RefusedError:
    return refusal(ErrorCode.TOO_LARGE, message, "dice")
