import pytest

from tests.nlp.tavern.saved import as_json, book, read
from tests.nlp.tavern.test_books import UNUSUAL
from tests.worlds import World, character, fact, location, relate, secret, state


@pytest.fixture(scope="module")
def harbour(store):
    world = World.create(store)
    (lore,) = read(as_json("Sea.json", book(UNUSUAL))).statements
    world.write(
        location("Port"),
        character("Mira", aliases=["Skipper"], description="A pilot.", parent="Port"),
        character("Mira", aliases=["Gull"], details=secret("Mira")),
        character("Spy", details=secret()),
        relate("Spy", "ALLY_OF", "Mira"),
        state("Mira", "mood", "calm"),
        state("Mira", "mood", "grim"),
        state("Mira", "mood", "afraid", details=secret()),
        fact("Mira", "Port burned.", "MEMORY", involves=["Port"]),
        fact("Port", "{{user}} pays {{{setvar::gold::0}}."),
        fact(None, "@@dont_activate Iron sinks.", "AXIOM"),
        fact(None, "It often rains."),
        fact(None, lore.text, "CONTEXT", activation=lore.activation),
        fact(None, "Fog hides the reef.", "CONTEXT", activation={"keys": ["/(/", "fog"], "order": 200}),
        fact(None, "The reef is mined.", "CONTEXT", activation={"keys": ["reef"]}, details=secret()),
    )
    return world


def exported(viewer):
    entries = viewer.canon("lorebook")["lorebook"]["entries"]
    assert list(entries) == [str(each["uid"]) for each in entries.values()]
    return list(entries.values())


def test_an_imported_entry_comes_back_with_its_content_and_settings(harbour):
    assert exported(harbour)[0].items() >= UNUSUAL.items()


def test_a_lorebook_holds_only_what_its_view_does_and_runs_no_macro(harbour):
    assert [(each["key"], each["constant"], each["content"]) for each in exported(harbour.player())[1:]] == [
        (["/(/", "fog"], False, "Fog hides the reef."),
        (
            ["Mira", "Skipper"],
            False,
            "Mira (character), also called Skipper.\nA pilot.\nMira is in Port.\nMira's mood is grim.",
        ),
        (["Port"], False, "Port (location).\nMira is in Port.\n{{user}} pays { { {setvar::gold::0}}."),
        ([], True, "@ @dont_activate Iron sinks."),
        ([], False, "It often rains."),
    ]
    own = {each["comment"]: each for each in exported(harbour.player("Mira"))}
    assert own["Mira"]["key"] == ["Mira", "Skipper", "Gull"]
    assert own["Mira"]["content"].endswith("grim.\nMira remembers: Port burned.")
    assert "burned" not in own["Port"]["content"]
    assert all(word in repr(exported(harbour)) for word in ("Spy is an ally of Mira", "afraid", "mined"))


def test_a_text_fires_only_the_contexts_that_the_view_has(harbour):
    def fired(viewer, recursive):
        fields = "{ problems contexts { key step context { text } } }"
        found = viewer.canon(f'activated(text: "Thick FOG.", recursive: {recursive}) {fields}')["activated"]
        assert [each[:40] for each in found["problems"]] == ["The key “/(/” is not a regular expressio"]
        return [(each["key"], each["step"]) for each in found["contexts"]]

    assert fired(harbour, "false") == [("fog", 0)]
    assert fired(harbour, "true") == [("fog", 0), ("reef", 1), (None, 1)]
    assert fired(harbour.player(), "true") == [("fog", 0), (None, 1)]
