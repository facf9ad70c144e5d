"""What a keeper can do with a review."""

import sys
from collections.abc import Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext, redirect_stdout

from api.cli.aftermath import AFTERMATH, NO_COMMIT, outcome_of
from api.cli.client import ERRORS, Client, Json, user_error
from api.cli.contradiction_pages import of_review, say_count, show_raised_by
from api.cli.output import ask, print_json, say
from api.cli.review_lookup import REVIEW, flattened, list_changes
from api.cli.review_page import CHANGE, say_outcome, show_change

REVIEWED = f"review {{ {REVIEW} }} {ERRORS}"
COMMITTED = f"commit {{ number message }} {AFTERMATH} {REVIEWED}"

_OPEN = f"""mutation($universe: String!, $title: String!, $changes: [ChangeInput!]!) {{
    reviewOpen(universe: $universe, title: $title, changes: $changes) {{ {REVIEWED} }} }}"""
_COMMIT = f"mutation($review: ID!, $only: [ID!]) {{ reviewCommit(review: $review, only: $only) {{ {COMMITTED} }} }}"
_REJECT = f"""mutation($review: ID!, $reject: [RejectInput!]!) {{
    reviewReject(review: $review, reject: $reject) {{ {REVIEWED} }} }}"""
_DISCARD = f"mutation($review: ID!) {{ reviewDiscard(review: $review) {{ {REVIEWED} }} }}"

_MOST_CHANGES, _MOST_EFFECTS = 20, 20
_LONG = 200


def committing(review: Json) -> str:
    """The stage to show, if there is enough to commit that the user would wonder."""
    return "Committing" if review["openCount"] > _LONG else ""


def commit(client: Client, review: Json, only: Sequence[Json] | None = None) -> Json:
    ids = None if only is None else [change["id"] for change in only]
    return outcome_of(client.write(_COMMIT, "reviewCommit", committing(review), review=review["id"], only=ids))


def reject(client: Client, review: Json, reasons: Mapping[str, str | None]) -> Json:
    rejections = [{"change": change, "reason": reason} for change, reason in reasons.items()]
    return flattened(client.write(_REJECT, "reviewReject", review=review["id"], reject=rejections)["review"])


def discard(client: Client, review: Json) -> Json:
    return flattened(client.write(_DISCARD, "reviewDiscard", review=review["id"])["review"])


def dialogue(as_json: bool) -> AbstractContextManager[object]:
    """What a user must read to answer a question goes to standard error when standard output is for JSON."""
    return redirect_stdout(sys.stderr) if as_json else nullcontext()


def propose(client: Client, universe: Json, title: str, change: Json) -> Json:
    return client.write(_OPEN, "reviewOpen", universe=universe["id"], title=title, changes=[change])


def offer(client: Client, universe: Json, opened: Json, yes: bool, as_json: bool) -> None:
    """Show what a review that this command opened would do, then commit it or leave it open."""
    review = flattened(opened["review"])
    changes = list_changes(client, universe, review, CHANGE, limit=None if as_json else _MOST_CHANGES)
    problems = [problem for change in changes.nodes for problem in change["problems"]]
    outcome = NO_COMMIT | {"review": review}
    if problems or not any(change["effectCount"] for change in changes.nodes):
        # Otherwise every slip of the keyboard would leave a review to tidy away.
        outcome["review"] = discard(client, review)
        if problems:
            raise user_error(problems)
    else:
        asking = not yes and sys.stdin.isatty() and (sys.stderr if as_json else sys.stdout).isatty()
        if asking or not as_json:
            raised = of_review(client, universe, review)
            with dialogue(as_json):
                say(review["title"], style="bold")
                say_count(raised, review)
                for change in changes.nodes:
                    show_change(change, _MOST_EFFECTS)
                    show_raised_by(change, raised.nodes)
                changes.say_what_is_left(f"See them all: canonry review show {review['id']}")
                say()
        if yes or (asking and (ask("Commit this? [y/N]") or "").lower() in ("y", "yes")):
            outcome = commit(client, review)

    if as_json:
        print_json(outcome | {"changes": changes.nodes})
    elif outcome["review"]["status"] == "DISCARDED":
        say("Canon is already so. There is nothing to commit.")
    elif outcome["review"]["status"] == "OPEN":
        say("Canon is unchanged, and the review is open.")
        say(f"To commit it: canonry review commit {review['id']}")
        say(f"To drop it:   canonry review discard {review['id']}")
    else:
        say_outcome(outcome)
