"""How threads and agency are asked for and shown."""

from api.cli.advice import GROUNDS, show_grounds
from api.cli.client import Json
from api.cli.output import counted, heading, paragraph, say

THREAD = f"""id kind origin status title text note horizon shared weight score reason critical scenesSince gamesSince
    interest reminder entities {{ id name }} by {{ id name }} to {{ id name }} looksResolved {{ id text }} {GROUNDS}"""


def in_story(fields: str, declared: str) -> str:
    return f"""query($universe: String!, $story: String!, {declared}) {{
        universe(ref: $universe) {{ story(ref: $story) {{ {fields} }} }} }}"""


def _words(name: str) -> str:
    return name.lower().replace("_", " ")


def show_threads(found: Json, wanted: str, why: bool) -> None:
    for at, each in enumerate(found["nodes"]):
        if at:
            say()
        show_thread(each, why)
    if not found["nodes"]:
        say(f"There are no {wanted}. To enter one: canonry thread add TITLE")
    left, unread = found["totalCount"] - len(found["nodes"]), found["turnsUnread"]
    _remarks(
        left and f"{left:,} more. Raise --limit to see them.",
        unread and f"The first {counted(unread, 'turn')} went unread, since the story is so long.",
        found["problem"],
    )


def show_thread(thread: Json, why: bool) -> None:
    marks = [thread["kind"], thread["horizon"], thread["status"] != "OPEN" and thread["status"]]
    marks += [each for each in ("critical", "shared") if thread[each]]
    paragraph(thread["title"], style="bold")
    say(f"{', '.join(_words(each) for each in marks if each)} · {thread['id']}", 2, "dim")
    about = ", ".join(each["name"] for each in thread["entities"]) if why else ""
    for line in (thread["reminder"], thread["text"], thread["reason"], about and f"About: {about}"):
        if line:
            paragraph(line, 2)
    if thread["note"]:
        paragraph(thread["note"], 2, lead="Note: ")
    if thread["looksResolved"]:
        paragraph(thread["looksResolved"]["text"], 2, lead="Looks resolved: ")
    if why:
        show_grounds(thread["grounds"])


def show_agency(found: Json, why: bool) -> None:
    say(f"From the last {counted(found['sceneCount'], 'scene')}, with {counted(found['turnCount'], 'turn')}.")
    for each in found["findings"]:
        heading(f"{each['risk'].capitalize()}: {_words(each['level'])}")
        paragraph(each["reason"], 2)
        if each["suggestion"]:
            paragraph(each["suggestion"], 2, lead="Try: ")
        if why:
            show_grounds(each["grounds"])
    heading("The players' aims")
    for each in found["aims"]:
        who = f"{each['character']['name']}: " if each["character"] and each["origin"] == "TURN" else ""
        paragraph(who + each["text"], 2, lead=_words(each["state"]).ljust(10))
        if why:
            show_grounds(each["grounds"], 12)
    if not found["aims"]:
        say("None is known. To enter one: canonry thread add TITLE --kind aim", 2)
    _remarks(found["problem"])


def _remarks(*every: object) -> None:
    for each in filter(None, every):
        say()
        paragraph(str(each), style="dim")
