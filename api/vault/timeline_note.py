"""The note of what happened when, and of what is planned."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from api.vault.claim_lines import entities_of, remarked, subject_of
from api.vault.linking import Links
from api.vault.markdown import plain
from api.vault.reading import Json, World

TIMELINE = "Timeline.md"
_LEADS = {
    "ENDED": "No longer true",
    "REVEALED": "Revealed",
    "SCHEDULED": "Planned",
    "DEADLINE": "Deadline",
    "EXPIRY": "Expires",
    "SCENE": "Scene",
}


def timeline_blocks(world: World, links: Links) -> list[str]:
    """Nothing, if the view has no date: its events are in the other notes already."""
    entries = [each for each in world.timeline if world.sees_all or not _is_yet_to_come(each)]
    if not any(each["at"] for each in entries):
        return []
    blocks = ["# Timeline"]
    for at, run in groupby(entries, lambda each: each["at"]):
        blocks += [f"## {plain(at) if at else 'Undated'}", "\n".join(_lines(list(run), links))]
    return blocks


def _is_yet_to_come(entry: Json) -> bool:
    """A keeper may write the future down in advance, and a player's vault is not to spoil it."""
    return bool(entry["claim"]) and entry["claim"]["status"] == "FUTURE"


def _lines(entries: Sequence[Json], links: Links) -> Iterator[str]:
    # Those who are told together come in the order of their ids, which is no order to show.
    for _, run in groupby(entries, lambda each: each["claim"]["id"] if each["kind"] == "REVEALED" else object()):
        yield _line(list(run), links)


def _line(run: Sequence[Json], links: Links) -> str:
    entry = run[0]
    claim, plan = entry["claim"], entry["plan"]
    about = entities_of(claim) if claim else [each["id"] for each in plan["involves"]] if plan else []
    text, named = links.text(entry["text"], None, about)
    if claim and (subject := subject_of(claim)) and (claim["kind"] == "MEMORY" or subject not in named):
        text = f"{links.to(subject)} — {text}"
    remarks = ["yet to come"] * _is_yet_to_come(entry)
    if entry["kind"] == "REVEALED":
        told = [links.to(uid) for uid in links.in_order(each["told"]["id"] for each in run if each["told"])]
        remarks.append("to " + ", ".join(told + ["everyone"] * (len(told) < len(run))))
    elif (claim or plan or entry["scene"] or {}).get("visibility") == "SECRET":
        remarks.append("secret")
    if plan and plan.get("status"):
        remarks.append(plan["status"].lower())
    if plan and plan.get("every"):
        remarks.append(f"repeats: {plain(plan['every'])}")
    lead = f"**{_LEADS[entry['kind']]}:** " if entry["kind"] in _LEADS else ""
    return remarked(lead + text, remarks)
