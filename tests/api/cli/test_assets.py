from api.cli.commands import assets
from graph.assets.models import LARGEST_ASSET, AssetRole
from tests.graph.assets.shelves import LONG, PNG
from tests.worlds import character


def test_the_commands_offer_what_the_api_takes():
    assert ([each.name for each in assets.Role], assets.LARGEST_MB * 2**20) == (list(AssetRole), LARGEST_ASSET)


def test_a_file_is_added_fetched_edited_replaced_removed_and_restored(keeper, world, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("graph.assets.contents.PART_SIZE", 300_000)
    world.write(character("Mira"))
    (tmp_path / "mira.png").write_bytes(LONG)
    (tmp_path / "older.png").write_bytes(PNG)
    assert "Stored mira.png for Mira" in keeper("asset add mira.png --role portrait -e mira")
    keeper("asset get MIRA.png copy")
    assert (tmp_path / "copy").read_bytes() == LONG
    assert "there already" in keeper.fails("asset get mira.png older.png")
    assert "no file at" in keeper.fails("asset add absent.png")

    assert keeper.json("asset edit mira.png --visibility public --no-entity")["entity"] is None
    assert keeper.json("asset replace mira.png older.png")["visibility"] == "PUBLIC"
    keeper("asset remove older.png")
    keeper("asset restore mira.png")
    assert keeper("asset list").splitlines()[1].split()[1:] == ["mira.png", "portrait", "524.4", "kB", "public"]
    assert [each["name"] for each in keeper.json("asset list --removed")] == ["older.png"]
