"""What a commit reports beside itself: receipts, what fell due, and the review of its consequences."""

from itertools import groupby

from api.cli.client import Json
from api.cli.output import counted, heading, paragraph, say, table
from api.cli.review_lookup import REVIEW, flattened

RECEIPT = "key entity { id name } before requested after by why"
SET_OFF = f"due {{ kind title at plan }} consequences {{ {REVIEW} }}"
AFTERMATH = f"receipts {{ {RECEIPT} }} {SET_OFF}"
NO_COMMIT: Json = {"commit": None, "receipts": [], "due": [], "consequences": None}

_DUE = {
    "EVENT": "event",
    "DEADLINE": "deadline missed",
    "CONTRACT": "contract expired",
    "TICK": "clock advances",
    "SET_PIECE": "clock is full",
}
_MOST_LINES = 30


def outcome_of(payload: Json) -> Json:
    """A commit's payload, with the counts of its reviews as numbers."""
    return payload | {name: flattened(payload[name]) for name in ("review", "consequences") if payload.get(name)}


def receipt_line(receipt: Json) -> str:
    what = f"{receipt['entity']['name']}'s {receipt['key']}" if receipt["entity"] else receipt["key"]
    before, after = receipt["before"], receipt["after"]
    moved = f"stays {after}" if before == after else f"{'unset' if before is None else before} -> {after}"
    bound = f" ({receipt['requested']} is out of bounds)" if receipt["requested"] != after else ""
    why = f": {receipt['why']}" if receipt["why"] else ""
    return f"{what}: {moved}{bound}, by {receipt['by']}{why}"


def say_aftermath(outcome: Json) -> None:
    receipts = outcome["receipts"]
    for receipt in receipts[:_MOST_LINES]:
        paragraph(receipt_line(receipt), 2)
    _say_rest(len(receipts))
    say_what_was_set_off(outcome["due"], list(filter(None, [outcome["consequences"]])))


def say_what_was_set_off(due: list[Json], reviews: list[Json]) -> None:
    if due:
        heading("Fell due")
        runs = [list(run) for _, run in groupby(due, lambda each: (each["kind"], each["title"]))]
        table((), map(_due_row, runs[:_MOST_LINES]), 2)
        _say_rest(len(runs))
    for review in reviews:
        say()
        waiting = counted(review["openCount"], "change waits", "changes wait")
        say(f"None of that is canon yet: {waiting} in the review “{review['title']}”.")
        say(f"To decide each: canonry review walk {review['id']}")
        say(f"To take all:    canonry review commit {review['id']}")
        say(f"To drop all:    canonry review discard {review['id']}")


def _due_row(run: list[Json]) -> tuple[str | None, str, str]:
    """A schedule that fell due many times running takes one line."""
    repeats = f" ({len(run):,} times, the last on {run[-1]['at']})" if run[1:] and run[-1]["at"] else ""
    return run[0]["at"], _DUE[run[0]["kind"]], run[0]["title"] + repeats


def _say_rest(total: int) -> None:
    if total > _MOST_LINES:
        say(f"… and {total - _MOST_LINES:,} more.", 2, "dim")
