"""Neighbourhoods, paths and comparisons, as pages to read."""

from collections.abc import Iterable, Iterator, Sequence

from api.cli.claim_lines import CLAIM, say_claims
from api.cli.client import Json, Listing
from api.cli.effects import label
from api.cli.output import heading, paragraph, say, table

_ENTITY = "id kind name visibility"
_TIE = "type isSymmetric subject { id } object { id } claim { id text visibility }"
_ROW = "key values isSame"
NEIGHBOURHOOD = f"""centre {{ {_ENTITY} }} isCut
    neighbours {{ distance entity {{ {_ENTITY} }} via {{ id }} ties {{ {_TIE} }} }}"""
EVERY_TIE = f"ties {{ {_TIE} }}"
PATH = f"outcome steps {{ from {{ {_ENTITY} }} to {{ {_ENTITY} }} ties {{ {_TIE} }} }}"
COMPARISON = f"""entities {{ {_ENTITY} }} fields {{ {_ROW} }} placement {{ {_ROW} }} states {{ {_ROW} }}
    commonPlace {{ id name }} ties {{ {_TIE} }}
    commonTies(first: $first) {{ totalCount nodes {{ entity {{ {_ENTITY} }} ties {{ {_TIE} }} }} }}
    commonClaims(first: $first) {{ totalCount nodes {{ {CLAIM} }} }}"""


def _secret(record: Json) -> str:
    return " [secret]" if record["visibility"] == "SECRET" else ""


def _titled(entity: Json) -> str:
    return f"{entity['name']} ({'secret ' * (entity['visibility'] == 'SECRET')}{entity['kind'].lower()})"


def _arrows(near: str, ties: Iterable[Json]) -> str:
    """Each points from a tie's subject to its object, with the entity `near` on its left."""
    heads: dict[str, set[str]] = {}
    for tie in ties:
        ways = "<>" if tie["isSymmetric"] else ">" if tie["subject"]["id"] == near else "<"
        heads.setdefault(tie["type"] + _secret(tie["claim"]), set()).update(ways)
    arrows: dict[tuple[bool, bool], list[str]] = {}
    for name, its in heads.items():
        arrows.setdefault(("<" in its, ">" in its), []).append(name)
    return " and ".join(f"{'<' * back}-{', '.join(names)}-{'>' * on}" for (back, on), names in arrows.items())


def show_neighbourhood(found: Json) -> None:
    beyond: dict[str, list[Json]] = {}
    for each in found["neighbours"]:
        beyond.setdefault(each["via"]["id"], []).append(each)

    def branches(near: str, indent: int) -> Iterator[tuple[str, int]]:
        lines = [(_arrows(near, each["ties"]), each["entity"]) for each in beyond.get(near, ())]
        for arrows, entity in sorted(lines, key=lambda line: line[0]):
            yield f"{arrows} {_titled(entity)}", indent
            yield from branches(entity["id"], indent + 4)

    say(_titled(found["centre"]), style="bold")
    for line, indent in branches(found["centre"]["id"], 2):
        say(line, indent)
    if found["isCut"]:
        say("… and more. Raise --limit, or narrow it with --type or --kind.", style="dim")
    elif not beyond:
        say("No tie leads anywhere.", 2)


def show_steps(steps: Sequence[Json]) -> None:
    say(_titled(steps[0]["from"]), style="bold")
    for step in steps:
        say(f"{_arrows(step['from']['id'], step['ties'])} {_titled(step['to'])}", 2)


def show_comparison(found: Json, only_differences: bool) -> None:
    fields = [
        row | {"key": label(row["key"]), "values": [_field(each) for each in row["values"]]} for row in found["fields"]
    ]
    rows = [
        (row["key"], *("–" if each is None else each for each in row["values"]))
        for row in (*fields, found["placement"] | {"key": "in"}, *found["states"])
        if any(row["values"]) and not (only_differences and row["isSame"])
    ]
    table(("", *(each["name"] + _secret(each) for each in found["entities"])), rows)
    if only_differences:
        return
    if place := found["commonPlace"]:
        say()
        say(f"{'All' if found['entities'][2:] else 'Both'} are in {place['name']}.")
    if found["ties"]:
        heading("Between them")
        _say_ties(found["ties"], 2)
    ties, claims = (Listing(found[name]["nodes"], found[name]["totalCount"]) for name in ("commonTies", "commonClaims"))
    if ties.nodes:
        heading("Ties in common")
        for each in ties.nodes:
            say(_titled(each["entity"]), 2)
            _say_ties(each["ties"], 4)
        ties.say_what_is_left()
    if claims.nodes:
        heading("Claims in common")
        say_claims(claims.nodes, 2)
        claims.say_what_is_left()


def _field(value: str | None) -> str | None:
    return value and {"true": "yes", "false": "no"}.get(value, value.lower())


def _say_ties(ties: Iterable[Json], indent: int) -> None:
    for tie in ties:
        paragraph(tie["claim"]["text"] + _secret(tie["claim"]), indent)
