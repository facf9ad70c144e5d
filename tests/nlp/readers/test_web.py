import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nlp.errors import ReadError
from nlp.readers import web
from nlp.readers.files import File
from nlp.readers.passages import Role
from nlp.readers.rules import Rules


def read(body, head=""):
    return web.read(File("orm.html", f"<!DOCTYPE html><html><head>{head}</head><body>{body}</body></html>".encode()))


def paragraphs(document, secret=False):
    passages = [passage for passage in document.passages if passage.secret == secret]
    return [passage.text[block.start : block.end] for passage in passages for block in passage.blocks]


def shown(document):
    return repr([document.title, *(passage for passage in document.passages if not passage.secret)])


def test_a_page_is_its_prose_without_navigation_scripts_or_contents():
    document = read(
        """<header>Wiki of Salt</header><nav><a href="/">Home</a></nav><script>let spy = 1</script>
        <main><h1>Orm</h1><ul><li><a href="#history">History</a></li></ul>
        <p>Orm is a <i>port</i>
           on the sound.<sup><a href="#n1">1</a></sup>
        <h2>History<span class="mw-editsection">[edit]</span></h2><p>It was built on salt &amp; tar.
        <ul><li>A wall<li>A quay</ul></main><footer>Served in 3 ms</footer>""",
        "<title>Orm, a port</title><style>p { margin: 0 }</style>",
    )
    assert (document.title, document.format, document.withholds) == ("Orm, a port", "html", False)
    assert [(passage.locator, passage.text) for passage in document.passages] == [
        ("Orm, paragraph 1", "Orm\n\nOrm is a port on the sound."),
        ("Orm > History, paragraphs 1-3", "History\n\nIt was built on salt & tar.\n\n- A wall\n\n- A quay"),
    ]


def test_gutenbergs_wrapping_title_page_and_contents_are_not_lore():
    document = read(
        """<pre>Title: The Salt Road\n\n*** START OF THIS PROJECT GUTENBERG EBOOK SALT ***</pre>
        <h1>The Salt Road</h1><h2>L. Reed</h2><h2>Contents</h2>
        <table><tr><td>CHAPTER I.<td>The Ferry<tr><td>CHAPTER II.<td>Home</table>
        <h3>CHAPTER I.<br>The Ferry</h3><p>Mira rowed.</p><h3>CHAPTER II.</h3><h4>Home</h4><p>She slept.</p>
        <pre>End of Project Gutenberg's Salt\n\nThe licence follows.</pre>"""
    )
    assert document.title == "The Salt Road"
    assert [(passage.locator, passage.text.split("\n")[-1]) for passage in document.passages] == [
        ("CHAPTER I. The Ferry, paragraph 1", "Mira rowed."),
        ("CHAPTER II. Home, paragraph 1", "She slept."),
    ]


def test_a_table_is_searched_by_row_unless_it_only_lays_out_the_page():
    (table,) = read("<table><tr><th>Name<th>Age<tr><td>Mira<td><p>41</table>").passages
    assert (table.text, table.is_prose) == ("Name | Age\n\nMira | 41", False)
    laid_out = read("<table><tr><td>Menu<td><h2>Orm</h2><p>Orm is a port.</table>")
    assert laid_out.passages[-1].blocks[-1].role is Role.PARAGRAPH


def test_line_breaks_part_fields_and_paragraphs_but_not_verse():
    document = read("Role: pilot<br>Age: 41<br><br>Salt and tide,<br>far and wide.")
    assert paragraphs(document) == ["Role: pilot", "Age: 41", "Salt and tide,\nfar and wide."]


