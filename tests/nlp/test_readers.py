import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nlp.errors import ReadError
from nlp.readers.document import read_document
from nlp.readers.files import decode
from nlp.readers.wording import wording

BOOK = """The Project Gutenberg eBook of Salt

Title: The Salt Road

*** START OF THE PROJECT GUTENBERG EBOOK THE SALT ROAD ***

The Salt Road

Contents

  1. The Ferry
  2. The Long Night
  3. Home


1. The Ferry

Mira Vane took the ferry
across the sound.

"Hold on," said Tobin.


CHAPTER II

The Long Night

Nobody slept.

*** END OF THE PROJECT GUTENBERG EBOOK THE SALT ROAD ***

The licence follows.
"""

NOTE = """---
tags: [npc]
---
# Mira *Vane*

- [History](#history)

She keeps the harbour. <!-- She is
a spy. --> She is fair.

```dataview
TABLE age
```

## History

She was born at sea. %%Or so she says.%%

## Numbers

| Age | Height |
|---|---|
| 41 | tall |
"""

PIECES = [
    *(
        "Mira rows the ferry. ",
        "It rains\n",
        "\n",
        "\n\n",
        "\n\n\n",
        "# Orm\n",
        "CHAPTER 2\n",
        "- salt\n",
        "> ",
    ),
    *("```\n", "<!--", "-->", "---\n", "Contents\n", "| a | b |\n", "\x0c", "\u2028", "\t", "**", "Age: 4\n"),
    *("tide " * 300, "潮" * 4500, "The tide turns. " * 90),
]
TEXTS = st.lists(st.sampled_from(PIECES), max_size=20).map(lambda pieces: "Salt is dear.\n" + "".join(pieces))
NAMES = st.sampled_from(["a.txt", "a.md"])


def test_a_book_is_its_chapters_without_licence_title_page_or_contents():
    document = read_document("salt.txt", BOOK)
    assert document.title == "The Salt Road"
    assert [(passage.locator, passage.text) for passage in document.passages] == [
        (
            "1. The Ferry, lines 16-21",
            '1. The Ferry\n\nMira Vane took the ferry\nacross the sound.\n\n"Hold on," said Tobin.',
        ),
        ("CHAPTER II The Long Night, lines 24-28", "CHAPTER II\n\nThe Long Night\n\nNobody slept."),
    ]


def test_only_a_books_introduction_is_not_lore():
    opening = "Introduction\n\nI wrote this in Leeds.\n\n1. The Ferry\n\n"
    book = read_document("a.txt", opening + "The tide turns.\n\n" * 4000)
    assert [passage.is_prose for passage in book.passages[:2]] == [False, True]
    assert read_document("a.txt", opening + "The tide turns.").passages[0].is_prose


def test_a_note_leaves_out_front_matter_contents_code_and_comments():
    document = read_document("mira.MD", NOTE)
    kept = " ".join(passage.text for passage in document.passages)
    assert document.title == "Mira Vane"
    assert not re.search(r"npc|#history|spy|TABLE|she says", kept)
    assert all(words in kept for words in ("She keeps the harbour.", "She is fair.", "born at sea"))


def test_a_locator_names_the_headings_and_a_table_is_not_prose():
    *_, history, table = read_document("mira.md", NOTE).passages
    assert (history.locator, history.is_prose) == ("Mira Vane > History, lines 15-17", True)
    assert ("| 41 | tall |" in table.text, table.is_prose) == (True, False)


@pytest.mark.parametrize("name", ["chest.md", "chest.txt"])
def test_the_contents_of_a_chest_are_lore(name):
    heading = "## Contents" if name.endswith("md") else "Contents"
    passages = read_document(name, f"{heading}\n\n- a rope\n- a lamp\n").passages
    assert "a lamp" in passages[-1].text


def test_a_comment_mark_inside_code_hides_nothing():
    passages = read_document("a.md", "Write `<!--` to hide.\n\n```\n<!--\n```\n\nOrm is a port.").passages
    assert passages[-1].text == "Orm is a port."


def test_a_long_paragraph_is_cut_at_the_ends_of_sentences():
    passages = read_document("a.txt", "Mr. Reed rowed Dr. Vane over the\nsound at dawn. " * 200).passages
    assert all(passage.text.startswith("Mr. Reed") and passage.text.endswith("dawn.") for passage in passages)
    assert all(40 <= len(passage.text.split()) <= 200 for passage in passages)


@pytest.mark.parametrize("text", ["潮" * 9000, "潮が満ちる。" * 2000, "salt and tide\n" * 900], ids=len)
def test_text_without_spaces_or_blank_lines_is_cut_and_nothing_is_lost(text):
    passages = read_document("a.txt", text).passages
    assert max(len(passage.text) for passage in passages) <= 4000
    assert "".join("".join(passage.text for passage in passages).split()) == "".join(text.split())


@pytest.mark.parametrize(
    ("text", "cause"),
    [(" \n", "empty"), ("P\0K\0", "binary"), ("\x01\x02\x03\x04 z", "binary"), ("```\nx\n```", "no text")],
)
def test_a_file_with_nothing_to_read_is_refused_by_name(text, cause):
    with pytest.raises(ReadError, match=rf"\Aorm\.md .*{cause}.*\Z"):
        read_document("orm.md", text)


def test_only_utf8_is_decoded():
    assert decode("a.txt", "Élodie".encode("utf-8-sig")) == "Élodie"
    with pytest.raises(ReadError, match=r"a\.txt .*line 2.*Save it as UTF-8"):
        decode("a.txt", "Orm\nÉlodie".encode("cp1252"))


@pytest.mark.parametrize(
    ("marked", "plain"),
    [
        ("> - **Mira** _Vane_ of\n> [Orm](orm_(port).md)", "Mira Vane of Orm"),
        ("[[places/Orm|the port]], [[people/Mira#Youth]] ![[map.png]]", "the port, Mira"),
        ("## <b>Orm</b>&nbsp;is ~~rich~~ `poor` `=this.age` #todo", "Orm is poor"),
    ],
)
def test_wording_drops_markup_and_keeps_the_way_back(marked, plain):
    words = wording(marked, is_markdown=True)
    assert words.text == plain
    assert all(marked[at] == letter for at, letter in zip(words.offsets, plain, strict=True) if letter != " ")


@settings(max_examples=150, derandomize=True, deadline=None, database=None)
@given(NAMES, TEXTS)
def test_every_passage_is_a_slice_of_the_lines_that_its_locator_names(name, text):
    for passage in read_document(name, text).passages:
        first, last = re.search(r"lines? (\d+)(?:-(\d+))?$", passage.locator).groups()
        lines = text.split("\n")[int(first) - 1 : int(last or first)]
        assert passage.text in "\n".join(lines)
        assert passage.text.count("\n") == len(lines) - 1
        assert 0 < len(passage.text) <= 4000


@settings(max_examples=40, derandomize=True, deadline=None, database=None)
@given(NAMES, TEXTS, st.sampled_from(["\r\n", "\r"]))
def test_line_endings_and_a_byte_order_mark_change_nothing(name, text, ending):
    assert read_document(name, "\ufeff" + text.replace("\n", ending)) == read_document(name, text)
