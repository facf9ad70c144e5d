import io
import stat
import struct
import tracemalloc
import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nlp.errors import ReadError
from nlp.readers import zips
from nlp.readers.files import File


def zipped(*members, method=zipfile.ZIP_DEFLATED):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", method) as archive:
        for name, data in members:
            archive.writestr(name, data)
    return File("world.zip", buffer.getvalue())


def patched(file, offset, value):
    """Overwrites a field of the first entry in the central directory."""
    at = file.data.index(b"PK\x01\x02") + offset
    return File(file.name, file.data[:at] + value + file.data[at + len(value) :])


def test_only_real_files_are_unpacked_under_their_paths():
    link = zipfile.ZipInfo("vault/link.md")
    link.external_attr = (stat.S_IFLNK | 0o777) << 16
    litter = [(name, "") for name in ("vault/", "__MACOSX/vault/a.md", "vault/._a.md", "vault/.DS_Store")]
    file = zipped(*litter, (link, "a.md"), ("./vault/a.md", "A"), ("vault\\people\\Zoe\u0308.md", "Z"))
    assert zips.unpack(file) == [File("vault/a.md", b"A"), File("vault/people/Zoë.md", b"Z")]
    assert zips.members(file) == ["vault/a.md", "vault/people/Zoë.md"]


def test_an_empty_archive_is_a_zip_with_nothing_in_it():
    assert zips.is_zip(zipped())
    assert zips.unpack(zipped()) == []
    assert not zips.is_zip(File("a.zip", b"PKs are player killers"))


@pytest.mark.parametrize(("written", "name"), [("ë".encode(), "Zoë.md"), ("ëy".encode("cp437"), "Zoëy.md")])
def test_names_are_read_without_the_flag_for_utf8(written, name):
    assert zips.members(File("a.zip", zipped(("Zo@@.md", "")).data.replace(b"@@", written))) == [name]


@pytest.mark.parametrize("name", ["../a.md", "v/../../a.md", "/v/a.md", "..\\a.md", "C:\\v\\a.md", "//v/w/a.md"])
def test_a_path_that_leaves_the_archive_is_named(name):
    with pytest.raises(ReadError, match=r"world\.zip holds '.*a\.md', a path that leaves"):
        zips.unpack(zipped(("fine.md", ""), (name, "")))


def test_a_member_that_cannot_be_read_is_named():
    file = zipped(("a.md", "Some words"))
    with pytest.raises(ReadError, match=r"'a\.md', which is encrypted"):
        zips.unpack(patched(file, 8, b"\x01"))
    with pytest.raises(ReadError, match=r"'a\.md', which is damaged"):
        zips.unpack(patched(file, 16, b"\0\0\0\0"))
    with pytest.raises(ReadError, match=r"'a\.md', which is not compressed with Deflate"):
        zips.unpack(zipped(("a.md", "Some words"), method=zipfile.ZIP_BZIP2))


def test_half_an_archive_is_refused_and_has_no_members():
    half = File("world.zip", zipped(("a.md", "Some words")).data[:40])
    assert zips.members(half) == []
    with pytest.raises(ReadError, match=r"world\.zip is a damaged or incomplete"):
        zips.unpack(half)


def test_the_limits_are_stated(monkeypatch):
    monkeypatch.setattr(zips, "MOST_ENTRIES", 2)
    with pytest.raises(ReadError, match="more than 2 entries"):
        zips.unpack(zipped(("a", ""), ("b", ""), ("c", "")))
    with pytest.raises(ReadError, match="more than 32 folders deep"):
        zips.unpack(zipped(("a/" * 33 + "b", "")))
    with pytest.raises(ReadError, match="more than 512 MB"):
        zips.unpack(patched(zipped(("a", "")), 24, struct.pack("<I", zips.MOST_BYTES + 1)))


@pytest.mark.parametrize("declared", [0, 10])
def test_a_member_larger_than_it_declares_is_never_inflated(declared):
    file = patched(zipped(("a.md", bytes(8_000_000))), 24, struct.pack("<I", declared))
    tracemalloc.start()
    try:
        with pytest.raises(ReadError, match=r"'a\.md', which is damaged"):
            zips.unpack(file)
        assert tracemalloc.get_traced_memory()[1] < 1_000_000
    finally:
        tracemalloc.stop()


@settings(max_examples=200, derandomize=True, deadline=None)
@given(st.lists(st.tuples(st.integers(0, 10_000), st.integers(0, 255)), min_size=1, max_size=4))
def test_damage_anywhere_gives_the_listed_files_or_one_line(flips):
    data = bytearray(zipped(("v/a.md", "Some words " * 9), ("v/é.md", "More")).data)
    for at, value in flips:
        data[at % len(data)] = value
    file = File("world.zip", bytes(data))
    listed = zips.members(file)
    try:
        outcome = [member.name for member in zips.unpack(file)]
    except ReadError as error:
        outcome = str(error)
    assert outcome == listed or (outcome.startswith("world.zip ") and "\n" not in outcome)
