"""How games, and the steps of recording one, are shown."""

from api.cli.client import ERRORS, Json
from api.cli.output import counted, heading, local_time, paragraph, properties, say

GAME = """id number title turnCount startedAt scenes { id number title turnCount participants { name } }
    recording { status unmapped connection accepts speakers { speaker isGm character { id name } }
        reviews { id status changes(status: OPEN, first: 0) { totalCount } } }"""
ANNOTATIONS = "recording { annotations { id kind text turn { id locator scene { title } } } }"
STEP = f"""game {{ {GAME} }} turnCount tableTalkCount annotations {{ id kind text }} unmapped isRepeat notices
    proposed {{ id summary status }} commit {{ number }} {ERRORS}"""
_MOST_SHOWN = 12


def status_of(game: Json) -> str:
    return str(game["recording"]["status"].lower()) if game["recording"] else "played"


def speakers_of(game: Json) -> str:
    seats = game["recording"]["speakers"] if game["recording"] else []
    return ", ".join(
        f"{each['speaker']} is {(each['character'] or {'name': 'the GM' if each['isGm'] else 'gone'})['name']}"
        for each in seats
    )


def show_step(step: Json) -> None:
    for each in step["notices"]:
        paragraph(each, 2, "yellow")
    if step["unmapped"]:
        names = ", ".join(step["unmapped"])
        paragraph(
            f"Not in the map, and so nobody's character: {names}. To add one: canonry game map NAME=CHARACTER",
            2,
            "yellow",
        )
    for each in step["annotations"][:_MOST_SHOWN]:
        paragraph(each["text"], 2, "dim", lead="For you alone: ")
    for each in step["proposed"][:_MOST_SHOWN]:
        paragraph(each["summary"], 2, "dim", lead="Accepted: " if each["status"] == "COMMITTED" else "Proposed: ")
    if more := step["proposed"][_MOST_SHOWN:]:
        accepted = sum(each["status"] == "COMMITTED" for each in more)
        say(f"… and {len(more):,} more" + (f", {accepted:,} of them accepted." if accepted else "."), 2, "dim")


def show_waiting(game: Json) -> None:
    for review in game["recording"]["reviews"] if game["recording"] else ():
        if review["status"] == "OPEN":
            say(f"{counted(review['changes']['totalCount'], 'change')} to review: canonry review show {review['id']}")


def show_game(game: Json) -> None:
    recording = game["recording"] or {}
    say(f"Game {game['number']}: {game['title']}", style="bold")
    properties(
        [
            ("Id", game["id"]),
            ("Status", status_of(game)),
            ("Began", local_time(game["startedAt"])),
            ("Speakers", speakers_of(game)),
            ("Unmapped", ", ".join(recording.get("unmapped", ()))),
            ("Read by", (recording and (recording["connection"] or "rule")) or None),
        ]
    )
    heading("Scenes")
    for scene in game["scenes"]:
        there = ", ".join(each["name"] for each in scene["participants"]) or "nobody"
        paragraph(
            f"{scene['title']} ({counted(scene['turnCount'], 'turn')}), with {there}", 2, lead=f"{scene['number']}. "
        )
    if recording.get("annotations"):
        heading("Annotations")
    for each in recording.get("annotations", ()):
        where = f" ({each['turn']['scene']['title']}, {each['turn']['locator']})" if each["turn"] else ""
        paragraph(each["text"] + where, 2, lead="! " if each["kind"] == "IMPORTANT" else "· ")
    say()
    show_waiting(game)
