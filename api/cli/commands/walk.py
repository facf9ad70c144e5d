"""`review walk`."""

from collections.abc import Sequence

from api.cli import decisions
from api.cli.aftermath import NO_COMMIT
from api.cli.client import Json, connect
from api.cli.contradiction_pages import of_review, say_count, show_raised_by
from api.cli.failures import CommandError
from api.cli.options import AsJson, InUniverse
from api.cli.output import ask, counted, print_json, say
from api.cli.review_lookup import WhichReview, as_ranges, find_review, list_changes
from api.cli.review_page import CHANGE, say_outcome, show_change

_CHOICES = ("accept", "reject", "skip", "quit")


def walk(review: WhichReview = None, universe: InUniverse = None, as_json: AsJson = False) -> None:
    """Accept, reject or skip each open change, then commit.

    Quitting commits what you have accepted so far, and leaves the rest open. Ctrl-C saves nothing.
    """
    with connect() as client:
        where, found = find_review(client, review, universe)
        if found["status"] != "OPEN":
            raise CommandError(f"This review was {found['status'].lower()}, so there is nothing to decide.")
        if found["isUndo"]:
            raise CommandError(f"A revert or a rollback is committed whole: canonry review commit {found['id']}")
        changes = list_changes(client, where, found, CHANGE, "OPEN").nodes
        raised = of_review(client, where, found)
        with decisions.dialogue(as_json):
            say(f"{found['title']}: {counted(len(changes), 'open change')}", style="bold")
            say_count(raised, found)
            accepted, reasons = _decide(changes, raised.nodes)
            say()

        # Rejections go first and on their own, so that they are kept even if the commit is refused.
        outcome = NO_COMMIT | {"review": decisions.reject(client, found, reasons) if reasons else found}
        if accepted:
            try:
                outcome = decisions.commit(client, found, accepted)
            except CommandError as error:
                numbers = as_ranges(change["number"] for change in accepted)
                again = f"canonry review commit {found['id']} --only {numbers}"
                raise CommandError(f"{error} Nothing was committed. To try your selection again: {again}") from None
    if as_json:
        print_json(outcome)
    else:
        say(f"Accepted {len(accepted):,} and rejected {len(reasons):,}.")
        say_outcome(outcome)


def _decide(changes: Sequence[Json], raised: Sequence[Json]) -> tuple[list[Json], dict[str, str | None]]:
    """The changes that the user accepts, and the reasons for those that they reject."""
    accepted: list[Json] = []
    reasons: dict[str, str | None] = {}
    for at, change in enumerate(changes, 1):
        say()
        show_change(change)
        show_raised_by(change, raised)
        match _choice(f"({at}/{len(changes)})", _CHOICES[1:] if change["problems"] else _CHOICES):
            case "accept":
                accepted.append(change)
            case "reject":
                reasons[change["id"]] = ask("Reason (optional):") or None
            case "quit":
                break
    return accepted, reasons


def _choice(place: str, choices: Sequence[str]) -> str:
    question = f"{place} {', '.join(f'[{choice[0]}]{choice[1:]}' for choice in choices)}?"
    while (answer := ask(question)) is not None:
        for choice in choices:
            if answer and choice.startswith(answer.lower()):
                return choice
    return "quit"
