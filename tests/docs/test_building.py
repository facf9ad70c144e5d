"""`./run docs` builds the manual both ways, and refuses a link that leads nowhere."""

import pytest

from tests.docs.examples import PAGES
from tools.manual.__main__ import main
from tools.manual.building import build
from tools.manual.links import site_problems
from tools.manual.pages import ManualError


@pytest.fixture
def checkout(tmp_path):
    root = tmp_path / "checkout"
    (root / "docs").mkdir(parents=True)
    for name, text in {
        "README.md": "[The manual](docs/README.md)",
        "docs/README.md": "# Manual\n\n## Part\n\n- [Tides](tides.md)\n",
        "docs/tides.md": "# Tides\n\n## The `ebb`, mostly\n\n[Home](README.md), `[not](a.md)`, [code](../moon.py)\n",
        "moon.py": "pull = 1",
    }.items():
        (root / name).write_text(text, encoding="utf-8")
    return root


def append(file, text):
    file.write_text(f"{file.read_text(encoding='utf-8')}\n{text}\n", encoding="utf-8")


def test_the_manual_builds_as_a_site(tmp_path, capsys):
    assert main([str(tmp_path)]) == 0, capsys.readouterr().err
    assert {f"{page.stem}.html" for page in PAGES if page.stem != "README"} < {each.name for each in tmp_path.iterdir()}
    assert "--known-to" in (tmp_path / "commands.html").read_text(encoding="utf-8")
    assert "type Query" in (tmp_path / "files/api/schema.graphql.txt").read_text(encoding="utf-8")


def test_the_manual_builds_as_a_wiki(tmp_path, capsys):
    assert main(["--wiki", str(tmp_path)]) == 0, capsys.readouterr().err
    assert "[Tutorial](tutorial)" in (tmp_path / "Home.md").read_text(encoding="utf-8")
    assert "[Tutorial](tutorial)" in (tmp_path / "_Sidebar.md").read_text(encoding="utf-8")
    assert (tmp_path / "pictures/review.png").exists()


def test_a_wiki_has_its_own_links_and_leaves_code_alone(checkout, tmp_path):
    append(checkout / "docs/tides.md", "<!-- not run: why -->\n```text\n[a](b.md)\n```\n[up](tides.md#the-ebb-mostly)")
    build(checkout, tmp_path / "wiki", as_wiki=True)
    assert (tmp_path / "wiki/tides.md").read_text(encoding="utf-8").split("\n")[4:] == [
        "[Home](Home), `[not](a.md)`, [code](files/moon.py.txt)",
        *("", "```text", "[a](b.md)", "```", "[up](tides#the-ebb-mostly)", ""),
    ]


@pytest.mark.parametrize(
    ("page", "text", "problem"),
    [
        ("docs/tides.md", "[a](waves.md)", "docs/tides.md: waves.md leads to no file"),
        ("docs/tides.md", "[a](#the-flood)", "#the-flood leads to no heading"),
        ("docs/tides.md", "```\n# Flood\n```\n[a](tides.md#flood)", "leads to no heading"),
        ("docs/tides.md", "![a](sea.png)", "sea.png leads to no file"),
        ("docs/tides.md", "[a](../sun.py)", "sun.py leads to no file"),
        ("docs/tides.md", "[a](../../outside.txt)", "outside.txt leads to no file"),
        ("docs/tides.md", "[a]\n\n[a]: README.md", "would open as plain text"),
        ("README.md", "[a](docs/tides.md#neap)", "README.md: docs/tides.md#neap leads to no heading"),
    ],
)
def test_a_broken_link_is_named_and_nothing_is_built(checkout, tmp_path, page, text, problem):
    (tmp_path / "outside.txt").touch()
    append(checkout / page, text)
    with pytest.raises(ManualError, match=problem):
        build(checkout, tmp_path / "wiki", as_wiki=True)
    assert not (tmp_path / "wiki").exists()


def test_a_page_must_be_in_the_contents(checkout, tmp_path):
    (checkout / "docs/waves.md").write_text("# Waves")
    with pytest.raises(ManualError, match="is not in the contents"):
        build(checkout, tmp_path / "wiki", as_wiki=True)


def test_a_site_that_would_load_from_another_host_is_noticed(tmp_path):
    (tmp_path / "index.html").write_text('<script src="//cdn.invalid/a.js"></script><a href="https://a.invalid">a</a>')
    assert site_problems(tmp_path) == ["index.html loads //cdn.invalid/a.js from another host"]


def test_building_again_removes_only_what_it_built(checkout, tmp_path):
    wiki = tmp_path / "wiki"
    (wiki / ".git").mkdir(parents=True)
    build(checkout, wiki, as_wiki=True)
    (wiki / "mine.md").touch()
    (checkout / "docs/tides.md").unlink()
    (checkout / "docs/README.md").write_text("# Manual")
    build(checkout, wiki, as_wiki=True)
    assert sorted(each.name for each in wiki.glob("*.md")) == ["Home.md", "_Sidebar.md", "mine.md"]
    assert (wiki / ".git").exists()


def test_a_folder_of_other_things_is_left_alone(checkout):
    with pytest.raises(ManualError, match="not a new or empty folder"):
        build(checkout, checkout / "docs", as_wiki=True)
