"""A PDF's pages as lines of text, each with its place and its type."""

import ctypes
import math
import threading
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass
from statistics import median
from typing import Any

import regex

from nlp.errors import ReadError
from nlp.readers.files import File
from nlp.readers.prose.paragraphs import one_line

MOST_PAGES = 3000
MOST_CHARACTERS = 20_000_000

# PDFium must never be entered by two threads at once, even for different documents.
_PDFIUM = threading.Lock()
# It gives U+0002 for a hyphen that ends a line, and no line break after it.
_LINE = regex.compile(r"[^\s\x02](?:[^\r\n\x02]*[^\s\x02])?\x02?")
_UNMAPPED = regex.compile(r"[\0\x01\x03-\x08\x0e-\x1f\ufffd\p{Co}]")
_LETTERS = str.maketrans(
    {"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl", "ﬅ": "st", "ﬆ": "st", "\x02": "-"}
    # Word's bullets are characters of the Symbol and Wingdings fonts.
    | dict.fromkeys("\uf0b7\uf0a7●◦○▪■‣", "•")
)
_BOLD = regex.compile(rb"bold|black|heavy|demi|-medi$|^(?:\w{6}\+)?(?:cm|sf)bx", regex.I)
_FILE_NAME = regex.compile(r"^(?:untitled|microsoft word|about:blank)|\.\w{2,4}$", regex.I)


@dataclass(frozen=True)
class Line:
    """In points, turned so that it reads from left to right. `y` is its baseline, and grows upwards."""

    text: str
    page: int
    left: float
    right: float
    y: float
    size: float
    is_bold: bool
    secret: bool = False


@dataclass(frozen=True, eq=False)
class Page:
    label: str
    lines: list[Line]
    is_picture: bool  # With no more text than a page's margins might hold.
    unmapped: int  # How many of its glyphs stand for no known character.


def read_pages(file: File) -> tuple[str | None, list[Page], bool]:
    """The title, the pages, and whether there are comments or attached files."""
    import pypdfium2
    from pypdfium2 import raw

    pages: list[Page] = []
    with _PDFIUM, closing(_open(file)) as pdf:
        if len(pdf) > MOST_PAGES:
            raise ReadError(f"{file.name} has {len(pdf):,} pages; the limit is {MOST_PAGES:,}. Import it in parts.")
        withholds, size = pdf.count_attachments() > 0, 0
        for index in range(len(pdf)):
            try:
                with closing(pdf[index]) as page, closing(page.get_textpage()) as layer:
                    if (size := size + layer.count_chars()) > MOST_CHARACTERS:
                        raise ReadError(
                            f"{file.name} has more than {MOST_CHARACTERS:,} characters by page {index + 1}."
                        )
                    codes = (raw.FPDFText_GetUnicode(layer.raw, at) for at in range(layer.count_chars()))
                    text = "".join(chr(code if code <= 0x10FFFF else 0) for code in codes)
                    lines = list(_lines(layer, text, index))
                    # With no text at all, even paths may be letters.
                    pictures = page.get_objects([raw.FPDF_PAGEOBJ_IMAGE] if lines else None)
                    is_picture = len(lines) < 5 and next(pictures, None) is not None
                    withholds = withholds or _has_comments(page)
                    label = one_line(pdf.get_page_label(index))[:20] or str(index + 1)
            except (pypdfium2.PdfiumError, UnicodeError):
                raise ReadError(f"{file.name} is damaged at page {index + 1}. Save or download it again.") from None
            pages.append(Page(label, lines, is_picture, len(_UNMAPPED.findall(text))))
        return _title(pdf), pages, withholds


def usual_size(lines: Iterable[Line]) -> float:
    sizes: Counter[float] = Counter()
    for line in lines:
        sizes[line.size] += len(line.text)
    return max(sizes, key=sizes.__getitem__, default=1.0)


def _open(file: File) -> Any:
    import pypdfium2
    from pypdfium2 import raw

    try:
        return pypdfium2.PdfDocument(file.data)
    except pypdfium2.PdfiumError as error:
        if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
            raise ReadError(f"{file.name} is encrypted. Save a copy without the password, and import that.") from None
        raise ReadError(f"{file.name} is a damaged or incomplete PDF. Save or download it again.") from None


def _title(pdf: Any) -> str | None:
    try:
        title = one_line(pdf.get_metadata_value("Title"))
    except UnicodeError:
        return None
    return title if title and not _FILE_NAME.search(title) else None


def _has_comments(page: Any) -> bool:
    from pypdfium2 import raw

    kinds = set()
    for at in range(raw.FPDFPage_GetAnnotCount(page.raw)):
        annotation = raw.FPDFPage_GetAnnot(page.raw, at)
        kinds.add(raw.FPDFAnnot_GetSubtype(annotation))
        raw.FPDFPage_CloseAnnot(annotation)
    return bool(kinds - {raw.FPDF_ANNOT_LINK})


def _lines(layer: Any, text: str, page: int) -> Iterator[Line]:
    for found in _LINE.finditer(text):
        # A character beyond the first plane may come as two halves.
        whole = found[0].encode("utf-16", "surrogatepass").decode("utf-16", "ignore")
        words = one_line(_UNMAPPED.sub("", regex.sub("\xad$", "-", whole).translate(_LETTERS)))
        # Three letters, since the first may be a bullet or a drop capital, and the last a footnote's mark.
        letters = [at for at in range(*found.span()) if not text[at].isspace()]
        first, middle, last = (_glyph(layer, letters[at]) for at in (0, len(letters) // 2, -1))
        size = round(median([first.size, middle.size, last.size]), 1)
        if words and size > 0 and not middle.is_slanting:
            is_bold = first.is_bold and middle.is_bold and last.is_bold
            yield Line(words, page, first.x, last.x + last.size / 2, middle.y, size, is_bold)


@dataclass(frozen=True)
class _Glyph:
    x: float
    y: float
    size: float
    is_bold: bool
    is_slanting: bool  # As a watermark is.


def _glyph(layer: Any, at: int) -> _Glyph:
    from pypdfium2 import raw

    x, y, matrix, font = ctypes.c_double(), ctypes.c_double(), raw.FS_MATRIX(), ctypes.create_string_buffer(128)
    raw.FPDFText_GetCharOrigin(layer.raw, at, x, y)
    raw.FPDFText_GetMatrix(layer.raw, at, matrix)
    raw.FPDFText_GetFontInfo(layer.raw, at, font, len(font), None)
    angle = math.atan2(matrix.b, matrix.a)
    cos, sin = math.cos(angle), math.sin(angle)
    return _Glyph(
        x=x.value * cos + y.value * sin,
        y=y.value * cos - x.value * sin,
        size=abs(raw.FPDFText_GetFontSize(layer.raw, at)) * math.hypot(matrix.c, matrix.d),
        is_bold=_BOLD.search(font.value) is not None,
        is_slanting=min(abs(cos), abs(sin)) > 0.34,
    )
