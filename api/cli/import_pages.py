"""What an import, or a preview of one, is reported as."""

from api.cli.aftermath import SET_OFF, say_what_was_set_off
from api.cli.client import ERRORS, Json
from api.cli.lookup import as_argument
from api.cli.output import counted, heading, paragraph, print_json, say, table
from api.cli.review_lookup import REVIEW, flattened
from graph.errors import listed, quoted

LEFT_OUT = "skipped { code message field } passedOver notices"
_SOURCE = "{ id title visibility passageCount format partOf }"
IMPORTED = f"""sources {_SOURCE} edited {_SOURCE} removed {_SOURCE} unchanged {LEFT_OUT}
    reviews {{ {REVIEW} committedCount: changes(first: 0, status: COMMITTED) {{ totalCount }} }}
    commits {{ number message }} leftOpen {SET_OFF} {ERRORS}"""

_MOST_NAMED = 10


def show_import(outcome: Json, universe: Json, as_json: bool, is_new: bool = False) -> None:
    outcome |= {
        "universe": {"id": universe["id"], "name": universe["name"], "isNew": is_new},
        "reviews": [flattened(review) for review in outcome["reviews"]],
        "consequences": [flattened(review) for review in outcome["consequences"]],
    }
    if as_json:
        print_json(outcome)
        return
    _say_what_was_read(outcome)
    _say_what_was_left_out(outcome)
    _say_what_is_next(outcome)
    say_what_was_set_off(outcome["due"], outcome["consequences"])


def show_preview(preview: Json) -> None:
    files = preview["files"]
    if len(files) > 1:
        rows = ((each["name"], each["format"], len(each["shown"]), len(each["hidden"])) for each in files)
        table(("File", "Read as", "Passages for players", "For keepers only"), rows)
    for each in files:
        if each["shown"] or len(files) == 1:
            heading(f"What a player would read of {each['name']}")
        if each["shownNames"]:
            paragraph(listed(each["shownNames"], _MOST_NAMED), 2, lead="Names: ")
        for passage in each["shown"]:
            paragraph(passage["text"], 2, lead=f"[{passage['locator']}] ")
        if each["hidden"] and (each["shown"] or len(files) == 1):
            places = listed((passage["locator"] for passage in each["hidden"]), _MOST_NAMED)
            paragraph(places, 2, "dim", lead="Kept from players: ")
    say()
    _say_what_was_left_out(preview)
    say("This was a preview. Nothing was stored.")


def _titles(sources: list[Json]) -> str:
    return listed(quoted(source["title"]) for source in sources if not source["partOf"])


def _say_what_was_read(outcome: Json) -> None:
    sources, name = outcome["sources"], outcome["universe"]["name"]
    if outcome["universe"]["isNew"]:
        say(f"Made the universe {name}.")
    if sources:
        passages = counted(sum(source["passageCount"] for source in sources), "passage")
        apart = sum(source["passageCount"] for source in sources if source["partOf"])
        say(f"Imported {_titles(sources)} into {name}: {passages}{f', {apart:,} for the GM only' if apart else ''}.")
    if outcome["edited"]:
        say(f"Read again: {_titles(outcome['edited'])}.")
    if outcome["removed"]:
        say(f"Removed: {_titles(outcome['removed'])}.")
    if outcome["unchanged"]:
        say(f"Already imported, and unchanged: {listed(outcome['unchanged'], 3)}.")


def _say_what_was_left_out(outcome: Json) -> None:
    for problem in outcome["skipped"]:
        say(f"Skipped: {problem['message']}", style="yellow")
    if outcome["passedOver"]:
        say(f"Passed over as hidden, linked, or of no kind that is read: {listed(outcome['passedOver'], _MOST_NAMED)}.")
    for notice in outcome["notices"][: 3 * _MOST_NAMED]:
        say(f"Note: {notice}", style="yellow")
    if rest := outcome["notices"][3 * _MOST_NAMED :]:
        say(f"… and {counted(len(rest), 'more note')}.", style="yellow")


def _say_what_is_next(outcome: Json) -> None:
    where = f"-u {as_argument(outcome['universe'])}"
    waiting = [review for review in outcome["reviews"] if review["status"] == "OPEN"]
    if numbers := [commit["number"] for commit in outcome["commits"]]:
        taken = sum(review["committedCount"] for review in outcome["reviews"])
        say(f"Committed {counted(taken, 'change')}, as of commit {numbers[-1]}.")
    elif (outcome["sources"] or outcome["edited"]) and not outcome["reviews"]:
        say("Found nothing new to propose. The text can be searched and cited.")
    if waiting:
        say(f"Left {counted(outcome['leftOpen'], 'change')} open. To review:")
        for review in waiting[:_MOST_NAMED]:
            say(f"canonry review walk {review['id']}", 2)
        if waiting[_MOST_NAMED:]:
            say(f"canonry review list {where}", 2)
    whole = [source for source in outcome["sources"] if not source["partOf"]]
    if whole and all(source["visibility"] == "SECRET" for source in whole):
        say("The import is secret, so players see none of it. To reveal the text and what is committed from it:")
        say(f"canonry reveal {' '.join(source['id'] for source in whole[:_MOST_NAMED])} {where}", 2)
        if whole[_MOST_NAMED:]:
            say(f"The ids of the other sources are in: canonry source list {where}")
