"""How goals, and the findings about them, read."""

from collections.abc import Sequence
from itertools import groupby

from api.cli.client import Json
from api.cli.effects import audience, names
from api.cli.output import heading, paragraph, say

GOAL = """id text status visibility validUntil knownTo { id name } subject { id name } involves { id name }
    goal { aim motive priority methods refuses }"""
_REASON = "kind text weight over { id name } claims { id text }"
FINDING = f"strength parties {{ id name }} reasons {{ {_REASON} }} restraints {{ {_REASON} }}"


def say_goals(goals: Sequence[Json]) -> None:
    """Each subject's together, with the primary first."""

    def subject(goal: Json) -> tuple[str, str]:
        return goal["subject"]["name"].casefold(), goal["subject"]["id"]

    ordered = sorted(goals, key=lambda each: (subject(each), each["goal"]["priority"]))
    for _, own in groupby(ordered, subject):
        first, *rest = own
        heading(first["subject"]["name"])
        for each in (first, *rest):
            paragraph(f"{each['text']}  [{each['id']}]", 2, lead=f"{each['goal']['priority']}  ")
            if terms := _terms(each):
                paragraph(terms, 5, style="dim")


def _terms(fact: Json) -> str:
    goal, targets = fact["goal"], names(fact["involves"])
    parts = (
        fact["status"] != "CURRENT" and fact["status"].lower(),
        f"{goal['aim'].lower()} {targets or 'itself'}" if goal["aim"] else targets and f"involves {targets}",
        goal["motive"] and f"for {goal['motive'].lower()}",
        goal["methods"] and f"by {', '.join(goal['methods'])}",
        goal["refuses"] and f"never by {' or '.join(goal['refuses'])}",
        fact["validUntil"] and f"until {fact['validUntil']}",
        audience(fact),
    )
    return "; ".join(filter(None, parts))


def say_findings(title: str, joined_by: str, findings: Json, with_claims: bool) -> None:
    heading(title)
    for finding in findings["nodes"]:
        say(f"{finding['strength']:.2f}  {joined_by.join(each['name'] for each in finding['parties'])}", 2)
        for lead, reasons in (("+ ", finding["reasons"]), ("- ", finding["restraints"])):
            for reason in reasons:
                paragraph(reason["text"], 8, lead=lead)
                for claim in reason["claims"] if with_claims else ():
                    paragraph(f"{claim['text']}  [{claim['id']}]", 12, style="dim")
    if rest := findings["totalCount"] - len(findings["nodes"]):
        say(f"… and {rest:,} more. Raise --limit to see them.", 2, style="dim")
    elif not findings["nodes"]:
        say("None.", 2)
