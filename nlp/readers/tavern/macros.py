"""What is not lore in a card's or an entry's text: macros, comments and decorators."""

import unicodedata

import regex

from nlp.names import is_deixis, is_malformed, is_voice

LONGEST_NAME = 200

_CONTROL = regex.compile(r"\x1b\[[\d;]*m|[\x00-\x08\x0e-\x1f\x7f]")
_CHARACTER = regex.compile(r"\{\{\s*char\s*\}\}|<(?:bot|char)>", regex.I)
# A comment may hold macros of its own. One that is never closed is text, but is matched to keep the cost linear.
_COMMENT = regex.compile(
    r"\{\{//\}\}.*?(?:\{\{///\}\}|(?P<open>\Z))"
    r"|\{\{(?://|comment:|hidden_key:)(?>\{\{[^{}]*+\}\}|.)*?(?:\}\}|(?P<open>\Z))",
    regex.I | regex.S,
)
_DECORATORS = regex.compile(r"(?:@@[^\n]*(?:\n|\Z)\s*)*")


def tidy(text: str) -> str:
    lines = text.replace("\r\n", "\n").replace("\r", "\n")
    return unicodedata.normalize("NFC", _CONTROL.sub("", lines)).strip()


def has_comments(text: str) -> bool:
    return _COMMENT.search(text) is not None


def spoken(text: str, character: str | None = None) -> str:
    """Without comments, and with the character's name where it is known. `{{user}}` is whoever plays, and stays."""
    text = _COMMENT.sub(lambda found: "" if found["open"] is None else found[0], tidy(text))
    return (_CHARACTER.sub(lambda _: character, text) if character else text).strip()


def split_decorators(content: str) -> tuple[list[str], str]:
    """The `@@` lines that open an entry, and the rest of it."""
    content = tidy(content)
    opening = _DECORATORS.match(content)
    end = opening.end() if opening else 0
    return [line.strip() for line in content[:end].split("\n") if line.strip()], content[end:]


def can_be_named(name: str) -> bool:
    """Not "You", "Narrator" or a macro, which are what many a persona and a card are called."""
    is_nobody = is_malformed(name) or is_voice(name) or is_deixis(name)
    return not (is_nobody or "{{" in name or len(name) > LONGEST_NAME or _CONTROL.search(name))
