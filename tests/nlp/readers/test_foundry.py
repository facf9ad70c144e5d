import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nlp.errors import ReadError
from nlp.readers import foundry
from nlp.readers.files import File
from nlp.readers.rules import Rules

ORM, SPY = "a" * 16, "b" * 16


def page(name, content, **more):
    return {
        "name": name,
        "type": "text",
        "text": {"format": 1, "content": content},
        "ownership": {"default": -1},
    } | more


def journal(*pages, **more):
    return {"_id": ORM, "name": "Orm", "pages": pages, "ownership": {"default": 2}} | more


def entries(*given, others=()):
    files = [File(f"{at}.json", json.dumps(each).encode()) for at, each in enumerate(given)]
    assert all(map(foundry.recognises, files))
    return foundry.entries(files, others, Rules())


def read(*given, others=()):
    return entries(*given, others=others)[0].read()


def text(document, secret=False):
    return " ".join(" ".join(passage.text for passage in document.passages if passage.secret == secret).split())


def test_pages_are_read_in_their_order_and_named_in_locators():
    markdown = {"format": 2, "markdown": "# Salt\n## Price\nIt is *dear*."}
    document = read(journal(page("Trade", "", sort=200, text=markdown), page("Quay", "<p>It is long.</p>", sort=100)))
    assert (document.title, document.format, document.secret) == ("Orm", "foundry", None)
    assert [(passage.locator, passage.text.split("\n")[-1]) for passage in document.passages] == [
        ("Orm > Quay, paragraph 1", "It is long."),
        ("Trade > Salt > Price, paragraph 1", "It is dear."),
    ]


def test_a_secret_section_is_split_out_unless_it_is_revealed():
    content = """<p>Tobin rows.</p><section class="secret" id="secret-1"><h2>Treason</h2><p>He is a spy.</p>
        <section class="secret revealed"><p>He is paid.</p></section></section>
        <section class="secret revealed"><p>He limps.</p></section>"""
    document = read(journal(page("Tobin", content)))
    assert (text(document), text(document, True)) == (
        "Orm Tobin Tobin rows. He limps.",
        "Treason He is a spy. He is paid.",
    )
    assert "Treason" not in repr([passage for passage in document.passages if not passage.secret])


@pytest.mark.parametrize(
    ("of_entry", "of_page", "is_shown"),
    [
        *(
            ({"default": 2}, {"default": -1}, True),
            ({"default": 3}, None, True),
            ({"default": 1}, {"default": 2}, True),
        ),
        *(({"default": 2}, {"default": 0}, False), ({"default": 2}, {"default": 1}, False)),
        *(({"default": 1}, {"default": -1}, False), ({"default": 0}, {"default": 2}, False)),
        *((None, {"default": -1}, False), ({}, None, False), ({"default": 0, SPY: 3}, {"default": -1}, False)),
    ],
)
def test_a_page_is_public_only_if_every_player_may_read_it(of_entry, of_page, is_shown):
    document = read(journal(page("Quay", "It is long.", ownership=of_page), ownership=of_entry))
    assert ("Quay It is long." in text(document), "Quay It is long." in text(document, True)) == (
        is_shown,
        not is_shown,
    )
    assert document.secret is (None if (of_entry or {}).get("default") else True)


def test_a_page_named_for_the_gm_hides_the_pages_under_it_and_no_more():
    pages = [
        page("GM Notes", "<h1>Plans</h1>A raid."),
        page("Tobin", "A spy.", title={"level": 2}),
        page("Quay", "It is long."),
    ]
    assert text(read(journal(*pages))) == "Orm Quay It is long."


def test_the_gm_notes_module_and_a_gm_category_are_secret():
    pages = [
        page("Quay", "It is long.", flags={"gm-notes": {"notes": "<p>It rots.</p>"}}),
        page("Raid", "At dawn.", category="c"),
    ]
    document = read(journal(*pages, categories=[{"_id": "c", "name": "GM only"}]))
    assert (text(document), text(document, True)) == ("Orm Quay It is long.", "Raid At dawn. It rots.")


