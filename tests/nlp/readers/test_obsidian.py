import re
import unicodedata

import pytest

from nlp.errors import ReadError
from nlp.readers import obsidian
from nlp.readers.files import File
from nlp.readers.values import Ref
from tests.nlp.readers.vaults import digests, entries, everything, lore, note, read, said

MIRA = """---
tags: ["#Character", npc]
aliases: [The Ferrywoman, mira]
organization: "[[Tide Guild]]"
location:
  - "[[Sound]]"
  - "[[Orm]]"
allies: ["[[Tobin|the cook]]"]
occupation: [Pilot, Smuggler]
art: Art/Mira.png
updated: 2024-05-01
---
# `=this.file.name`

She keeps the **ferry** at [[Places/Orm|the port]].

## Goals

## History
- Born at sea.
- Owes [[Tobin]] a <span style="color: red">boat</span>.
"""
WORLD = {
    "People/Mira.md": MIRA,
    "People/Tobin.md": "Cooks.",
    "Places/Orm.md": note(location="[[Sound]]", organizations=["[[Tide Guild]]"], ruler="[[Tobin]]"),
    "Places/Sound.md": "",
    "Factions/Tide Guild.md": note(leader="[[Mira]]", enemies=["[[Wreckers]]"], rivals=["[[Eelers]]"]),
    "Factions/Wreckers.md": "",
    "Factions/Eelers.md": "",
}


def test_a_note_about_a_thing_is_an_entity_with_its_ties_states_and_lore():
    mira = read(WORLD)["People/Mira.md"]
    (thing,) = mira.things
    assert (thing.name, thing.kind, thing.key, thing.fields) == ("Mira", "CHARACTER", "People/Mira.md", {"role": "NPC"})
    assert [alias.name for alias in thing.aliases] == ["The Ferrywoman"]
    assert thing.description == "She keeps the ferry at the port."
    assert said(mira) == {
        "Mira in Orm",
        "Mira MEMBER_OF Tide Guild",
        "Mira ALLY_OF Tobin",
        "Mira occupation = Pilot, Smuggler",
    }
    assert [(each.text, [ref.key for ref in each.involves]) for each in lore(mira)] == [
        ("She keeps the ferry at the port.", ["Places/Orm.md"]),
        ("History:\n- Born at sea.\n- Owes Tobin a boat.", ["People/Tobin.md"]),
    ]
    assert [passage.locator for passage in mira.passages] == ["Properties", "line 15", "History, lines 19-21"]
    assert (mira.is_extracted, mira.withholds, mira.secret) == (False, False, None)


def test_ties_run_the_way_that_their_field_means():
    world = read(WORLD)
    assert said(world["Places/Orm.md"]) == {"Orm in Sound", "Tide Guild PRESENT_IN Orm", "Tobin RULES Orm"}
    assert said(world["Factions/Tide Guild.md"]) == {
        "Mira LEADS Tide Guild",
        "Tide Guild ENEMY_OF Wreckers",
        "Tide Guild RIVAL_OF Eelers",
    }


@pytest.mark.parametrize(
    ("name", "front", "kind"),
    [
        ("a.md", "type: NPC", "CHARACTER"),
        ("a.md", "Type: '[[Settlement]]'", "LOCATION"),
        ("a.md", "tags: #faction", "FACTION"),
        ("a.md", "tags:\n  - #Location/Town", "LOCATION"),
        ("a.md", "tags: [faction/eelers, type/npc]", "CHARACTER"),
        ("a.md", "tags: todo, artifact", "ITEM"),
        ("03 NPCs/Spice Islands/a.md", "tags: [tavern]", "CHARACTER"),
        ("Religions/a.md", "tags: [deity]", "CHARACTER"),
        ("World/Minor Deities/a.md", "", "CHARACTER"),
        ("Characters/a.md", "type: event", "CONCEPT"),
        ("Characters/a.md", "tags: [session-note]", None),
        ("Characters/Characters.md", "", None),
        ("Characters/_index.md", "", None),
        ("World/a.md", "", None),
    ],
)
def test_a_kind_comes_from_the_type_the_tags_or_the_folder(name, front, kind):
    document = read({name: f"---\n{front}\n---\nSalt is dear."})[name]
    assert [thing.kind for thing in document.things] == [kind] * bool(kind)
    assert document.is_extracted == (kind is None)


