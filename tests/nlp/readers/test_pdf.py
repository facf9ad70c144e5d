from concurrent.futures import ThreadPoolExecutor
from textwrap import wrap

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nlp.errors import ReadError
from nlp.readers import pdf
from nlp.readers.files import File
from nlp.readers.passages import Role

FERRY = (
    "Mira Vane took the ferry across the sound before the tide had turned, and she did not look back at the "
    "harbour until the lamps of Orm were lost in the rain."
)
NIGHT = "Nobody slept that night, for the wind rose at dusk and the old boat groaned in every plank till dawn."


def line(text, y, x=72, size=10, bold=False, turn="1 0 0 1"):
    escaped = text.replace("(", r"\(").replace(")", r"\)")
    return f"BT /F{2 if bold else 1} {size} Tf {turn} {x} {y} Tm ({escaped}) Tj ET\n"


def column(lines, y=700, x=72, leading=12):
    return "".join(line(text, y - leading * at, x) for at, text in enumerate(lines) if text)


def made(*pages, page_extra="", catalog_extra="", trailer_extra=""):
    fonts = "".join(
        f"/F{number}<</Type/Font/Subtype/Type1/BaseFont/{name}/Encoding/WinAnsiEncoding>>"
        for number, name in ((1, "Courier"), (2, "Courier-Bold"))
    )
    kids = " ".join(f"{3 + 2 * at} 0 R" for at in range(len(pages)))
    objects = [f"<</Type/Catalog/Pages 2 0 R{catalog_extra}>>", f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}>>"]
    for content in pages:
        page = f"/Parent 2 0 R/MediaBox[0 0 612 792]/Resources<</Font<<{fonts}>>>>/Contents {len(objects) + 2} 0 R"
        objects += [f"<</Type/Page{page}{page_extra}>>", f"<</Length {len(content)}>>stream\n{content}\nendstream"]
    text, table = "%PDF-1.4\n", "0000000000 65535 f \n"
    for number, body in enumerate(objects, 1):
        table += f"{len(text):010} 00000 n \n"
        text += f"{number} 0 obj\n{body}\nendobj\n"
    trailer = f"<</Size {len(objects) + 1}/Root 1 0 R{trailer_extra}>>"
    text += f"xref\n0 {len(objects) + 1}\n{table}trailer\n{trailer}\nstartxref\n{len(text)}\n%%EOF"
    return File("salt.pdf", text.encode("cp1252"))


def paragraphs(file, secret=False):
    passages = [passage for passage in pdf.read(file).passages if passage.secret == secret]
    return [passage.text[block.start : block.end] for passage in passages for block in passage.blocks]


def test_lines_are_joined_into_paragraphs_under_their_headings():
    page = line("The Ferry", 740, size=18) + column([*wrap(FERRY, 60), "", *wrap(NIGHT, 60)])
    (passage,) = pdf.read(made(page)).passages
    assert (passage.locator, passage.text) == ("The Ferry, page 1", f"The Ferry\n\n{FERRY}\n\n{NIGHT}")
    assert passage.blocks[0].role is Role.HEADING


def test_an_indent_or_a_short_line_parts_paragraphs_that_no_gap_does():
    full = ["The tide turned at noon and the boats came home in", "a line, each of them low in the water with salt."]
    page = (
        column(full)
        + line("Tobin counted them from the wall as they came in", 676, x=90)
        + column(["and smiled."], 664)
    )
    assert paragraphs(made(page + line("Mira did not.", 652))) == [
        " ".join(full),
        "Tobin counted them from the wall as they came in and smiled.",
        "Mira did not.",
    ]


def test_indented_paragraphs_of_one_full_line_stay_apart():
    short = ["Tobin came down to the quay and said to her:", "Mira, the tide will not wait for you or me."]
    page = column(wrap(FERRY, 47)) + column(short, 652, x=90)
    assert paragraphs(made(page)) == [FERRY, *short]