@pytest.mark.parametrize(
    ("enriched", "words"),
    [
        (f"@UUID[Actor.{SPY}]{{Tobin Reed}}", "Tobin Reed"),
        (f"@UUID[JournalEntry.{ORM}#quay]", "Orm"),
        (f"@UUID[Actor.{SPY}]", "…"),
        ("@UUID[Actor.x7Gq]", "…"),
        ("@Actor[Dr. Vane]", "Dr. Vane"),
        ("@Compendium[world.ships.Gull]", "Gull"),
        ("[[/r 2d6 + 1 # Waves]]", "2d6 + 1"),
        ("[[/gmr 1d20]]{a test of luck}", "a test of luck"),
        ("@Check[type:athletics|dc:20|traits:skill]", "athletics DC 20"),
        ("@Damage[2d6[fire]]", "2d6 fire"),
        ("&amp;Reference[condition=prone apply=false]", "prone"),
        (f"@Embed[Item.{SPY} inline]", ""),
    ],
)
def test_an_enricher_becomes_its_words(enriched, words):
    assert text(read(journal(page("Orm", f"<p>See ({enriched}).</p>")))) == f"Orm See ({words})."


def test_a_link_names_a_hidden_entry_only_in_secret_text_and_follows_its_changes():
    link = f"@UUID[JournalEntry.{SPY}]"
    orm = journal(page("Orm", f'<p>See {link}.</p><section class="secret">Ask {link}.</section>'))
    hidden = journal(page("A", "A spy."), _id=SPY, name="The Gull", ownership={"default": 0})
    document = read(orm, hidden)
    assert (text(document), text(document, True)) == ("Orm See ….", "Ask The Gull.")
    assert entries(orm, hidden)[0].digest != entries(orm, hidden | {"name": "The Tern"})[0].digest


@pytest.mark.parametrize(("level", "secret"), [(2, None), (0, True)])
def test_an_export_from_before_pages_is_read(level, secret):
    document = read({"name": "Orm", "content": "<p>It is a port.</p>", "permission": {"default": level}, "flags": {}})
    assert (text(document, bool(secret)), document.secret) == ("Orm It is a port.", secret)


@pytest.mark.parametrize("wrap", [list, lambda listed: {"name": "An adventure", "journal": listed}])
def test_each_entry_of_a_list_stands_alone(wrap):
    orm, broken = journal(page("Quay", "It is long.")), journal(page("A", ["no"]), _id=SPY, name="Gull")
    first, second = entries(wrap([orm, broken]))
    assert (first.name, first.read().title) == (f"0.json#{ORM}", "Orm")
    assert first.digest == entries([broken, orm | {"_stats": {"modifiedTime": 5}}])[1].digest
    with pytest.raises(
        ReadError, match=r"\A0\.json \(entry 'Gull'\) cannot be read at 'pages\[0\]\.text\.content': .*string"
    ):
        second.read()


def test_a_picture_is_as_secret_as_its_page_and_a_linked_pdf_is_pointed_out():
    picture = File("maps/old orm.png", b"\x89PNG")
    pages = [
        page("Map", "", type="image", src="worlds/a/old%20orm.png", ownership={"default": 0}),
        page("Rules", "", type="pdf", src="a.pdf"),
    ]
    document = read(journal(*pages), others=[picture])
    assert [(each.file, each.secret) for each in document.pictures] == [(picture, True)]
    assert document.notices == ("0.json: page 'Rules' only points at a PDF file, which is not read.",)


@pytest.mark.parametrize(
    "data",
    [b"[]", b"{", b"\x89PNG", b'{"name": "Gull", "type": "npc", "flags": {}}', b'{"name": "A book", "pages": [1, 2]}'],
)
def test_other_json_is_not_a_journal(data):
    assert not foundry.recognises(File("a.json", data))


ANYTHING = st.recursive(
    st.none() | st.integers() | st.text(max_size=6),
    lambda inner: (
        st.lists(inner, max_size=2)
        | st.dictionaries(st.sampled_from(["default", "level", "content", "description"]), inner)
    ),
    max_leaves=3,
)


@settings(max_examples=80, derandomize=True, deadline=None, database=None)
@given(st.sampled_from(["name", "text", "title", "sort", "ownership", "system", "flags", "src", "_id"]), ANYTHING)
def test_any_value_in_a_page_gives_a_document_or_a_message(key, value):
    (entry,) = entries(journal(page("Quay", "It is long.") | {key: value}))
    try:
        outcome = entry.read().title
    except ReadError as error:
        outcome = str(error)
    assert outcome == "Orm" or (outcome.startswith("0.json ") and "\n" not in outcome)


def test_a_picture_under_a_page_named_for_the_gm_is_secret():
    pages = [page("GM Notes", "A raid."), page("Cave", "", type="image", src="cave.png", title={"level": 2})]
    assert read(journal(*pages), others=[File("cave.png", b"")]).pictures[0].secret


@pytest.mark.parametrize(("name", "title"), [("\x1b[32mOld\x1b[0m\n\0Orm", "Old Orm"), (" ", "Untitled entry")])
def test_a_title_is_one_line_of_words(name, title):
    assert read(journal(page("Quay", "It is long."), name=name)).title == title
