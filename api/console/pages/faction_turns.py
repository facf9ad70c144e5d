"""The factions' turn: a preview, and the review of it."""

from starlette.responses import Response

from api.console.advice import GROUNDS, advice_page, story_meant
from api.console.lenses import in_universe
from api.console.routing import Pages
from api.console.visits import ERRORS, Visit

pages = Pages("/u/{universe}/copilot/factions")

_ROLL = "by { name } working total edges { text bonus }"
_PREVIEW = in_universe(
    f"""story(ref: $story) {{ factionTurn(seed: $seed, factions: $factions) {{ seed head waits {{ text }} moves {{
        faction {{ id name }} text outcome secret step steps effects difficulty
        roll {{ {_ROLL} }} against {{ {_ROLL} }} {GROUNDS} }} }} }}""",
    "$story: String!, $seed: String, $factions: [Mention!]",
)
_STAGE = f"""mutation($universe: String!, $story: String!, $seed: String!, $factions: [Mention!], $head: Int,
    $connection: String) {{ factionTurnStage(
        universe: $universe, story: $story, seed: $seed, factions: $factions, head: $head, connection: $connection
    ) {{ review {{ id }} turn {{ problem }} {ERRORS} }} }}"""


@pages.get("", needs="keeper")
async def preview(visit: Visit) -> Response:
    story, turn = await story_meant(visit), None
    if story:
        asked = {"seed": visit.query.text("seed"), "factions": visit.query.texts("faction")}
        turn = (await visit.universe(_PREVIEW, story=story["id"], **asked))["story"]["factionTurn"]
    return await advice_page(visit, "copilot/factions.html", story, tab="factions", turn=turn)


@pages.post("/stage")
async def stage(visit: Visit) -> Response:
    form = await visit.form()
    staged = await visit.write(
        _STAGE,
        story=form.required("story", "The story"),
        seed=form.required("seed", "The seed"),
        factions=form.texts("faction"),
        head=form.whole("head"),
        connection=form.text("connection") if form.flag("reword") else None,
    )
    return visit.go(visit.url("reviews", staged["review"]["id"]), staged["turn"]["problem"])
