"""What plain `canonry` offers at a terminal. Each entry asks for a command's arguments, and runs the command."""

import shlex
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from api.cli.client import connect
from api.cli.failures import report
from api.cli.lookup import all_universes, as_argument
from api.cli.output import heading, say
from api.cli.questions import BackedOutError, agrees, answer, choice
from api.cli.review_lookup import list_reviews

Invoke = Callable[[Sequence[str]], int]
Asker = Callable[[], list[str]]


@dataclass(frozen=True)
class _Entry:
    label: str
    command: str
    askers: Sequence[Asker] = ()


def _argument(question: str) -> Asker:
    """It comes last, after `--`, so that no answer can be taken for an option."""
    return lambda: ["--", answer(question, required=True)]


def _option(name: str, question: str) -> Asker:
    return lambda: [f"{name}={answer(question, required=True)}"]


def _path() -> list[str]:
    # A file that is dragged to the terminal arrives in quotes.
    return ["--", str(Path(answer("Path:", required=True).strip("'\"")).expanduser())]


def _key() -> list[str]:
    return ["--ask-key"] * agrees("Does it need a key?")


def _universe() -> list[str]:
    with connect() as client:
        universes = all_universes(client).nodes
    if not universes[1:]:
        return []
    return [
        "-u",
        as_argument(universes[choice("In which universe?", [[each["name"]] for each in universes])]).strip('"'),
    ]


def _review() -> list[str]:
    with connect() as client:
        universes = all_universes(client).nodes
        found = [(each, its) for its in universes for each in list_reviews(client, its, "OPEN").nodes]
    if not found:
        say("No review is open.")
        raise BackedOutError
    return [found[choice("Which review?", [(each["title"], its["name"]) for each, its in found])][0]["id"]]


_MANAGE = (
    _Entry("Universes", "universe list"),
    _Entry("New universe", "universe create", [_argument("Its name:")]),
    _Entry("Stories", "story list", [_universe]),
    _Entry("One story", "story show", [_universe, _argument("Its title:")]),
    _Entry("Entities", "entity list", [_universe]),
    _Entry("Decide a review", "review walk", [_review]),
    _Entry("History", "history --limit 20", [_universe]),
)
_QUERY = (
    _Entry("Ask a question", "ask", [_universe, _argument("Question:")]),
    _Entry("Search", "search", [_universe, _argument("Search for:")]),
    _Entry("Read about an entity", "entity show", [_universe, _argument("Its name:")]),
    _Entry("Timeline", "timeline", [_universe]),
    _Entry("Contradictions", "contradictions", [_universe]),
)
_IMPORT = (
    _Entry("A file, a folder or a zip", "import", [_option("--universe", "Into which universe, old or new?"), _path]),
    _Entry("The sample world", "demo --load-only"),
    _Entry("Restore an archive", "restore", [_path]),
)
_ENDPOINT = (
    _option("--url", "Its URL, such as http://localhost:8080/v1:"),
    _option("--model", "The model's name there:"),
)
_SETTINGS = (
    _Entry("Models", "model list"),
    _Entry("Add a model", "model add", [*_ENDPOINT, _key, _argument("What to call it:")]),
    _Entry("Test a model", "model test", [_argument("Its name:")]),
    _Entry("Remove a model", "model remove", [_argument("Its name:")]),
    _Entry("Database status", "db status"),
    _Entry("Verify the database", "verify"),
)
_MAIN: Sequence[tuple[str, str, Sequence[_Entry]]] = (
    ("Play", "begin or continue a story", [_Entry("Play", "play")]),
    ("Manage", "universes, stories, entities and reviews", _MANAGE),
    ("Query", "ask, search and read canon", _QUERY),
    ("Import", "notes, cards, chats, archives or the sample world", _IMPORT),
    ("Settings", "models and the database", _SETTINGS),
    ("Exit", "for every command: canonry --help", ()),
)


def offer_menu(invoke: Invoke) -> None:
    with suppress(BackedOutError):
        while True:
            heading("Canonry")
            name, _, entries = _MAIN[choice("Number or letter:", [row[:2] for row in _MAIN], None)]
            if not entries:
                return
            if entries[1:]:
                _offer(name, entries, invoke)
            else:
                _run(entries[0], invoke)


def _offer(name: str, entries: Sequence[_Entry], invoke: Invoke) -> None:
    rows = [*([each.label] for each in entries), ["Back"]]
    with suppress(BackedOutError):
        while True:
            heading(name)
            if (at := choice("Which?", rows, len(entries))) == len(entries):
                return
            _run(entries[at], invoke)


def _run(entry: _Entry, invoke: Invoke) -> None:
    try:
        arguments = [*entry.command.split(), *(word for asker in entry.askers for word in asker())]
        say(f"$ canonry {shlex.join(arguments)}", style="dim")
        invoke(arguments)
    except BackedOutError:
        pass
    except Exception as error:
        report(error)
