import contextlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nlp.errors import ReadError
from nlp.readers.secrecy import is_secret_heading
from tests.nlp.readers.vaults import everything, note, read, said

# Each hides the word "vampire", and has ended by the next heading of the second level.
HIDDEN = [
    "She is fair %%for a vampire%% and tall.",
    "%%\n## Teeth\n\n```\n\nA vampire.\n%%",
    "> [!secret] A vampire",
    "> [!GM]- Teeth\n> Long.\n>\n> A vampire.",
    "> [!gm-only]\n> Long teeth:\na vampire.",
    "> [!info] Bio\n> Tall.\n>> [!secret|wide]\n>> - A vampire.\n>\n> Fair.",
    "> [!secret]\n>> [!info] Teeth\n>> Long.\n>\n> ```dataview\n> LIST\n> ```\n> A vampire.",
    "> [!note]+ For the GM\n> A vampire.",
    "- Tall\n    > [!secret]\n    > A vampire.",
    "```ad-secret\ntitle: Teeth\n\nA vampire.\n```",
    "## 🧾 **GM Notes** (the vampire)\nTeeth.",
    "## Secrets\n### The vampire\nTeeth.",
    "## DM only\n```\n# code\n```\n> # Infobox\n> Tall.\n\n---\n\nA vampire.",
    "## Secrets\n%%\n## Teeth\n%%\nA vampire.",
    "## Secrets\n### Spoilers\nTeeth.\n### More\nA vampire.",
    "##GM Notes\nA vampire.",
    "##\u00a0GM\u00a0Notes\nA vampire.",
    "GM Notes\n--------\nA vampire.",
    "<h2>GM Notes</h2>\n\nA vampire.",
    "## Teeth #secret\nA vampire.",
    "## Teeth %%GM only%%\nA vampire.",
    "**GM Notes:**\n\nTeeth.\n\nA vampire.",
    "**Secret:** long teeth,\nand a vampire.",
    "- Tall\n- **Secrets**:\n\t- A vampire.\n- Fair",
    "- Secret weakness: a vampire's",
    "- A vampire. *(GM only)*",
    "A vampire. #gm-only",
    "hidden_nature:: vampire",
    "Tall [secret:: a [[vampire]] (old)] and fair.",
    "| Name | GM notes |\n|---|---|\n| Mira | vampire |",
    "| Age | 41 |\n|---|---|\n| Secret | vampire |",
    '<div class="gm-only"><div>Teeth.</div>\n\nA vampire.</div>',
    "<details>\n<summary>Spoiler</summary>\n\nA vampire.\n</details>",
]
OPEN = [
    "Salt is dear.",
    "> [!info] Tides\n> High.",
    "- a\n    - b",
    "```\n%%\n```",
    "Type `%%` here.",
    "### Deep\nWet.",
]


@pytest.mark.parametrize("name", ["NPCs/Mira.md", "Mira.md"])
@pytest.mark.parametrize("hidden", HIDDEN)
def test_gm_only_text_is_kept_for_the_keeper_alone(name, hidden):
    document = read({name: f"She rows.\n\n{hidden}\n\n## Work\nShe ferries."})[name]
    assert "vampire" not in everything(document)
    assert "vampire" in everything(document, secret=True)
    assert all(words in everything(document) for words in ("She rows.", "She ferries."))
    assert document.withholds


@settings(max_examples=60, derandomize=True, deadline=None, database=None)
@given(st.lists(st.sampled_from(HIDDEN + OPEN), max_size=6), st.sampled_from(["\n", "\r\n"]))
def test_no_mixture_of_markup_lets_a_secret_out(pieces, ending):
    text = "".join(f"{piece}\n\n" for piece in pieces) + "## Work\nShe ferries."
    document = read({"NPCs/Mira.md": text.replace("\n", ending)})["NPCs/Mira.md"]
    assert "vampire" not in everything(document)
    assert "She ferries." in everything(document)


MARKS = ["\n", "\n\n", "> ", "- ", "\t", "# ", "```", "%%", "[[", "]]", "|", "---", "::", "**", "[!gm]", "<!--", "`"]
MARKS += ["Allies", "Mira", "Secrets", ": ", " ", "(", ")", "![", "<b>", "\\", "\u2028", "\x0c", "tide " * 300]


