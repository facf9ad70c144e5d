import csv
import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nlp.errors import ReadError
from nlp.readers import tables
from nlp.readers.files import File
from nlp.readers.tables import sheets
from nlp.readers.values import Lore, Placed, Ref, Tie, Valued

PEOPLE = [
    ["Name", "Type", "Aliases", "Description", "Location", "Faction", "Secret", "GM Notes", "Age"],
    ["Mira Voss", "NPC", "Mira; the Captain", "Harbour master, retired", "Orm", "Tide Guild", "no", "A spy.", "41"],
    ["Orm", "Port town", "", "", "", "", "", "", ""],
    ["Drowned Court", "faction", "", "", "The Deep", "", "yes", "", ""],
]


def written(rows, separator=","):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(rows)
    return text.getvalue()


def read(text, name="world.csv"):
    file = File(name, text.encode())
    assert tables.recognises(file)
    document = tables.read(file)
    aliases = (alias for thing in document.things for alias in thing.aliases)
    for each in (*document.things, *aliases, *document.statements):
        assert each.cite.quote in document.passages[each.cite.passage].text
    return document


def is_secret(document, cited):
    return document.passages[cited.cite.passage].secret


def ties(text):
    found = (each for each in read(text).statements if isinstance(each, Tie))
    return [(each.subject.name, each.type, each.object.name, each.weight) for each in found]


def test_a_row_gives_an_entity_with_its_place_faction_and_states():
    document = read(written(PEOPLE))
    mira, orm, court, guild, deep = sorted(document.things, key=lambda each: "MODT".index(each.name[0]))
    assert (mira.kind, mira.key, mira.is_kind_a_guess, mira.fields) == ("CHARACTER", None, False, {"role": "NPC"})
    assert [each.name for each in mira.aliases] == ["Mira", "the Captain"]
    assert mira.description == "Harbour master, retired"
    assert (orm.kind, orm.is_kind_a_guess, orm.fields) == ("LOCATION", True, {"locationType": "port town"})
    assert (court.kind, guild.kind, deep.kind) == ("FACTION", "FACTION", "LOCATION")
    placed, member, age, note, _ = document.statements
    assert placed == Placed(mira.ref, orm.ref, placed.cite)
    assert member == Tie(mira.ref, "MEMBER_OF", guild.ref, member.cite)
    assert age == Valued(mira.ref, "age", "41", age.cite)
    assert note == Lore("A spy.", note.cite, mira.ref)
    assert [document.passages[each.cite.passage].locator for each in (mira, orm, note)] == ["row 2", "row 3", "row 2"]
    assert [is_secret(document, each) for each in (mira, court, deep, note)] == [False, True, True, True]
    assert not any("spy" in each.text for each in document.passages if not each.secret)


@pytest.mark.parametrize(
    "text",
    [
        written(PEOPLE, ";"),
        written(PEOPLE, "\t"),
        written(PEOPLE, "|"),
        "\ufeffsep=;\n" + written(PEOPLE, ";"),
        "Characters\nName:,My campaign\n,,,\n" + written(PEOPLE),
        written([[each.upper().replace(" ", "_") for each in PEOPLE[0]], *PEOPLE[1:]]),
        written([PEOPLE[0], [], PEOPLE[1], [""] * 9, PEOPLE[0], *PEOPLE[2:]]),
        written([["", *(f" {cell or 'n/a'} " for cell in row), ""] for row in PEOPLE]),
        written(PEOPLE).replace("Mira Voss", "\x1b[1mMira\xa0Voss\x1b[0m"),
    ],
)
def test_a_table_reads_the_same_however_it_was_saved(text):
    clean, saved = read(written(PEOPLE)), read(text)
    assert (saved.things, saved.statements, saved.notices) == (clean.things, clean.statements, ())


@pytest.mark.parametrize(
    ("column", "cells", "hidden"),
    [
        ("secret", ["TRUE", "0", "", "x", "yse"], [True, False, False, True, True]),
        ("Visibility", ["GM only", "Public", "", "Mira"], [True, False, False, True]),
        ("Known to players", ["yes", "no", ""], [False, True, True]),
    ],
)
def test_a_row_whose_visibility_is_in_doubt_is_secret(column, cells, hidden):
    document = read(written([["name", column], *([f"Tam {n}", cell] for n, cell in enumerate(cells))]))
    assert [is_secret(document, each) for each in document.things] == hidden


@pytest.mark.parametrize("column", ["Secret", "Secrets", "dm_notes", "Motive (secret)", "Hidden lair"])
def test_a_column_of_secrets_is_kept_from_the_row(column):
    document = read(f"name,{column}\nMira,She sank the Gull\nTam,\n")
    assert [(each.secret, "Gull" in each.text) for each in document.passages] == [(False, False)] * 2 + [(True, True)]


def test_ids_keep_namesakes_apart_and_parents_find_them():
    document = read("id,name,kind,parent\n1,Hall,place,3\n2,Hall,place,9\n3,Orm,place,\n3,Vell,place,\n4,Tam,pc,Hall\n")
    assert [each.key for each in document.things] == [f"world.csv#{n}" for n in (1, 2, 3, 4)]
    assert [(each.subject.key, each.parent.key) for each in document.statements] == [("world.csv#1", "world.csv#3")]
    assert document.notices == (
        "world.csv, row 3: its parent is left out, because “9” is no row's id.",
        "world.csv, row 5: left out, because Orm has the same id.",
        "world.csv, row 6: its parent is left out, because “Hall” could be several rows.",
    )


def test_the_kind_may_come_from_the_header_or_the_name_of_the_file():
    (headed,), (filed,) = read("Location,Size\nOrm,2\n").things, read("name\nKey\n", "Magic items.csv").things
    assert (headed.kind, headed.is_kind_a_guess, filed.kind, filed.is_kind_a_guess) == ("LOCATION", False, "ITEM", True)


