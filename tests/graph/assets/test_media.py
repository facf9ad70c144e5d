import pytest
from hypothesis import given
from hypothesis import strategies as st

from graph.assets.media import INLINE, SNIFFED, media_type
from tests.graph.assets.shelves import PNG


@pytest.mark.parametrize(
    ("data", "expected"),
    [
        (PNG, "image/png"),
        (b"\xff\xd8\xff\xe0\0\x10JFIF", "image/jpeg"),
        (b"%PDF-1.4\n1 0 obj", "application/pdf"),
        (b"BMW owners of the realm", "text/plain"),
        (b"<!doctype html><script>alert(1)</script><svg></svg>", "text/plain"),
        (b'\xef\xbb\xbf<?xml version="1.0"?>\n<!-- a map -->\n<!DOCTYPE svg PUBLIC "a" "b">\n<svg>', "image/svg+xml"),
        (b"a" * (SNIFFED - 1) + "é".encode(), "text/plain"),
        (b"\0\1\2\3", "application/octet-stream"),
    ],
    ids=range(8),
)
def test_a_file_is_known_by_its_bytes(data, expected):
    assert media_type(data) == expected


@given(st.sampled_from(["", "GIF89a", "BM", "ID3", "RIFF"]), st.text(st.characters(min_codepoint=32, codec="utf-8")))
def test_no_text_is_shown_inline(start, rest):
    assert media_type(f"{start}{rest}".encode()) not in INLINE
