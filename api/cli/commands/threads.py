"""`threads`, `thread` and `agency`."""

from typing import Annotated, Literal

import typer

from api.cli.advice import GROUNDS, InStory, Why, WordedBy, story_meant
from api.cli.client import Json, connect
from api.cli.failures import CommandError
from api.cli.options import AsJson, InUniverse, Limit
from api.cli.output import paragraph, print_json
from api.cli.threads import THREAD, in_story, show_agency, show_thread, show_threads

app = typer.Typer()
thread = typer.Typer(name="thread", help="Enter threads and the players' aims, and resolve or dismiss them.")
app.add_typer(thread)

Kinds = Literal["promise", "question", "hook", "quest", "foreshadowing", "aim"]
AThread = Annotated[str, typer.Argument(metavar="THREAD", help="Its id, its title, or a part of that.")]
Kind = Annotated[Kinds | None, typer.Option(case_sensitive=False, help="An aim is what the players want.")]
Text = Annotated[str | None, typer.Option(help="What there is to say beyond its title.")]
Weight = Annotated[int | None, typer.Option(min=1, max=5, metavar="N", help="From 1 to 5, the heaviest.")]
About = Annotated[list[str] | None, typer.Option(metavar="ENTITY", help="Whom or what it is about. Repeat for more.")]
Horizon = Annotated[
    Literal["immediate", "near", "long-term"] | None,
    typer.Option(case_sensitive=False, help="How soon it is meant to come up."),
]
Note = Annotated[str | None, typer.Option(help="For keepers alone. It takes the place of the last.")]
Shared = Annotated[
    bool | None, typer.Option("--shared/--private", help="Whether players' recaps have its title and its fate.")
]
InScene = Annotated[str | None, typer.Option("--scene", metavar="SCENE", help="By default, the last one played.")]

_LIST = in_story(
    f"""threads(status: $status, kind: $kind, critical: $critical, first: $first, connection: $connection) {{
        totalCount turnsUnread model problem nodes {{ {THREAD} }} }}""",
    "$status: ThreadStatus!, $kind: ThreadKind, $critical: Boolean!, $first: Int!, $connection: String",
)
_ONE = in_story(f"thread(ref: $thread) {{ {THREAD} }}", "$thread: String!")
_AGENCY = in_story(
    f"""agency(connection: $connection) {{ sceneCount turnCount model problem
        findings {{ risk level reason suggestion {GROUNDS} }}
        aims {{ text origin state character {{ id name }} {GROUNDS} }} }}""",
    "$connection: String",
)
_TAKES = {
    "threadAdd": {"input": "ThreadAddInput!"},
    "threadEdit": {"thread": "String!", "input": "ThreadEditInput!"},
    "threadMark": {
        "thread": "String!",
        "status": "ThreadStatus!",
        "scene": "String",
        "note": "String",
        "shared": "Boolean",
    },
}


def _enum(word: str | None) -> str | None:
    return word and word.upper().replace("-", "_")


def _read(query: str, field: str, universe: str | None, story: str | None, **variables: object) -> Json:
    with connect() as client:
        meant = story_meant(client, universe, story)
        where = {"universe": meant["universe"], "story": meant["id"]}
        found: Json = client.read(query, f"universe.story.{field}", "Reading the story", **where, **variables)
    return found


def _write(name: str, done: str, universe: str | None, story: str | None, as_json: bool, **variables: object) -> None:
    takes = {"universe": "String!", "story": "String!"} | _TAKES[name]
    declared = ", ".join(f"${each}: {its}" for each, its in takes.items())
    passed = ", ".join(f"{each}: ${each}" for each in takes)
    fields = f"thread {{ {THREAD} }} userErrors {{ code message field }}"
    with connect() as client:
        meant = story_meant(client, universe, story)
        mutation = f"mutation({declared}) {{ {name}({passed}) {{ {fields} }} }}"
        written = client.write(mutation, name, "", universe=meant["universe"], story=meant["id"], **variables)["thread"]
    if as_json:
        print_json(written)
    else:
        paragraph(f"{done}: {written['title']} ({written['id']})")


def _given(kind: str | None, horizon: str | None, **more: object) -> Json:
    every = {"kind": _enum(kind), "horizon": _enum(horizon), **more}
    return {name: each for name, each in every.items() if each is not None}


