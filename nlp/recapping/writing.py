"""Writes a recap out, so that nothing in it is read as markup, a link or a mention."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import regex

DISCORD_LIMIT = 2_000
_LONGEST_TITLE = 200

_UNPRINTED = regex.compile(r"[\p{Cc}\p{Cs}\u202a-\u202e\u2066-\u2069]")
_MARKUP = regex.compile(r"[\\`*_\[\]<>|~#&$=%^{]|^[-+]|(?<=^\d+)[.)]")
_DISCORD_MARKUP = regex.compile(r"[\\`*_\[\]|~]|^[-+>#]|(?<=^\d+)\.")
# Users, roles, @everyone and @here; channels, commands, times, emoji and guides in angle brackets; and links.
_ARMED = regex.compile(r"@|<|:(?=//)|(?<=\bwww|\bdiscord)\.", regex.IGNORECASE)
_LINKED = regex.compile(r"@|:(?=//)|(?<=\bwww)\.", regex.IGNORECASE)
_NO_WIDTH = "\u200b"


@dataclass(frozen=True)
class Entry:
    text: str
    # The lowest are the first to go.
    importance: float


@dataclass(frozen=True)
class Part:
    heading: str | None
    entries: Sequence[Entry]
    # What joins its entries into a paragraph. With none they are a list.
    joint: str | None = None


def as_markdown(title: str, parts: Sequence[Part]) -> str:
    return _laid_out(f"# {_in_markdown(title)}", parts, _in_markdown, "\n## {}\n", "\n") + "\n"


def for_discord(title: str, parts: Sequence[Part]) -> str:
    """One message. Whole entries are dropped until it fits."""
    head = f"**{_in_discord(title[:_LONGEST_TITLE])}**"
    kept: set[tuple[int, int]] = set()

    def written() -> str:
        left = [
            Part(part.heading, [each for n, each in enumerate(part.entries) if (at, n) in kept], part.joint)
            for at, part in enumerate(parts)
        ]
        return _laid_out(head, left, _in_discord, "\n**{}**", "")

    every = [(-each.importance, at, n) for at, part in enumerate(parts) for n, each in enumerate(part.entries)]
    for _, at, n in sorted(every):
        kept.add((at, n))
        if discord_length(written()) > DISCORD_LIMIT:
            kept.remove((at, n))
    return written()


def discord_length(text: str) -> int:
    """In UTF-16 units, which is never fewer than code points, so it fits whichever of the two is counted."""
    return len(text.encode("utf-16-le")) // 2


def _laid_out(head: str, parts: Sequence[Part], escaped: Callable[[str], str], heading: str, gap: str) -> str:
    lines = [head]
    for part in (each for each in parts if each.entries):
        texts = [escaped(each.text) for each in part.entries]
        body = part.joint.join(texts) if part.joint else "\n".join(f"- {each}" for each in texts)
        lines += [heading.format(part.heading), body] if part.heading else [gap + body]
    return "\n".join(lines)


def _one_line(text: str) -> str:
    return " ".join(_UNPRINTED.sub(" ", text).split())


def _in_markdown(text: str) -> str:
    return _LINKED.sub(r"\\\g<0>", _MARKUP.sub(r"\\\g<0>", _one_line(text)))


def _in_discord(text: str) -> str:
    return _ARMED.sub(rf"\g<0>{_NO_WIDTH}", _DISCORD_MARKUP.sub(r"\\\g<0>", _one_line(text)))