@settings(max_examples=100, derandomize=True, deadline=None, database=None)
@given(st.sampled_from(["NPCs/Mira.md", "a.md"]), st.lists(st.sampled_from(MARKS), max_size=25).map("".join))
def test_any_text_is_read_with_true_quotations_or_refused(name, text):
    with contextlib.suppress(ReadError):
        assert all(0 < len(passage.text) <= 4000 for passage in read({name: text})[name].passages)


@pytest.mark.parametrize("hidden", ["%% A vampire.\n\n## Work\nTeeth.", "<!-- A vampire. -->", "```\nA vampire."])
def test_what_is_never_closed_or_is_dropped_withholds_the_original(hidden):
    document = read({"a.md": f"She rows.\n\n{hidden}"})["a.md"]
    assert ([passage.text for passage in document.passages if not passage.secret], document.withholds) == (
        ["She rows."],
        True,
    )


def test_a_comment_leaves_the_open_text_as_if_it_were_not_there():
    plain, marked = ("She rows.\nShe is fair.\n", "She rows.\n%% Teeth. %%\nShe is %%not%%fair.\n")
    assert [read({"a.md": text})["a.md"].passages[0].text for text in (plain, marked)] == [plain.strip()] * 2


def test_secret_properties_give_secret_names_ties_and_lore():
    text = note(
        true_name="Vlada", secret_allies="[[Tobin]]", secret_patron="[[Tobin]]", gm_notes="A vampire.", age="41"
    )
    mira = read({"NPCs/Mira.md": text + "> [!gm]\n> **Age:** 400", "NPCs/Tobin.md": ""})["NPCs/Mira.md"]
    assert said(mira, secret=False) == {"Mira age = 41"}
    assert said(mira, secret=True) == {"Mira ALLY_OF Tobin", "Mira HAS_SECRET_PATRON Tobin", "Mira Age = 400"}
    for word in ("Vlada", "Tobin", "vampire"):
        assert (word in everything(mira), word in everything(mira, secret=True)) == (False, True)


def test_a_property_that_names_a_secret_note_is_secret():
    world = {"NPCs/Mira.md": note(faction="[[Wreckers]]"), "Factions/Wreckers.md": note(tags="secret")}
    mira = read(world)["NPCs/Mira.md"]
    assert "Wreckers" not in everything(mira)
    assert said(mira, secret=True) == {"Mira MEMBER_OF Wreckers"}


@pytest.mark.parametrize(
    ("front", "withholds"),
    [
        ("tags: [npc]\nart: a.png\nage: 4\nsecret: false\ntwist:", False),
        ("twist: a vampire", True),
        ("age: 4 # a vampire", True),
        ("age: 4 %%a vampire%%", True),
        ("allies:\n  - {name: '[[vampire]]', secret: true}", True),
    ],
)
def test_front_matter_that_is_not_read_withholds_the_original(front, withholds):
    mira = read({"NPCs/Mira.md": f"---\n{front}\n---\nShe rows."})["NPCs/Mira.md"]
    assert (mira.withholds, "vampire" in everything(mira)) == (withholds, False)


@pytest.mark.parametrize(
    ("name", "text", "secret"),
    [
        ("a.md", note(secret="true"), True),
        ("a.md", note(gm_only="yes"), True),
        ("a.md", note(visibility="GM"), True),
        ("a.md", note(publish="false"), True),
        ("a.md", note(tags=["spoilers"]), True),
        ("a.md", "#gm-only #todo\n\n", True),
        ("GM Notes.md", "", True),
        ("a.md", note(publish="true"), None),
        ("a.md", note(secret_door="true", tags=["secret-society"]), None),
        ("The Secret Garden.md", "", None),
    ],
)
def test_a_note_can_call_itself_secret_but_not_public(name, text, secret):
    assert read({name: f"{text}Salt."})[name].secret is secret


@pytest.mark.parametrize(
    "text", ["GM Notes", "🧾 GM Notes (Quest Hooks)", "DM only", "3. Secrets & Clues", "Keeper's notes", "gmnotes"]
)
def test_a_gms_label_is_secret(text):
    assert is_secret_heading(text)


@pytest.mark.parametrize(
    "text", ["The Secret Garden", "Chapter 3: The Secret", "The Chamber of Secrets", "The Keeper", "Private Ryan"]
)
def test_a_title_with_such_a_word_is_not(text):
    assert not is_secret_heading(text)