@app.command()
def threads(
    critical: Annotated[bool, typer.Option("--critical", help="Only the heavy ones that cannot wait.")] = False,
    kind: Kind = None,
    status: Annotated[
        Literal["open", "resolved", "dismissed"], typer.Option(case_sensitive=False, help="Only such threads.")
    ] = "open",
    why: Why = False,
    connection: WordedBy = None,
    limit: Limit = None,
    story: InStory = None,
    universe: InUniverse = None,
    as_json: AsJson = False,
) -> None:
    """List a story's loose ends, the most pressing first."""
    wanted = {"status": _enum(status), "kind": _enum(kind), "critical": critical, "connection": connection}
    found = _read(_LIST, "threads", universe, story, first=limit or (500 if as_json else 15), **wanted)
    if as_json:
        print_json(found)
    else:
        show_threads(found, f"{'critical' if critical else status} {'aims' if kind == 'aim' else 'threads'}", why)


@app.command()
def agency(
    why: Why = False,
    connection: WordedBy = None,
    story: InStory = None,
    universe: InUniverse = None,
    as_json: AsJson = False,
) -> None:
    """Look for signs of railroading, stagnation and overload."""
    found = _read(_AGENCY, "agency", universe, story, connection=connection)
    if as_json:
        print_json(found)
    else:
        show_agency(found, why)


@thread.command()
def show(ref: AThread, story: InStory = None, universe: InUniverse = None, as_json: AsJson = False) -> None:
    """Show a thread, and what it rests on."""
    if (found := _read(_ONE, "thread", universe, story, thread=ref)) is None:
        raise CommandError(f"No thread is called “{ref}”. To list them: canonry threads")
    if as_json:
        print_json(found)
    else:
        show_thread(found, why=True)


@thread.command()
def add(
    title: Annotated[str, typer.Argument(metavar="TITLE", help="What is left open, in a line.")],
    kind: Kind = None,
    text: Text = None,
    weight: Weight = None,
    about: About = None,
    horizon: Horizon = None,
    shared: Shared = None,
    scene: InScene = None,
    story: InStory = None,
    universe: InUniverse = None,
    as_json: AsJson = False,
) -> None:
    """Enter a thread: a hook of weight 3, unless you say otherwise."""
    given = _given(kind, horizon, title=title, text=text, weight=weight, entities=about, shared=shared, scene=scene)
    _write("threadAdd", "Entered", universe, story, as_json, input=given)


@thread.command()
def edit(
    ref: AThread,
    title: Annotated[str | None, typer.Option(help="A new title.")] = None,
    kind: Kind = None,
    text: Text = None,
    weight: Weight = None,
    about: About = None,
    horizon: Horizon = None,
    note: Note = None,
    shared: Shared = None,
    story: InStory = None,
    universe: InUniverse = None,
    as_json: AsJson = False,
) -> None:
    """Weigh, reword or annotate a thread, whether it was found or entered."""
    given = _given(kind, horizon, title=title, text=text, weight=weight, entities=about, note=note, shared=shared)
    if not given:
        raise CommandError("Say what to change, such as --weight 5 or --note TEXT.")
    _write("threadEdit", "Changed", universe, story, as_json, thread=ref, input=given)


@thread.command()
def resolve(
    ref: AThread,
    note: Note = None,
    shared: Shared = None,
    scene: InScene = None,
    story: InStory = None,
    universe: InUniverse = None,
    as_json: AsJson = False,
) -> None:
    """Say that a thread was played out."""
    given = {"thread": ref, "note": note, "shared": shared, "scene": scene}
    _write("threadMark", "Resolved", universe, story, as_json, status="RESOLVED", **given)


@thread.command()
def dismiss(
    ref: AThread,
    note: Note = None,
    shared: Shared = None,
    story: InStory = None,
    universe: InUniverse = None,
    as_json: AsJson = False,
) -> None:
    """Say that it is no thread, so that it is not listed again."""
    given = {"thread": ref, "note": note, "shared": shared}
    _write("threadMark", "Dismissed", universe, story, as_json, status="DISMISSED", **given)


@thread.command()
def reopen(ref: AThread, story: InStory = None, universe: InUniverse = None, as_json: AsJson = False) -> None:
    """Bring back a thread that was resolved or dismissed."""
    _write("threadMark", "Reopened", universe, story, as_json, thread=ref, status="OPEN")
