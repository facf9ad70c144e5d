"""`canonry import`."""

import re

import pytest

from tests.worlds import World, unique

STORY = """Mara Voss was the captain of the harbour guard. Mara Voss lived in Port Ellery.
Tobin Reed was a ferryman. Every morning Tobin Reed rowed Mara Voss across the bay to Port Ellery.
"""


@pytest.fixture
def notes(tmp_path):
    """Makes files in a folder, and gives the folder as an argument."""

    def make(files):
        for name, content in files.items():
            (path := tmp_path / "notes" / name).parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return f"'{tmp_path / 'notes'}'"

    return make


def test_an_import_makes_its_universe_and_the_commands_that_it_suggests_work(canonry, notes, store):
    name, folder = unique("Harbour"), notes({"story.txt": STORY})
    out = canonry(f"import {folder}/story.txt --universe '{name}'")
    assert f"Made the universe {name}." in out
    walk, reveal = re.findall(r"^  canonry (.*)", out, re.MULTILINE)
    canonry(walk, typed="a\n" * 50)
    world = World(store, name)
    player = world.player()
    assert "Mara Voss" in world.names()
    assert player.names() == []
    canonry(f"{reveal} --yes")
    assert "Mara Voss" in player.names()


def test_accept_reports_its_commit_and_a_second_import_changes_nothing(keeper, world, notes):
    line = f"import {notes({'story.md': STORY})} --accept --visibility public"
    out = keeper(line)
    assert re.search(r"Committed \d+ changes, as of commit 1", out)
    assert "reveal" not in out
    again = keeper.json(line)
    assert (again["unchanged"], again["commits"], world.head) == (["story.md"], [], 1)


def test_a_folder_gives_its_texts_at_any_depth_and_says_what_it_left(keeper, notes):
    folder = notes(
        {
            "A.TXT": "It rained.",
            "deep/down/b.Markdown": "It snowed.",
            ".git/c.md": "It hailed.",
            "map.png": b"\x89PNG",
            "latin.txt": b"caf\xe9",
            "empty.md": "",
        }
    )
    outcome = keeper.json(f"import {folder}")
    assert [source["title"] for source in outcome["sources"]] == ["A", "b"]
    assert outcome["passedOver"] == [".git/", "map.png"]
    assert [each["message"].split()[0] for each in outcome["skipped"]] == ["empty.md", "latin.txt"]
    assert ".git/" in keeper(f"import {folder}")


@pytest.mark.parametrize(
    ("path", "cause"),
    [
        ("/missing.txt", "no file or folder"),
        ("/art/map.png", "map.png is a picture with no character card"),
        ("/art", "None of the files is of a kind"),
        ("/empty.md", "empty.md is empty"),
        ("/latin.txt", "latin.txt is not UTF-8"),
        ("", "None of the 2 files"),
    ],
)
def test_no_universe_is_made_when_nothing_can_be_read(canonry, admin, notes, path, cause):
    name, folder = unique("Void"), notes({"art/map.png": b"\x89PNG", "empty.md": " ", "latin.txt": b"caf\xe9"})
    assert cause in canonry.fails(f"import {folder}{path} --universe '{name}'")
    assert admin.run("query($name: String!) { universe(ref: $name) { id } }", name=name) is None
