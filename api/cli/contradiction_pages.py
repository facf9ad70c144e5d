"""Contradictions, as a keeper reads them."""

from collections.abc import Sequence

from api.cli.client import PAGE, Client, Json, Listing
from api.cli.effects import EVIDENCE, show_evidence
from api.cli.output import counted, paragraph, say

_CLAIM = f"id kind text validFrom validUntil visibility author commit isProposed {EVIDENCE}"
CONTRADICTION = f"""id rule message older {{ {_CLAIM} }} newer {{ {_CLAIM} }} grounds {{ {_CLAIM} }}
    entities {{ id name }} changes {{ id position }} waysOut {{ way summary }}"""

_OF_REVIEW = f"""query($universe: String!, $review: ID!, $first: Int, $after: String) {{
    universe(ref: $universe) {{ review(id: $review) {{ contradictions(first: $first, after: $after) {{
        {PAGE} nodes {{ {CONTRADICTION} }} }} }} }} }}"""
_INDENT = 6
# Each page checks the review again, and nobody reads further than this.
_MOST_OF_REVIEW = 500
_MOST_NAMED = 5


def show_contradiction(found: Json, indent: int = 0, lead: str = "") -> None:
    paragraph(found["message"], indent, "yellow" if lead else "bold", lead)
    sides = [("Older: ", found["older"]), ("Newer: ", found["newer"]), *(("Given: ", c) for c in found["grounds"])]
    for label, claim in sides:
        paragraph(f"{claim['text']}  [{_notes(claim)}]", indent + 2, lead=label)
        show_evidence(claim["evidence"], indent + 2 + len(label))
    if found["waysOut"]:
        say(f"Id: {found['id']}", indent + 2, "dim")


def _notes(claim: Json) -> str:
    dates = (f"{word} {claim[name]}" for word, name in (("from", "validFrom"), ("until", "validUntil")) if claim[name])
    origin = "proposed" if claim["isProposed"] else f"commit {claim['commit']}, by {claim['author']}"
    return "; ".join(filter(None, [" ".join(dates), "secret" * (claim["visibility"] == "SECRET"), origin]))


def of_review(client: Client, universe: Json, review: Json, limit: int = _MOST_OF_REVIEW) -> Listing:
    path = "universe.review.contradictions"
    return client.pages(_OF_REVIEW, path, limit, universe=universe["id"], review=review["id"])


def show_raised_by(change: Json, found: Sequence[Json]) -> None:
    """Under a change, those that it raises."""
    for each in found:
        if any(its["id"] == change["id"] for its in each["changes"]):
            show_contradiction(each, _INDENT, "Contradiction: ")


def say_count(found: Listing, review: Json) -> None:
    if found.total:
        verb = "Its open changes would raise" if review["status"] == "OPEN" else "It raised"
        say(f"{verb} {counted(found.total, 'contradiction')}.", style="yellow")


def say_after_commit(client: Client, universe: Json, review: Json) -> None:
    found = of_review(client, universe, review, _MOST_NAMED)
    say_count(found, review)
    for each in found.nodes:
        paragraph(each["message"], 2)
    if found.total:
        say(f"To see the claims: canonry review show {review['id']}")
