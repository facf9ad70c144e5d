import pytest

from api.console.site import every_page
from tests.api.console.visitors import HOSTILE, Visitor
from tests.worlds import World, character

PAGES = [page for page in every_page() if page.needs != "nobody"]


def address(page, world):
    return page.path.replace("{universe}", world.id).replace("{", "").replace("}", "")


def test_the_cookie_is_hidden_from_scripts_and_other_sites_and_is_no_token(store, world):
    token, visitor = world.token("KEEPER"), Visitor(store)
    cookie = visitor.post("/sign-in", token=token).headers["set-cookie"]
    assert "HttpOnly" in cookie
    assert "SameSite=lax" in cookie
    assert token not in cookie
    asked = {"query": "{ viewer { name } }"}
    for headers in ({}, {"Authorization": f"Bearer {next(iter(visitor.http.cookies.values()))}"}):
        reply = visitor.http.post("/graphql", json=asked, headers=headers).json()
        assert reply["errors"][0]["extensions"]["code"] == "UNAUTHENTICATED"


def test_a_session_ends_with_its_token_or_on_signing_out(store, world, keeper):
    keeper.send("/sign-out")
    assert keeper.get().texts("h1") == ["Sign in"]
    other = Visitor(store, world.token("PLAYER", name="Ann"), world.id)
    assert other.get().texts(".who") == ["Ann"]
    (token,) = [
        each for each in world.universe("tokens { nodes { id name } }")["tokens"]["nodes"] if each["name"] == "Ann"
    ]
    world.mutate("tokenRevoke", id=token["id"])
    assert other.get().texts("h1") == ["Sign in"]


def test_a_wrong_token_or_a_forged_cookie_signs_nobody_in(store, keeper):
    assert "unknown" in Visitor(store).refused("/sign-in", token="wrong")
    ((name, session),) = keeper.http.cookies.items()
    keeper.http.cookies.clear()
    keeper.http.cookies[name] = "admin." + session.partition(".")[2]
    assert keeper.get().texts("h1") == ["Sign in"]


@pytest.mark.parametrize(
    "wanted", ["//other.example", "/\\other.example", "https://other.example", "/\t/other.example"]
)
def test_signing_in_leads_nowhere_but_here(store, settings, wanted):
    assert Visitor(store).send("/sign-in", token=settings.admin_token.get_secret_value(), next=wanted) == "/"


def test_every_route_wants_a_session_and_the_role_and_keeps_to_its_universe(store, world):
    nobody, player = Visitor(store), Visitor(store, world.token("PLAYER"))
    stranger = Visitor(store, World.create(store).token("KEEPER"))

    def refusal(visitor, page):
        if page.method == "POST":
            return visitor.post(address(page, world)).json()["code"]
        return visitor.http.get(address(page, world), headers={"X-Requested-With": "canonry"}).status_code

    for page in PAGES:
        assert refusal(nobody, page) in (401, "UNAUTHENTICATED"), page
        if page.needs != "viewer":
            assert refusal(player, page) in (403, "FORBIDDEN"), page
        if page.needs == "admin" or "{universe}" in page.path:
            assert refusal(stranger, page) in (403, 404, "FORBIDDEN", "NOT_FOUND"), page


@pytest.mark.parametrize(
    "headers",
    [{"Sec-Fetch-Site": "cross-site"}, {"Sec-Fetch-Site": "same-site"}, {"Origin": "http://testserver:81"}, {}],
)
def test_no_form_is_taken_from_another_site(world, keeper, headers):
    del keeper.http.headers["Sec-Fetch-Site"]
    keeper.http.headers.update(headers)
    for page in every_page():
        if page.method == "POST":
            assert "not sent from one of Canonry's own pages" in keeper.refused(address(page, world)), page


def test_a_page_allows_only_its_own_scripts_and_shows_names_as_text(world, keeper):
    world.write(character(HOSTILE))
    home = keeper.get()
    policy = home.response.headers["content-security-policy"]
    assert "default-src 'none'; script-src 'self'; style-src 'self'" in policy
    assert HOSTILE in home.text
    assert HOSTILE in keeper.get(**{"as": HOSTILE}).texts(".lens-banner")[0]
    for each in home.all("script[src], link[href]"):
        assert keeper.http.get(each.get("src") or each.get("href")).status_code == 200
