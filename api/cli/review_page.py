"""A review and its changes, as a keeper reads them."""

from api.cli.aftermath import RECEIPT, receipt_line, say_aftermath
from api.cli.client import Json
from api.cli.effects import EFFECT, EVIDENCE, names, show_effect, show_evidence, spelt
from api.cli.output import counted, paragraph, say
from graph.errors import quoted

CHANGE = f"""id status summary grounds confidence effectCount rejectionReason commit problems {{ code message field }}
    effects {{ {EFFECT} }} {EVIDENCE} affects {{ id kind text subject {{ name }} }} told {{ id name }}
    outdates {{ kind id text }} receipt {{ {RECEIPT} }}"""

_INDENT = 6


def show_change(change: Json, most_effects: int | None = None) -> None:
    notes = []
    if change["status"] == "COMMITTED":
        notes.append(f"in commit {change['commit']}" if change["commit"] else "committed, and changed nothing")
    elif change["status"] == "REJECTED":
        notes.append(": ".join(filter(None, ["rejected", change["rejectionReason"]])))
    elif not (change["effectCount"] or change["problems"]):
        notes.append("canon already says so")
    if change["confidence"] < 1:
        notes.append(f"confidence {spelt(round(change['confidence'], 2))}")
    summary = change["summary"] + (f"  [{'; '.join(notes)}]" if notes else "")
    paragraph(summary, style="bold", lead=f"{change['number']:>{_INDENT - 2}}. ")

    if change["grounds"]:
        paragraph(change["grounds"], _INDENT, lead="Why: ")
    for problem in change["problems"]:
        paragraph(problem["message"], _INDENT, "yellow", "! ")
    if change["receipt"]:
        paragraph(receipt_line(change["receipt"]), _INDENT, lead="Receipt: ")
    effects = change["effects"][:most_effects]
    for effect in effects:
        show_effect(effect, _INDENT)
    if change["effectCount"] > len(effects):
        say(f"… and {change['effectCount'] - len(effects):,} more.", _INDENT)
    shown = {effect["before"]["id"] for effect in effects if effect["before"]}
    for claim in change["affects"]:
        if claim["id"] not in shown:
            whose = f"{claim['subject']['name']}'s memory: " if claim["kind"] == "MEMORY" else ""
            paragraph(f"{whose}{claim['text']}  [{claim['id']}]", _INDENT, lead="Affects: ")
    if change["told"]:
        paragraph(names(change["told"]), _INDENT, lead="Had been told: ")
    for each in change["outdates"]:
        paragraph(quoted(each["text"]), _INDENT, lead=f"Outdates the {each['kind'].lower()} ")
    show_evidence(change["evidence"], _INDENT)


def say_outcome(outcome: Json) -> None:
    commit = outcome["commit"]
    say(f"Made commit {commit['number']}: {commit['message']}" if commit else "Canon is unchanged.")
    say_what_is_open(outcome["review"])
    say_aftermath(outcome)


def say_what_is_open(review: Json) -> None:
    if review["status"] == "OPEN":
        left = counted(review["openCount"], "change is", "changes are")
        say(f"{left} still open: canonry review walk {review['id']}")
    elif review["status"] == "DISCARDED":
        say("Nothing is left open, so the review is closed.")
