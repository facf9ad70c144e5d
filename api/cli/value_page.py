"""Declared values and endings as the terminal shows them."""

from collections.abc import Sequence

from api.cli.client import Json
from api.cli.output import paragraph, table

VALUE = "key label description kind visibility text band number min max items options owners"
ENDING = "key title tease visibility isLocked isEligible score isIntended problem"


def value_table(values: Sequence[Json], indent: int = 0) -> None:
    table(("Key", "Value", "Kind", "Players see", "About"), map(_value_row, values), indent)


def _figure(number: float) -> str:
    return f"{number + 0.0:.6f}".rstrip("0").rstrip(".")


def _value_row(value: Json) -> tuple[str, ...]:
    held = value["text"] or "unset"
    if value["max"] is not None:
        low, high = _figure(value["min"]), _figure(value["max"])
        held += f" of {high}" if low == "0" else f" ({low} to {high})"
    seen = {"PUBLIC": "the value", "VEILED": f"“{value['band']}”", "HIDDEN": "nothing"}[value["visibility"]]
    about = [
        value["label"],
        value["description"],
        value["options"] and f"{'one' if value['items'] is None else 'any'} of {', '.join(value['options'])}",
        value["owners"] and f"owned by {', '.join(value['owners'])}",
    ]
    return value["key"], held, value["kind"].lower(), seen, "; ".join(filter(None, about))


def ending_table(endings: Sequence[Json]) -> None:
    table(("Key", "Standing", "Score", "Ending"), map(_ending_row, endings))
    for ending in endings:
        if ending["problem"]:
            paragraph(f"{ending['key']}: {ending['problem']}", style="yellow", lead="! ")


def _ending_row(ending: Json) -> tuple[str, ...]:
    standing = [
        {True: "eligible", False: "not eligible"}.get(ending["isEligible"]),
        "locked" if ending["isLocked"] else "intended" if ending["isIntended"] else None,
        "hidden" if ending["visibility"] == "HIDDEN" else None,
    ]
    score = "" if ending["score"] is None else _figure(ending["score"])
    title = ": ".join(filter(None, [ending["title"], ending["tease"]]))
    return ending["key"], ", ".join(filter(None, standing)), score, title
