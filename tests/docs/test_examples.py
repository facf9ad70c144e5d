"""The manual's examples work, and print what it says."""

import secrets
from dataclasses import replace
from pathlib import Path

import pytest
from graphql import parse, validate

from api.sample import loading
from api.sample.world import read_sample
from api.schema.root import schema
from tests.api.cli.conftest import canonry  # noqa: F401
from tests.docs import program
from tests.docs.desk import SAMPLE, Desk
from tests.docs.examples import PAGES, examples, examples_of, ids_if_printed, unchecked
from tests.worlds import Client

EXAMPLES = {page.relative_to(PAGES[0].parent).as_posix(): examples_of(page) for page in PAGES}
WITH_ANY = [name for name, found in EXAMPLES.items() if found]
# The first need the sample as it was loaded. The last begin another story or move the clock, which others would show.
TURNS = dict.fromkeys(("README", "tutorial", "context", "reviews"), -1)
TURNS |= dict.fromkeys(("chat", "mcp", "playing", "stories", "time"), 1)
WITH_SOME_TO_RUN = sorted(
    (name for name, found in EXAMPLES.items() if any(each.mark != "not run" for each in found)),
    key=lambda name: TURNS.get(Path(name).stem, 0),
)


@pytest.fixture(scope="module")
def own_sample():
    """A copy is recognised by its description and its first source."""
    sample, name = read_sample(), SAMPLE + secrets.token_hex(4)
    first, *rest = sample.sources
    universe = sample.universe | {"name": name, "description": name}
    return replace(sample, universe=universe, sources=[replace(first, title=f"{first.title} {name}"), *rest])


@pytest.fixture(scope="module")
def sample(store, own_sample):
    """The name of the sample world, which all pages share, since a copy for each would double the time."""
    # As if a load had been interrupted, which spares it a look at every other test's universes.
    Client(store).mutate("universeCreate", input=own_sample.universe)
    return loading.load_sample(store, own_sample)["name"]


@pytest.fixture
def desk(canonry, admin, own_sample, sample, tmp_path, monkeypatch):  # noqa: F811
    monkeypatch.setattr(loading, "read_sample", lambda: own_sample)
    (tmp_path / "desk").mkdir()
    monkeypatch.chdir(tmp_path / "desk")
    return Desk(canonry, admin, sample)


@pytest.mark.parametrize("page", WITH_ANY)
def test_every_example_is_run_or_says_why_not(page):
    assert [f"{each.place}: {unchecked(each)}" for each in EXAMPLES[page] if unchecked(each)] == []


@pytest.mark.parametrize("page", WITH_ANY)
def test_even_an_example_that_is_not_run_fits_the_schema_and_the_command_line(page):
    for example in EXAMPLES[page]:
        if example.language == "graphql":
            assert validate(schema._schema, parse(example.text)) == [], example.place
        for command in example.commands:
            for arguments in command.arguments:
                program.parse(arguments)


@pytest.mark.parametrize("page", WITH_SOME_TO_RUN)
def test_a_reader_who_follows_the_page_gets_what_it_shows(page, desk):
    assert not any(map(unchecked, EXAMPLES[page])), "Nothing is run from a page that has an unmarked block."
    desk.follow(EXAMPLES[page])


@pytest.mark.parametrize(
    "block",
    [
        "```json\n{}\n```",
        "    indented",
        "```sh\nls\n```",
        "```sh\ncanonry time > now\n```",
        "<!-- not run: -->\n```\n```",
    ],
)
def test_a_block_that_nothing_would_check_is_noticed(block):
    (example,) = examples(f"Words.\n\n{block}\n")
    assert unchecked(example)


@pytest.mark.parametrize("line", ["frobnicate", "review frobnicate", "reveal Ann --alone", "retcon clm_1", "roll"])
def test_a_wrong_command_is_noticed_without_running_it(line):
    with pytest.raises(Exception, match=r"No such|Missing"):
        program.parse(line.split())


def test_shown_output_must_match_but_for_its_gaps_and_ids():
    shown, real = "clm_" + "0" * 16, "clm_" + "a" * 16
    assert ids_if_printed(f"One\n…\nIt is {shown} …\n", f"One\nTwo\n\nIt  is {real} now\n") == {shown: real}
    assert ids_if_printed("One\n", "One\nTwo\n") is None
    assert ids_if_printed("One …\n", "One two\nThree\n") is None
    assert ids_if_printed(f"{shown} {shown}", f"{real} {shown}") is None
