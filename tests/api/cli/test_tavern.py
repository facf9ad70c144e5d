import json

from graph.access.viewer import ADMIN
from graph.library.cards import shelve_card
from tests.nlp.tavern.saved import card, own_book
from tests.worlds import unique


def test_a_card_becomes_a_character_whose_lorebook_is_written_out(canonry, keeper, store, tmp_path):
    name, file = unique("Mira"), tmp_path / "out.json"
    uid = shelve_card(store, ADMIN, card(name, character_book=own_book({}))).uid
    assert uid in canonry("card list")
    assert "1 entry" in canonry(f"card show '{name}'")
    assert "Made commit 1" in keeper(f"card instantiate {uid} --name Oso")
    assert "Tides." in keeper("activate 'The tide turns.' --known-to Oso")
    assert keeper("activate 'The tide turns.' --public") == "No entry fires.\n"

    assert "2 entries for Oso" in keeper(f"lorebook {file} --known-to Oso")
    assert [each["key"] for each in json.loads(file.read_text())["entries"].values()] == [["tide"], ["Oso"]]
    assert json.loads(keeper("lorebook - --public")) == {"entries": {}}
    assert "not both" in keeper.fails("lorebook - --public --known-to Oso")

    assert "--overwrite" in canonry.fails(f"card export {uid} {file}")
    canonry(f"card export {uid} {file} --overwrite")
    canonry(f"card delete {uid}")
    assert "No card" in canonry.fails(f"card show {uid}")
    assert shelve_card(store, ADMIN, json.loads(file.read_text())).uid == uid
