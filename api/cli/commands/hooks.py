"""`hooks`, `hook save`, `hook dismiss` and `faction-turn`."""

from enum import StrEnum
from typing import Annotated

import typer

from api.cli.advice import GROUNDS, InStory, Why, WordedBy, show_grounds, story_meant
from api.cli.client import ERRORS, Json, connect
from api.cli.commands import faction_turns
from api.cli.options import AsJson, InUniverse
from api.cli.output import heading, paragraph, print_json, say

app = typer.Typer()
app.command("faction-turn")(faction_turns.faction_turn)
one = typer.Typer(help="Save a plot hook as a thread, or dismiss it.", no_args_is_help=True)
app.add_typer(one, name="hook")

HOOK = (
    f"key kind horizon title description whyNow outcomes score entities {{ id name }} threads {{ id text }} {GROUNDS}"
)
_HOOKS = f"""query($universe: String!, $story: String!, $first: Int!, $horizon: HookHorizon, $kinds: [HookKind!],
    $entity: Mention, $connection: String) {{ universe(ref: $universe) {{ story(ref: $story) {{
        hooks(first: $first, horizon: $horizon, kinds: $kinds, entity: $entity, connection: $connection) {{
            totalCount problem nodes {{ {HOOK} }} }} }} }} }}"""
_KEPT = f"thread {{ id title text status }} {ERRORS}"
_SAVE = f"""mutation($universe: String!, $story: String!, $key: ID!, $title: String, $text: String) {{
    hookSave(universe: $universe, story: $story, key: $key, title: $title, text: $text) {{ {_KEPT} }} }}"""
_DISMISS = f"""mutation($universe: String!, $story: String!, $key: ID!) {{
    hookDismiss(universe: $universe, story: $story, key: $key) {{ {_KEPT} }} }}"""

Key = Annotated[str, typer.Argument(metavar="KEY", help="From `canonry hooks`.")]


class Horizon(StrEnum):
    IMMEDIATE = "immediate"
    NEAR = "near"
    LONG_TERM = "long"


class Kind(StrEnum):
    UNSTABLE_ALLIANCE = "alliance"
    DIVIDED_LOYALTY = "loyalty"
    CLASHING_GOALS = "goals"
    DEADLINE = "deadline"
    CLOCK = "clock"
    DANGEROUS_SECRET = "secret"
    LONG_UNSEEN = "unseen"


def _words(name: str) -> str:
    return name.replace("_", " ").lower()


def show_hook(hook: Json, why: bool = False) -> None:
    heading(hook["title"])
    say(f"{_words(hook['horizon'])} · {_words(hook['kind'])} · {hook['key']}", 2, style="dim")
    paragraph(hook["description"], 2)
    paragraph(hook["whyNow"], 2, lead="Why now: ")
    for outcome in hook["outcomes"]:
        paragraph(outcome, 2, lead="→ ")
    for label, field, name in (("Involves: ", "entities", "name"), ("Threads: ", "threads", "text")):
        if hook[field]:
            paragraph("; ".join(each[name] for each in hook[field]), 2, style="dim", lead=label)
    if why:
        show_grounds(hook["grounds"])


@app.command()
def hooks(
    horizon: Annotated[Horizon | None, typer.Option(case_sensitive=False, help="Only those of this horizon.")] = None,
    kind: Annotated[
        list[Kind] | None, typer.Option(case_sensitive=False, help="Only those of this kind. May be repeated.")
    ] = None,
    entity: Annotated[str | None, typer.Option(metavar="NAME", help="Only those that involve it.")] = None,
    limit: Annotated[int, typer.Option(metavar="N", min=0, max=100, help="How many to show.")] = 8,
    why: Why = False,
    connection: WordedBy = None,
    story: InStory = None,
    universe: InUniverse = None,
    as_json: AsJson = False,
) -> None:
    """Suggest plot hooks from the tensions in canon."""
    filters = {
        "horizon": horizon and horizon.name,
        "kinds": [each.name for each in kind] if kind else None,
        "entity": entity,
    }
    with connect() as client:
        its = story_meant(client, universe, story)
        asked = {"universe": its["universe"], "story": its["id"], "first": limit, "connection": connection}
        found = client.read(_HOOKS, "universe.story.hooks", "Rewording" * bool(connection), **asked, **filters)
    if as_json:
        print_json(found["nodes"])
        return
    if not found["totalCount"]:
        say(
            "No hook fits that."
            if any(filters.values())
            else "There is no hook to offer. They come from goals, alliances, deadlines, secrets and scenes."
        )
        return
    say(f"Hooks for {its['title']}: {len(found['nodes']):,} of {found['totalCount']:,}")
    for each in found["nodes"]:
        show_hook(each, why)
    say()
    if found["problem"]:
        say(found["problem"], style="dim")
    say("To keep one as a thread: canonry hook save KEY. To hear no more of it: canonry hook dismiss KEY")


def _keep(mutation: str, field: str, story: str | None, universe: str | None, **given: str | None) -> Json:
    with connect() as client:
        its = story_meant(client, universe, story)
        return dict(client.write(mutation, field, "", universe=its["universe"], story=its["id"], **given)["thread"])


@one.command()
def save(
    key: Key,
    title: Annotated[str | None, typer.Option(metavar="TEXT", help="Your own title for it.")] = None,
    text: Annotated[str | None, typer.Option(metavar="TEXT", help="Your own description of it.")] = None,
    story: InStory = None,
    universe: InUniverse = None,
    as_json: AsJson = False,
) -> None:
    """Keep a hook as an open thread."""
    thread = _keep(_SAVE, "hookSave", story, universe, key=key, title=title, text=text)
    if as_json:
        print_json(thread)
    else:
        say(f"Saved as the thread “{thread['title']}” ({thread['id']}).")


@one.command()
def dismiss(key: Key, story: InStory = None, universe: InUniverse = None, as_json: AsJson = False) -> None:
    """Have a hook not offered again."""
    thread = _keep(_DISMISS, "hookDismiss", story, universe, key=key)
    if as_json:
        print_json(thread)
    else:
        say(f"Dismissed “{thread['title']}”. To have it after all: canonry hook save {key}")
