"""The manual names every command and setting, and nothing that the program lacks."""

import re

import pytest

from api.schema.root import schema
from graph.settings import Settings
from tests.docs import program
from tests.docs.examples import PAGES, ROOT
from tools.manual.pages import CONTENTS, parts, tokens

SETTINGS = {f"CANONRY_{name.upper()}" for name in Settings.model_fields}
# Those of `./run docs`, and of other programs that the manual speaks of.
OTHERS_OPTIONS = {"--wiki", "--profile"}


def read(name):
    return (ROOT / name).read_text(encoding="utf-8")


def spans(text):
    return [child.content for token in tokens(text) for child in token.children or () if child.type == "code_inline"]


def test_every_setting_is_documented():
    rows = re.findall(r"^\| `(CANONRY_\w+)`", read("docs/settings.md"), re.MULTILINE)
    rows += re.findall(r"\| `(CANONRY_MAX_\w+)` \|", read("docs/limits.md"))
    assert set(rows) == SETTINGS


def test_the_reference_lists_every_command_and_no_other():
    listed = set()
    for row in re.findall(r"^\| `.*", read("docs/cli.md").split("\n## Commands\n")[1].split("\n## ")[0], re.MULTILINE):
        names, *subcommands, _ = (re.findall(r"`(.+?)`", cell) for cell in row.strip("|").split("|"))
        listed |= {*names, *(f"{names[0]} {each}" for cell in subcommands for each in cell)}
    assert listed == set(program.contexts())


def test_help_explains_every_option_or_lists_its_choices():
    unexplained = [
        f"{name} {each.opts[0]}"
        for name, context in program.contexts().items()
        for each in context.command.params
        if each.opts[0].startswith("-") and not (each.help or "|" in each.get_help_record(context)[0])
    ]
    assert unexplained == []


def test_the_readme_leads_to_every_part_of_the_manual():
    linked = set(re.findall(r"\(docs/([\w-]+\.md)", read("README.md")))
    assert [part.title for part in parts(read(f"docs/{CONTENTS}")) if not linked & set(part.pages)] == []


def lacking(span):
    """Whether a piece of inline code has the shape of a command, an option, a setting or a field, and is none."""
    words, types = span.split(), schema._schema.type_map
    given = {word.partition("=")[0].strip("[],") for word in words if re.match(r"\[?--[a-z]", word)}
    if words[0] == "canonry" or (given and program.split(words)[0]):
        name, rest = program.split(words[1:] if words[0] == "canonry" else words)
        is_unknown = program.is_group(name) and rest and re.fullmatch(r"[a-z][a-z-]*", rest[0])
        return bool(is_unknown or given - program.options(name))
    if span.startswith("--"):
        return bool(given - OTHERS_OPTIONS.union(*map(program.options, program.contexts())))
    if found := re.match(r"CANONRY_(?!TEST_)[A-Z0-9_]*[A-Z](?![\w*])", span):
        return found[0] not in SETTINGS
    if (found := re.match(r"([A-Z][a-z]\w+)\.(?!md\b)([a-z]\w+)", span)) and found[1] in types:
        return found[2] not in types[found[1]].fields
    return False


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_the_text_names_nothing_that_the_program_lacks(page):
    assert [span for span in spans(read(page)) if span.strip() and lacking(span)] == []


@pytest.mark.parametrize("span", ["--alone", "canonry tidy", "review accept --all", "CANONRY_COLOUR", "Canon.colour"])
def test_a_name_that_the_program_lacks_is_noticed(span):
    assert lacking(span)


def test_source_files_name_only_pages_that_exist():
    files = [file for top in ("api", "graph", "nlp", "play", "tools") for file in (ROOT / top).rglob("*.py")]
    named = {page for file in files for page in re.findall(r"\bdocs/[\w/-]+\.md", read(file))}
    assert [page for page in named if not (ROOT / page).exists()] == []
