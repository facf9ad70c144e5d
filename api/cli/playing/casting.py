"""The questions that give a new story its cast."""

from collections.abc import Sequence

from api.cli.client import ERRORS, PAGE, Client, Json, Listing
from api.cli.failures import CommandError
from api.cli.lookup import find_entity, in_canon
from api.cli.output import heading, paragraph
from api.cli.questions import answer, choice, until_accepted
from api.cli.writing import commit_change
from graph.errors import quoted

_CHARACTERS = in_canon(
    f"entities(kind: CHARACTER, first: $first, after: $after) {{ {PAGE} nodes {{ id name }} }}",
    "$first: Int, $after: String",
)
_KIND = in_canon("entity(ref: $ref) { kind }", "$ref: Mention!")
_PART = f"""mutation($universe: String!, $persona: String!) {{
    personaCast(universe: $universe, persona: $persona) {{ part {{ character {{ id name }} }} {ERRORS} }} }}"""
_INSTANCE = f"""mutation($universe: String!, $card: String!, $name: String) {{
    cardInstantiate(universe: $universe, card: $card, name: $name) {{ {ERRORS} }} }}"""
_MOST_LISTED = 30


def ask_cast(client: Client, universe: Json) -> tuple[list[str], str | None]:
    """The characters' ids, and the persona if one of them is a persona's."""
    heading("The players' characters")
    cast: dict[str, str] = {}
    persona = None
    characters = client.pages(_CHARACTERS, "universe.canon.entities", _MOST_LISTED, universe=universe["id"])
    personas, cards = (_library(client, each) for each in ("personas", "cards"))

    def add() -> Json | None:
        nonlocal persona
        ways = {
            "Someone in this universe": characters.total,
            "New character": True,
            "Persona": personas and not persona,
            "Card": cards,
            "Done": True,
        }
        offered = [way for way, is_open in ways.items() if is_open]
        match offered[choice("Add whom?", [[each] for each in offered], len(offered) - 1 if cast else 0)]:
            case "Someone in this universe":
                return _existing(client, universe, characters)
            case "New character":
                return _made(client, universe)
            case "Persona":
                chosen = _one_of(personas)["id"]
                part = client.write(_PART, "personaCast", universe=universe["id"], persona=chosen)["part"]
                persona = chosen
                return dict(part["character"])
            case "Card":
                return _instance(client, universe, _one_of(cards))
        return None

    while added := until_accepted(add):
        cast[added["id"]] = added["name"]
        paragraph(f"The cast: {', '.join(cast.values())}.")
    return list(cast), persona


def _library(client: Client, field: str) -> list[Json]:
    query = f"""query($first: Int, $after: String) {{
        {field}(first: $first, after: $after) {{ {PAGE} nodes {{ id name }} }} }}"""
    return client.pages(query, field).nodes


def _one_of(nodes: Sequence[Json]) -> Json:
    return nodes[choice("Which?", [[each["name"]] for each in nodes])]


def _character(client: Client, universe: Json, name: str) -> Json:
    found = find_entity(client, {"universe": universe["id"], "knownTo": None}, name)
    if client.read(_KIND, "universe.canon.entity.kind", universe=universe["id"], ref=found["id"]) != "CHARACTER":
        raise CommandError(f"{quoted(found['name'])} is not a character.")
    return found


def _existing(client: Client, universe: Json, characters: Listing) -> Json:
    if characters.total == len(characters.nodes):
        return _one_of(characters.nodes)
    return _character(client, universe, answer(f"Which of the {characters.total:,}? A name:", required=True))


def _made(client: Client, universe: Json) -> Json:
    name = answer("Name:", required=True)
    details = {
        "description": answer("Who are they? (optional):"),
        "parent": answer("In which known place? (optional):"),
    }
    entity = {"kind": "CHARACTER", "name": name, "fields": {"role": "PC"}} | {k: v for k, v in details.items() if v}
    commit_change(client, universe, f"Create {name}", {"createEntity": entity})
    return _character(client, universe, name)


def _instance(client: Client, universe: Json, card: Json) -> Json:
    name = answer(f"Name [{card['name']}]:") or card["name"]
    client.write(_INSTANCE, "cardInstantiate", universe=universe["id"], card=card["id"], name=name)
    return _character(client, universe, name)
