import lxml.html
from hypothesis import given, settings
from hypothesis import strategies as st

from api.console.diffs import diff_lines

WORDS = st.lists(st.sampled_from(["Ann", " ", "<b>", "&amp;", "is", "森", "."]), min_size=1, max_size=12).map("".join)


def test_an_amendment_shows_the_words_and_the_details_that_changed():
    before = {"text": "Ann is tall.", "visibility": "SECRET", "knownTo": [{"name": "Bo"}], "validFrom": "day 2"}
    after = before | {"text": "Ann is short.", "visibility": "PUBLIC"}
    was, now = diff_lines({"kind": "AMENDED", "before": before, "after": after})
    assert (was.side, was.text, now.text) == ("removed", "Ann is <b>tall</b>.", "Ann is <b>short</b>.")
    assert [[note.striptags() for note in line.notes] for line in (was, now)] == [["secret, known to Bo"], ["public"]]


@settings(max_examples=60)
@given(WORDS, WORDS)
def test_each_side_reads_as_its_text(before, after):
    lines = diff_lines({"kind": "AMENDED", "before": {"text": before}, "after": {"text": after}})
    shown = [lxml.html.fromstring(f"<p>|{line.text}|</p>").text_content() for line in lines]
    assert shown == [f"|{before}|", f"|{after}|"]
