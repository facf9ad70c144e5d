import json
import re
from pathlib import Path

from tests.worlds import character, unique


def test_a_system_is_copied_exported_edited_and_deleted(canonry, tmp_path):
    name, file = unique("Grit"), tmp_path / "grit.json"
    assert "Blades in the Dark" in canonry("rules list")
    canonry(f"rules create --template fate --name '{name}'")
    canonry(f"rules export '{name}' {file}")
    file.write_text(json.dumps(json.loads(file.read_text()) | {"difficulties": {"grim": 5}}))
    canonry(f"rules edit '{name}' --file {file}")
    assert "grim 5" in canonry(f"rules show '{name}'")
    assert "not JSON" in canonry.fails(f"rules edit '{name}' --file -", typed="{")
    assert "template" in canonry.fails("rules delete fate")
    canonry(f"rules delete '{name}'")
    assert "No game system" in canonry.fails(f"rules show '{name}'")


def test_the_system_in_the_docs_can_be_added(canonry):
    page = (Path(__file__).parents[3] / "docs/rules.md").read_text(encoding="utf-8")
    example = re.search(r"```json\n(.+?)```", page, re.DOTALL)[1]
    assert canonry.json(f"rules create --file - --name '{unique('Docs')}'", typed=example)["id"]


def test_a_sheet_is_made_edited_and_advanced(keeper, world):
    world.write(character("Mira"))
    assert "defaults" in keeper("sheet show Mira")
    assert "Mind 2" in keeper("sheet create Mira mind=2 --skill Lore")
    assert "HP 1/6" in keeper("sheet edit Mira health=1")
    assert keeper.json("sheet award Mira 5")["sheet"]["xp"] == 5
    assert "Stealth 2" in keeper("sheet advance Mira --raise stealth")
    assert "no skill points" in keeper.fails("sheet advance Mira --no-level --raise stealth")
    assert "STR=15" in keeper.fails("sheet edit Mira strong")


def test_house_rules_are_added_listed_and_withdrawn(keeper):
    rule = keeper.json("rules house add --dice 2d6 --for social --why Swingy")["id"]
    keeper("rules house add On a natural 1 the weapon breaks")
    assert "not dice" in keeper.fails("rules house add --dice lots")
    assert "needs a scene" in keeper.fails("rules house add --once --threshold 20")
    assert "dice 2d6 for social" in keeper("rules house list")
    keeper(f"rules house withdraw {rule}")
    assert [len(keeper.json(f"rules house list {more}")) for more in ("", "--all")] == [1, 2]
