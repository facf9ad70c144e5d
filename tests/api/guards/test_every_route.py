"""These walk the app's routes, so that one added without its checks fails them.

tests/api/console/test_signing_in.py tries the session, the role and the universe of each page of the console.
"""

import pytest
from starlette.routing import WebSocketRoute
from starlette.testclient import TestClient

from api.console.site import every_page
from api.web.app import create_app
from tests.api.console.visitors import Visitor
from tests.api.guards.knocking import DOORS, bearing, outcome, socket

# They hold nothing of any universe's.
OPEN = {"/health", "/static/{version}", "/sign-in", "/sign-out"}
# Each has a test of its own below.
WITHOUT_A_TOKEN = {"/assets/{link}", "/commands", "ws /socket"}
# By the segment before it, what an id in a page's address is.
KINDS = {
    "claims": "claim",
    "reviews": "review",
    "entities": "entity",
    "nodes": "entity",
    "tree": "entity",
    "games": "game",
    "mysteries": "mystery",
    "outlines": "outline",
    "recaps": "recap",
    "what-if": "whatIf",
    "play": "story",
    "stories": "story",
    "scenes": "scene",
    "turns": "turn",
    "sources": "source",
    "people": "token",
    "summaries": "range",
    "quarantine": "narration",
    "runs": "importRun",
    "plans": "claim",
}
# Numbers, and the names of steps and lists.
PLAIN = {"history": "1", "changes": "1", "parts": "clues", "{game}": "pause"}


@pytest.fixture(scope="module")
def http(store):
    return TestClient(create_app(store), headers={"Sec-Fetch-Site": "same-origin"})


def test_no_route_is_left_out_of_these_tests(http):
    routes = {"ws " * isinstance(each, WebSocketRoute) + each.path for each in http.app.routes}
    guarded = {page.path for page in every_page() if page.needs != "nobody"}
    assert routes - guarded == DOORS.keys() | OPEN | WITHOUT_A_TOKEN
    assert {page.path for page in every_page() if page.needs == "nobody"} <= OPEN


@pytest.mark.parametrize("door", DOORS)
def test_every_door_refuses_a_missing_token_and_a_wrong_one(http, ours, door):
    assert [DOORS[door](http, token, ours.world.id) for token in (None, "wrong")] == ["UNAUTHENTICATED"] * 2


def test_every_door_refuses_the_wrong_role_and_another_universes_keeper(http, ours, theirs):
    keeper, player, agent = (ours.world.token(role) for role in ("KEEPER", "PLAYER", "AGENT"))
    for door, tokens in {"/uploads": (player, agent), "/metrics": (keeper, player, agent)}.items():
        assert {DOORS[door](http, token, ours.world.id) for token in tokens} == {"FORBIDDEN"}
    for door in ("/uploads", "/v1/chat/completions", "/v1/models/{name:path}"):
        assert DOORS[door](http, keeper, theirs.world.id) == "NOT_FOUND"
    for story, wanted in ((ours.ids["story"], None), (theirs.ids["story"], "NOT_FOUND")):
        assert outcome(http.get(f"/v1/models/{story}/Hob", headers=bearing(keeper))) == wanted


def test_a_link_to_an_asset_opens_no_other(http, ours, theirs):
    link = ours.world.seen_by("KEEPER").universe(f'asset(id: "{ours.ids["asset"]}") {{ url }}')["asset"]["url"]
    assert http.get(link).content == b"A map"
    other = link.replace(ours.ids["asset"], theirs.ids["asset"])
    for forged in (other, other.replace(ours.world.id, theirs.world.id), link.rpartition(".")[0]):
        assert outcome(http.get(forged, headers=bearing(ours.world.token("KEEPER")))) == "NOT_FOUND"


def test_no_token_opens_the_command_lines_route_or_the_consoles_socket(http, settings):
    local = TestClient(http.app, client=("127.0.0.1", 1))
    for token in (None, settings.admin_token.get_secret_value()):
        assert {outcome(local.request(each, "/commands", headers=bearing(token))) for each in ("GET", "POST")} == {
            "NOT_FOUND"
        }
        assert socket(http, token, "/socket") == "UNAUTHENTICATED"


def test_no_page_takes_another_universes_id(store, ours, theirs):
    keeper, ids = Visitor(store, ours.world.token("KEEPER")), theirs.ids | ours.ids

    def answer(page, foreign, uid):
        segments = page.path.replace("{universe}", ours.world.id).split("/")
        filled = [
            uid if at == foreign else each if each[:1] != "{" else PLAIN.get(before) or ids[KINDS[before]]
            for at, (before, each) in enumerate(zip(["", *segments], segments, strict=False))
        ]
        response = keeper.http.request(page.method, "/".join(filled), headers={"X-Requested-With": "canonry"})
        return response.status_code, response.text.replace(uid, "ID")

    for page in every_page():
        segments = page.path.split("/")
        for at in range(3, len(segments)) if page.needs != "admin" and "{rest:path}" not in segments else ():
            if segments[at].startswith("{") and segments[at - 1] not in PLAIN:
                uid = theirs.ids[KINDS[segments[at - 1]]]
                status, text = foreign = answer(page, at, uid)
                if status != 404 and '"code":"NOT_FOUND"' not in text:
                    assert foreign == answer(page, at, uid[:-4] + "0f0f"), page.path
