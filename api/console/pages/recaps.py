"""Recaps, fresh and kept. It is the one page of the co-pilot that a player may open."""

from starlette.responses import Response

from api.console.advice import GROUNDS, advice_page, story_meant
from api.console.fields import Fields
from api.console.lenses import AUDIENCE, KNOWER, in_universe
from api.console.problems import missing
from api.console.routing import Pages
from api.console.visits import ERRORS, Json, Visit

pages = Pages("/u/{universe}/copilot/recaps")

_PARTY, _WHOLE = "party", "story"
_HEAD = "id keptAt title audience reader outdatedBy { claimId text reason }"
_RECAP = f"{_HEAD} model problem markdown discord sections {{ topic heading items {{ text {GROUNDS} }} }}"
_VARIABLES = "$story: String!, $scene: String, $game: String, $whole: Boolean!, $party: [Mention!], $connection: String"
_WANTED = "scene: $scene, game: $game, whole: $whole, party: $party, connection: $connection"
_CHOICES = in_universe(
    f"""story(ref: $story, {AUDIENCE}) {{ keptRecaps {{ {_HEAD} }} games {{ id number title }}
        scenes(first: 500) {{ nodes {{ id number title }} }} participants(first: 100) {{ nodes {{ id name }} }} }}""",
    f"$story: String!, {KNOWER}",
)
_FRESH = in_universe(f"story(ref: $story, {AUDIENCE}) {{ recap({_WANTED}) {{ {_RECAP} }} }}", f"{_VARIABLES}, {KNOWER}")
_KEPT = in_universe(
    f"story(ref: $story, {AUDIENCE}) {{ keptRecaps(id: $id, first: 1) {{ {_RECAP} }} }}",
    f"$story: String!, $id: ID!, {KNOWER}",
)
_KEEP = f"""mutation($universe: String!, $knownTo: Mention, {_VARIABLES}) {{
    recapKeep(universe: $universe, story: $story, knownTo: $knownTo, {_WANTED}) {{
        recap {{ id problem }} {ERRORS} }} }}"""
_DISCARD = f"mutation($universe: String!, $id: ID!) {{ recapDiscard(universe: $universe, recap: $id) {{ {ERRORS} }} }}"


def _wanted(fields: Fields) -> Json:
    of, reader = fields.text("of") or "", fields.text("for")
    is_scene = of.startswith("scene:")
    return {
        "scene": of.removeprefix("scene:") if is_scene else None,
        "game": None if is_scene or of in ("", _WHOLE) else of,
        "whole": of == _WHOLE,
        "party": [] if reader == _PARTY else None,
    } | ({} if reader in (None, _PARTY) else {"knownTo": reader})


@pages.get("")
async def recaps(visit: Visit) -> Response:
    story = await story_meant(visit)
    choices = story and (await visit.universe(_CHOICES, story=story["id"]))["story"]
    if not (story and choices):
        return await advice_page(visit, "copilot/recaps.html", None, tab="recaps")
    if kept := visit.query.text("kept"):
        found = (await visit.universe(_KEPT, story=story["id"], id=kept))["story"]["keptRecaps"]
        if not found:
            raise missing("recap")
        recap = found[0]
    else:
        known = (await visit.universe(_FRESH, story=story["id"], **_wanted(visit.query)))["story"]
        recap = known and known["recap"]
    return await advice_page(visit, "copilot/recaps.html", story, tab="recaps", recap=recap, choices=choices)


@pages.post("")
async def keep(visit: Visit) -> Response:
    form = await visit.form()
    story = form.required("story", "The story")
    connection = form.text("connection") if form.flag("reword") else None
    kept = (await visit.write(_KEEP, story=story, connection=connection, **_wanted(form)))["recap"]
    return visit.go(visit.url("copilot", "recaps", story=story, kept=kept["id"]), kept["problem"] or "It is kept.")


@pages.post("/{id}/discard")
async def discard(visit: Visit) -> Response:
    await visit.write(_DISCARD, id=visit.path["id"])
    return visit.go(visit.url("copilot", "recaps", story=(await visit.form()).text("story")), "It is discarded.")
