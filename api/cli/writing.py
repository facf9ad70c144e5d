"""A keeper's quick edit: one change, committed at once and reported."""

from itertools import pairwise

from api.cli.aftermath import AFTERMATH, outcome_of, say_aftermath
from api.cli.client import ERRORS, Client, Json, connect, user_error
from api.cli.lookup import find_universe
from api.cli.output import paragraph, print_json, say

_WRITE = f"""mutation($universe: String!, $message: String!, $change: ChangeInput!) {{
    canonWrite(universe: $universe, message: $message, changes: [$change]) {{
        commit {{ number message }} {AFTERMATH} {ERRORS}
        review {{ changes(first: 1) {{ nodes {{ summary effects {{ kind after {{ id }} }} }} }} }} }} }}"""
_LONGEST_MESSAGE = 200
_LISTS = {"months": "Month", "eras": "Era", "leapYears": "Leap rule", "blocks": "Block", "consequences": "Consequence"}


def commit_change(client: Client, universe: Json, message: str, change: Json) -> Json:
    """The outcome has the change's `summary`, and in `plan` the id of any plan that it made."""
    if len(message) > _LONGEST_MESSAGE:
        message = message[: _LONGEST_MESSAGE - 1] + "…"
    payload = client.read(_WRITE, "canonWrite", universe=universe["id"], message=message, change=change)
    if errors := payload.pop("userErrors"):
        raise user_error([{"message": _place(error["field"] or []) + error["message"]} for error in errors])
    review = payload.pop("review")
    taken = review["changes"]["nodes"][0] if review else {"summary": None, "effects": []}
    added = (each["after"]["id"] for each in taken["effects"] if each["kind"] == "ADDED")
    plan = next((uid for uid in added if uid.startswith("pln_")), None)
    return outcome_of(payload) | {"summary": taken["summary"], "plan": plan}


def _place(field: list[str]) -> str:
    """Which entry of a list is at fault. There is one change, so its own number would say nothing."""
    for name, index in pairwise(field[2:]):
        if name in _LISTS and index.isdecimal():
            return f"{_LISTS[name]} {int(index) + 1}: "
    return ""


def report(outcome: Json, as_json: bool) -> None:
    if as_json:
        print_json(outcome)
        return
    if not outcome["commit"]:
        say("Canon is already so. There is nothing to commit.")
    else:
        # A receipt says all that its change's summary would.
        said = outcome["commit"]["message"] if outcome["receipts"] else outcome["summary"]
        plan = f"  [{outcome['plan']}]" if outcome["plan"] else ""
        paragraph(f"Made commit {outcome['commit']['number']}: {said}{plan}")
    say_aftermath(outcome)


def write(universe: str | None, message: str, change: Json, as_json: bool) -> None:
    with connect() as client:
        outcome = commit_change(client, find_universe(client, universe), message, change)
    report(outcome, as_json)
