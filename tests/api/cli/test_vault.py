from tests.worlds import character, fact, faction, secret


def notes(folder):
    return {path.relative_to(folder).as_posix(): path.read_text(encoding="utf-8") for path in folder.rglob("*.md")}


def test_a_concealed_entity_leaves_no_trace_in_the_players_vault(keeper, world, tmp_path):
    folder = tmp_path / "our wiki"
    export = f"vault '{folder}'"
    world.write(character("Mira"), faction("Cult"), fact("Mira", "Prays.", involves=["Cult"]))
    assert "3 notes written, 0 removed" in keeper(f"{export} --public")
    world.write({"concealSelection": {"entities": ["Cult"]}})
    report = keeper.json(f"{export} --public")
    assert (report["removed"], report["asOf"], report["audience"]) == (["Factions/Cult.md"], 2, "everyone")
    assert [path for path in folder.rglob("*") if path.is_file() and b"Cult" in path.read_bytes()] == []

    assert "is a vault for everyone, and this one is for keepers" in keeper.run(export).err
    assert "Factions/Cult.md" not in notes(folder)
    assert "another time or commit" in keeper.run(f"{export} --public --as-of 1").err
    keeper(f"{export} --public --as-of 1 --new-audience")
    assert "Factions/Cult.md" in notes(folder)
    keeper(f"{export} --new-audience")
    assert "secret: true" in notes(folder)["Factions/Cult.md"]


def test_an_edited_note_is_named_and_fails_the_export_until_it_is_given_up(keeper, world, tmp_path):
    world.write(character("Mira"), fact("Mira", "Is a spy.", details=secret("Mira")))
    export, note = f"vault '{tmp_path / 'v'}' --known-to mira", tmp_path / "v/Characters/Mira.md"
    keeper(export)
    note.write_text("Mine.", encoding="utf-8")
    result = keeper.run(export)
    assert (result.status, note.read_text(encoding="utf-8")) == (1, "Mine.")
    assert "Left Characters/Mira.md as it is (edited)." in result.out
    assert "--overwrite" in result.err.splitlines()[-1]
    assert "Replaced Characters/Mira.md (edited)." in keeper(f"{export} --overwrite")
    assert "Is a spy." in note.read_text(encoding="utf-8")


def test_a_vault_that_cannot_be_made_says_why_and_leaves_nothing(keeper, tmp_path):
    export = f"vault '{tmp_path / 'v'}'"
    assert "not both" in keeper.fails(f"{export} --public --known-to Mira")
    assert "Nobody" in keeper.fails(f"{export} --known-to Nobody")
    assert "no commit 7" in keeper.fails(f"{export} --as-of 7")
    assert not (tmp_path / "v").exists()
    (tmp_path / "v").touch()
    assert "is a file" in keeper.fails(export)
