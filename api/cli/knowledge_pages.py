"""Who knows what, as pages to read."""

from collections.abc import Sequence

from api.cli.claim_lines import CLAIM, claim_line, say_claims
from api.cli.client import Json
from api.cli.effects import names
from api.cli.output import heading, paragraph, say, table

KNOWER = "character { id name } how since"
KNOWLEDGE = f"""claim {{ {CLAIM} }} knowers {{ {KNOWER} }} memories {{ {CLAIM} }}
    misled {{ claim {{ id text }} isPublic characters(first: $first) {{ totalCount nodes {{ id name }} }} }}"""
DIFFERENCE = f"kind claim {{ {CLAIM} }} otherBelieves {{ id text }}"

_TITLES = {
    "UNHEARD": "{knower} knows, and {other} does not",
    "NEWER": "{knower} knows better than {other}",
    "ENDED": "{knower} knows that this ends or has ended, and {other} does not",
    "OUTDATED": "{knower} still believes, and {other} knows better",
}


def show_knowers(title: str, knowers: Sequence[Json]) -> None:
    say(title, style="bold")
    rows = [
        (
            each["character"]["name"] if each["character"] else "Everyone",
            each["since"] and f"since {each['since']}",
            "own memory" * (each["how"] == "OWN_MEMORY"),
        )
        for each in knowers
    ]
    table((), rows or [("No character", "", "")], 2)


def show_knowledge(found: Json) -> None:
    paragraph(claim_line(found["claim"] | {"knownTo": []}))
    say()
    show_knowers("Known to", found["knowers"])
    if found["memories"]:
        heading("Remembered")
        say_claims(found["memories"], 2)
    if found["misled"]:
        heading("Still believed, though no longer true")
    for belief in found["misled"] or ():
        holders = belief["characters"]
        rest = holders["totalCount"] - len(holders["nodes"])
        paragraph(belief["claim"]["text"], 2)
        who = ["the public"] * belief["isPublic"] + [names(holders["nodes"]) + f" and {rest:,} more" * bool(rest)]
        paragraph(": ".join(filter(None, who)), 4, lead="by ")


def show_differences(knower: str, other: str, differences: Sequence[Json]) -> None:
    kinds = [kind for kind in _TITLES if any(each["kind"] == kind for each in differences)]
    for at, kind in enumerate(kinds):
        if at:
            say()
        say(_TITLES[kind].format(knower=knower, other=other), style="bold")
        for each in (each for each in differences if each["kind"] == kind):
            say_claims([each["claim"] | {"knownTo": []}], 2)
            if instead := each["otherBelieves"]:
                paragraph(f"To {other}: {instead['text']}", len(each["claim"]["id"]) + 6, "dim")
