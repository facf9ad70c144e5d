"""How a network's findings are printed. Each fragment is what the function after it needs."""

from collections.abc import Sequence

from api.cli.client import Json, Listing
from api.cli.output import counted, heading, paragraph, say, table
from graph.errors import listed

NODE = "entityId name kind"
CLAIM = "id text visibility"
TIE = f"source {{ {NODE} }} target {{ {NODE} }} stance weight types visibility isRolledUp"
ARGUED_TIE = f"{TIE} claims {{ {CLAIM} }} memberships {{ {CLAIM} }}"
TRIANGLE = f"kind corners {{ {NODE} }} ties {{ {ARGUED_TIE} }}"
GROUP = f"number size members {{ {NODE} }}"

NO_TIES = "There are no ties here."
NO_SIDES = "There are no alliances or enmities here. --friendly and --hostile make other types count."
_STANCES = {"FRIENDLY": "allies", "HOSTILE": "enemies", "MIXED": "both allies and enemies", "NEUTRAL": "tied"}
_MOST_CLAIMS, _MOST_OPPOSED = 3, 8


def score(number: float) -> str:
    return f"{number:.4f}" if number >= 0.001 or not number else f"{number:.1e}"


def names(nodes: Sequence[Json], most: int | None = None) -> str:
    return listed((node["name"] for node in nodes), most or len(nodes))


def pair(tie: Json) -> str:
    return names([tie["source"], tie["target"]])


def standing(tie: Json) -> str:
    types = ", ".join(each.lower().replace("_", " ") for each in tie["types"])
    is_plain = tie["types"] in (["ALLY_OF"], ["ENEMY_OF"])
    words = types if tie["stance"] == "NEUTRAL" else _STANCES[tie["stance"]] + f" ({types})" * (not is_plain)
    return f"{words}, in secret" if tie["visibility"] == "SECRET" else words


def show_claims(tie: Json, indent: int, most: int | None = _MOST_CLAIMS) -> None:
    for lead, claims in (("", tie["claims"]), ("since ", tie["memberships"])):
        for claim in claims[:most]:
            secret = "secret, " * (claim["visibility"] == "SECRET")
            paragraph(f"{lead}{claim['text']} ({secret}{claim['id']})", indent, "dim")
        if most and claims[most:]:
            say(f"… and {len(claims) - most:,} more.", indent, "dim")


def show_ranking(ranked: Sequence[Json], measure: str) -> None:
    rows = [
        (at, each["entity"]["name"], each["entity"]["kind"].lower(), score(each["score"]))
        for at, each in enumerate(ranked, 1)
    ]
    table(("", "Name", "Kind", measure), rows)


def show_groups(groups: Sequence[Json], noun: str, most: int | None = None) -> None:
    for group in groups:
        against = listed(map(str, group.get("opposes", ())), _MOST_OPPOSED)
        say(
            f"{noun} {group['number']}: {counted(group['size'], 'member')}{against and ', against '}{against}",
            style="bold",
        )
        paragraph(names(group["members"], most), 2)


def balance_line(network: Json) -> str:
    if network["balance"] is None:
        return "No three are all allies or enemies of each other, so there is no balance to measure."
    total = network["triangleCount"]
    stable = round(network["balance"] * total)
    verb = "is" if stable == 1 else "are"
    return f"Balance {network['balance']:.4f}: {stable:,} of {counted(total, 'triangle')} {verb} stable."


def show_triangles(triangles: Listing, with_claims: bool = True) -> None:
    for triangle in triangles.nodes:
        first, *others = corners = triangle["corners"]
        if triangle["kind"] == "TORN":
            paragraph(f"{first['name']} is torn between {names(others)}, who are enemies.", 2)
        else:
            paragraph(f"{names(corners)} are all enemies; two may join against the third.", 2)
        for tie in triangle["ties"] if with_claims else ():
            show_claims(tie, 4)
    triangles.say_what_is_left("Raise --limit to see them." if with_claims else "`network balance` lists them.")


def show_change(network: Json, measure: str) -> None:
    change = network["changeSince"]
    if not change["tieCount"]:
        say("No tie differs.")
        return
    table(("Change", "Between", "Was", "Is"), map(_tie_row, change["ties"]))
    Listing(change["ties"], change["tieCount"]).say_what_is_left()
    if shifts := [*change.get("rises", ()), *change.get("falls", ())]:
        heading("Rises and falls")
        rows = [
            (each["node"]["name"], score(each["before"]), score(each["after"]), f"{each['by']:+.4f}") for each in shifts
        ]
        table(("Name", f"{measure} was", "Is", "By"), rows, 2)
    if change["blocMoves"]:
        heading("Blocs")
    for move in change["blocMoves"]:
        paragraph(_move_line(move), 2)
    if (balances := (change["before"]["balance"], network["balance"])) != (None, None):
        heading("Balance was {} and is {}".format(*("none" if each is None else f"{each:.4f}" for each in balances)))
        show_triangles(Listing(change["newlyUnstable"]["nodes"], change["newlyUnstable"]["totalCount"]))


def _move_line(move: Json) -> str:
    """A bloc is known by those in it who did not move."""
    movers, steps = {node["entityId"] for node in move["movers"]}, []
    for side, beside, alone in (("before", "left", "dissolved their bloc"), ("after", "joined", "formed a bloc")):
        if move[side]:
            others = [node for node in move[side]["members"] if node["entityId"] not in movers]
            steps.append(f"{beside} {names(others, 3)}" if others else alone)
    return f"{names(move['movers'], 10)} {', and '.join(steps)}."


def _tie_row(change: Json) -> tuple[str, ...]:
    is_altered = change["kind"] == "ALTERED"
    sides = (
        standing(tie) + f", weight {tie['weight']:.4g}" * is_altered if tie else ""
        for tie in (change["before"], change["after"])
    )
    return change["kind"].lower(), pair(change["after"] or change["before"]), *sides
