import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nlp.extraction import CONFIDENT, extract
from nlp.names import name_key
from nlp.readers.document import read_document
from nlp.readers.passages import Passage

PIECES = [
    *("Mira Vane lives in Saltmere. ", "She owns a boat. ", "The **Gull Guild** hates\nMira. ", "Mr. Vane "),
    *('"I want a ship," said Tobin. ', "Orm--a port--burned; ", "[[Orm|Old Orm]] ", "Élodie, who sings, "),
    *("the Guild ", "O'Dell's ", "\n\n", "\n- ", "\n\n# Mira Vane\n\n", "Age: 4", "of ", "The "),
    *("Saltmere is in Orm. ", "Orm lies in Saltmere. ", "Tobin, her brother, died. ", "Tobin (", "was not ", "I "),
    *('"', "“", "'", "’", "—", "? ", ", ", "*", "港"),
]
TEXTS = st.lists(st.sampled_from(PIECES), max_size=18).map(lambda pieces: "Salt is dear.\n\n" + "".join(pieces))


def texts(extraction):
    return [fact.text for fact in extraction.facts]


def test_a_fact_is_one_plain_line_that_names_its_entities_and_quotes_exactly(read):
    extraction = read("It rained. **Mira Vane** lives in\n[Saltmere](s.md).", "a.md")
    (fact,) = extraction.facts
    assert (fact.text, fact.quote) == (
        "Mira Vane lives in Saltmere.",
        "**Mira Vane** lives in\n[Saltmere](s.md).",
    )
    assert [extraction.entities[at].name for at in (fact.subject, *fact.others)] == ["Mira Vane", "Saltmere"]


@pytest.mark.parametrize(
    "sentence",
    [
        "Is Mira a spy?",
        "Mira is a spy; is she not?",
        "If the tide turns, Mira is a rich woman.",
        "Mira is a rich woman if the tide turns.",
        "Perhaps Mira owns a boat.",
        "Mira would be a good captain.",
        "They think that Mira is a thief.",
        "Mira is a thief, they say.",
        '"Hello," said Mira.',
        '"If it rains," said Mira, "I am a rich woman."',
        "Mira gave him this.",
        "Mira is not a witch.",
        "Mira is no witch.",
        "Mira never owned a boat.",
        "Mira no longer lives in Orm.",
        "Neither Mira nor Tobin lives in Orm.",
        "Mira did not rob the bank and kill Tobin.",
        "Mira nearly died.",
        "Mira wants to rule Orm.",
        "Mira wishes Tobin were dead.",
        "Mira hopes to marry Tobin.",
        "Mira will rule Orm.",
        "Mira, kill Tobin!",
        "Let Mira lead the Gull Guild.",
        "Mira dreamed that Tobin was dead.",
        "In her dream, Mira was the queen of Orm.",
        "That night Mira had a dream. Tobin was a king.",
        "Rumour has it that Mira is a spy.",
        "Mira is said to be a spy.",
        "Mira is allegedly a spy.",
        "Mira pretends to be a priestess.",
        "Mira claims she is the daughter of Tobin.",
        '"I am the queen of Orm," Mira lied.',
        '"Tobin is dead," said Mira. It was a lie.',
        '"Tobin is dead," said Mira.\n\nNone of it was true.',
        '"I own a boat," said Mira, pretending to be rich.',
    ],
)
def test_what_is_not_asserted_or_cannot_stand_alone_is_no_fact(read, sentence):
    assert texts(read(f"Mira is a sailor.\n\n{sentence}")) == ["Mira is a sailor."]


def test_speech_names_its_source_and_waits_for_a_person(read):
    extraction = read('"I own a ship," said Mrs. Harrow.\n\n"Orm is a fishing town," Mira replied.')
    assert [(extraction.entities[fact.subject].name, fact.text) for fact in extraction.facts] == [
        ("Mrs. Harrow", "By her own account, Mrs. Harrow owns a ship."),
        ("Orm", "According to Mira, Orm is a fishing town."),
    ]
    assert all(fact.confidence < CONFIDENT for fact in extraction.facts)


def test_narration_takes_the_place_of_the_hearsay_that_it_confirms(read):
    (fact,) = read('"Tobin is dead," said Mira.\n\nTobin was dead.').facts
    assert (fact.text, fact.confidence >= CONFIDENT) == ("Tobin was dead.", True)


def test_a_narrators_own_doings_go_to_nobody_else(read):
    assert texts(read("Mira was a sailor. I was a thief, and I lived in Orm. My father was dead.")) == [
        "Mira was a sailor."
    ]


