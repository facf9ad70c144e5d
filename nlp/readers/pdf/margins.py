"""Running headers, footers and page numbers, known by how they repeat at the edges of pages."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

import regex

from nlp.readers.pdf.pages import Line, usual_size
from nlp.readers.prose.paragraphs import CHAPTER_LINE
from nlp.readers.secrecy import is_secret_heading

_FOLIO = regex.compile(r"\W*(?:(?i:page|p\.) ?)?(?:\d{1,4}|[ivxl]{1,7})(?: ?(?:of|/) ?\d{1,4})?\W*")
_DIGITS = regex.compile(r"\b[0-9]{1,5}\b")
_MOST_ROWS = 2
# In ems: more than lies between two lines of a paragraph.
_APART = 1.6
_LARGER = 1.15


def without_margins(pages: Sequence[Sequence[Line]]) -> list[Line]:
    """A page that is marked "GM only" at its edge is secret throughout."""
    usual = usual_size(line for page in pages for line in page)
    edges = [_edges(page) for page in pages]
    margins = _margins({line for both in edges for edge in both for band in edge for line in band}, pages, usual)
    kept: list[Line] = []
    for page, both in zip(pages, edges, strict=True):
        gone: set[Line] = set()
        for edge in both:
            for band in edge:
                gone |= margins.intersection(band)
                if not margins.issuperset(band):
                    break
        labels = {line for line in gone if is_secret_heading(_DIGITS.sub("", line.text))}
        # One at the top may be a heading, whose section runs on to the next page.
        gone -= {line for line in labels if line.size >= usual and line.y == max(each.y for each in page)}
        kept += (replace(line, secret=bool(labels) and line not in labels) for line in page if line not in gone)
    return kept


def _margins(outer: set[Line], pages: Sequence[Sequence[Line]], usual: float) -> set[Line]:
    written = sum(map(bool, pages))
    counts = Counter(key for key, _ in {(key, line.page) for line in outer for key in _keys(line, usual)})

    def repeats(line: Line) -> bool:
        # A heading or a sentence may open several pages too, but not most of them.
        is_like_text = line.size > _LARGER * usual or line.text[-1] in '.!?”"' or CHAPTER_LINE.match(line.text)
        least = max(3, written // 2 + 1) if is_like_text else max(2, min(3, written))
        return any(counts[key] >= least for key in _keys(line, usual))

    # Whatever its words, a line is a margin's if it shows the page's number where most pages do.
    folios = Counter(key for key, _ in {(key, line.page) for line in outer for key in _folios(line, usual)})
    numbered = {line for line in outer if any(folios[key] > max(3, written / 2) for key in _folios(line, usual))}
    running = numbered.union(filter(repeats, outer))
    # Where every other page has a running head, one that names a short chapter is known by its place.
    places = Counter(place for place, _ in {(_place(line), line.page) for line in running})
    return running | {
        line
        for line in outer
        if line.size <= _LARGER * usual and (3 * places[_place(line)] > written or _FOLIO.fullmatch(line.text))
    }


def _edges(page: Sequence[Line]) -> tuple[list[list[Line]], list[list[Line]]]:
    """From the bottom and from the top, the few rows that gaps part from the rest."""
    rows: list[list[Line]] = []
    for line in sorted(page, key=lambda line: line.y):
        if rows and line.y - rows[-1][0].y < line.size / 2:
            rows[-1].append(line)
        else:
            rows.append([line])
    steps = [above[0].y - below[0].y for below, above in pairwise(rows)]
    # On a page that is widely spaced throughout, a gap is wider still.
    apart = 1.2 * sorted(steps)[len(steps) // 4] if len(steps) > 3 else 0
    return list(_bands(rows, apart)), list(_bands(rows[::-1], apart))


def _bands(inwards: list[list[Line]], apart: float) -> Iterator[list[Line]]:
    band: list[Line] = []
    for at, row in enumerate(inwards[:_MOST_ROWS]):
        band += row
        is_last = at + 1 == len(inwards)
        if band == row if is_last else abs(inwards[at + 1][0].y - row[0].y) > max(apart, _APART * row[0].size):
            yield band
            band = []


def _place(line: Line) -> tuple[int, float]:
    return round(line.y / 4), line.size


def _folios(line: Line, usual: float) -> Iterator[tuple[tuple[int, float], int]]:
    """The number at either end of it, less the page's index. That of "Session 3" is not the page's."""
    words = line.text.split()
    ends = [] if CHAPTER_LINE.match(line.text) and len(words) == 2 else [words[0], words[-1]]
    for word in ends if line.size <= _LARGER * usual else ():
        if _DIGITS.fullmatch(word):
            yield _place(line), int(word) - line.page


def _keys(line: Line, usual: float) -> Iterator[tuple[tuple[int, float], str, int | None]]:
    """Its words, and its words with each number taken as the page's own, unless it is set as a heading."""
    text = line.text.casefold()[:200]
    yield _place(line), text, None
    for number in _DIGITS.finditer(text) if line.size <= _LARGER * usual else ():
        yield _place(line), text[: number.start()] + text[number.end() :], int(number[0]) - line.page
