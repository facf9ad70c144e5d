"""`goal`."""

from typing import Annotated, Literal

import typer

from api.cli.client import PAGE, Client, Json, connect
from api.cli.failures import CommandError
from api.cli.goal_pages import FINDING, GOAL, say_findings, say_goals
from api.cli.lookup import find_entity, find_universe, in_canon, open_view
from api.cli.options import About, AsJson, AsOf, At, InUniverse, KnownTo, Limit
from api.cli.output import print_json, say
from api.cli.plans import Knowers, Secret, details_of
from api.cli.writing import commit_change, report
from graph.errors import listed, quoted

app = typer.Typer(name="goal", help="Say what factions want, and see where that leads.")

_GOALS = in_canon(
    f"""goals(subject: $subject, target: $target, status: $status, first: $first, after: $after) {{
        {PAGE} nodes {{ {GOAL} }} }}""",
    "$subject: Mention, $target: Mention, $status: [ClaimStatus!], $first: Int, $after: String",
)
_ONE = in_canon(f"claim(id: $id) {{ ... on Fact {{ {GOAL} }} }}", "$id: ID!")
_LISTS = {
    "conflicts": ("Points of conflict", " against "),
    "alliances": ("Likely alliances", " with "),
    "pressures": ("Pressure points", ""),
}
_FINDINGS = " ".join(f"{name}(first: $first) {{ totalCount nodes {{ {FINDING} }} }}" for name in _LISTS)
_ANALYSIS = in_canon(
    f"goals(first: 0) {{ totalCount }} goalAnalysis(entity: $entity) {{ {_FINDINGS} }}", "$entity: Mention, $first: Int"
)
_HINT = "To make one: canonry goal add FACTION --aim gain --target ENTITY"

AGoal = Annotated[str, typer.Argument(metavar="GOAL", help="Its id, from `goal list`.")]
Aim = Annotated[
    Literal["gain", "protect", "destroy", "support", "oppose"] | None,
    typer.Option(case_sensitive=False, help="What it would do to its targets."),
]
Motive = Annotated[
    Literal["survival", "power", "wealth", "ideology", "revenge", "protection"] | None,
    typer.Option(case_sensitive=False, help="Why."),
]
Priority = Annotated[int | None, typer.Option(min=1, max=5, metavar="N", help="From 1, primary, to 5. At first 3.")]
Methods = Annotated[
    list[str] | None, typer.Option("--method", metavar="METHOD", help="Such as violence or diplomacy. May be repeated.")
]
Refuses = Annotated[
    list[str] | None, typer.Option("--never", metavar="METHOD", help="A line that it will not cross. May be repeated.")
]
Until = Annotated[str | None, typer.Option(metavar="TIME", help="Its deadline, when it lapses.")]


def _given(aim: Aim, motive: Motive, priority: Priority, methods: Methods, refuses: Refuses) -> Json:
    named = {"aim": aim and aim.upper(), "motive": motive and motive.upper(), "priority": priority}
    # An empty method gives an empty list, by which an edit takes them all away.
    lists = {"methods": methods, "refuses": refuses}
    return {name: each for name, each in named.items() if each} | {
        name: list(filter(None, each)) for name, each in lists.items() if each
    }


@app.command()
def add(
    subject: Annotated[str, typer.Argument(metavar="ENTITY", help="The faction or character who wants it.")],
    text: Annotated[
        str | None, typer.Argument(metavar="[TEXT]", help="The goal in a sentence. By default, its aim and targets.")
    ] = None,
    aim: Aim = None,
    targets: Annotated[
        list[str] | None, typer.Option("--target", metavar="ENTITY", help="What the aim is at. May be repeated.")
    ] = None,
    motive: Motive = None,
    priority: Priority = None,
    methods: Methods = None,
    refuses: Refuses = None,
    since: Annotated[str | None, typer.Option("--from", metavar="TIME", help="When it was first wanted.")] = None,
    until: Until = None,
    secret: Secret = False,
    knowers: Knowers = None,
    universe: InUniverse = None,
    as_json: AsJson = False,
) -> None:
    """Give a faction or a character a goal."""
    if aim is None and (targets or text is None):
        raise CommandError("Give an --aim: gain, protect, destroy, support or oppose.")
    with connect() as client:
        found = find_universe(client, universe)
        view = {"universe": found["id"], "knownTo": None}
        who, *aimed_at = (find_entity(client, view, each) for each in (subject, *(targets or ())))
        wish = f"{aim} {listed((each['name'] for each in aimed_at), len(aimed_at))}" if aimed_at else "survive"
        fact = {
            "kind": "FACT",
            "text": f"The aim of {who['name']} is to {wish}." if text is None else text,
            "subject": who["id"],
            "involves": [each["id"] for each in aimed_at],
            "goal": _given(aim, motive, priority, methods, refuses),
            "details": details_of(secret, knowers) | {"validFrom": since, "validUntil": until},
        }
        outcome = commit_change(client, found, f"Give {who['name']} a goal", {"addClaim": fact})
    report(outcome, as_json)


