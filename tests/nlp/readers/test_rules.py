import re
from pathlib import Path

import pytest

from nlp.errors import ReadError
from nlp.readers.files import File
from nlp.readers.rules import Rules
from tests.nlp.readers.vaults import everything, note, read, rules_of, said


def test_rules_give_kinds_before_the_vocabulary_does():
    rules = """
folders: {Hulls: item, NPCs/Drafts: ignore, "NPCs/Old*": prose}
tags: {"#Crew": Faction}
types: {war band: faction}
"""
    notes = {
        "02 Hulls/Eel.md": "x",
        "Hulls/Oars.md": note(tags="crew/paid"),
        "NPCs/Reavers.md": note(type="War-Band"),
        "NPCs/Drafts/A.md": "x",
        "NPCs/Old ones/B.md": "x",
    }
    assert {name: [thing.kind for thing in each.things] for name, each in read(notes, rules).items()} == {
        "02 Hulls/Eel.md": ["ITEM"],
        "Hulls/Oars.md": ["FACTION"],
        "NPCs/Reavers.md": ["FACTION"],
        "NPCs/Old ones/B.md": [],
    }


def test_rules_say_what_fields_mean():
    rules = """
fields:
  owes: {relationship: in debt to}
  Deck hands: {relationship: WORKS_FOR, reverse: yes}
  berth: placement
  callsign: alias
  mood: state
  allies: ignore
"""
    mira = note(owes="[[Tobin]]", berth="Orm", callsign="Gull", mood="grim", allies="[[Tobin]]")
    notes = {"NPCs/Mira.md": mira + "## Deck Hands\n- [[Tobin]]", "NPCs/Tobin.md": "", "Places/Orm.md": ""}
    document = read(notes, rules)["NPCs/Mira.md"]
    assert said(document) == {"Mira IN_DEBT_TO Tobin", "Tobin WORKS_FOR Mira", "Mira in Orm", "Mira mood = grim"}
    assert ([alias.name for alias in document.things[0].aliases], document.withholds) == (["Gull"], True)


@pytest.mark.parametrize(
    ("name", "text", "secret"),
    [
        ("Plots/a.md", "", True),
        ("World/03b plots/Handouts/a.md", "", False),
        ("Handouts/Plots/a.md", "", True),
        ("Plots/a.md", note(tags="known"), False),
        ("Plots/a.md", note(shared="yes"), False),
        ("Handouts/a.md", note(tags=["known", "twist/late"]), True),
        ("Handouts/a.md", note(stage="Unmet"), True),
        ("Handouts/a.md", note(secret="true"), True),
        ("Plotsam/a.md", note(stage="met", shared="no"), None),
    ],
)
def test_the_nearest_rule_decides_whether_a_note_is_secret(name, text, secret):
    rules = """
secret: {folders: Plots, tags: [twist], fields: [stage=unmet]}
public: {folders: [Handouts], tags: known, fields: shared}
"""
    assert read({name: f"{text}Salt."}, rules)[name].secret is secret


def test_rules_hide_fields_and_headings_and_can_open_one():
    rules = "secret: {fields: occupation, headings: plot threads}\npublic: {headings: Secrets}"
    text = note(occupation="spy") + "## Key Plot Threads\nShe flees.\n## Secrets\nA song of hers.\n## GM Notes\nTeeth."
    public = everything(read({"NPCs/Mira.md": text}, rules)["NPCs/Mira.md"])
    assert [word for word in ("spy", "flees", "song", "Teeth") if word in public] == ["song"]


def test_selectors_add_to_the_file():
    rules = rules_of("secret: {folders: A}").marking(secret=["Folder:B/"], public=["folder:B/C"])
    found = [rules.is_secret(File(name, b"")) for name in ("A/x.pdf", "B/x.pdf", "B/C/x.pdf", "C/x.pdf", "A")]
    assert found == [True, True, False, None, None]
    with pytest.raises(ReadError, match="'Plots' selects nothing"):
        rules.marking(secret=["Plots"], public=[])


def test_folders_that_suggest_secrets_are_pointed_out_until_a_rule_speaks():
    names = [
        "F/03b Secret Factions/GM/a.md",
        "GM/b.md",
        "DM_notes/c.md",
        "Secretaries/d.md",
        "Secrets.md",
        ".private/e",
    ]
    files = [File(name, b"") for name in names]
    assert Rules().suspect_folders(files) == ["DM_notes", "F/03b Secret Factions", "GM"]
    rules = rules_of("secret: {folders: Secret Factions}\npublic: {folders: DM_notes}")
    assert rules.suspect_folders(files) == ["GM"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("folder: {A: item}", "folder is not a key. The keys there are folders, tags"),
        ("folders: {A: ship}", "folders.A must be one of character, location"),
        ("folders: [A]", "folders must hold `name: value` lines"),
        ("fields: {a: tie}", "fields.a must be one of placement"),
        ("fields: {a: {reverse: true}}", "fields.a.relationship is missing"),
        ("secret: {folder: A}", "secret.folder is not a key"),
        ("secret:\n  tags:\n    - #gm", "secret.tags needs a letter or a digit"),
        ("secret:\n  tags: #gm", "secret.tags needs a letter or a digit"),
        ("secret: {tags: a}\nsecret: {tags: b}", "line 2: the key 'secret' is given twice"),
        ("tags:\n  a: b: c", "broken YAML at line 2"),
        ("just words", "the file must hold"),
    ],
)
def test_a_mistake_in_the_file_is_named(text, cause):
    with pytest.raises(ReadError, match=rf"\Acanonry\.yaml.*{re.escape(cause)}.*\Z"):
        rules_of(text)


def test_an_empty_file_is_no_rules_and_the_manuals_example_is_valid():
    assert rules_of("# Nothing yet.\nfolders:\n") == rules_of("") == Rules()
    manual = (Path(__file__).parents[3] / "docs/obsidian.md").read_text(encoding="utf-8")
    assert rules_of(re.search(r"```yaml\n(.*?)```", manual, re.S)[1]).fields["vassals"].reverse
