"""The commands that `outline` and `mystery` both have."""

import os
from tempfile import NamedTemporaryFile
from typing import Annotated

import typer

from api.cli.advice import InStory, Why
from api.cli.client import Json
from api.cli.editor import edited
from api.cli.failures import CommandError
from api.cli.files import text_of
from api.cli.options import AsJson, InUniverse
from api.cli.outline_documents import Desk, Kind, Name, Which, Within, report
from api.cli.output import print_json, say


def _in_editor(desk: Desk, ref: str | None) -> Json:
    if not (os.environ.get("VISUAL") or os.environ.get("EDITOR") or "").strip():
        raise CommandError("Give the new text with --file, or name an editor in EDITOR.")
    found = desk.find(ref, "id revision yaml")
    text = edited(found["yaml"].rstrip("\n"), "plan.yaml")
    try:
        return desk.edit(found["id"], yaml=text, revision=found["revision"])
    except CommandError as error:
        with NamedTemporaryFile("w", encoding="utf-8", suffix=".yaml", delete=False) as kept:
            kept.write(text)
        raise CommandError(f"{error} Your text is kept in {kept.name}, for --file.") from None


def add_common_commands(group: typer.Typer, kind: Kind) -> None:
    @group.callback(invoke_without_command=True)
    def list_if_bare(
        context: typer.Context, story: InStory = None, universe: InUniverse = None, as_json: AsJson = False
    ) -> None:
        if context.invoked_subcommand is None:
            list_all(story, universe, as_json)
        elif story or universe or as_json:
            context.fail(f"Options go after `{context.invoked_subcommand}`.")

    @group.command("list", help=f"List a story's {kind.plural}.")
    def list_all(story: InStory = None, universe: InUniverse = None, as_json: AsJson = False) -> None:
        with kind.opened(universe, story) as desk:
            every = desk.every(kind.selection)
        if as_json:
            print_json(every)
        elif every:
            kind.show_list(every)
        else:
            say(f"This story has no {kind.noun} yet. To make one: {kind.first}")

    @group.command(help="Show all of one, as it stands against canon.")
    def show(
        title: Which = None,
        as_yaml: Annotated[bool, typer.Option("--yaml", help="Print it as `edit --file` takes it.")] = False,
        why: Why = False,
        story: InStory = None,
        universe: InUniverse = None,
        as_json: AsJson = False,
    ) -> None:
        with kind.opened(universe, story) as desk:
            found = desk.find(title, "id revision yaml" if as_yaml else kind.selection)
        if as_json:
            print_json(found)
        elif as_yaml:
            for line in found["yaml"].splitlines():
                say(line)
        else:
            kind.show(found, why)

    @group.command(help="Replace all of one, from a YAML file or in your editor.")
    def edit(
        title: Which = None,
        file: Annotated[str | None, typer.Option(metavar="PATH", help="Or - for standard input.")] = None,
        story: InStory = None,
        universe: InUniverse = None,
        as_json: AsJson = False,
    ) -> None:
        if file:
            kind.change(universe, story, title, as_json, yaml=text_of(file))
            return
        with kind.opened(universe, story) as desk:
            report(_in_editor(desk, title), as_json)

    @group.command(help="Take a part out, by its name. Canon is unchanged.")
    def remove(
        name: Name, within: Within = None, story: InStory = None, universe: InUniverse = None, as_json: AsJson = False
    ) -> None:
        kind.change(universe, story, within, as_json, remove=[name])

    @group.command(help="Delete one for good. What it put in canon stays.")
    def delete(
        title: Annotated[str, typer.Argument(metavar="TITLE")],
        story: InStory = None,
        universe: InUniverse = None,
        as_json: AsJson = False,
    ) -> None:
        with kind.opened(universe, story) as desk:
            deleted = desk.send(f"{kind.noun}Delete", "deletedId", **{kind.noun: ("String!", title)})
        if as_json:
            print_json({"id": deleted["deletedId"]})
        else:
            say("Deleted.")
