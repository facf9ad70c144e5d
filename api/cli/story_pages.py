"""Stories, scenes and turns as the terminal shows them."""

from collections.abc import Sequence

from api.cli.client import Json
from api.cli.effects import names
from api.cli.output import counted, heading, local_time, paragraph, plain, properties, say, table
from api.cli.timeline_page import timeline_table

_VOICES = {"GM": "GM", "SYSTEM": "System", "PLAYER": "A player", "CHARACTER": "Someone"}
_LONGEST_SUMMARY = 100


def word(constant: str) -> str:
    return constant.lower().replace("_", "-")


def standing(node: Json) -> str:
    """The status of a story or a scene, and what else limits it."""
    marks = ["secret"] * (node["visibility"] == "SECRET") + ["archived"] * bool(node["archivedAt"])
    return ", ".join([word(node["status"]), *marks])


def _played(node: Json) -> str:
    return local_time(node["lastPlayedAt"]) if node["lastPlayedAt"] else "never"


def story_table(stories: Sequence[Json]) -> None:
    rows = [
        (each["id"], each["title"], word(each["type"]), standing(each), each["sceneCount"], _played(each))
        for each in stories
    ]
    table(("Id", "Title", "Type", "Status", "Scenes", "Last played"), rows)


def scene_table(scenes: Sequence[Json], indent: int = 0) -> None:
    rows = [
        (each["number"], each["title"], each["at"], standing(each), each["turnCount"], _gist(each)) for each in scenes
    ]
    table(("No.", "Title", "When", "Status", "Turns", "Summary"), rows, indent)


def _gist(scene: Json) -> str:
    summary = plain(scene["summary"] or "")
    return summary if len(summary) <= _LONGEST_SUMMARY else summary[: _LONGEST_SUMMARY - 1] + "…"


def show_story(story: Json) -> None:
    say(story["title"], style="bold")
    say()
    properties(
        [
            ("Id", story["id"]),
            ("Type", word(story["type"])),
            ("Status", standing(story)),
            ("Theme", story["theme"]),
            ("Premise", story["premise"]),
            ("Participants", names(story["participants"])),
            ("Last played", _played(story)),
        ]
    )
    if story["scenes"]:
        heading("Scenes")
        scene_table(story["scenes"], indent=2)
    if story["timeline"]:
        heading("Timeline")
        timeline_table(story["timeline"], indent=2)


def show_scene(scene: Json) -> None:
    say(scene["title"], style="bold")
    say()
    properties(
        [
            ("Id", scene["id"]),
            ("Story", f"{scene['story']['title']}, scene {scene['number']}"),
            ("When", scene["at"]),
            ("Status", standing(scene)),
            ("Purpose", scene["purpose"]),
            ("Location", scene["location"] and scene["location"]["name"]),
            ("Participants", names(scene["participants"])),
            ("Summary", scene["summary"]),
        ]
    )
    heading(counted(scene["turnCount"], "turn"))
    for turn in scene["turns"]:
        show_turn(turn)


def speaker_of(turn: Json) -> str:
    return str(turn["speakerName"] or _VOICES[turn["speaker"]])


def swipe_of(turn: Json) -> str:
    return f"swipe {turn['swipe'] + 1} of {len(turn['swipes'])}" if turn["swipes"][1:] else ""


def show_turn(turn: Json) -> None:
    """Its text is indented past the numbers, so that no line of it can pass for another's turn."""
    marks = ", ".join(filter(None, [turn["id"], "edited" * bool(turn["editedAt"]), swipe_of(turn)]))
    say(f"{turn['position'] + 1:>4}. {speaker_of(turn)} ({marks})", style="bold")
    for line in turn["text"].splitlines() if turn["kind"] != "RULING" else ():
        if line.strip():
            paragraph(line, indent=6)
        else:
            say()
    for ruling in turn["rulings"]:
        paragraph(ruling, 4, "cyan", "* ")


def show_proposals(proposals: Sequence[Json]) -> None:
    if proposals:
        heading("Proposed from it")
        table((), [(_outcome(each), each["change"]["summary"]) for each in proposals], indent=2)


def _outcome(proposal: Json) -> str:
    review, change = proposal["review"], proposal["change"]
    if change["status"] == "COMMITTED":
        return f"accepted in commit {change['commit']}" if change["commit"] else "accepted"
    if change["status"] == "REJECTED":
        return ": ".join(filter(None, ["rejected", change["rejectionReason"]]))
    return f"open in {review['id']}" if review["status"] == "OPEN" else "discarded"
