"""Declared values as items of a list."""

from collections.abc import Iterator, Mapping, Sequence

from api.vault.claim_lines import dates, quotations, remarked, state_line
from api.vault.linking import Links
from api.vault.markdown import plain
from api.vault.reading import Json


def value_lines(values: Sequence[Json], states: Mapping[str, Json], here: str | None, links: Links) -> Iterator[str]:
    """Each stands in for the state that holds it. Its `text` is the band wherever the number is veiled."""
    for value in values:
        if value["text"] is None:
            continue
        state = states.get(value["state"]["id"]) if value["state"] else None
        remarks = dates(state) if state else []
        if value["visibility"] == "HIDDEN":
            remarks.append("hidden")
        elif value["band"] and value["band"] != value["text"]:
            remarks.append(f"veiled as {plain(value['band'])}")
        text, _ = links.text(value["text"], here)
        yield remarked(state_line(value["label"] or value["key"], text, is_key=not value["label"]), remarks)
        yield from quotations(state) if state else ()
