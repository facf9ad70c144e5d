import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nlp.readers.document import read_document


def words(text, secret):
    passages = read_document("orm.txt", text).passages
    return " ".join(" ".join(passage.text for passage in passages if passage.secret == secret).split())


@pytest.mark.parametrize(
    "marked",
    [
        "\nGM Notes\n\nTobin is a spy.\n\nTrade\n\n",
        "\nGM Notes\n\nThe Spy\n\nTobin is a spy.\n\nTrade\n\n",
        "\nSECRETS\n\nRead on.\n\nThe Spy\n\nTobin is a spy.\n\nTRADE\n\n",
        "gm notes:\nTobin is a spy.\n\nTrade\n\n",
        "\nSecrets\n=======\nRead on.\n\nThe Spy\n-------\nTobin is a spy.\n\nTrade\n=====\n",
        "## GM Notes\nRead on.\n### Tobin\nHe is a spy.\n## Trade\n",
        "== Secrets ==\nTobin is a spy.\n== Trade ==\n",
        "\n--- GM ONLY ---\nTobin is a spy.\n\n--- TRADE ---\n",
        "\n[Spoilers]\nTobin is a spy.\n\n[Trade]\n",
        "\n**GM Notes**\nTobin is a spy.\n\n**Trade**\n",
        "GM note: Tobin is paid,\nand is a spy.\n\n",
        "\nSecrets: there are two.\n- Tobin is a spy\n- Mira knows the spy\n\n",
        "\nName: Tobin\nSecret: a spy\nAge: 41\n\n",
        "\n- Tobin is a spy (GM only)\n\n",
        "\nSecrets: The Spy\n\n",
    ],
)
def test_gm_only_text_is_kept_apart_and_what_follows_is_not(marked):
    text = f"Orm is a port.\n{marked}It trades in salt.\n"
    assert "spy" in words(text, secret=True).lower()
    assert "spy" not in repr([each for each in read_document("a.txt", text).passages if not each.secret]).lower()
    assert words(text, secret=False).startswith("Orm is a port.")
    assert words(text, secret=False).endswith("It trades in salt.")


@pytest.mark.parametrize(
    "text",
    [
        "Mira kept the harbour and all of its\nsecrets.\nTobin kept the boat.",
        "The Secret Garden\n\nIt lies behind the quay.",
        "The door is\n\n- hidden\n- locked\n\nIt leads to the quay.",
        "Name: Tobin\nStatus: hidden\n\nHe rows.",
        '"Secrets!"\n\nTobin laughed.',
    ],
)
def test_a_word_in_passing_hides_nothing(text):
    assert words(text, secret=True) == ""


def test_a_secret_heading_in_the_contents_hides_only_its_section():
    text = "Contents\n\nOrm\nSecrets\nTrade\n\nOrm\n\nIt is a port.\n\nSecrets\n\nA spy.\n\nTrade\n\nSalt is dear."
    assert (words(text, False), words(text, True)) == ("Orm It is a port. Trade Salt is dear.", "Secrets A spy.")


def test_the_contents_do_not_swallow_a_secret_heading_that_follows_them():
    text = "Contents\n\nOrm\n\nGM Notes\n\nA spy.\n\nOrm\n\nIt is a port.\n\nGM Notes\n\nAnother spy."
    assert words(text, secret=False) == "Orm It is a port."


def test_a_marked_heading_is_a_locator_without_its_marks():
    passages = read_document("a.txt", "## The quay\nIt is long.\n\nThe wall\n--------\nIt is high.").passages
    assert [passage.locator for passage in passages] == ["The quay, lines 1-2", "The wall, lines 4-6"]


@settings(max_examples=100, derandomize=True, deadline=None, database=None)
@given(
    st.lists(
        st.sampled_from(["A spy rows.\n", "\n", "\n\n", "- spy\n", "Age: spy\n", "a spy ", "* * *\n"]), max_size=12
    )
)
def test_a_secret_section_holds_until_a_heading(pieces):
    assert words("Orm is a port.\n\nGM Notes\n" + "".join(pieces), secret=False) == "Orm is a port."


def test_text_saved_from_a_terminal_loses_its_colour_codes():
    assert words("\x1b[32mMira\x1b[0m is the \x1b[1;31mpilot\x1b[0m.", secret=False) == "Mira is the pilot."
