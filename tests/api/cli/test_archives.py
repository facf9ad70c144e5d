import pytest

from tests.worlds import World, character, unique


@pytest.fixture
def named(store, tmp_path, monkeypatch):
    """The name of a universe with one commit. Commands run in an empty folder."""
    monkeypatch.chdir(tmp_path)
    world, name = World.create(store), unique("Port").replace(" ", "-")
    world.mutate("universeEdit", universe=world.id, input={"name": name})
    world.write(character("Mira"))
    return name


def test_a_universe_is_exported_erased_and_restored_without_a_question(canonry, named):
    assert f"Wrote {named} to port.canonry" in canonry(f"export port.canonry -u {named}")
    assert f"{named}: sound." in canonry("verify --archive port.canonry")
    for typed in ("", "yes\n"):
        assert "Nothing was erased" in canonry.run(f"universe erase {named}", typed=typed).err
    assert f"Erased {named}." in canonry(f"universe erase {named}", typed=f"{named}\n")

    assert "Nothing was restored" in canonry("restore port.canonry --preview")
    assert f"Restored {named} (uni_" in canonry("restore port.canonry")
    assert "Mira" in canonry(f"entity list -u {named}")


def test_a_restore_asks_when_a_name_is_taken_unless_it_was_told(canonry, named, tmp_path):
    canonry(f"export port.canonry -u {named}")
    unanswered = canonry.run("restore port.canonry")
    assert (unanswered.status, "Choose with --on-clash" in unanswered.err) == (1, True)
    assert f"Restored {named} again (" in canonry("restore port.canonry", typed=f"re\nrename\n{named} again\n")
    assert canonry.json("restore port.canonry --on-clash skip")["universes"][0]["outcome"] == "SKIP"
    assert canonry.json(f"restore port.canonry --name {named}-b")["universes"][0]["universe"]["name"] == f"{named}-b"

    assert "There is no archive" in canonry("archives")
    (tmp_path / "home" / "archives").mkdir(parents=True)
    (tmp_path / "port.canonry").rename(tmp_path / "home" / "archives" / "kept.canonry")
    assert "kept.canonry" in canonry("archives")
    assert "The one it replaced is deleted" in canonry("restore kept.canonry --on-clash replace")


def test_a_fork_is_made_deleted_and_erased(canonry, named):
    fork = canonry.json(f"universe fork {named} {named}-fork --as-of 0")
    assert fork["head"] == 0
    assert "rebuilt; sound" in canonry(f"verify --repair -u {fork['id']}")
    canonry(f"universe delete {fork['id']}")
    assert canonry.json(f"universe erase {named}-fork --confirm {named}-fork")["id"] == fork["id"]


def test_a_failure_is_one_line_that_names_the_cause(canonry, named, tmp_path):
    (tmp_path / "notes.txt").write_text("Mine.")
    assert "is not an archive" in canonry.fails(f"export notes.txt -u {named}")
    assert "is not a Canonry archive" in canonry.fails("restore notes.txt")
    assert "has no story called “Saga”" in canonry.fails(f"export saga.canonry -u {named} --story Saga")
    assert "neither --repair" in canonry.fails("verify --archive notes.txt --repair")
