import pytest

from nlp.readers.files import File
from nlp.readers.paperwork import is_paperwork


@pytest.mark.parametrize("name", ["LICENSE", "Licence.md", "license.TXT", "COPYING.LESSER", "LICENSE-MIT", "NOTICE"])
def test_a_licence_or_the_like_at_the_top_of_a_folder_is_not_lore(name):
    assert is_paperwork(File(name, b"All rights reserved."))


@pytest.mark.parametrize(
    ("name", "text"),
    [("Items/Licence.md", ""), ("Licence to Trade.md", ""), ("Notice.md", ""), ("Licence.md", "---\ntype: item\n---")],
)
def test_a_note_that_only_sounds_like_one_is(name, text):
    assert not is_paperwork(File(name, text.encode()))
