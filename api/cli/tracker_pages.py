"""How estimates and the Tracker's runs are shown."""

from collections.abc import Sequence

from api.cli.aftermath import say_what_was_set_off
from api.cli.client import Json
from api.cli.lookup import as_argument
from api.cli.output import counted, heading, local_time, paragraph, properties, say, table
from api.cli.review_lookup import REVIEW, flattened

USAGE = "calls backoffs inputTokens outputTokens cost"
ESTIMATE = f"connection {{ name model }} ranges passages windows likely {{ {USAGE} }} most {{ {USAGE} }}"
RUN = f"""id title source isReplay status connection model author createdAt attempts passageCount windowCount
    windowsRead droppedCount errors usage {{ {USAGE} }} reviews {{ {REVIEW} }}"""
WINDOWS = f"windows {{ locator connection model findingCount dropped error usage {{ {USAGE} }} }}"


def with_counts(run: Json) -> Json:
    return run | {"reviews": [flattened(review) for review in run["reviews"]]}


def money(cost: float | None) -> str:
    if cost is None:
        return ""
    return f"{cost:,.2f}" if cost >= 0.1 or not cost else f"{max(cost, 0.0001):.4f}"


def usage_line(usage: Json) -> str:
    tokens = f"{usage['inputTokens']:,} tokens in and {usage['outputTokens']:,} out"
    cost = f", costing {money(usage['cost'])}" if usage["cost"] is not None else ""
    waits = f" (and {counted(usage['backoffs'], 'wait')} for a busy endpoint)" if usage["backoffs"] else ""
    return f"{counted(usage['calls'], 'call')}, {tokens}{cost}{waits}"


def estimate_lines(estimate: Json) -> list[str]:
    connection = estimate["connection"]
    ranges = f", over {counted(estimate['ranges'], 'range')}" if estimate["ranges"] > 1 else ""
    size = f"{counted(estimate['passages'], 'passage')} in {counted(estimate['windows'], 'window')}{ranges}"
    return [
        f"To be read by {connection['model']} (connection {connection['name']}): {size}.",
        f"Likely:  {usage_line(estimate['likely'])}.",
        f"At most: {usage_line(estimate['most'])}.",
        *["The connection has no prices, so the cost is not known."] * (estimate["likely"]["cost"] is None),
    ]


def say_outcome(outcome: Json, universe: Json) -> None:
    for run in outcome["runs"]:
        say(f"{run['title']}: {_status(run)}. {usage_line(run['usage'])}.")
    if outcome["commits"]:
        say(f"Committed what was sure, as of commit {outcome['commits'][-1]['number']}.")
    where = f"-u {as_argument(universe)}"
    for run in outcome["runs"][-1:]:
        if run["droppedCount"]:
            left_out = counted(run["droppedCount"], "item")
            say(f"Left out {left_out} as unfounded. To see why: canonry tracker show {run['id']} {where}")
        for review in (each for each in run["reviews"] if each["status"] == "OPEN"):
            say(f"Left {counted(review['openCount'], 'change')} open. To review: canonry review walk {review['id']}")
        if run["status"] == "FAILED":
            say(f"To read the rest, or add --connection for another model: canonry tracker retry {run['id']} {where}")
            say(f"To go on without it: canonry tracker skip {run['id']} {where}")
        elif outcome["rangesLeft"]:
            left = counted(outcome["rangesLeft"], "range is", "ranges are")
            say(f"{left} left. To go on: canonry tracker continue {run['source']} {where}")
    if not outcome["runs"]:
        say("Nothing is left to replay.")
    say_what_was_set_off(outcome["due"], outcome["consequences"])


def list_runs(runs: Sequence[Json]) -> None:
    def row(run: Json) -> tuple[object, ...]:
        usage, windows = run["usage"], f"{run['windowsRead']}/{run['windowCount']}" if run["attempts"] else ""
        tokens = f"{usage['inputTokens'] + usage['outputTokens']:,}"
        return run["id"], _words(run["status"]), windows, tokens, money(usage["cost"]), run["connection"], run["title"]

    table(("Id", "Status", "Windows", "Tokens", "Cost", "Connection", "Text"), map(row, runs))


def show_run(run: Json) -> None:
    say(f"{run['title']}: {_status(run)}", style="bold")
    properties(
        [
            ("Id", run["id"]),
            ("Made", f"{local_time(run['createdAt'])} by {run['author']}"),
            ("Model", run["model"] and f"{run['model']} (connection {run['connection']})"),
            ("Attempts", run["attempts"]),
            ("Used", usage_line(run["usage"])),
            *(("Review", f"{each['id']} ({each['status'].lower()})") for each in run["reviews"]),
        ]
    )
    if run["errors"]:
        heading("Errors")
    for error in run["errors"]:
        paragraph(error, 2)
    if run["windows"]:
        heading("Windows")
    for window in run["windows"]:
        found = "failed" if window["error"] else counted(window["findingCount"], "finding")
        paragraph(f"{window['locator']}: {found}; {usage_line(window['usage'])}", 2)
        for line in window["dropped"]:
            paragraph(line, 4, "dim", lead="Left out: ")


def _words(status: str) -> str:
    return status.lower().replace("_", " ")


def _status(run: Json) -> str:
    is_partial = run["windowsRead"] < run["windowCount"]
    read = f", with {run['windowsRead']:,} of {counted(run['windowCount'], 'window')} read" if is_partial else ""
    return _words(run["status"]) + read
