"""Reads one window: one call, at most one repair of a reply that does not parse, and one of what fails the gate."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from nlp.llm.asking import Exchange
from nlp.llm.client import Model
from nlp.llm.errors import CallError
from nlp.llm.usage import Usage
from nlp.tracking.answers import Item, Tracked, schema_for
from nlp.tracking.findings import finding_of
from nlp.tracking.prompts import Request, mending, request_for
from nlp.tracking.values import Briefing, Finding, Shape, Window
from nlp.tracking.windows import Room

MOST_CALLS = 3

# For each finding, taken in order, why the gate would refuse it, if it would.
Gate = Callable[[Sequence[Finding]], Sequence[str | None]]
_Refused = tuple[Item, str]


@dataclass
class Reading:
    usage: Usage
    findings: list[Finding] = field(default_factory=list)
    # A line for each item that was left out.
    dropped: list[str] = field(default_factory=list)
    # If there is one, the window is unread.
    error: CallError | None = None


def in_order(finding: Finding) -> tuple[bool, bool, tuple[int, int]]:
    """Entities and their names before what refers to them, and then as the text has it, so the last state stands."""
    return finding.shape is not Shape.ENTITY, finding.shape is not Shape.ALIAS, finding.place


def read_window(model: Model, window: Window, briefing: Briefing, gate: Gate) -> Reading:
    room = Room.of(model.endpoint)
    request, exchange = request_for(window, briefing, room), Exchange(model, room.reply, room.repair // 2)
    schema = schema_for(request.most_items)
    try:
        items = exchange.ask(request.prompt, Tracked, schema).items
    except CallError as error:
        return Reading(exchange.usage, error=error)
    findings, refused = _sift(items, request, gate)
    notes = []
    if refused:
        prompt, shown = mending(request, refused, room)
        try:
            mended = exchange.ask(prompt, Tracked, schema).items
        except CallError as error:
            # What passed is paid for, and is kept.
            notes.append(f"The repair failed. {error}")
        else:
            replaced = [item for item, _ in refused[:shown] if item not in mended and _has_match(item, mended)]
            # All are judged again: what failed only for want of an entity passes once that is listed.
            findings, still = _sift([*items, *mended], request, gate)
            refused = [each for each in still if each[0] not in replaced]
    return Reading(exchange.usage, findings, [_line(*each) for each in refused] + notes)


def _sift(items: Sequence[Item], request: Request, gate: Gate) -> tuple[list[Finding], list[_Refused]]:
    distinct = {item.model_dump_json(): item for item in items}.values()
    checked = [(item, finding_of(item, request)) for item in distinct]
    refused = [(item, reason) for item, reason in checked if isinstance(reason, str)]
    founded = {finding: item for item, finding in checked if isinstance(finding, Finding)}
    findings = sorted(founded, key=in_order)
    reasons = list(zip(findings, gate(findings) if findings else (), strict=True))
    refused += [(founded[finding], reason) for finding, reason in reasons if reason]
    return [finding for finding, reason in reasons if not reason], refused


def _said(item: Item) -> list[str]:
    values = item.model_dump(exclude={*Item.model_fields, "involves"}).values()
    return [" ".join(value.split()) for value in values]


def _has_match(item: Item, mended: Sequence[Item]) -> bool:
    """Whether the repair has what looks like its correction: the same thing said, or the same words quoted."""
    alike = (other for other in mended if other.item == item.item)
    return any(_said(other) == _said(item) or other.quote == item.quote for other in alike)


def _line(item: Item, reason: str) -> str:
    return f"{item.item} ({', '.join(_said(item))}): {reason}"