@pytest.mark.parametrize(
    "written",
    [
        "---\nallies: '[[tobin]]'\n---",
        "---\nAllies: [[Tobin]]\n---",
        "---\nallies:\n  - [[Tobin#Youth]]\n---",
        "---\nallies: [[Tobin]], [[Mira]]\n---",
        "---\nally: Tobin\n---",
        "---\nallies: '[[The Cook]]'\n---",
        "---\nallies: '[[Old/Vault/Tobin.md]]'\n---",
        "---\nrelationships:\n  allies: '[him](../People/Tobin.md)'\n---",
        "allies:: [[Tobin]]",
        "She trusts [ally:: [[Tobin]]] with it.",
        "**Allies:** [[Tobin]], who fled [[Orm]]",
        "- **Allies**: [[Tobin]] (a cook), [[Orm]]'s people",
        "## 🤝 Allies\n- [[Tobin]] - of [[Orm]]\n  - [[Orm]] hates him\n- [[Orm]] (former)\n\n## Trips\n- [[Orm]]",
        "**Allies:**\n- [[Tobin]]",
        "**Allies:** tobin, Orm (once), some pilots.",
        "## Notes\n- **Faction Allies:** the Cook\n- **Leader:** [[Orm]]",
        "| | |\n|-|-|\n| Allies | [[Tobin\\|him]] |",
    ],
)
def test_a_tie_is_found_however_it_is_written(written):
    world = {"People/Mira.md": written, "People/Tobin.md": note(aliases="The Cook"), "Places/Orm.md": ""}
    assert said(read(world)["People/Mira.md"]) == {"Mira ALLY_OF Tobin"}


def test_a_label_in_a_section_about_something_else_is_not_the_notes_own():
    orm = "---\ninnkeeper: {age: 50}\n---\n**Population:** 300\n\n## The Eel Inn\n**Owner:** [[Tobin]]"
    assert said(read({"Places/Orm.md": orm, "People/Tobin.md": ""})["Places/Orm.md"]) == {"Orm Population = 300"}


def test_any_other_field_of_links_is_a_tie_of_its_own_name():
    world = {"People/Mira.md": note(sworn_to="[[Tobin]]", patron="[[Tobin]]", up="[[Tobin]]"), "People/Tobin.md": ""}
    assert said(read(world)["People/Mira.md"]) == {"Mira SWORN_TO Tobin", "Mira HAS_PATRON Tobin"}


def test_places_that_are_not_above_the_innermost_are_ties():
    world = WORLD | {"Places/Reef.md": "", "People/Mira.md": note(location=["[[Sound]]", "[[Reef]]", "[[Orm]]"])}
    assert said(read(world)["People/Mira.md"]) == {"Mira in Orm", "Mira PRESENT_IN Reef"}


def test_places_that_list_each_other_make_no_loop():
    world = {
        "Regions/Sound.md": note(locations=["[[Orm]]"]),
        "Towns/Orm.md": note(location="[[Sound]]"),
        "Places/A.md": note(location="[[B]]"),
        "Places/B.md": note(location="[[A]]"),
    }
    assert {each for document in read(world).values() for each in said(document) if " in " in each} == {"Orm in Sound"}