def test_a_paragraph_runs_on_past_a_footer_a_page_number_and_a_header():
    lines = wrap(FERRY, 30)
    pages = [
        line(header, 760) + column(lines[2 * at : 2 * at + 2]) + line(f"Salt Press - page {at + 11} of 40", 40)
        for at, header in enumerate(["THE SALT ROAD"] * 3)
    ]
    (passage,) = pdf.read(made(*pages)).passages
    assert (passage.text, passage.locator) == (FERRY, "pages 1-3")


def test_a_running_head_that_names_a_short_chapter_is_known_by_its_place():
    heads = ["Salt", "The Ferry", "Salt", "The Night", "Salt", "Home"]
    pages = [
        line(head, 760, size=8) + column(wrap(f"On day {at}, {NIGHT.lower()}", 40)) for at, head in enumerate(heads)
    ]
    assert paragraphs(made(*pages)) == [f"On day {at}, {NIGHT.lower()}" for at in range(6)]


def test_a_heading_that_opens_every_page_with_its_own_number_is_kept():
    pages = [line(f"Chapter {at}", 740, size=16) + column(wrap(NIGHT, 25 + at)) for at in (1, 2, 3)]
    assert [passage.locator for passage in pdf.read(made(*pages)).passages] == [
        f"Chapter {at}, page {at}" for at in (1, 2, 3)
    ]


def test_a_running_head_that_changes_on_every_page_is_known_by_the_pages_number():
    pages = [
        line(f"Chapter {name}: Salt {at}", 760) + column(wrap(NIGHT, 25 + 9 * at))
        for at, name in enumerate(["I", "II", "V", "X"])
    ]
    assert " ".join(paragraphs(made(*pages))) == " ".join([NIGHT] * 4)


def test_a_locator_gives_the_number_printed_on_the_page():
    file = made(column([NIGHT[:40]]), catalog_extra="/PageLabels<</Nums[0<</S/D/St 17>>]>>")
    assert pdf.read(file).passages[0].locator == "page 17"


def test_columns_are_read_one_after_the_other():
    lines = wrap(FERRY, 32)
    assert paragraphs(made(column(lines[:3]) + column(lines[3:], x=330))) == [FERRY]


def test_a_footnote_does_not_cut_a_sentence():
    lines = wrap(FERRY, 40)
    first = column(lines[:3]) + line("1 It has since sunk.", 80, size=7)
    assert sorted(paragraphs(made(first, column(lines[3:])))) == ["1 It has since sunk.", FERRY]


def test_a_hyphen_goes_only_where_it_broke_a_word():
    lines = [
        "The harbour was full and the well-kept boats of the har-",
        "bour folk lay along it in the rain, old but very well-",
        "kept, and waiting there for the wind to bring the anti-",
        "Orm fleet home to them at last across the long unfath-",
        "omable sound.",
    ]
    (text,) = paragraphs(made(column(lines)))
    assert all(words in text for words in ("the harbour folk", "very well-kept,", "anti-Orm", "unfathomable"))


def test_a_drop_capital_a_watermark_and_a_turned_page_leave_the_prose_whole():
    first, *rest = wrap(FERRY, 40)
    page = line("M", 688, size=30) + line(first[1:], 700, x=92) + line(rest[0], 688, x=92) + column(rest[1:], 676)
    assert paragraphs(made(page + line("DRAFT", 300, size=60, turn="0.7 0.7 -0.7 0.7"))) == [FERRY]
    turned = "".join(line(text, 72, x=100 + 12 * at, turn="0 1 -1 0") for at, text in enumerate(wrap(FERRY, 40)))
    assert paragraphs(made(turned, page_extra="/Rotate 90")) == [FERRY]


def test_the_contents_are_left_out():
    contents = line("Contents", 740, size=16) + column(["The Ferry . . . . . . . 2", "GM Notes .............. 3"])
    assert paragraphs(made(contents, line("The Ferry", 740, size=16) + column(wrap(FERRY, 50)))) == ["The Ferry", FERRY]


@pytest.mark.parametrize("style", [{"size": 14}, {"bold": True}, {}], ids=str)
def test_a_secret_section_lasts_over_pages_until_its_like(style):
    first = column(wrap(FERRY, 50)) + line("GM Notes", 620, **style) + column(["Tobin is the spy."], 600)
    second = column(["He is paid in salt."]) + line("The Night", 660, **style) + column(wrap(NIGHT, 50), 640)
    file = made(first, second)
    assert paragraphs(file) == [FERRY, "The Night", NIGHT]
    assert paragraphs(file, secret=True) == ["GM Notes", "Tobin is the spy.", "He is paid in salt."]