def test_a_speech_keeps_its_speaker_across_passages(read):
    speech = '"Listen," said Mira. "' + "The tide comes in and goes out. " * 80 + 'I own a boat."'
    (fact,) = read(speech).facts
    assert (fact.text, fact.passage > 0) == ("By their own account, Mira owns a boat.", True)


def test_nobody_is_given_the_words_of_an_unnamed_speaker(read):
    assert texts(read('"Hello," said Mira.\n\n"I own a boat," said the stranger.')) == []


def test_she_said_is_followed_only_if_one_person_can_be_meant(read):
    opening, reply = '"Hello," said Mrs. Harrow.\n\n', '"I own a boat," she said.'
    assert texts(read(opening + reply)) == ["By her own account, Mrs. Harrow owns a boat."]
    assert texts(read(opening + "A girl came in.\n\n" + reply)) == []


def test_a_pronoun_is_named_only_where_it_has_one_meaning(read):
    assert "Mira owns a boat." in texts(read("Mira is a sailor. She owns a boat."))
    assert texts(read("Mira loves Elsa. She owns a boat.")) == ["Mira loves Elsa."]


def test_an_aside_is_a_fact_of_its_own(read):
    assert "Tobin was a ferryman." in texts(read("We waited for Tobin, who was a ferryman."))


def test_a_story_keeps_what_lasts_and_not_each_gesture(read):
    story = (
        '"Row," said Mira.\n\n' * 6
        + "Mira nodded at the oars. Mira gave a sigh. Mira owned the door. Mira owned a boat."
    )
    assert texts(read(story)) == ["Mira owned a boat."]


def test_a_story_follows_a_trade_to_the_one_person_who_has_it(read):
    story = '"Row," said Mira.\n\n' * 6 + "We met Dr. Reed.\n\n{}The doctor owned a boat."
    assert texts(read(story.format(""))) == ["Dr. Reed owned a boat."]
    assert texts(read(story.format("We met Dr. Vane. "))) == []


def test_what_someone_keeps_being_seen_with_is_theirs(read):
    story = '"Row," said Tobin.\n\n' * 6 + "Tobin raised his crutch.\n\n"
    assert texts(read(story)) == []
    assert texts(read(story + "Tobin dropped his crutch.")) == ["Tobin had a crutch."]


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("Tobin was a changed man.", []),
        ("Tobin was the hero.", []),
        ("Tobin was an old fool.", []),
        ("Tobin was a good man to ask.", []),
        ("Tobin was afraid of falling.", []),
        ("Tobin nursed a grudge.", []),
        ("Tobin stole a horse.", ["Tobin stole a horse."]),
        ("Tobin was a dead man.", ["Tobin is dead."]),
        ('"Tobin is a dead man," said Mira.', []),
    ],
)
def test_a_story_takes_no_figure_of_speech_for_a_description(read, line, expected):
    assert texts(read('"Row," said Tobin.\n\n' * 6 + line)) == expected


def story(read, lines):
    return texts(
        read('"Row," said Tobin.\n\n"No," said Mira.\n\n' * 3 + "We came to Orm. We lived in Orm.\n\n" + lines)
    )


@pytest.mark.parametrize(
    "lines",
    [
        "Tobin went to Orm.",
        "Tobin was the nearest man.",
        "Tobin was a trembling boy.",
        "Tobin was a very nice gentleman.",
        "Tobin studied his boots.",
        "Tobin had lived the best years of his life.",
        "Tobin was accused of cheating.",
        "Tobin served for an hour as cook.",
        "Tobin lost sight of the boat.",
        "Tobin was his brother officer.",
        "Tobin filled his pipe. Tobin lit his pipe.",
        "Tobin lowered his raised eyebrows.",
        "Mira wiped her red eyes.",
        '"I have a map here," said Tobin.',
        '"They will weep at my grave," said Tobin.',
        '"The mill is sold," said Tobin.',
    ],
)
def test_a_story_leaves_out_what_is_only_so_for_the_moment(read, lines):
    assert story(read, lines) == []


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        ("Tobin stroked his bushy red beard.", "Tobin had a bushy red beard."),
        ("Mira closed her green eyes.", "Mira had green eyes."),
        ("Tobin tapped his wooden leg.", "Tobin had a wooden leg."),
        ("Mira built for us this fine Orm.", "Mira built Orm."),
        ("Tobin glared with his one eye.", "Tobin had only one eye."),
        ("We rowed out with the smuggler Tobin.", "Tobin was a smuggler."),
        ("Tobin had but one eye.", "Tobin had one eye."),
        ("Tobin had lost his hearing.", "Tobin had lost his hearing."),
        ("Mira drew her ivory knife.", "Mira had an ivory knife."),
        ("We slept at Mira's farm-house.", "Mira had a farm-house."),
        ("We stayed at Mira's cottage in Orm.", "Mira had a cottage in Orm."),
        ("Mira kept an inn.", "Mira kept an inn."),
        ("We knelt at Tobin's grave.", "Tobin is dead."),
        ("We left after the death of Tobin.", "Tobin is dead."),
        ("Tobin passed away.", "Tobin passed away."),
        ("We hailed Tobin, the thatcher.", "Tobin was a thatcher."),
        ("We hailed one-eyed Tobin.", "Tobin was one-eyed."),
        ("Mira was a novelist.", "Mira was a novelist."),
        ("Tobin was one of Mira's crew.", "Tobin was one of Mira's crew."),
        ("Tobin worked as a scribe.", "Tobin worked as a scribe."),
        ("The raft sank, for Tobin was fat.", "Tobin was fat."),
        ("Mira was the best pilot that sailed.", "Mira was the best pilot that sailed."),
        ("Tobin was the son of a farmer whose barn was never full.", "Tobin was the son of a farmer."),
        ("Tobin was dead, quite dead.", "Tobin is dead."),
        ("We spoke of the late Mrs. Edda Roe.", "Mrs. Edda Roe is dead."),
        ('"Tobin is my servant," said Mira.', "According to Mira, Tobin is Mira's servant."),
    ],
)
def test_a_story_tells_who_someone_is_in_a_whole_sentence(read, lines, expected):
    assert story(read, lines) == [expected]


