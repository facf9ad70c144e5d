"""Results as text. The frame is line breaks, headings and square brackets, and users' words get none of them."""

from collections.abc import Iterable, Sequence
from typing import Any

from nlp.prompts.quoting import in_quotes, inert

Json = dict[str, Any]

# In characters.
LONGEST_TEXT, LONGEST_RESULT = 1_000, 24_000
_LONGEST_TURN = 2_000

TURN = "id locator speaker speakerName kind told rulings"
CLAIM = "id kind text status visibility validFrom knownTo { name }"


def text(words: str, longest: int = LONGEST_TEXT) -> str:
    line = inert(words)
    return line if len(line) <= longest else f"{line[:longest]}… [cut]"


def names(entities: Iterable[Json]) -> str:
    return ", ".join(in_quotes(each["name"]) for each in entities)


def entry(labels: Iterable[str | None], words: str, longest: int = LONGEST_TEXT) -> str:
    return f"- [{'; '.join(filter(None, labels))}] {text(words, longest)}".rstrip()


def bullets(texts: Iterable[str], longest: int = LONGEST_TEXT) -> list[str]:
    return [f"- {text(each, longest)}" for each in texts]


def section(heading: str, lines: Sequence[str]) -> list[str]:
    return ["", f"# {heading}", *lines] if lines else []


def left_out(page: Json) -> list[str]:
    more = page["totalCount"] - len(page["nodes"])
    return [f"… and {more:,} more."] if more > 0 else []


def claim_line(claim: Json) -> str:
    told = f", known to {names(claim['knownTo'])}" if claim["knownTo"] else ""
    labels = [
        claim["id"],
        claim["kind"].lower(),
        claim["status"].lower() if claim["status"] != "CURRENT" else None,
        f"secret{told}" if claim["visibility"] == "SECRET" else None,
        claim["validFrom"] and f"from {in_quotes(str(claim['validFrom']))}",
    ]
    return entry(labels, claim["text"])


def speaker_of(turn: Json) -> str:
    if turn["speakerName"]:
        return in_quotes(turn["speakerName"])
    return {"GM": "narrator", "SYSTEM": "engine"}.get(turn["speaker"], "someone")


def turn_lines(turn: Json) -> list[str]:
    # A turn that the engine wrote is its rulings and nothing more.
    words = "" if turn["told"] == " ".join(turn["rulings"]) else turn["told"]
    said = entry([turn["id"], turn["locator"], speaker_of(turn)], words, _LONGEST_TURN)
    return [said, *(f"  {entry(['ruling'], each)}" for each in turn["rulings"])]


def result(lines: Sequence[str], longest: int = LONGEST_RESULT) -> str:
    """As many of the first lines as fit."""
    for count, line in enumerate(lines):
        if (longest := longest - len(line) - 1) < 0:
            lines = [*lines[:count], f"… {len(lines) - count:,} more lines did not fit."]
            break
    return "\n".join(lines).strip()
