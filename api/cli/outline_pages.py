"""Outlines and mysteries as text."""

from collections.abc import Sequence

from api.cli.advice import GROUNDS, show_grounds
from api.cli.client import Json
from api.cli.outline_documents import FIGURE, PROBLEMS, names, show_problems
from api.cli.output import heading, paragraph, properties, say, table

_STEP = f"name description status reason when needs {{ {FIGURE} }} changes claimId reviewId {GROUNDS}"
OUTLINE = f"""id title revision template theme tone conflict games incident complications crises {PROBLEMS} {GROUNDS}
    protagonists {{ {FIGURE} }} antagonists {{ {FIGURE} }} supporting {{ {FIGURE} }} places {{ {FIGURE} }}
    milestones {{ {_STEP} isReached }} endings {{ {_STEP} condition after unless lostWhen fallout }}"""
_EVIDENCE = "{ text clue { status } }"
MYSTERY = f"""id title revision question stakes truth isSolvable {PROBLEMS} {GROUNDS}
    investigators {{ character {{ {FIGURE} }} found {{ name text }} }}
    suspects {{ name theory isCulprit entity {{ {FIGURE} }} evidenceFor {_EVIDENCE} evidenceAgainst {_EVIDENCE} }}
    conclusions {{ name text isCore short ways {{ clue {{ name status }} holder {{ {FIGURE} }} }}
        suggestions {{ text {GROUNDS} }} }}
    clues {{ name text kind status reason how pointsTo claimId reviewId
        holders {{ {FIGURE} }} foundBy {{ {FIGURE} }} }}"""


def _words(value: str) -> str:
    return value.replace("_", " ").lower()


def _entry(title: str, notes: Sequence[str], *pairs: tuple[str, object]) -> None:
    say(f"{title}  [{', '.join(notes)}]" if notes else title, 2)
    for label, value in pairs:
        if value:
            paragraph(f"{label}: {value}" if label else str(value), 4, style="dim" if label else "")


def list_outlines(every: Sequence[Json]) -> None:
    def row(each: Json) -> tuple[object, ...]:
        reached = f"{sum(it['isReached'] for it in each['milestones'])} of {len(each['milestones'])}"
        ended = [it["name"] for it in each["endings"] if it["status"] == "ADOPTED"]
        left = f"{sum(it['status'] != 'CLOSED' for it in each['endings'])} of {len(each['endings'])} left"
        return each["title"], _words(each["template"]), reached, ", ".join(ended) or left, len(each["problems"])

    table(("Title", "Template", "Milestones", "Endings", "Problems"), map(row, every))


def show_outline(outline: Json, why: bool) -> None:
    say(outline["title"], style="bold")
    texts = [(key.title(), outline[key]) for key in ("theme", "tone", "games", "conflict", "incident")]
    roles = [(key.title(), names(outline[key])) for key in ("protagonists", "antagonists", "supporting", "places")]
    properties([*texts, *roles])
    show_grounds(outline["grounds"] if why else ())
    for key, title in (("complications", "Complications, in any order"), ("crises", "Crisis points")):
        if outline[key]:
            heading(title)
        for text in outline[key]:
            paragraph(text, 2, lead="- ")
    for key in ("milestones", "endings"):
        if outline[key]:
            heading(key.title())
        for step in outline[key]:
            _entry(
                step["name"],
                [_words(step["status"])],
                ("", step["description"]),
                ("If", step.get("condition")),
                ("When", step["when"]),
                ("Lost when", step.get("lostWhen")),
                *((each.title(), ", ".join(step.get(each, ()))) for each in ("after", "unless")),
                ("Needs", names(step["needs"])),
                ("Fallout", " ".join(step.get("fallout", ()))),
                ("Why", step["reason"]),
                ("Review", step["reviewId"]),
            )
    say()
    check_outline(outline, why)


def check_outline(outline: Json, why: bool) -> None:
    show_problems(outline, why)
    if not outline["problems"]:
        say("It agrees with canon.")
    for step in (each for each in (*outline["milestones"], *outline["endings"]) if each["status"] == "SUGGESTED"):
        paragraph(f"Canon suggests “{step['name']}”. {step['reason']}")


def list_mysteries(every: Sequence[Json]) -> None:
    def row(each: Json) -> tuple[object, ...]:
        found = f"{sum(it['status'] == 'FOUND' for it in each['clues'])} of {len(each['clues'])}"
        return each["title"], found, "yes" if each["isSolvable"] else "no", each["question"]

    table(("Title", "Found", "Three ways", "Question"), map(row, every))


def _evidence(every: Sequence[Json]) -> str:
    return "; ".join(each["text"] + (f" ({_words(each['clue']['status'])})" if each["clue"] else "") for each in every)


def show_mystery(mystery: Json, why: bool) -> None:
    say(mystery["title"], style="bold")
    properties((key.title(), mystery[key]) for key in ("question", "stakes", "truth"))
    show_grounds(mystery["grounds"] if why else ())
    if mystery["suspects"]:
        heading("Suspects")
    for each in mystery["suspects"]:
        notes = filter(None, [each["isCulprit"] and "culprit", each["entity"] and each["entity"]["fate"]])
        evidence = (("For", _evidence(each["evidenceFor"])), ("Against", _evidence(each["evidenceAgainst"])))
        _entry(each["name"], list(notes), ("", each["theory"]), *evidence)
    if mystery["clues"]:
        heading("Clues")
    for each in mystery["clues"]:
        _entry(
            each["name"],
            [_words(each["kind"]), _words(each["status"])],
            ("", each["text"]),
            ("With", names(each["holders"])),
            ("How", each["how"]),
            ("Points to", ", ".join(each["pointsTo"])),
            ("Found by", names(each["foundBy"])),
            ("Review", each["reviewId"]),
        )
    heading("Conclusions")
    check_mystery(mystery, why)


def check_mystery(mystery: Json, why: bool) -> None:
    for each in mystery["conclusions"]:
        ways = [
            way["clue"]["name"]
            + (f", from {way['holder']['name']}" if way["holder"] else "")
            + " (found)" * (way["clue"]["status"] == "FOUND")
            for way in each["ways"]
        ]
        notes = [*["core"] * each["isCore"], *[f"{each['short']} short"] * bool(each["short"])]
        _entry(each["name"], notes, ("", each["text"]), *((f"Way {at}", way) for at, way in enumerate(ways, 1)))
        for suggestion in each["suggestions"]:
            paragraph(suggestion["text"], 4, lead="+ ")
            show_grounds(suggestion["grounds"] if why else (), 6)
    show_problems(mystery, why)
    if mystery["isSolvable"]:
        say("Every core conclusion can be reached three ways.")
