"""From what a user typed, a name or an id or nothing, to the thing that they mean."""

import re
from collections.abc import Sequence

from api.cli.client import PAGE, Client, Json, Listing
from api.cli.failures import CommandError
from api.running_clock import PRESENT, pinned
from graph.errors import listed, quoted


def in_canon(fields: str, variables: str = "") -> str:
    """A query of one view. It takes the variables that `open_view` gives, and any more."""
    return f"""query($universe: String!, $asOf: Int, $at: StoryTime, $knownTo: Mention {variables}) {{
        universe(ref: $universe) {{ canon(asOf: $asOf, at: $at, knownTo: $knownTo) {{ {fields} }} }} }}"""


_UNIVERSE = "query($ref: String!) { universe(ref: $ref) { id name head } }"
_UNIVERSES = f"""query($first: Int, $after: String) {{
    universes(first: $first, after: $after) {{ {PAGE} nodes {{ id name head }} }} }}"""
_ENTITY = in_canon("entity(ref: $ref) { id name }", "$ref: Mention!")
_NEAR = in_canon("resolve(mention: $ref) { candidates { name } }", "$ref: String!")
_PRESENT = in_canon(PRESENT)
_SOURCES = f"""query($universe: String!, $first: Int, $after: String) {{
    universe(ref: $universe) {{ sources(first: $first, after: $after) {{
        {PAGE} nodes {{ id title visibility passageCount }} }} }} }}"""


def all_universes(client: Client, limit: int | None = None) -> Listing:
    return client.pages(_UNIVERSES, "universes", limit)


def universe_called(client: Client, ref: str) -> Json | None:
    found: Json | None = client.read(_UNIVERSE, "universe", ref=ref)
    return found


def find_universe(client: Client, ref: str | None) -> Json:
    if ref is not None and (found := universe_called(client, ref)):
        return found
    some = all_universes(client, 5)
    if ref is None and some.total == 1:
        return some.nodes[0]
    if not some.total:
        raise CommandError("There is no universe yet. Make one with `canonry demo` or `canonry import`.")
    rest = some.total - len(some.nodes)
    names = listed([*(quoted(each["name"]) for each in some.nodes), *[f"{rest:,} more"] * bool(rest)], most=6)
    if ref is None:
        raise CommandError(f"Say which universe, with --universe. There are {names}.")
    raise CommandError(f"No universe is called {quoted(ref)}. There {'is' if some.total == 1 else 'are'} {names}.")


def view_of(universe: Json, as_of: int | None = None, known_to: str | None = None) -> Json:
    """The variables of a view. It names its commit, so that a command's several queries agree."""
    return {"universe": universe["id"], "asOf": universe["head"] if as_of is None else as_of, "knownTo": known_to}


def open_view(client: Client, universe: str | None, as_of: int | None, known_to: str | None, at: str | None) -> Json:
    """As `view_of`, at a story time: by default the present."""
    view = view_of(find_universe(client, universe), as_of, known_to) | {"at": at}
    if as_of is None and at is None:
        view |= pinned(client.read(_PRESENT, "universe.canon", universe=view["universe"]))
    return view


def find_entity(client: Client, view: Json, ref: str) -> Json:
    found: Json | None = client.read(_ENTITY, "universe.canon.entity", ref=ref, **view)
    if found:
        return found
    near = client.read(_NEAR, "universe.canon.resolve.candidates", ref=ref, **view)
    known = f" that {view['knownTo']} knows of" if view["knownTo"] else ""
    hint = f" Did you mean {' or '.join(quoted(each['name']) for each in near[:3])}?" if near else ""
    raise CommandError(f"No entity{known} is called {quoted(ref)}.{hint}")


def all_sources(client: Client, universe: Json) -> list[Json]:
    return client.pages(_SOURCES, "universe.sources", universe=universe["id"]).nodes


def pick(nodes: Sequence[Json], ref: str, noun: str, field: str) -> Json:
    """The one node that has this id, or this name in a field."""
    found = [node for node in nodes if ref == node["id"] or ref.casefold() == node[field].casefold()]
    if not found:
        raise CommandError(f"No {noun} has the id or {field} {quoted(ref)}.")
    if found[1:]:
        ids = listed(node["id"] for node in found)
        raise CommandError(f"More than one {noun} has the {field} {quoted(ref)}. Give its id: they are {ids}.")
    return found[0]


def as_argument(universe: Json) -> str:
    """The universe in a command to copy: by name, unless some shell would make more of the name than text."""
    name: str = universe["name"]
    if re.fullmatch(r"\w[\w.-]*", name):
        return name
    return f'"{name}"' if re.fullmatch(r"\w[\w .,'()-]*", name) else universe["id"]
