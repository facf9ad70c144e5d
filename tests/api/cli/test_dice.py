def test_a_roll_is_the_same_as_that_of_the_api(canonry, admin):
    fields = "expression total mean working notes dice { sides isFate throws rerolled value kept }"
    query = f'{{ roll(dice: "4d6r1kh3 + dex", values: {{name: "DEX", value: -1}}, seed: "7") {{ {fields} }} }}'
    assert canonry.json("roll 4d6r1kh3 + dex --set DEX=-1 --seed 7") == admin.reply(query)["data"]["roll"]
    assert admin.error('{ roll(dice: "1001d6") { total } }') == "TOO_LARGE"


def test_rolling_needs_no_database(canonry, monkeypatch):
    monkeypatch.setattr("graph.store.migrations.open_store", None)
    assert canonry("roll 4d6kh3 -1 --seed 7") == "4d6kh3 -1 → [5, 6, 6, (2)] - 1 = 16\n"
    assert "counts as 0" in canonry("roll 3d8 + MOD")
    assert "cannot keep 3 of 2" in canonry.fails("roll 2d6kh3")
    assert "such as MOD=3" in canonry.fails("roll d6 --set MOD")
    assert "--sed" in canonry.fails("roll d6 --sed 7")
