"""What surrounds every page of a universe: its name, what awaits review, and the lens."""

from typing import TYPE_CHECKING, Any

from api.console.lenses import CANON, VARIABLES, Lens
from api.console.problems import PageError

if TYPE_CHECKING:
    from api.console.visits import Visit

_FRAME = f"""query($universe: String!, {VARIABLES}, $knower: Mention! = "", $hasKnower: Boolean!, $keeps: Boolean!) {{
    viewer {{ characters {{ id name }} }}
    universe(ref: $universe) {{ id name head
        reviews(status: OPEN, first: 0) @include(if: $keeps) {{ totalCount }}
        {CANON} {{ clock {{ now }} }}
        today: canon @include(if: $hasKnower) {{ entity(ref: $knower, kind: CHARACTER) {{ id name }} }} }} }}"""


async def frame_of(visit: "Visit") -> dict[str, Any] | None:
    """None outside a universe. A lens that shows nothing leaves the frame standing, so that it can be mended."""
    if "universe" not in visit.path or visit.signed_in is None:
        return None
    refusals: list[str] = []
    for lens in dict.fromkeys((visit.lens, Lens())):
        asked = {"knower": lens.character or "", "hasKnower": bool(lens.character), "keeps": visit.viewer.keeps}
        try:
            found = await visit.read(_FRAME, universe=visit.ref, **lens.variables, **asked)
        except PageError as error:
            refusals = error.messages
            continue
        if universe := found["universe"]:
            return {
                **{name: universe[name] for name in ("id", "name", "head")},
                "now": universe["canon"]["clock"]["now"],
                "knower": universe.get("today", {}).get("entity"),
                "open_reviews": universe.get("reviews", {}).get("totalCount"),
                "characters": found["viewer"]["characters"],
                "refusals": refusals,
            }
    return None