@pytest.mark.parametrize(
    ("link", "key"),
    [
        ("[[Dello]]", "People/North/Dello.md"),
        ("[[south/dello]]", "People/South/Dello.md"),
        ("[[Old/Folk/South/Dello]]", "People/South/Dello.md"),
        ("[x](../South/Dello.md)", "People/South/Dello.md"),
        ("[x](<../South/Élo die.md#Youth>)", unicodedata.normalize("NFD", "People/South/Élo die.md")),
        ("[x](%C3%89lo%20die.md)", unicodedata.normalize("NFD", "People/South/Élo die.md")),
        ("[[-1]]", "Years/-1.md"),
        ("[[1]]", "Years/1.md"),
        ("[[Nobody]]", None),
    ],
)
def test_a_link_leads_to_the_note_that_it_means(link, key):
    names = ["People/North/Dello.md", "People/South/Dello.md", "Years/1.md", "Years/-1.md"]
    world = dict.fromkeys([*names, unicodedata.normalize("NFD", "People/South/Élo die.md")], "")
    documents = read(world | {"People/North/Mira.md": f"She met {link} there."})
    assert [ref.key for ref in lore(documents["People/North/Mira.md"])[0].involves] == [key] * bool(key)
    assert len({document.things[0].key for document in documents.values()}) == 6


def test_a_dangling_link_names_no_note_and_a_field_prefers_the_namesake_of_its_kind():
    world = {"People/Mira.md": note(faction="[[Luna]]", worships="[[Luna]]", enemy="[[Old/Grey Man|him]]")}
    ties = read(world | {"Gods/Luna.md": "", "Religions/Luna.md": ""})["People/Mira.md"].statements
    assert [tie.object for tie in ties] == [
        Ref("Luna", "Religions/Luna.md"),
        Ref("Luna", "Gods/Luna.md"),
        Ref("Grey Man"),
    ]


def test_no_plugins_code_and_nothing_that_it_leaves_empty_is_kept():
    text = """> [!infobox]+
> # `=this.file.name`
> `VIEW[!\\[\\[{art}\\]\\]][text(renderMarkdown)]`
> ###### Info
>  |
> ---|---|
> **Ruler** | `INPUT[suggester(optionQuery(#Character)):ruler]` |

> [!metadata]- People
>> ```dataview
LIST
FROM outgoing([[]])

<%* tR += await tp.user.go(
  "x") %>
**Age:** VIEW[{age}]

## Map
```leaflet
### bounds: [[0,0], [0, 0]]
```

## Shops
| Name | Cost |
|---|---|
|   |   |

> [!tip] Prompt (remove me)
Say what it smells of.

## Trade
- **Exports:**
- Salt is dear. ^abc12

TBD
"""
    orm = read({"Places/Orm.md": text})["Places/Orm.md"]
    assert [passage.text for passage in orm.passages] == ["Orm (location)", "## Trade\n- Salt is dear."]
    assert not orm.withholds


def test_a_templates_lines_go_and_facts_that_many_notes_share_stay():
    body = "Describe the town in a sentence.\n\n- Founding\n\n**Ruled by:** a council of elders\n\n"
    towns = {f"Towns/T{n}.md": body + "- Eels\n" * (n < 9) for n in range(20)}
    assert [each.text for each in lore(read(towns)["Towns/T0.md"])] == ["Ruled by: a council of elders\n- Eels"]
    assert "Describe the town" in everything(read(towns, "placeholders: keep")["Towns/T0.md"])


def test_templates_drawings_and_the_apps_own_files_give_no_entry_but_teach_placeholders():
    skipped = dict.fromkeys([".obsidian/a.md", ".trash/Mira.md", "Map.excalidraw.md", "._Orm.md"], "x")
    skipped |= {"z_Templates/Town.md": "Smells", "Sketch.md": "---\nexcalidraw-plugin: parsed\n---\nx"}
    documents = read(skipped | {"Towns/Orm.md": "Smells\n\nA port."})
    assert {name: lore(each)[0].text for name, each in documents.items()} == {"Towns/Orm.md": "A port."}