def test_pages_stamped_for_the_gm_are_secret():
    stamped = [column([f"Spy {at} is paid in salt."]) + line("GM ONLY", 30, size=8) for at in "ABC"]
    assert paragraphs(made(*stamped, column(wrap(NIGHT, 50)))) == [NIGHT]


def test_a_comment_is_not_read_and_keeps_the_file_from_players():
    page = column(wrap(NIGHT, 50))
    document = pdf.read(made(page, page_extra="/Annots[<</Subtype/Text/Rect[0 0 9 9]/Contents(A spy)>>]"))
    assert (document.withholds, [passage.text for passage in document.passages]) == (True, [NIGHT])
    assert not pdf.read(made(page)).withholds


PICTURE = "q 500 0 0 700 50 50 cm BI /W 1 /H 1 /CS /G /BPC 8 /F /AHx ID 80> EI Q"
LOCK = f"/ID[<00><00>]/Encrypt<</Filter/Standard/V 1/R 2/P -4/O<{'ab' * 32}>/U<{'cd' * 32}>>>"


@pytest.mark.parametrize(
    ("file", "cause"),
    [
        (made(PICTURE, PICTURE), r"has no text, only pictures \(pages 1, 2\)\. Run OCR"),
        (made(*(PICTURE + line(str(at), 30) for at in (1, 2, 3))), r"has no text, only pictures \(pages 1, 2, 3\)"),
        (made(column([NIGHT]), trailer_extra=LOCK), "is encrypted"),
        (File("salt.pdf", made(column([NIGHT])).data[:60]), "is a damaged or incomplete PDF"),
        (made(*[""] * 3001), "has 3,001 pages; the limit is 3,000"),
        (made(""), "has no text to import"),
    ],
    ids=["scan", "numbered scan", "password", "cut short", "too long", "blank"],
)
def test_a_pdf_that_cannot_be_read_is_refused_in_one_line(file, cause):
    assert pdf.recognises(file)
    with pytest.raises(ReadError, match=rf"\Asalt\.pdf {cause}.*\Z"):
        pdf.read(file)


def test_scanned_pages_among_others_are_pointed_out():
    (notice,) = pdf.read(made(column(wrap(NIGHT, 50)), PICTURE)).notices
    assert notice.startswith("salt.pdf has no text that can be read on page 2.")


def test_a_pdf_is_known_by_its_content():
    assert pdf.recognises(File("salt", made("").data))
    assert not pdf.recognises(File("notes.txt", b"Every PDF starts with %PDF-1.4"))


def test_several_threads_may_read_at_once():
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(paragraphs, [made(column(wrap(FERRY, 50)))] * 16)) == [[FERRY]] * 16


@settings(max_examples=25, derandomize=True, deadline=None, database=None)
@given(st.integers(30, 70), st.integers(4, 12), st.integers(11, 20))
def test_the_words_are_the_same_however_the_pages_are_set(width, height, leading):
    texts = [f"On day {day} {text}" for day in range(4) for text in (FERRY, NIGHT)]
    lines = [each for text in texts for each in (*wrap(text, width), "")]
    pages = [
        line("The Salt Road", 760, size=8) + column(lines[at : at + height], leading=leading) + line(str(number), 40)
        for number, at in enumerate(range(0, len(lines), height), 1)
    ]
    assert " ".join(paragraphs(made(*pages))) == " ".join(texts)


@settings(max_examples=40, derandomize=True, deadline=None, database=None)
@given(st.integers(9, 900), st.binary(max_size=12))
def test_damage_anywhere_gives_a_document_or_a_message(at, noise):
    data = made(column(wrap(FERRY, 50))).data
    try:
        outcome = pdf.read(File("salt.pdf", data[:at] + noise + data[at + 8 :])).title
    except ReadError as error:
        outcome = str(error)
    assert outcome
    assert "\n" not in outcome
