from tests.worlds import character, faction, relate, secret


def test_a_keeper_reads_a_war_coming(keeper, world, tmp_path):
    world.write(
        *map(faction, ("Crown", "Guild", "Temple")),
        character("Ash"),
        relate("Ash", "MEMBER_OF", "Guild"),
        relate("Crown", "ALLY_OF", "Temple", weight=2),
        relate("Guild", "ALLY_OF", "Temple"),
    )
    world.write(relate("Ash", "ENEMY_OF", "Crown", weight=3, details=secret()))

    assert keeper.json("network influence --measure degree -n 1 --as-of 1")[0]["entity"]["name"] == "Guild"
    assert "Temple" in keeper("network brokers --kind faction")
    assert "Community 1: 3 members" in keeper("network communities --roll-up")
    page = keeper("network balance --roll-up")
    assert all(each in page for each in ("0 of 1 triangle", "Temple is torn between Crown and Guild", "since Ash"))
    assert keeper.json("network balance --roll-up --known-to Ash")["balance"] is None
    assert "Guild and Temple: allies" in keeper("network blocs --roll-up --weighted")
    assert "enemies, in secret" in keeper("network ties --entity Crown --why")
    assert "Guild left Temple and Crown." in keeper("network diff 1 2 --roll-up --weighted --measure none")
    assert "Crown, Guild and Temple formed a bloc." in keeper("network diff 0 1 --roll-up --measure none")
    assert "Say since when" in keeper.fails("network diff")

    file = tmp_path / "ties.csv"
    assert "4 nodes and 4 ties" in keeper(f"network export '{file}'")
    assert file.read_text(encoding="utf-8-sig").startswith('"source","target"')
    assert "there already" in keeper.fails(f"network export '{file}'")