def test_a_sessions_preparation_and_dice_are_searchable_but_not_prose():
    text = "## Prep\nThe Baron may flee.\n\n## Play\nMira sank the boat.\n\nShe made a DC 15 Arcana check.\n"
    session, plan = read({"Sessions/1.md": text, "Encounters/Ambush.md": text}).values()
    prose = [
        passage.text[block.start : block.end]
        for passage in session.passages
        for block in passage.blocks
        if block.role.value != "aside"
    ]
    assert (prose, session.is_extracted, plan.is_extracted) == (["Mira sank the boat."], True, False)
    assert "Arcana" in everything(session)


def test_pictures_are_found_in_properties_and_embeds():
    text = "---\nart: Art/mira.png\n---\n![[Orm map.jpg|200]] ![](gone.png)\n\n## Secrets\n![x](../Art/fangs.png)"
    others = [File(f"Art/{name}", b"x") for name in ("Mira.png", "Orm map.jpg", "fangs.png", "unused.png")]
    (entry,) = entries({"People/Mira.md": text}, others=others)
    assert [(each.file.path.name, each.role, each.secret, each.of.name) for each in entry.read().pictures] == [
        ("Mira.png", "PORTRAIT", False, "Mira"),
        ("Orm map.jpg", "MAP", False, "Mira"),
        ("fangs.png", "OTHER", True, "Mira"),
    ]
    assert entry.digest != entries({"People/Mira.md": text}, others=[File("Art/Mira.png", b"y"), *others[1:]])[0].digest


def test_an_edit_changes_one_digest_and_leaves_the_other_passages_alone():
    edited = WORLD | {"People/Mira.md": MIRA.replace("## Goals\n", "## Goals\nTo retire.\n%% She lies. %%\n")}
    before, after = digests(WORLD), digests(edited)
    assert [name for name in before if before[name] != after[name]] == ["People/Mira.md"]
    old, new = ({each.text for each in read(world)["People/Mira.md"].passages} for world in (WORLD, edited))
    assert old < new


@pytest.mark.parametrize(
    ("change", "rules"),
    [
        ({"Places/Orm.md": ""}, ""),
        ({"People/Tobin.md": note(secret="true")}, ""),
        ({"People/Tobin.md": None, "People/Cooks/Tobin.md": "Cooks."}, ""),
        ({"Factions/Wreckers.md": None}, ""),
        ({}, "fields: {occupation: ignore}"),
        ({}, "secret: {headings: History}"),
        ({}, "folders: {Factions: concept}"),
    ],
)
def test_a_digest_changes_whenever_its_document_does(change, rules):
    changed = {name: text for name, text in (WORLD | change).items() if text is not None}
    before, after, old, new = digests(WORLD), digests(changed, rules), read(WORLD), read(changed, rules)
    differing = {name for name in old if name in new and old[name] != new[name]}
    assert differing - change.keys()
    assert all(before[name] != after[name] for name in differing)
    assert before["Places/Sound.md"] == after["Places/Sound.md"]


def test_only_a_things_digest_depends_on_its_name():
    assert len(set(digests({"a.md": "Salt.", "Notes/b.md": "Salt."}).values())) == 1
    assert len(set(digests({"NPCs/a.md": "Salt.", "NPCs/b.md": "Salt."}).values())) == 2


