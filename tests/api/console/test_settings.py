from io import BytesIO
from zipfile import ZipFile

import pytest

from tests.api.console.visitors import Seen, Visitor
from tests.scripted import Scripted, failure
from tests.worlds import character, clock, fact, secret, unique


@pytest.fixture
def owner(store, settings, world):
    return Visitor(store, settings.admin_token.get_secret_value(), world.id)


def test_an_invitation_lets_a_player_in_until_it_is_revoked(store, world, keeper):
    world.write(character("Ann"), fact("Ann", "Ann is a spy.", details=secret("Ann")))
    link, token = (
        each.value for each in Seen(keeper.post("settings/people", name="Sam", character="Ann")).all("input")
    )
    assert link == f"http://testserver/sign-in#token={token}"
    sam = Visitor(store, token, world.id)
    assert "spy" in sam.get("entities/Ann").text
    people = keeper.get("settings/people")
    assert token not in people.response.text
    keeper.send(people.all("[aria-label='Revoke Sam']")[0].getparent().get("action"))
    assert sam.get("entities").response.url.path == "/sign-in"


def test_a_model_is_connected_tested_and_keeps_its_key_unseen(owner, keeper):
    name = unique("Local")
    with Scripted() as server:
        given = {"name": name, "model": "small", "url": server.url}
        listed = owner.get(owner.send("settings/models/new", **given, key="sk-hidden-0123456789"))
        (form,) = (each for each in listed.all("main form") if name in each.text_content())
        address = form.get("action").removesuffix("/test")
        try:
            assert "sk-hidden" not in listed.response.text + owner.get(address).response.text
            assert (
                f"{name} large at {given['url']}, with a key"
                in owner.get(owner.send(address, **given | {"model": "large"})).text
            )
            assert given["url"] not in keeper.get("settings/models").text
            server.says(failure(401), {"words": ["salt", "bell"]})
            assert "key" in owner.refused(f"{address}/test")
            assert "It works" in owner.get(owner.send(f"{address}/test")).texts("#notice")[0]
        finally:
            owner.send(f"{address}/delete")


def test_a_calendar_is_made_in_a_form_that_gives_it_back_unchanged(world, keeper):
    months = {"months.name": ["Sow", "Feast", "Reap", ""], "months.days": ["30", "1", "40", ""]}
    months |= {"months.leapDays": ["1", "", "", ""], "months.intercalary": ["", "on", "", ""]}
    eras = {"eras.name": "After Fall", "eras.abbreviation": "AF", "eras.firstYear": "1", "eras.backwards": ""}
    given = {
        "invented": "on",
        "name": "Farm",
        "leapYears.every": "4",
        "leapYears.offset": "",
        "leapYears.skip": "",
        "weekdays": "Sun\r\nMoon",
        **months,
        **eras,
    }
    assert "“Reap” needs its number of days" in keeper.refused(
        "settings/calendar", **given | {"months.days": ["30", "1", "", ""]}
    )
    page = keeper.get(keeper.send("settings/calendar", **given, now="3 Reap 12"))
    assert world.canon("clock { now }")["clock"]["now"] == "3 Reap 12 AF"
    again = {}
    for name, value in page.all("main form")[0].form_values():
        again.setdefault(name, []).append(value)
    keeper.send("settings/calendar", **again)
    assert world.head == 1
    world.write(clock("4 Reap 12"))
    assert keeper.refused("settings/calendar", **given | {"months.days": ["9", "1", "40", ""]})


def test_exports_hold_what_the_view_shows(world, owner):
    world.write(character("Ann"), fact("Ann", "Ann is a spy.", details=secret()))

    def taken(**lens):
        vault = ZipFile(BytesIO(owner.http.get(owner.address("settings/export/vault", **lens)).content))
        book = owner.http.get(owner.address("settings/export/lorebook", **lens))
        return any(b"spy" in vault.read(each) for each in vault.namelist()), "spy" in book.text

    assert (taken(), taken(**{"as": "*"})) == ((True, True), (False, False))
    download = owner.http.get(owner.get(owner.send("settings/export/archives")).link(".canonry"))
    assert download.headers["content-disposition"].startswith("attachment")
    assert ZipFile(BytesIO(download.content)).testzip() is None
    owner.get("settings/export/archives/admin-token", status=404)


def test_preferences_stay_with_the_browser_and_details_with_the_universe(world, owner, keeper):
    owner.send("settings/preferences", theme="dark", start="on")
    name = unique("Ebb")
    keeper.send("settings/universe", name=name, genre="noir")
    start = owner.get("/")
    assert (start.root.get("data-theme"), start.texts("h1")) == ("dark", [name])
    assert keeper.get().root.get("data-theme") is None
    owner.send("settings/delete")
    assert owner.get("/").texts("h1") == ["Universes"]
    assert owner.send(f"/universes/{world.id}/undelete") == f"/u/{world.id}"
