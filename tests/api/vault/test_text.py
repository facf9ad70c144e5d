"""Whatever users type, it makes a file that can exist and text that is only text."""

import re
import unicodedata
from pathlib import PurePosixPath

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from api.vault.linking import Links
from api.vault.manifest import Manifest
from api.vault.markdown import front_matter, label, one_line, plain
from api.vault.paths import file_stem, note_paths

SYNTAX = [
    *"\\`*_[]()<>#|~^$@{}%=&:;!-+./\"' \t\n\r\x00\x85\u2028\u202e\u200d\u0301",
    *["[[", "]]", "![[", "%%", "==", "---", "```", "<b>", "<%", "&amp;", "&#35;", "1.", "2)", "[!note]", "[ ]"],
    *["https://a.example", "www.a.example", "a@b.example", "CON", "nul", "COM¹", ".md", "..", "Mira", "é", "É", "ı"],
    *["ß", "SS", "i", "龍" * 40, "no", "1e3"],
]
TEXTS = st.lists(st.sampled_from(SYNTAX) | st.characters(codec="utf-8"), max_size=8).map("".join)
WIKILINK = re.compile(r"\[\[([^\[\]|]+)\|([^\[\]|]*)\]\]")
# What Obsidian and its plug-ins read beyond CommonMark, in the raw text or once the escapes are taken out.
RAW = re.compile(r"%%|==|\[\[|\]\]|::|<|(?<!\\):/|www\.", re.IGNORECASE)
UNESCAPED = re.compile(r"[#^$@|~\[\]]")
MARKDOWN = MarkdownIt("commonmark").enable(["strikethrough", "table"])
quick = settings(max_examples=150)


def entities(*names, parents=None):
    return {
        f"e{at}": {"kind": "ITEM", "name": name, "aliases": [], "parent": (parents or {}).get(at)}
        for at, name in enumerate(names)
    }


def as_read(markdown):
    """The words of what must be one plain paragraph."""
    assert not RAW.search(markdown)
    assert not UNESCAPED.search(re.sub(r"\\.", "", markdown))
    tokens = MARKDOWN.parse(markdown)
    assert [token.type for token in tokens] in ([], ["paragraph_open", "inline", "paragraph_close"])
    parts = tokens[1].children if tokens else []
    assert {part.type for part in parts} <= {"text"}
    return "".join(part.content for part in parts)


@quick
@given(TEXTS)
def test_any_text_reads_back_as_itself_and_nothing_more(text):
    assert as_read(plain(text)) == one_line(text)


@quick
@given(TEXTS, TEXTS)
def test_text_around_a_name_cannot_make_its_link_into_anything_else(before, after):
    line, _ = Links(entities("龍")).text(f"{before}龍{after}", None)
    assert WIKILINK.findall(line) == [("Items/龍", "龍")]
    assert not re.search(r"!\[\[|\]\]\(|^\[\[[^]]*\]\]:", line)
    assert as_read(WIKILINK.sub(r"\2", line)) == one_line(f"{before}龍{after}")


@quick
@given(TEXTS)
def test_a_name_stays_inside_its_link_and_its_property(name):
    shown = label(name)
    assert not re.search(r"[\[\]|<>#^$`*\\\n]|%%|==|~~|:/", shown)
    assert unicodedata.normalize("NFKC", shown) == unicodedata.normalize("NFKC", one_line(name))
    first, *body, last = front_matter({"aliases": [shown], "item_type": shown}).splitlines()
    assert (first, last, yaml.safe_load("\n".join(body))) == ("---", "---", {"aliases": [shown], "item_type": shown})


@quick
@given(st.lists(TEXTS, min_size=1, max_size=4))
def test_any_names_get_files_that_every_system_can_hold_and_tell_apart(names):
    names = [spelling for name in names for spelling in (name, name.upper(), unicodedata.normalize("NFD", name))]
    paths = list(note_paths(entities(*names, parents={at: {"id": "e0"} for at in range(1, len(names))})).values())
    for fold in (str.upper, str.casefold):
        assert len({fold(unicodedata.normalize("NFD", path)) for path in paths}) == len(names)
    for path in paths:
        folder, name = PurePosixPath(path).parts
        assert (folder, unicodedata.normalize("NFC", name)) == ("Items", name)
        assert len(name.encode()) <= 160
        assert not re.search(r'[<>:"\\|?*#^\[\]%\x00-\x1f]|^[. ]|[. ]\.md$|\.md\.md$', name)
        assert not re.fullmatch(r"CON|PRN|AUX|NUL|(COM|LPT)[\d¹²³]", name.partition(".")[0].strip().upper())
    assert list(Manifest(audience="keepers", notes={path: [] for path in paths}).notes) == paths


@pytest.mark.parametrize(
    ("name", "stem"),
    [
        ("Mr. O'Neil & Sons", "Mr. O'Neil & Sons"),
        ("../AC/DC: Live?", "-AC-DC Live"),
        ("Aux. Power", "Aux_. Power"),
        (".obsidian", "obsidian"),
        ("Map.png", "Map png"),
        ("Мастер 龍", "Мастер 龍"),
    ],
)
def test_a_file_keeps_as_much_of_the_name_as_it_can(name, stem):
    assert file_stem(name) == stem


def test_the_first_namesake_keeps_the_name_and_nobody_loses_theirs_to_a_qualifier():
    world = entities("Gate", "Guard", "guard", "Guard", "Guard", "Guard (2)", parents={2: {"id": "e0"}})
    stems = [note_paths(world)[uid].removeprefix("Items/").removesuffix(".md") for uid in world]
    assert stems == ["Gate", "Guard", "guard (Gate)", "Guard (3)", "Guard (4)", "Guard (2)"]


def test_a_name_is_linked_once_in_whole_words_and_only_if_it_is_sure():
    links = Links(entities("Aegon II", "Aegon", "Guard", "Guard", "The Wall"))
    text = "Aegon II met Aegonia, a Guard and Aegon II at the Wall."
    assert WIKILINK.findall(links.text(text, None)[0]) == [("Items/Aegon II", "Aegon II"), ("Items/The Wall", "Wall")]
    assert links.text(text, "e0", about=["e3"])[1] == {"e3", "e4"}
