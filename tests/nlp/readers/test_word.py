import io
from zipfile import ZipFile

import docx
import pytest
from docx.enum.style import WD_STYLE_TYPE
from docx.oxml import parse_xml

from nlp.errors import ReadError
from nlp.readers import word
from nlp.readers.files import File

W = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'


@pytest.fixture
def draft():
    draft = docx.Document()
    draft.add_heading("Orm", 0)
    draft.add_paragraph("Orm is a port.")
    return draft


def saved(draft, changes=()):
    written, data = io.BytesIO(), io.BytesIO()
    draft.save(written)
    with ZipFile(written) as source, ZipFile(data, "w") as archive:
        for name, content in ({name: source.read(name) for name in source.namelist()} | dict(changes)).items():
            archive.writestr(name, content)
    return File("orm.docx", data.getvalue())


def add_xml(draft, inner):
    draft.element.body.insert(-1, parse_xml(f"<w:p {W}>{inner}</w:p>"))


def run(text):
    return f'<w:r><w:t xml:space="preserve">{text}</w:t></w:r>'


def paragraphs(document, secret=False):
    passages = [passage for passage in document.passages if passage.secret == secret]
    return [passage.text[block.start : block.end] for passage in passages for block in passage.blocks]


def test_headings_lists_and_tables_are_read_without_header_or_contents(draft):
    draft.sections[0].header.paragraphs[0].text = "Draft 3"
    draft.add_paragraph("People\t2", draft.styles.add_style("toc 1", WD_STYLE_TYPE.PARAGRAPH))
    draft.add_heading("People", 1)
    draft.add_paragraph("Mira rows.", "List Bullet")
    table = draft.add_table(2, 2)
    for cell, text in zip((*table.rows[0].cells, *table.rows[1].cells), ("Name", "Age", "Mira", "41"), strict=True):
        cell.text = text
    document = word.read(saved(draft))
    assert (document.title, document.format, document.withholds) == ("Orm", "docx", False)
    assert [(passage.locator, passage.text, passage.is_prose) for passage in document.passages] == [
        ("Orm, paragraph 1", "Orm\n\nOrm is a port.", True),
        ("Orm > People, paragraph 1", "People\n\n- Mira rows.", True),
        ("Orm > People, paragraphs 2-3", "Name | Age\n\nMira | 41", False),
    ]


def test_headings_that_were_only_typed_or_made_bold_are_found(draft):
    draft.add_paragraph("Chapter Twenty-One")
    draft.add_paragraph("Mira rows.")
    draft.add_paragraph().add_run("The Night").bold = True
    draft.add_paragraph("Nobody slept.")
    assert word.read(saved(draft)).passages[-1].locator == "Chapter Twenty-One > The Night, paragraph 1"


def test_hidden_text_and_gm_styles_and_sections_are_secret(draft):
    paragraph = draft.add_paragraph("Tobin rows")
    paragraph.add_run(" for the enemy").font.hidden = True
    paragraph.add_run(".").font.hidden = False
    veiled = draft.styles.add_style("Veiled", WD_STYLE_TYPE.PARAGRAPH)
    veiled.font.hidden = True
    derived = draft.styles.add_style("Box", WD_STYLE_TYPE.PARAGRAPH)
    derived.base_style = veiled
    draft.add_paragraph("He is paid.", derived)
    draft.add_paragraph("He is late.", draft.styles.add_style("GM Note", WD_STYLE_TYPE.PARAGRAPH))
    for text, level in (("Secrets", 1), ("The Spy", 2), ("Trade", 1)):
        draft.add_heading(text, level)
        draft.add_paragraph(f"Of {text.lower()}.")
    document = word.read(saved(draft))
    assert paragraphs(document) == ["Orm", "Orm is a port.", "Tobin rows.", "Trade", "Of trade."]
    assert paragraphs(document, secret=True)[:3] == ["for the enemy", "He is paid.", "He is late."]


def test_a_comment_is_withheld(draft):
    draft.add_comment(draft.paragraphs[1].runs, "Tobin is a spy.")
    document = word.read(saved(draft))
    assert (document.withholds, paragraphs(document), paragraphs(document, True)) == (
        True,
        ["Orm", "Orm is a port."],
        [],
    )


