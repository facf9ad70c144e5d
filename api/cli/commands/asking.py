"""`ask`."""

from typing import Annotated

import typer

from api.cli.client import Json, connect
from api.cli.effects import place_of, show_evidence
from api.cli.lookup import find_universe, in_canon
from api.cli.options import AsJson, AsOf, At, InUniverse, KnownTo
from api.cli.output import heading, paragraph, print_json, say

app = typer.Typer()

_PLACE = "passage { id locator source { id title visibility } } turn { id locator scene { id title visibility } }"
_CITATION = f"""text entity {{ id kind name visibility }} scene {{ id title visibility }} {_PLACE}
    claim {{ id kind status visibility provenance {{ evidence {{ quote {_PLACE} }} }} }}"""
_ASK = in_canon(
    f"""ask(question: $question, first: $first, withModel: $withModel, connection: $connection) {{
        verdict text totalCount notes writtenBy entities {{ id kind name }}
        candidates {{ id kind name parent {{ name }} }}
        sentences {{ text citations {{ {_CITATION} }} }} closest {{ {_CITATION} }} }}""",
    "$question: String!, $first: Int, $withModel: Boolean!, $connection: String",
)
_LONGEST_EXCERPT = 400


@app.command()
def ask(
    question: Annotated[list[str], typer.Argument(metavar="QUESTION", help='In English: "Who leads the Ringers?"')],
    universe: InUniverse = None,
    with_model: Annotated[bool, typer.Option("--model", help="Have a language model write the answer.")] = False,
    connection: Annotated[
        str | None, typer.Option("--connection", "-c", metavar="NAME", help="With this model. See: canonry model list")
    ] = None,
    as_of: AsOf = None,
    at: At = None,
    known_to: KnownTo = None,
    limit: Annotated[int, typer.Option("--limit", "-n", min=1, max=500, metavar="N", help="The most sentences.")] = 20,
    as_json: AsJson = False,
) -> None:
    """Answer a question from canon, with citations."""
    with connect() as client:
        answer = client.read(
            _ASK,
            "universe.canon.ask",
            universe=find_universe(client, universe)["id"],
            asOf=as_of,
            at=at,
            knownTo=known_to,
            question=" ".join(question),
            first=limit,
            withModel=with_model,
            connection=connection,
        )
    if as_json:
        print_json(answer)
    else:
        _show(answer)


def _show(answer: Json) -> None:
    if lead := answer["text"].removesuffix(" ".join(each["text"] for each in answer["sentences"])).strip():
        say(lead, style="bold")
    cited: dict[str, tuple[int, Json]] = {}
    for sentence in answer["sentences"]:
        numbers = [cited.setdefault(_origin(each), (len(cited) + 1, each))[0] for each in sentence["citations"]]
        paragraph(f"{sentence['text']} [{', '.join(map(str, numbers))}]")
    for note in (*answer["notes"], *([f"Written by {answer['writtenBy']}."] if answer["writtenBy"] else [])):
        paragraph(note, style="dim")
    if cited:
        heading("Sources")
    for origin, (number, citation) in cited.items():
        say(f"[{number}] {origin}", 2, "dim")
        if answer["writtenBy"]:
            paragraph(_excerpt(citation["text"]), 6)
        show_evidence(citation["claim"]["provenance"]["evidence"] if citation["claim"] else [], 6)
    if answer["candidates"]:
        heading("Ask again with a full name or an id" if answer["verdict"] == "AMBIGUOUS" else "Similar names")
    for each in answer["candidates"]:
        place = f" in {each['parent']['name']}" if each["parent"] else ""
        say(f"{each['name']} ({each['kind'].lower()}{place}, {each['id']})", 2)
    if answer["closest"]:
        heading("Closest, but not an answer")
    for each in answer["closest"]:
        paragraph(_excerpt(each["text"]), 2, lead="- ")
        say(_origin(each), 4, "dim")


def _origin(citation: Json) -> str:
    if found := citation["claim"] or citation["entity"]:
        past = "past " if found.get("status") == "PAST" else ""
        return f"{_secret(found)}{past}{found['kind'].lower()} {found['id']}"
    if passage := citation["passage"]:
        return f"{_secret(passage['source'])}passage {passage['id']} in {place_of(passage)}"
    if scene := citation["turn"] and citation["turn"]["scene"]:
        return f"{_secret(scene)}{citation['turn']['locator']} of {scene['title']}"
    if scene := citation["scene"]:
        return f"{_secret(scene)}summary of {scene['title']}"
    return str(citation["text"])


def _secret(found: Json) -> str:
    return "secret " if found["visibility"] == "SECRET" else ""


def _excerpt(text: str) -> str:
    return text if len(text) <= _LONGEST_EXCERPT else text[:_LONGEST_EXCERPT].rsplit(" ", 1)[0] + "…"
