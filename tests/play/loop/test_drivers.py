import re
from pathlib import Path

from play.drivers.registry import driver_class


def test_the_shipped_drivers_are_registered(admin):
    found = {each["name"]: each["usesModel"] for each in admin.run("{ drivers { name usesModel } }")}
    assert found == {"audience-aware": True, "human": False, "narrator": True}


def test_settings_are_checked_when_they_are_set_and_reach_the_prompt(game):
    for setup, cause in (({"driverSettings": {"verbosity": "loud"}}, "verbosity"), ({"driver": "bard"}, "narrator")):
        assert cause in game.refusal("storySetup", story=game.title, input=setup)["message"]
    game.set_up(driverSettings={"verbosity": "concise", "style": "Write as Chandler would."})
    game.play("I wait.")
    assert all(each in game.script.last() for each in ("at most 60 words", "Write as Chandler would."))
    game.set_up(driver="human")
    assert game.read_story("setup { driverSettings }")["setup"] == {"driverSettings": {}}


def test_the_manuals_driver_plays_once_its_package_is_installed(game, tmp_path, monkeypatch):
    page = (Path(__file__).parents[3] / "docs/drivers.md").read_text(encoding="utf-8")
    (tmp_path / "my_package.py").write_text(re.search(r"```python\n(.+?)```", page, re.DOTALL)[1], encoding="utf-8")
    (info := tmp_path / "my_package-1.dist-info").mkdir()
    (info / "METADATA").write_text("Metadata-Version: 2.1\nName: my-package\nVersion: 1\n")
    (info / "entry_points.txt").write_text("[canonry.drivers]\npoet = my_package:Poet\nbroken = my_package:Missing\n")
    monkeypatch.syspath_prepend(tmp_path)
    game.set_up(driver="poet", driverSettings={"lines": 2})
    game.script.will(track=("Flat prose.", "The door\nopens."))
    assert "was not verse" in game.play("I knock.")["failure"]
    assert game.play("/continue")["turns"][0]["text"] == "The door\nopens."
    assert game.script.last("track").startswith("Narrate in 2 lines of verse.")
    assert "cannot be loaded" in game.refusal("storySetup", story=game.title, input={"driver": "broken"})["message"]
    game.set_up(driver="human")
    driver_class.cache_clear()