def _find(client: Client, universe: Json, uid: str) -> Json:
    found: Json | None = client.read(_ONE, "universe.canon.claim", universe=universe["id"], id=uid)
    if not found or not found["goal"]:
        raise CommandError(f"No goal in {universe['name']} has the id {quoted(uid)}. `goal list` gives ids.")
    return found


@app.command()
def edit(
    uid: AGoal,
    text: Annotated[str | None, typer.Option("--text", metavar="TEXT", help="Its sentence.")] = None,
    aim: Aim = None,
    motive: Motive = None,
    priority: Priority = None,
    methods: Methods = None,
    refuses: Refuses = None,
    until: Until = None,
    universe: InUniverse = None,
    as_json: AsJson = False,
) -> None:
    """Correct a goal. What is not given stays.

    For a change of heart in the story, end the goal and add another.
    """
    given = _given(aim, motive, priority, methods, refuses)
    change = {name: each for name, each in {"text": text, "validUntil": until}.items() if each is not None}
    if not (given or change):
        raise CommandError("Say what to change. `canonry goal edit --help` lists the options.")
    with connect() as client:
        found = find_universe(client, universe)
        old = _find(client, found, uid)
        change |= {"claim": old["id"]} | ({"goal": old["goal"] | given} if given else {})
        outcome = commit_change(client, found, f"Correct a goal of {old['subject']['name']}", {"correctClaim": change})
    report(outcome, as_json)


@app.command()
def end(
    uid: AGoal,
    at: Annotated[str | None, typer.Option(metavar="TIME", help="When, if not now.")] = None,
    universe: InUniverse = None,
    as_json: AsJson = False,
) -> None:
    """Say that a goal was reached or given up."""
    with connect() as client:
        found = find_universe(client, universe)
        old = _find(client, found, uid)
        change = {"endClaim": {"claim": old["id"], "details": {"validFrom": at}}}
        outcome = commit_change(client, found, f"End a goal of {old['subject']['name']}", change)
    report(outcome, as_json)


@app.command("list")
def list_goals(
    subject: Annotated[str | None, typer.Argument(metavar="[ENTITY]", help="Only what this one wants.")] = None,
    target: Annotated[str | None, typer.Option(metavar="ENTITY", help="Only what is wanted of this one.")] = None,
    every: Annotated[bool, typer.Option("--all", help="Past, future and retconned goals too.")] = False,
    universe: InUniverse = None,
    as_of: AsOf = None,
    at: At = None,
    known_to: KnownTo = None,
    limit: Limit = None,
    as_json: AsJson = False,
) -> None:
    """List goals by whose they are, with the primary first."""
    with connect() as client:
        view = open_view(client, universe, as_of, known_to, at)
        wanted = {"subject": subject, "target": target, "status": None if every else ["CURRENT"]}
        found = client.pages(_GOALS, "universe.canon.goals", limit, **wanted, **view)
    if as_json:
        print_json(found.nodes)
    elif found.nodes:
        say_goals(found.nodes)
        found.say_what_is_left()
    else:
        say("No goal matches." if subject or target or known_to else f"There are no current goals. {_HINT}")


@app.command()
def analyse(
    entity: About = None,
    claims: Annotated[bool, typer.Option("--claims", help="Show the claims that each reason rests on.")] = False,
    universe: InUniverse = None,
    as_of: AsOf = None,
    at: At = None,
    known_to: KnownTo = None,
    limit: Annotated[
        int, typer.Option("--limit", "-n", min=1, max=500, metavar="N", help="The most findings of each sort.")
    ] = 10,
    as_json: AsJson = False,
) -> None:
    """Find points of conflict, likely alliances and pressure points."""
    with connect() as client:
        view = open_view(client, universe, as_of, known_to, at)
        found = client.read(_ANALYSIS, "universe.canon", entity=entity, first=limit, **view)
    if as_json:
        print_json(found["goalAnalysis"])
    elif found["goals"]["totalCount"]:
        for name, (title, joined_by) in _LISTS.items():
            say_findings(title, joined_by, found["goalAnalysis"][name], claims)
    else:
        say("They know of no goals." if known_to else f"There are no current goals. {_HINT}")
