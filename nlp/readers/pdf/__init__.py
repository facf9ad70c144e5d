"""A PDF that has a text layer."""

from dataclasses import replace

from nlp.errors import ReadError
from nlp.readers.files import File
from nlp.readers.pdf.joining import paragraphs
from nlp.readers.pdf.margins import without_margins
from nlp.readers.pdf.pages import Page, read_pages
from nlp.readers.prose.sections import Hides
from nlp.readers.prose.works import work
from nlp.readers.secrecy import is_secret_heading
from nlp.readers.values import Document

_MOST_LISTED = 10


def recognises(file: File) -> bool:
    opening = file.data[:1024]
    return opening.lstrip().startswith(b"%PDF-") or (
        file.suffix == ".pdf" and (b"%PDF-" in opening or b"\0" in opening)
    )


def read(file: File, hides: Hides = is_secret_heading) -> Document:
    title, pages, withholds = read_pages(file)
    lines = without_margins([[] if _is_garbled(page) else page.lines for page in pages])
    written = {line.page for line in lines}
    unread = [page for at, page in enumerate(pages) if at not in written and (page.is_picture or _is_garbled(page))]
    if not lines and unread:
        what = "fonts that do not say which letters they draw" if any(map(_is_garbled, unread)) else "pictures"
        raise ReadError(f"{file.name} has no text, only {what} ({_listed(unread)}). Run OCR on it and try again.")
    document = work(
        file, paragraphs(lines), "pdf", title, hides, withholds=withholds, pages=[page.label for page in pages]
    )
    notices = (f"{file.name} has no text that can be read on {_listed(unread)}. OCR would find any.",) if unread else ()
    return replace(document, notices=notices)


def _is_garbled(page: Page) -> bool:
    return page.unmapped > max(20, sum(len(line.text) for line in page.lines))


def _listed(pages: list[Page]) -> str:
    more = f" and {len(pages) - _MOST_LISTED:,} more" if len(pages) > _MOST_LISTED else ""
    return f"page{'s' * (len(pages) > 1)} {', '.join(page.label for page in pages[:_MOST_LISTED])}{more}"