def test_links_and_tags_are_not_part_of_a_name():
    document = read('name,location,allies\n<b>Mira</b>&nbsp;,[[Places/Orm|home]],"Tam (Tam%20a1.md), Zoë"\n')
    assert [each.name for each in document.things] == ["Mira", "Orm", "Tam", "Zoë"]


def test_a_bad_row_is_named_and_the_rest_goes_in():
    document = read('name,age\nMira,41\n,3\nTam,1,5\n"Zoë,7\nAnsa,9\n???,1\nTotal,50\nExported today\n')
    assert [each.name for each in document.things] == ["Mira", "Ansa"]
    assert [each.partition(":")[0] for each in document.notices] == [f"world.csv, row {n}" for n in (3, 4, 5, 7, 8, 9)]


def test_signs_give_allies_and_enemies():
    assert ties("Source,Target,Sign\nA1,B,1\nA1,C,−1\nB,C,-\nB,D,+\nC,D,Negative\n") == [
        *(("A1", "ALLY_OF", "B", None), ("A1", "ENEMY_OF", "C", None), ("B", "ENEMY_OF", "C", None)),
        *(("B", "ALLY_OF", "D", None), ("C", "ENEMY_OF", "D", None)),
    ]


def test_weights_are_signs_only_where_some_are_negative():
    assert ties("from,to,weight\nB,C,2\nC,D,-3\n") == [("B", "ALLY_OF", "C", 2), ("C", "ENEMY_OF", "D", 3)]
    assert ties("Source,Target,Type,Weight\nB,C,Undirected,2\n") == [("B", "RELATED_TO", "C", 2)]


def test_types_are_spelt_one_way_and_ends_are_guesses_unless_given():
    document = read("source,target,type,source kind\nMira,Tam,Allies,npc\nTam,Guild,member,\nTam,Orm,located in,\n")
    assert [getattr(each, "type", None) for each in document.statements] == ["ALLY_OF", "MEMBER_OF", None]
    assert document.statements[2].parent == Ref("Orm")
    assert [(each.kind, each.is_kind_a_guess) for each in document.things] == [
        *(("CHARACTER", False), ("CHARACTER", True), ("FACTION", True), ("LOCATION", True))
    ]


def test_an_end_is_public_if_any_public_row_has_it():
    document = read("source,target,type,secret\nMira,Court,serves,yes\nMira,Tam,ally,no\n")
    assert [each.name for each in document.things if is_secret(document, each)] == ["Court"]


@pytest.mark.parametrize(
    ("cells", "weights"),
    [
        (["0,5", "1.234", "1.234,5"], [0.5, 1234, 1234.5]),
        (["0.5", "1,234", "1 234.5"], [0.5, 1234, 1234.5]),
        (["50%", "1e2", "２", "(3)", "'-1"], [0.5, 100, 2, -3, -1]),
    ],
)
def test_numbers_are_read_as_their_column_writes_them(cells, weights):
    text = written([["source", "target", "type", "weight"], *(["B", "C", "owes", cell] for cell in cells)], ";")
    assert [weight for *_, weight in ties(text)] == weights


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("\n", "is empty"),
        ("name,age\n", "has no rows"),
        ("Type,Age\nNPC,41\nPC,19\n", "no header row with a column called name"),
        ("name,Name\nB,C\n", "row 1: two columns give the name"),
        ("source,target\n1,2\n", "numbers as its sources"),
        ("source;target;weight\nB;C;1,234\n", "row 2: .* “1,234”, could be 1.234 or 1234"),
        ("source,target,weight\nB,C,1e999\n", "is not a number"),
        ("source,target,sign\nB,C,0\n", "neither positive nor negative"),
        ("source,target,type,sign\nB,C,ally,-1\n", "its type and its sign disagree"),
        ("source,target\nB,b\n", "are the same"),
        ('name,gm notes\nTam,\nMira,"She sank\nthe Gull, at night\n', "row 3: a quotation mark"),
        (f"name\n{'x' * 201}\n", "longer than 200"),
        ("name," + ",".join(f"c{n}" for n in range(200)), "the limit is 200"),
    ],
)
def test_a_table_that_gives_nothing_says_why(text, message):
    with pytest.raises(ReadError, match=rf"^world\.csv.*{message}"):
        read(text)


def test_too_many_rows_are_refused(monkeypatch):
    monkeypatch.setattr(sheets, "MOST_ROWS", 3)
    assert len(read("name\nB\nC\nD\n").things) == 3
    with pytest.raises(ReadError, match="more than 3 rows"):
        read("name\nB\nC\nD\nE\nF\n")


def test_a_table_is_recognised_under_any_name_but_a_note_is_not_one():
    assert read(written(PEOPLE, "\t"), "export.txt").format == "table"
    for text in (
        "| Name | Age |\n|--|--|\n| Mira | 41 |\n",
        "Name, rank and number\nwere all he gave.\nThen he left.\n",
    ):
        assert not tables.recognises(File("note.md", text.encode()))
    assert not tables.recognises(File("map.png", b"\x89PNG\xff"))


@settings(max_examples=150)
@given(
    st.sampled_from(["name,kind,aliases,parent,id,gm notes", "source,target,sign,weight,type,secret"]),
    st.text(',,,,\n";Bb1-.é\t', max_size=60),
)
def test_any_rows_give_a_document_that_cites_itself_or_one_line(header, rows):
    try:
        outcome = read(f"{header}\n{rows}").title
    except ReadError as error:
        outcome = str(error)
    assert outcome.startswith("world")
    assert "\n" not in outcome
