"""What `outline` and `mystery` do alike: find one, save it, and take a part of it to the gate."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Annotated

import typer

from api.cli import decisions
from api.cli.advice import GROUNDS, show_grounds, story_meant
from api.cli.client import ERRORS, Client, Json, connect, user_error
from api.cli.failures import CommandError
from api.cli.output import paragraph, print_json, say
from graph.errors import listed, quoted

FIGURE = "id name fate"
PROBLEMS = f"problems {{ message {GROUNDS} }}"
Which = Annotated[str | None, typer.Argument(metavar="TITLE", help="It can be left out if the story has only one.")]
Within = Annotated[str | None, typer.Option("--in", metavar="TITLE", help="Which, if the story has several.")]
Name = Annotated[str, typer.Argument(metavar="NAME")]

_STORY = "$universe: String!, $story: String!"


@dataclass(frozen=True)
class Kind:
    noun: str
    plural: str
    selection: str
    # The command that makes a first one.
    first: str
    show: Callable[[Json, bool], None]
    show_list: Callable[[Sequence[Json]], None]

    @contextmanager
    def opened(self, universe: str | None, story: str | None) -> Iterator["Desk"]:
        with connect() as client:
            found = story_meant(client, universe, story)
            yield Desk(self, client, {"universe": found["universe"], "story": found["id"]})

    def change(self, universe: str | None, story: str | None, ref: str | None, as_json: bool, **edit: object) -> None:
        with self.opened(universe, story) as desk:
            report(desk.edit(desk.find(ref, "id")["id"], **edit), as_json)


@dataclass(frozen=True)
class Desk:
    kind: Kind
    client: Client
    where: Json

    def _read(self, field: str, selection: str, declared: str = "", **variables: object) -> Json | list[Json] | None:
        query = f"""query({_STORY}{declared}) {{
            universe(ref: $universe) {{ story(ref: $story) {{ found: {field} {{ {selection} }} }} }} }}"""
        found: Json | list[Json] | None = self.client.read(query, "universe.story.found", "", **self.where, **variables)
        return found

    def every(self, selection: str, field: str | None = None) -> list[Json]:
        found = self._read(field or self.kind.plural, selection)
        return found if isinstance(found, list) else []

    def find(self, ref: str | None, selection: str) -> Json:
        noun = self.kind.noun
        if ref is not None:
            if not isinstance(found := self._read(f"{noun}(ref: $ref)", selection, ", $ref: String!", ref=ref), dict):
                raise CommandError(f"This story has no {noun} called {quoted(ref)}. To see them: canonry {noun} list")
            return found
        every = self.every(f"title {selection}")
        if not every:
            raise CommandError(f"This story has no {noun} yet. To make one: {self.kind.first}")
        if every[1:]:
            raise CommandError(f"Say which {noun}: this story has {listed(quoted(each['title']) for each in every)}.")
        return every[0]

    def send(self, mutation: str, selection: str, /, **arguments: tuple[str, object]) -> Json:
        """Each argument is its type and its value. None is left out."""
        given = {name: pair for name, pair in arguments.items() if pair[1] is not None}
        declared = "".join(f", ${name}: {pair[0]}" for name, pair in given.items())
        passed = ", ".join(f"{name}: ${name}" for name in (*self.where, *given))
        text = f"mutation({_STORY}{declared}) {{ {mutation}({passed}) {{ {selection} {ERRORS} }} }}"
        payload: Json = self.client.read(
            text, mutation, "", **self.where, **{name: it[1] for name, it in given.items()}
        )
        if errors := payload.pop("userErrors"):
            raise user_error([{"message": _place(each["field"] or []) + each["message"]} for each in errors])
        return payload

    def edit(self, ref: str | None, **edit: object) -> Json:
        """Makes one, if there is no `ref`."""
        noun = self.kind.noun
        types = {"input": f"{noun.title()}Input", "yaml": "String", "remove": "[String!]", "revision": "Int"}
        arguments = {name: (types[name], value) for name, value in edit.items()} | {noun: ("String!", ref)}
        mutation = noun + ("Edit" if ref else "Create")
        return dict(self.send(mutation, f"{noun} {{ {self.kind.selection} }}", **arguments)[noun])

    def propose(self, mutation: str, ref: str | None, yes: bool, as_json: bool, **more: tuple[str, object]) -> None:
        arguments = more | {self.kind.noun: ("String!", self.find(ref, "id")["id"])}
        opened = self.send(mutation, decisions.REVIEWED, **arguments)
        if opened["review"]:
            decisions.offer(self.client, {"id": self.where["universe"]}, opened, yes, as_json)
        elif as_json:
            print_json({"commit": None, "review": None})
        else:
            say("Canon is already so. There is nothing to commit.")


def _place(field: list[str]) -> str:
    """Which entry of a list is at fault."""
    return f"In {field[0]}, number {int(field[1]) + 1}: " if field[1:] and field[1].isdecimal() else ""


def given(**fields: object) -> Json:
    """An option that is left out changes nothing, and one that is empty clears its field."""
    kept = {name: value for name, value in fields.items() if value not in (None, [])}
    return {name: None if value in ("", [""]) else value for name, value in kept.items()}


def names(figures: Sequence[Json]) -> str:
    return ", ".join(each["name"] + (f" ({each['fate']})" if each["fate"] else "") for each in figures)


def show_problems(found: Json, why: bool) -> None:
    for each in found["problems"]:
        paragraph(each["message"], style="yellow", lead="! ")
        show_grounds(each["grounds"] if why else ())


def report(found: Json, as_json: bool) -> None:
    if as_json:
        print_json(found)
        return
    say(f"Saved {quoted(found['title'])}.")
    show_problems(found, why=False)
