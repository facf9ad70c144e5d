"""Sealed ranges, with their summaries and reviews."""

from api.cli.client import Json
from api.cli.output import counted, paragraph, say
from api.cli.review_lookup import REVIEW, flattened

SUMMARY = "id text revision model author createdAt"
RANGE = f"""id sceneId first last cause sealedAt isWrappedUp problems summary {{ {SUMMARY} }}
    reviews {{ {REVIEW} }}"""


def flattened_range(sealed: Json) -> Json:
    return sealed | {"reviews": list(map(flattened, sealed["reviews"]))}


def span_of(sealed: Json) -> str:
    first, last = sealed["first"] + 1, sealed["last"] + 1
    return f"turn {first}" if first == last else f"turns {first} to {last}"


def to_decide(sealed: Json) -> list[Json]:
    return [each for each in sealed["reviews"] if each["status"] == "OPEN" and each["openCount"]]


def show_range(sealed: Json, title: str) -> None:
    say(title, style="bold")
    if not sealed["isWrappedUp"]:
        say("It waits to be wrapped up.", 2)
        return
    if sealed["summary"]:
        paragraph(sealed["summary"]["text"], 2)
    for problem in sealed["problems"]:
        paragraph(problem, 2, "yellow")
    for review in sealed["reviews"]:
        if review in to_decide(sealed):
            waiting = counted(review["openCount"], "change waits", "changes wait")
            say(f"{waiting} to become canon. To decide each: canonry review walk {review['id']}", 2)
        else:
            say(f"Its review is {review['status'].lower()}: canonry review show {review['id']}", 2)
    if not sealed["reviews"]:
        say("Nothing was proposed for canon.", 2)
