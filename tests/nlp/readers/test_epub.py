import io
from zipfile import ZipFile

import pytest

from nlp.errors import ReadError
from nlp.readers import epub
from nlp.readers.files import File

CONTAINER = """<container xmlns="urn:oasis:names:tc:opendocument:xmlns:container">
<rootfiles><rootfile full-path="book/content.opf"/></rootfiles></container>"""
PACKAGE = """<package xmlns="http://www.idpf.org/2007/opf" xmlns:dc="http://purl.org/dc/elements/1.1/">
<metadata><dc:title>The Salt Road</dc:title></metadata><manifest>
<item id="a" href="text/a%20night.xhtml" media-type="application/xhtml+xml"/>
<item id="z" href="text/z.xhtml" media-type="application/xhtml+xml"/>
<item id="n" href="nav.xhtml" media-type="application/xhtml+xml" properties="nav"/>
</manifest><spine><itemref idref="n"/><itemref idref="z"/><itemref idref="a"/></spine></package>"""


def chapter(body):
    head = '<head><title/><script src="a.js"/></head>'
    return f'<?xml version="1.0"?>\n<html xmlns="http://www.w3.org/1999/xhtml">{head}<body>{body}</body></html>'


def locked(name):
    reference = f'<CipherReference xmlns="http://www.w3.org/2001/04/xmlenc#" URI="{name}"/>'
    return {"META-INF/encryption.xml": f"<encryption>{reference}</encryption>"}


def made(changes=()):
    parts = {
        "mimetype": "application/epub+zip",
        "META-INF/container.xml": CONTAINER,
        "book/content.opf": PACKAGE,
        "book/nav.xhtml": chapter('<h1>Index</h1><nav><a href="text/a%20night.xhtml#top">The Night</a></nav>'),
        "book/text/z.xhtml": chapter(
            '<h1><a id="x"/>The Ferry</h1><p>Mira<span epub:type="pagebreak">7</span> rowed.</p>'
        ),
        "book/text/a night.xhtml": chapter('<p class="title">The Night</p><p>Nobody&nbsp;slept.</p>'),
    } | dict(changes)
    data = io.BytesIO()
    with ZipFile(data, "w") as archive:
        for name, content in parts.items():
            if content is not None:
                archive.writestr(name, content)
    return File("salt.epub", data.getvalue())


def test_a_book_is_its_chapters_in_the_order_of_its_spine():
    document = epub.read(made())
    assert (document.title, document.format, document.withholds) == ("The Salt Road", "epub", False)
    assert [(passage.locator, passage.text) for passage in document.passages] == [
        ("The Ferry, paragraph 1", "The Ferry\n\nMira rowed."),
        ("The Night, paragraph 1", "The Night\n\nNobody slept."),
    ]


def test_a_book_is_known_by_its_content():
    assert epub.recognises(File("salt.zip", made().data))
    assert not epub.recognises(File("salt.zip", made({"mimetype": None, "META-INF/container.xml": None}).data))


def test_secrets_comments_and_what_a_style_sheet_hides_are_not_for_players():
    body = '<h1>The Ferry</h1><p>Mira rowed.</p><p class="off">A spy.</p><!-- a spy --><h2>GM Notes</h2><p>A spy.</p>'
    document = epub.read(made({"book/text/z.xhtml": chapter(body), "book/a.css": ".off { display: none }"}))
    assert document.withholds
    assert [passage.secret for passage in document.passages] == [False, True, True, False]


def test_an_encrypted_font_is_not_drm():
    assert epub.read(made(locked("book/font.otf"))) == epub.read(made())


def test_entities_are_not_expanded(tmp_path):
    (tmp_path / "kept").write_text("treasure")
    declared = f'<!DOCTYPE package [<!ENTITY a "ha"><!ENTITY c SYSTEM "{(tmp_path / "kept").as_uri()}">]>'
    package = declared + PACKAGE.replace("Salt Road", "Salt &a;&c;Road")
    assert epub.read(made({"book/content.opf": package})).title == "The Salt Road"


@pytest.mark.parametrize(
    ("file", "cause"),
    [
        (made(locked("book/text/a%20night.xhtml")), r"is locked with DRM \(its part 'book/text/a night.xhtml'\)"),
        (made({"book/text/z.xhtml": None}), "is damaged: its part 'book/text/z.xhtml' is missing"),
        (made({"book/content.opf": PACKAGE[:-30]}), r"\(its part 'book/content.opf'\) is damaged: .*line 6"),
        (made({"META-INF/container.xml": "<container/>"}), "is damaged: .* names no book"),
        (made({"book/text/z.xhtml": b"<p>\n\xc9"}), r"\(its part 'book/text/z.xhtml'\) is not UTF-8 text \(line 2\)"),
        (made({"../z.xhtml": "Orm"}), "holds '../z.xhtml', a path that leaves the archive"),
        (File("salt.epub", made().data[:900]), "is a damaged or incomplete zip"),
    ],
    ids=range(7),
)
def test_a_book_that_cannot_be_read_is_refused_in_one_line(file, cause):
    assert epub.recognises(file)
    with pytest.raises(ReadError, match=rf"\Asalt\.epub {cause}.*\Z"):
        epub.read(file)