@pytest.mark.parametrize(
    "marked",
    [
        '<section class="secret"><h2>Treason</h2><p>Tobin is a spy.</section>',
        '<div class="box gm-only">Tobin is a spy.</div>',
        '<div id="gmNotes">Tobin is a spy.</div>',
        '<p>Tobin rows<span class="secret"> and is a spy</span>.</p>',
        '<p data-visibility="gm">Tobin is a spy.</p>',
        "<details><summary>Spoilers</summary>Tobin is a spy.</details>",
        '<style>/* a */ p.veiled, #x { color: red; display: none }</style><p class="veiled">Tobin is a spy.</p>',
        "<h2>GM Notes</h2><p>Read on.<h3>Treason</h3><p>Tobin is a spy.<h2>Trade</h2>",
        '<h2 class="secret">Treason</h2><p>Tobin is a spy.<h2>Trade</h2>',
        "<p><b>Secrets</b></p><p>Tobin is a spy.<p><b>Trade</b></p>",
        "<p>DM notes:<ul><li>Tobin is a spy.</ul><h2>Trade</h2>",
        "<p><b>GM note:</b> Tobin is a spy.</p>",
        "<p>Tobin rows.<br>Secret: he is a spy.</p>",
        "<ul><li>Tobin is a spy (GM only)</ul>",
        "<table><tr><th>Name<th>Secret<tr><td>Tobin<td>a spy</table>",
        "<table><tr><th>Name<th>Age<th>Secret<tr><td colspan=2>Tobin<td>a spy</table>",
        "<table><tr><th>Name<td>Tobin<tr><th>GM notes<td>a spy</table>",
        '<table><tbody class="secret"><tr><td>Tobin<td>a spy</table>',
        "<table><tr><td>Tobin<td><p>Rows.<p>GM note: a spy</table>",
        "<table><tr><td>Name<td>Age<tr><td colspan=2>GM only<tr><td>spy<td>41</table><h2>Trade</h2>",
    ],
)
def test_gm_only_text_is_kept_apart_and_what_follows_is_not(marked):
    document = read(f"<h1>Orm</h1><p>Orm is a port.</p>{marked}<p>It trades in salt.</p>")
    assert "spy" in " ".join(paragraphs(document, secret=True))
    assert "spy" not in shown(document)
    assert "Treason" not in shown(document)
    assert paragraphs(document)[-1] == "It trades in salt."


@pytest.mark.parametrize(
    "hidden",
    [
        "<!-- a spy -->",
        "<p hidden>a spy</p>",
        '<span style="DISPLAY: none">a spy</span>',
        "<template><p>a spy</p></template>",
        '<footer><p class="secret">a spy</p></footer>',
        "<table><tr><td>Tobin<td>41<tr hidden><td>a<td>spy</table>",
    ],
)
def test_what_a_browser_does_not_show_is_withheld(hidden):
    document = read(f"<p>Orm is a port.</p>{hidden}")
    assert document.withholds
    assert "spy" not in repr(document.passages)


def test_a_comment_outside_the_page_is_withheld_too():
    assert web.read(File("a.html", b"<!-- a spy --><html><p>Orm is a port.</p></html>")).withholds


def test_a_revealed_secret_and_what_is_hidden_only_in_print_are_public():
    document = read(
        '<section class="secret revealed" id="secret-x">Tobin rows.</section><p class="wide">Mira steers.</p>',
        "<style>@media print { .wide { display: none } }</style>",
    )
    assert paragraphs(document) == ["Tobin rows.", "Mira steers."]


def test_a_secret_first_heading_is_no_title():
    assert read('<div class="secret"><h1>The Spy</h1><p>Tobin.</div><p>Orm is a port.').title == "orm"


def test_text_after_the_end_of_the_page_or_a_long_picture_is_not_lost():
    page = f'<html><body><img src="data:{"A" * 11_000_000}"><p>One.</p></body></html><p>Two.</p>'
    assert paragraphs(web.read(File("a.html", page.encode()))) == ["One.", "Two."]


