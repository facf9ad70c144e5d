"""Tokens, counted high. A budget is a promise, and every model has its own tokenizer."""

import regex

# Each match is one token: up to four letters of a word, two capitals, or any other character but a lone space.
_TOKEN = regex.compile(r"[A-Z]{2}|[A-Za-z][a-z]{0,3}|[^ ]| (?=[ \d]|[^\x00-\x7f])")
_WIDE = regex.compile(r"[\u0800-\U0010ffff]")
_ASTRAL = regex.compile(r"[\U00010000-\U0010ffff]")
_SENTENCE = regex.compile(r".+?(?:[.!?…][\"'”’*)]*(?: |$)|[。！？]+| / |$)")
ELLIPSIS = "…"


def count_tokens(text: str) -> int:
    """A Chinese, Japanese or Korean character is two, and an emoji three. Lines add up to their whole."""
    return len(_TOKEN.findall(text)) + len(_WIDE.findall(text)) + len(_ASTRAL.findall(text))


def sentences(line: str) -> list[str]:
    """Joined, they make the line again."""
    found: list[str] = _SENTENCE.findall(line)
    return found


def shortened(line: str, tokens: int) -> str:
    """Its first whole sentences and an ellipsis, within the tokens. Empty if not even one fits."""
    kept, left = "", tokens - count_tokens(f" {ELLIPSIS}")
    for sentence in sentences(line):
        # One more for a space, which costs nothing at the end and may once something follows.
        if (left := left - count_tokens(sentence) - 1) < 0:
            break
        kept += sentence
    return f"{kept.rstrip()} {ELLIPSIS}" if kept else ""
