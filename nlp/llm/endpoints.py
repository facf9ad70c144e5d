"""Where a model is, and what it can take."""

from dataclasses import dataclass, field
from enum import StrEnum
from urllib.parse import urlsplit

SMALLEST_CONTEXT, LARGEST_CONTEXT = 4_096, 100_000_000


class ReplyFormat(StrEnum):
    """How far the endpoint itself can hold a reply to a shape."""

    JSON_SCHEMA = "JSON_SCHEMA"
    JSON_OBJECT = "JSON_OBJECT"
    TEXT = "TEXT"


@dataclass(frozen=True)
class Endpoint:
    url: str
    model: str
    key: str | None = field(default=None, repr=False)
    context_tokens: int = 8_192
    reply_tokens: int = 4_096
    reply_format: ReplyFormat = ReplyFormat.JSON_SCHEMA
    # Sent only if set, since some models refuse any.
    temperature: float | None = None
    timeout_seconds: int = 300


def checked_url(url: str) -> str:
    """The base under which `/chat/completions` is found. No message repeats it, since it may hold a password."""
    url = url.strip()
    try:
        parts = urlsplit(url)
        is_web = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        is_web = False
    if not is_web or not url.isprintable() or " " in url:
        raise ValueError("must be an http:// or https:// address, such as http://localhost:8080/v1")
    if "@" in parts.netloc or "?" in url or "#" in url:
        raise ValueError("must hold no user, password or query; give a key apart from it")
    return url.rstrip("/").removesuffix("/chat/completions")


def checked_key(key: str) -> str:
    """An HTTP library would refuse any other in an error that spells it out."""
    key = key.strip()
    if not (key.isascii() and key.isprintable()) or " " in key:
        raise ValueError("must be one word of ASCII characters")
    return key


def same_host(url: str, other: str) -> bool:
    return urlsplit(url.lower())[:2] == urlsplit(other.lower())[:2]