def test_a_tie_told_of_two_is_a_tie_of_each(read):
    assert story(read, "We met Mira and Tobin, the children of Edda Roe. Edda Roe smiled.") == [
        "Mira was a child of Edda Roe.",
        "Tobin was a child of Edda Roe.",
    ]


def test_an_animal_named_after_someone_is_not_that_person(read):
    assert story(read, "Tobin was Mira's dog.") == ["Tobin was Mira's dog."]
    assert story(read, "Tobin was a soldier.\n\nTobin was Mira's dog.") == ["Tobin was a soldier."]


@pytest.mark.parametrize(("silence", "is_kept"), [(2, True), (40, False)])
def test_a_given_name_long_before_its_bearer_comes_may_be_anothers(parser, silence, is_kept):
    lines = ["Tobin was a miller.", *['"Row," said Mira.'] * silence, *['"No," said Tobin Reed.'] * 6]
    extraction = extract([Passage(line, "line") for line in lines], parser)
    assert texts(extraction) == ["Tobin Reed was a miller."] * is_kept


def test_a_list_is_not_a_description(read):
    assert texts(read("We met Tobin, the cook, and Mira.")) == []


def test_a_notes_sentences_and_entries_are_about_its_heading(read):
    note = (
        "# Mira Vane\n\nShe is the harbour master of Saltmere.\n\n"
        "- Owes the **Gull Guild** money\n- **Age:** 41\n\n"
        "## History\n\nShe was born in Orm.\n\n## Friends\n\n- **Tobin Reed**: a ferryman\n"
    )
    assert texts(read(note, "a.md")) == [
        "Mira Vane is the harbour master of Saltmere.",
        "Mira Vane: Owes the Gull Guild money.",
        "Mira Vane (Age): 41.",
        "Mira Vane was born in Orm.",
        "Tobin Reed: a ferryman.",
    ]


def test_only_prose_is_read_and_progress_reaches_the_end(parser):
    steps = []
    passages = [
        Passage("Tobin is a thief.", "line 1", is_prose=False),
        Passage("Mira is a sailor.", "line 2"),
    ]
    extraction = extract(passages, parser, lambda _, done, total: steps.append((done, total)))
    assert [(fact.text, fact.passage) for fact in extraction.facts] == [("Mira is a sailor.", 1)]
    assert steps[-1] == (2, 2)


@settings(max_examples=80, derandomize=True, deadline=None, database=None)
@given(st.sampled_from(["a.txt", "a.md"]), TEXTS)
def test_every_finding_is_quoted_unique_and_repeatable(parser, name, text):
    passages = read_document(name, text).passages
    extraction = extract(passages, parser)
    names = [each for entity in extraction.entities for each in (entity, *entity.aliases)]
    assert all(found.quote and found.quote in passages[found.passage].text for found in (*names, *extraction.facts))
    assert len({name_key(each.name) for each in names}) == len(names)
    for fact in extraction.facts:
        assert "\n" not in fact.text
        assert fact.subject not in fact.others
        assert fact.others or fact.shape in ("FACT", "STATE")
        assert all(fact.confidence <= extraction.entities[at].confidence for at in (fact.subject, *fact.others))
    assert extract(passages, parser) == extraction