BOMB = "a: &a [x, x]\n" + "".join(
    f"{b}: &{b} [{', '.join(['*' + a] * 9)}]\n" for a, b in zip("abcdefg", "bcdefgh", strict=True)
)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("---\ntags: npc\nrole: a: b\n---\n", "broken YAML at line 3"),
        ('---\ntags: npc\nrole: "open\nage: 4\n---\n', "broken YAML at line 3"),
        ("---\nage: 4\n\nage: 5\n---\n", "line 4: the key 'age' is given twice"),
        ("---\nage: 4\nrole: \uffff\n---\n", "broken YAML at line 3"),
        ("---\nsecret: she spies\nShe rows.", "line 1 that no --- closes"),
        (f"---\n{BOMB}---\n", "more than 10,000 values"),
        ("---\na: " + "[" * 100_000 + "\n---\n", "line 2: .*nest"),
        ("---\na:\n" + "- " * 30 + "x\n---\n", "line 3: it nests more than 20 deep"),
        ("Orm\nÉlodie".encode("cp1252"), r"not UTF-8 text \(line 2\)"),
    ],
    ids=lambda each: str(each)[:24],
)
def test_a_bad_note_is_refused_by_name_and_the_rest_go_in(text, cause):
    found = {entry.name: entry for entry in entries(WORLD | {"People/Tobin.md": text})}
    with pytest.raises(ReadError, match=rf"\APeople/Tobin\.md .*{cause}.*\Z"):
        found["People/Tobin.md"].read()
    assert found["People/Mira.md"].digest == digests(WORLD)["People/Mira.md"]


@pytest.mark.parametrize(("text", "cause"), [(" \n", "is empty"), ("```dataview\nLIST\n```", "has no text")])
def test_prose_with_nothing_to_read_is_refused(text, cause):
    with pytest.raises(ReadError, match=f"a.md {cause}"):
        read({"a.md": text})


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: "\ufeff" + text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "  \n"),
        lambda text: text.replace("Pilot", "\x1b[32mPilot\x1b[0m").replace("Born", "\x1b[1mBorn\x07"),
        lambda text: "\n\n" + text.rstrip(),
        lambda text: text.replace("\n  - ", "\n\t- "),
        lambda text: text.replace("## ", "##\u00a0").replace(": ", ":\u00a0"),
        lambda text: re.sub(r'"(\[\[.*?\]\])"', r"“\1”", text),
    ],
)
def test_a_note_says_the_same_however_it_was_saved(saved):
    clean, other = (read(WORLD | {"People/Mira.md": text})["People/Mira.md"] for text in (MIRA, saved(MIRA)))
    assert (said(other), other.things) == (said(clean), clean.things)
    assert [each.text for each in lore(other)] == [each.text for each in lore(clean)]


def test_markdown_is_recognised_under_a_text_files_name():
    files = {"a.MD": "x", "a.txt": MIRA, "b.txt": "Chapter 1\n\nSalt.", "c.yaml": MIRA}
    assert [name for name, text in files.items() if obsidian.recognises(File(name, text.encode()))] == ["a.MD", "a.txt"]


EXPORTED = """---
kind: "character"
role: "pc"
parent: "[[Locations/Orm|Orm]]"
---

# Mira

In [[Locations/Orm|Orm]]

Rows.

## State

- **Mood:** grim *(from Day 3)*

## Relationships

- Mira works for [[Characters/Tobin|Tobin]].
    - “she is in his pay” — Log, line 2
- [[Characters/Tobin|Tobin]] is an enemy of Mira.
- Mira is a rival of [[Characters/Tobin|Tobin]]. *(secret, known to [[Characters/Tobin (2)|Tobin (2)]])*

## Memories

- I sank it.
"""


@pytest.mark.parametrize(
    ("audience", "secret"), [("What everyone knows.", None), ("The keeper's copy: it holds", True)]
)
def test_a_vault_that_canonry_wrote_reads_back(audience, secret):
    others = {"Index.md": f"# Salt\n\n*{audience}*", "Locations/Orm.md": "", "Characters/Tobin.md": ""}
    documents = read(others | {"Characters/Mira.md": EXPORTED})
    mira = documents["Characters/Mira.md"]
    assert ("Index.md" in documents, mira.secret) == (False, secret)
    assert (mira.things[0].description, mira.things[0].fields) == ("Rows.", {"role": "PC"})
    assert said(mira, secret=False) == {"Mira in Orm", "Mira Mood = grim", "Mira WORKS_FOR Tobin"}
    assert said(mira, secret=True) == {"Mira RIVAL_OF Tobin"}
    assert [mira.passages[each.cite.passage].secret for each in lore(mira)] == [False, True]