def test_entities_that_a_page_declares_are_not_expanded(tmp_path):
    (tmp_path / "kept").write_text("treasure")
    declared = (
        f'<!DOCTYPE html [<!ENTITY a "ha"><!ENTITY b "&a;&a;"><!ENTITY c SYSTEM "{(tmp_path / "kept").as_uri()}">]>'
    )
    document = web.read(File("a.html", f"{declared}<html><p>Orm &b; &c;</p></html>".encode()))
    assert paragraphs(document) == ["Orm &b; &c;"]


@pytest.mark.parametrize(("charset", "codec"), [("iso-8859-1", "cp1252"), ("UTF-8", "utf-8"), ("latin1", "utf-8-sig")])
def test_a_page_is_read_in_the_encoding_that_it_declares(charset, codec):
    page = f'<html><meta charset="{charset}"><p>Élodie’s boat.</p>'.encode(codec)
    assert paragraphs(web.read(File("a", page))) == ["Élodie’s boat."]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ("<html>\n<p>Élodie".encode("cp1252"), r"is not UTF-8 text \(line 2\)"),
        ("<html><p>Orm".encode("utf-16"), "is not UTF-8 text"),
        (b'<html><meta charset="shift_jis">\n\x81', r"is not in 'shift_jis'.*\(line 2\)"),
        (b'<html><meta charset="zip"><p>Orm', "declares an unknown encoding"),
        (b"<html>\n" + b"<div>" * 5000 + b"Orm", r"nests its HTML more than 200 deep \(line 2\)"),
        (b"<html><script>draw()</script></html>", "has no text to import"),
    ],
    ids=range(6),
)
def test_a_page_that_cannot_be_read_is_refused_in_one_line(data, cause):
    file = File("orm.html", data)
    assert web.recognises(file)
    with pytest.raises(ReadError, match=rf"\Aorm\.html {cause}.*\Z"):
        web.read(file)


def test_the_deepest_page_allowed_is_read():
    assert paragraphs(read("<table><tr><td>" * 65 + "Orm is a port.")) == ["Orm is a port."]


def test_a_note_that_opens_with_a_tag_is_no_page():
    assert not web.recognises(File("orm.md", b"<!-- draft -->\n<div>Orm</div>\n\n# Orm"))
    assert web.recognises(File("orm.txt", b"<!-- saved -->\n<!doctype HTML>"))


PIECES = st.sampled_from(
    [
        *("<p>", "</p>", "<div>", "</div>", "<h2>", "</h2>", "<h3>", "<b>", "</b>", "<li>", "<br>", "<pre>"),
        *("<table>", "<tr>", "<td>", "</table>", "Salt is dear. ", "Orm", "Chapter 2", "Contents", "tide " * 300),
        *('<span class="secret">spy</span>', '<div class="secret"><h2>spy</h2><p>spy</p></div>', "<!-- spy -->"),
    ]
)


@settings(max_examples=150, derandomize=True, deadline=None, database=None)
@given(st.lists(PIECES, max_size=25))
def test_no_markup_around_a_secret_lets_it_out(pieces):
    document = read("<p>Mira rows.</p>" + "".join(pieces))
    assert "spy" not in shown(document)
    assert all(passage.text and passage.locator for passage in document.passages)


def test_the_users_rules_decide_which_headings_hide():
    rules = Rules().marking(secret=["heading:plans"], public=["heading:secrets"])
    page = File("a.html", b"<html><h2>Secrets</h2><p>A novel.<h2>Plans</h2><h3>Dawn</h3><p>A raid.")
    assert paragraphs(web.read(page, rules.hides_heading)) == ["Secrets", "A novel."]


def test_a_page_titled_for_the_gm_is_secret_throughout():
    document = read("<h1>Tobin</h1><p>A spy.", "<title>Tobin - GM Notes</title>")
    assert (document.title, paragraphs(document)) == ("orm", [])


def test_the_words_on_a_sign_do_not_start_a_section():
    (passage,) = read('<h3>Look-out</h3><p>The sign said:<h3>"KEEP OFF"</h3><p>Mira climbed.').passages
    assert passage.locator == "Look-out, paragraphs 1-3"
