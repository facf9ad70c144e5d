import json
import zipfile
from pathlib import Path
from types import SimpleNamespace
from urllib.parse import parse_qs, urlsplit

import pytest

from api.cli.commands.exploring import _way_in
from graph.exploring.bloom import perspective
from graph.exploring.saved import saved_queries
from graph.settings import Settings
from tests.worlds import unique

PAGE = "http://127.0.0.1:7474/browser/"


@pytest.fixture(autouse=True)
def opened(monkeypatch):
    links = []
    monkeypatch.setattr("webbrowser.open", lambda link: links.append(link) or True)
    return links


def test_explore_warns_and_opens_a_link_that_has_the_query_and_no_password(keeper, world, settings, opened):
    said = keeper(f"explore --browser {PAGE}")
    assert "sees every secret" in said
    assert "can write" in said
    (link,) = opened
    given = parse_qs(urlsplit(link).query)
    assert (link.partition("?")[0], given["cmd"]) == (PAGE, ["edit"])
    assert given["arg"] == [saved_queries()[0].of(world.id).rstrip()]
    assert urlsplit(given["dbms"][0]).username == settings.neo4j_user
    assert settings.neo4j_password.get_secret_value() not in said


def test_it_writes_the_style_the_queries_and_a_current_perspective(keeper, world, tmp_path, opened):
    world.mutate("universeEdit", universe=world.id, input={"name": unique("../Up/down")})
    way = keeper.json(f"explore --browser {PAGE} --folder '{tmp_path}'")
    assert "node.Faction" in Path(way["style"]).read_text(encoding="utf-8")
    assert json.loads(Path(way["bloomPerspective"]).read_text(encoding="utf-8")) == perspective()
    with zipfile.ZipFile(way["savedQueries"]) as archive:
        assert [name.split("/")[1:] for name in archive.namelist()] == [[each.file] for each in saved_queries()]
        assert all(world.id.encode() in archive.read(name) for name in archive.namelist())
    assert opened == []


def test_on_a_server_of_ones_own_it_does_not_guess_where_browser_is(keeper, tmp_path, opened):
    assert "--browser http://" in keeper("explore")
    assert "no password" in keeper.fails("explore --browser http://neo4j:word@127.0.0.1:7474")
    (tmp_path / "file").touch()
    assert "Nothing can be written" in keeper.fails(f"explore --folder '{tmp_path / 'file'}'")
    assert opened == []


def test_the_managed_server_says_where_its_browser_and_password_are(tmp_path, monkeypatch):
    running = SimpleNamespace(bolt_uri="bolt://127.0.0.1:7687", browser_url=PAGE)
    monkeypatch.setattr("graph.server.managed.ManagedServer.status", lambda server: running)
    way = _way_in(Settings(home=tmp_path), {"id": "uni_1", "name": "Oz"}, None)
    assert way["link"].startswith(f"{PAGE}?dbms=bolt://neo4j@127.0.0.1:7687&")
    assert Path(way["passwordFile"]).is_relative_to(tmp_path)
