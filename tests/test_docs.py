import json
import re
from pathlib import Path

import pytest

from graph.settings import Settings
from tests.worlds import declare, unique

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
FORMATS = sorted((ROOT / "docs/formats").glob("*.md"))


def read(path):
    return path.read_text(encoding="utf-8")


def test_every_setting_is_documented():
    documented = set(re.findall(r"^\| `CANONRY_(\w+)`", read(ROOT / "docs/settings.md"), re.MULTILINE))
    assert documented == {name.upper() for name in Settings.model_fields}


def test_the_readme_lists_every_page():
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in read(PAGES[0])] == []


def test_the_page_on_importing_lists_every_format():
    assert [page.name for page in FORMATS if f"(formats/{page.name})" not in read(ROOT / "docs/importing.md")] == []


@pytest.mark.parametrize("page", PAGES + FORMATS, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target, _, anchor in (link.partition("#") for link in re.findall(r"\]\((?!http)([^)]+)\)", read(page))):
        linked = page.parent / target if target else page
        assert linked.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.+)", read(linked), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]


def test_the_example_of_a_state_file_can_be_declared(world):
    assert world.write(declare(re.search(r"```yaml\n(.+?)```", read(ROOT / "docs/state.md"), re.DOTALL)[1]))


@pytest.mark.parametrize("name", ["graphql.md", "time.md"])
def test_the_graphql_examples_give_the_answer_shown(admin, name):
    page = read(ROOT / "docs" / name).replace("Nursery", unique("Nursery"))
    *_, last = [admin.reply(example) for example in re.findall(r"```graphql\n(.+?)```", page, re.DOTALL)]
    assert last == {"data": json.loads(re.search(r"```json\n(.+?)```", page, re.DOTALL)[1])}
