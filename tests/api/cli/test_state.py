"""Declared values and endings."""

import re

from tests.worlds import character, value

STATE = """
meters:
  favor: {default: 15, visibility: veiled}
  hp: {min: -5, max: 20, default: 20, visibility: public, per: character}
clocks:
  hunger: {max: 1, advance: {when: favor >= 90}, set_piece: The briars close.}
tracks:
  omens: {list: true, visibility: public}
endings:
  bride: {title: The Bride, when: favor >= 60, score: favor}
"""


def test_a_write_prints_its_receipt_and_takes_negative_numbers(keeper, world):
    world.write(character("Mira"))
    keeper("state declare -", typed=STATE)
    assert "favor: 15 -> 0 (-5 is out of bounds), by admin: Rude." in keeper("state adjust favor -20 --why Rude.")
    assert keeper.json("state set hp -2.5 -e mira")["receipts"][0]["after"] == "-2.5"
    keeper("state add omens crow 'red comet'")
    assert "omens: crow, red comet -> red comet" in keeper("state remove omens Crow")
    assert re.search(r"hp +-2.5 \(-5 to 20\)", keeper("entity show Mira"))
    assert [each["text"] for each in keeper.json("state show --known-to Mira")] == ["very low", "red comet"]
    assert re.search(r"3 +undated +0 +admin +Rude.", keeper("state history favor"))
    assert [each["value"] for each in keeper.json("state history hp -e Mira")] == ["-2.5"]
    assert "needs --entity" in keeper.fails("state history hp")
    assert "not an amount" in keeper.fails("state adjust favor nan")
    assert "No such option: --all" in keeper.fails("state set omens --all")

    world.seen_by("AGENT", name="gm", narrator=True).propose(value("favor", by=1))
    assert "gm, change 1 of rev_" in keeper("state refusals")


def test_each_commit_names_the_next_review_that_it_sets_off_and_an_ending_can_then_be_locked(keeper):
    keeper("state declare -", typed=STATE)
    assert keeper.fails("state lock bride")
    keeper("state intend 'the bride'")
    ticked = keeper.json("state set favor 95")["consequences"]["id"]
    assert "Receipt: hunger: 0 -> 1" in keeper(f"review show {ticked}")
    filled = keeper("review walk", typed="a\n")
    assert re.search(r"clock is full +hunger(?s:.+)canonry review walk rev_", filled)
    assert re.search(r"bride +eligible, intended, hidden +95 +The Bride", keeper("state endings"))
    keeper("state lock bride")
    assert "is locked" in keeper.fails("state intend --none")
