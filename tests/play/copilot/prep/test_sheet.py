from random import Random

from markdown_it import MarkdownIt

from play.copilot.agency.reads import Agency, AgencyLevel, AgencyRisk, Finding
from play.copilot.prep.pressures import agency_items
from play.copilot.prep.sheet import MOST_LINES, Item, Layout, PrepTopic, Sheet, brief


def test_any_sheet_fits_the_page_tells_nothing_twice_and_counts_what_it_cuts():
    for seed in range(40):
        rng, layout = Random(seed), Layout()
        for topic in PrepTopic:
            longest = 20 if topic in (PrepTopic.STANDING, PrepTopic.WAITING, PrepTopic.OPENING) else 200
            texts = [f"{at} " + "word " * rng.randint(1, longest) for at in range(rng.randint(0, 9))]
            layout.put(topic, [Item(each, tells=frozenset({str(rng.randrange(80))})) for each in texts])
        sections = layout.fitted()
        told = [uid for each in sections for item in each.items for uid in item.tells]
        assert len(told) == len(set(told))
        assert sum(each.lines for each in sections) < MOST_LINES
        assert {each.topic: len(each.items) + each.more for each in sections if each.items} == {
            topic: len(each.items) + each.more for topic, each in layout.sections.items()
        }


def test_text_is_cut_after_a_sentence_or_else_after_a_word():
    assert brief("The mill burnt.\nMr. Vane was seen there.", 25) == "The mill burnt."
    assert brief("No. It was a long and winding road", 25) == "No. It was a long and…"
    assert brief("Try “Run now. Hide in the old mill” again.", 25) == "Try “Run now. Hide in…”"


def test_markdown_keeps_users_text_as_text():
    text, layout = "# <b>*Vane*</b> [a](https://a.b) `x`\n- y", Layout()
    for topic in (PrepTopic.OPENING, PrepTopic.THREADS):
        layout.put(topic, [Item(text)])
    tokens = MarkdownIt().parse(Sheet(text, layout.fitted(), (text,), "seed").markdown())
    inline = [each.children for each in tokens if each.children]
    assert {child.type for each in inline for child in each} == {"text"}
    assert [each[0].content for each in inline].count(" ".join(text.split())) == 4


def test_only_raised_risks_are_warned_of_the_highest_first():
    levels = (AgencyLevel.MEDIUM, AgencyLevel.LOW, AgencyLevel.HIGH)
    findings = [Finding(risk, level, "So it is.", "Do this.") for risk, level in zip(AgencyRisk, levels, strict=True)]
    assert [each.text for each in agency_items(Agency(findings, [], 3, 20))] == [
        "Overload (high): So it is. Do this.",
        "Railroading (medium): So it is. Do this.",
    ]
