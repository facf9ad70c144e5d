import json

import pytest

from api.vault import folder
from api.vault.folder import Clash, update_folder
from api.vault.manifest import NAME, VaultError

MIRA, CULT = "Characters/Mira.md", "Factions/Cult.md"


def files(root):
    found = (path for path in root.rglob("*") if path.is_file() and path.name != NAME)
    return {path.relative_to(root).as_posix(): path.read_text(encoding="utf-8") for path in found}


def put(root, path, text):
    (root / path).parent.mkdir(exist_ok=True)
    (root / path).write_bytes(text.encode())


def test_an_export_removes_its_own_notes_that_are_gone_and_nothing_else(tmp_path):
    update_folder(tmp_path, {MIRA: "old", CULT: "cult", "Index.md": "same\n"}, "everyone")
    own = {".obsidian/app.json": "{}", "Characters/My idea.md": "mine"}
    for path, text in (own | {"Index.md": "same\r\n"}).items():
        put(tmp_path, path, text)
    outcome = update_folder(tmp_path, {MIRA: "new", "Index.md": "same\n"}, "everyone")
    assert (outcome.written, outcome.removed, outcome.unchanged, outcome.kept) == ([MIRA], [CULT], 1, {})
    assert files(tmp_path) == own | {MIRA: "new", "Index.md": "same\n"}
    assert not (tmp_path / "Factions").exists()
    assert "Cult" not in (tmp_path / NAME).read_text(encoding="utf-8")


def test_the_users_work_is_kept_and_named_every_time_until_they_give_it_up(tmp_path):
    update_folder(tmp_path, {MIRA: "old", CULT: "cult"}, "everyone")
    mine = {MIRA: "edited", CULT: "edited", "Index.md": "mine"}
    for path, text in mine.items():
        put(tmp_path, path, text)
    notes = {MIRA: "new", "Index.md": "index"}
    clashes = {MIRA: Clash.EDITED, CULT: Clash.EDITED_AND_GONE, "Index.md": Clash.FOREIGN}
    for _ in range(2):
        assert (update_folder(tmp_path, notes, "everyone").kept, files(tmp_path)) == (clashes, mine)
    assert (update_folder(tmp_path, notes, "everyone", overwrite=True).overwritten, files(tmp_path)) == (clashes, notes)


def test_what_an_interrupted_export_wrote_is_still_the_vaults_own(tmp_path):
    update_folder(tmp_path, {MIRA: "first"}, "everyone")

    def interrupt(stage, done, total):
        if done == total:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        update_folder(tmp_path, {MIRA: "second", CULT: "cult", "Index.md": "index"}, "everyone", progress=interrupt)
    assert files(tmp_path) == {MIRA: "second", CULT: "cult"}
    assert (update_folder(tmp_path, {MIRA: "third"}, "everyone").kept, files(tmp_path)) == ({}, {MIRA: "third"})


@pytest.mark.parametrize("path", ["../Beside.md", "Items/../../Beside.md", ".obsidian/a.md", "C:Beside.md", "a.txt"])
def test_a_manifest_that_names_anything_but_a_note_is_refused(tmp_path, path):
    put(tmp_path, f"vault/{NAME}", json.dumps({"audience": "everyone", "notes": {path: []}}))
    put(tmp_path, "Beside.md", "mine")
    with pytest.raises(VaultError, match="damaged"):
        update_folder(tmp_path / "vault", {}, "everyone", overwrite=True)
    assert files(tmp_path) == {"Beside.md": "mine"}


def test_a_file_in_the_place_of_a_folder_stops_the_export_before_it_writes(tmp_path):
    put(tmp_path, "Factions", "mine")
    with pytest.raises(VaultError, match="Factions is a link or a file"):
        update_folder(tmp_path, {MIRA: "new", CULT: "cult"}, "everyone", overwrite=True)
    assert [path.name for path in tmp_path.iterdir()] == ["Factions"]


@pytest.mark.parametrize(
    ("before", "after", "is_allowed"),
    [
        ("keepers", "the player of Sally", True),
        ("the player of Sally", "everyone", True),
        ("the player of Sally", "the player of Sally", True),
        ("the player of Sally", "the player of Anne", False),
        ("everyone", "keepers", False),
    ],
)
def test_a_vault_takes_no_secrets_that_its_readers_were_not_given(tmp_path, before, after, is_allowed):
    update_folder(tmp_path, {}, before)
    if is_allowed:
        assert folder.check_audience(tmp_path, after) is None
    else:
        with pytest.raises(VaultError, match=f"vault for {before}"):
            folder.check_audience(tmp_path, after)