def test_tracked_changes_read_as_accepted_and_deleted_words_are_withheld(draft):
    deleted = "<w:del><w:r><w:delText>spies</w:delText></w:r></w:del>"
    field = "<w:r><w:instrText>PAGEREF x</w:instrText></w:r>"
    add_xml(draft, f"<w:hyperlink>{run('Tobin ')}</w:hyperlink>{field}{deleted}<w:ins>{run('rows.')}</w:ins>")
    document = word.read(saved(draft))
    assert (paragraphs(document)[-1], document.withholds) == ("Tobin rows.", True)


def test_a_text_box_is_read_once_and_its_secret_heading_ends_with_it(draft):
    box = f"<w:txbxContent><w:p>{run('GM Notes')}</w:p><w:p>{run('A spy.')}</w:p></w:txbxContent>"
    choices = f"<c:Choice>{box}</c:Choice><c:Fallback>{box}</c:Fallback>"
    namespace = 'xmlns:c="http://schemas.openxmlformats.org/markup-compatibility/2006"'
    add_xml(draft, f"{run('Tobin rows.')}<w:r><c:AlternateContent {namespace}>{choices}</c:AlternateContent></w:r>")
    draft.add_paragraph("Mira steers.")
    document = word.read(saved(draft))
    assert (paragraphs(document)[-2:], paragraphs(document, True)) == (
        ["Tobin rows.", "Mira steers."],
        ["GM Notes", "A spy."],
    )


@pytest.mark.parametrize(("text", "secret"), [("Tobin rows.", False), ("GM note: Tobin lies.", True)])
def test_a_footnote_is_as_secret_as_its_paragraph(draft, text, secret):
    add_xml(draft, f'{run(text)}<w:r><w:footnoteReference w:id="2"/></w:r>')
    notes = f'<w:footnotes {W}><w:footnote w:id="2"><w:p>{run("Since May.")}</w:p></w:footnote></w:footnotes>'
    note = word.read(saved(draft, {"word/footnotes.xml": notes})).passages[-1]
    assert (note.text, note.secret, note.is_prose) == ("Since May.", secret, False)


def test_entities_are_not_expanded(draft, tmp_path):
    (tmp_path / "kept").write_text("treasure")
    declared = f'<!DOCTYPE d [<!ENTITY a "ha"><!ENTITY c SYSTEM "{(tmp_path / "kept").as_uri()}">]>'
    body = f"{declared}<w:document {W}><w:body><w:p>{run('Orm &a;&c;is a port.')}</w:p></w:body></w:document>"
    assert paragraphs(word.read(saved(draft, {"word/document.xml": body}))) == ["Orm is a port."]


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        (f"<w:document {W}>\n<w:body>", r"\(its part 'word/document.xml'\) is damaged: .*line 2"),
        ("<a>" * 300 + "</a>" * 300, r"\(its part 'word/document.xml'\) is damaged: .*depth"),
        ("<workbook/>", "is not a Word document"),
        (f"<w:document {W}><w:body/></w:document>", "has no text to import"),
    ],
    ids=range(4),
)
def test_a_damaged_document_is_refused_in_one_line(draft, body, cause):
    with pytest.raises(ReadError, match=rf"\Aorm\.docx {cause}.*\Z"):
        word.read(saved(draft, {"word/document.xml": body}))


@pytest.mark.parametrize(
    ("name", "stream", "cause"), [("a.docx", "EncryptedPackage", "is encrypted"), ("a.doc", "WordDocument", "Word 97")]
)
def test_an_encrypted_or_older_document_is_told_apart(name, stream, cause):
    file = File(name, b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + stream.encode("utf-16-le"))
    assert word.recognises(file)
    with pytest.raises(ReadError, match=cause):
        word.read(file)


def test_a_document_is_known_by_its_content(draft):
    assert word.recognises(File("orm.zip", saved(draft).data))
    assert not word.recognises(File("orm.docx", b"Orm is a port."))


def test_a_document_stamped_for_the_gm_is_secret_throughout(draft):
    draft.sections[0].footer.paragraphs[0].text = "GM only"
    assert paragraphs(word.read(saved(draft))) == []
