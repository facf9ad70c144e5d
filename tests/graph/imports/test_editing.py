"""What one edit after another must not leak, double or bring back."""

import base64
import json

from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from graph.imports import reading
from tests.graph.assets.shelves import PNG
from tests.graph.imports.coast import BEES, FIELDS, MARA, VAULT, readable, summaries
from tests.worlds import World, character, merge

NOTE = "People/Mara.md"
TOBIN = {"Tobin.md": "---\ntype: npc\n---\nA smuggler of brandy.\n"}


def test_a_description_that_turns_gm_only_before_its_review_is_decided_is_never_published(world, sync):
    sync(accept=False)
    assert sync({NOTE: MARA.replace("She reads", "## Secrets\nShe reads")})["leftOpen"] == 0
    assert world.player().parent("Mara") == "Saltmere"
    assert "channel" not in readable(world.player())


def test_a_note_that_moves_to_a_secret_folder_takes_its_entity_with_it(world, sync):
    sync()
    sync(rules={"secret": ["folder:GM"]})
    world.commit(sync({NOTE: None, "GM/Mara.md": MARA})["reviews"][0])
    assert world.player().names() == ["Saltmere", "Tide Guild"]


def test_a_sentence_is_neither_doubled_nor_lost_as_the_note_that_it_links_to_comes_and_goes(world, sync):
    linked = {NOTE: MARA.replace("visiting captains", "[[Tobin]]")}
    sync(linked | TOBIN)
    world.commit(sync(linked)["reviews"][0])
    assert "Tobin" not in world.names()
    sync(linked | TOBIN)
    assert sum("bees" in each for each in world.player().texts("Mara", "CONTEXT")) == 1


def test_a_merge_brings_back_nothing_that_was_rejected(world, sync):
    (review,) = sync(accept=False)["reviews"]
    world.commit(
        review, reject=[{"change": it["id"]} for it in review["changes"]["nodes"] if "member" in it["summary"]]
    )
    world.write(character("Old Heron"), merge("Mara", "Old Heron"))
    added, lost = summaries(sync({NOTE: MARA.replace(BEES, "She keeps pigeons.")}))
    assert ("pigeons" in added, "bees" in lost) == (True, True)


def test_an_interrupted_import_remembers_its_rules(world, sync, monkeypatch):
    files = [{"name": name, "text": text} for name, text in VAULT.items()]
    query = """mutation($id: String!, $files: [FileInput!]!) { sourceImport(universe: $id, files: $files,
        folder: "Coast", visibility: PUBLIC, rules: {secret: ["heading:Habits"]}) { leftOpen } }"""
    with monkeypatch.context() as patch:
        patch.setattr(reading, "bind_all", None)
        assert "errors" in world.reply(query, id=world.id, files=files)
    sync()
    assert "bees" in readable(world)
    assert "bees" not in readable(world.player())


STEPS = st.tuples(
    st.sampled_from([NOTE, "Mara.md", "People/Mara Voss.md", None]),
    st.sampled_from([MARA, MARA.replace("bees", "hens"), MARA.replace("npc", "faction"), MARA + "She hid it.\n"]),
    st.booleans(),
)


@settings(max_examples=3, phases=[Phase.generate])
@given(st.lists(STEPS, min_size=2, max_size=3))
def test_after_any_edits_importing_again_proposes_nothing_and_players_read_no_gm_notes(store, steps):
    world = World.create(store)

    def bring(path, text, accept):
        notes = VAULT | {NOTE: None} | {path: text}
        files = [{"name": name, "text": text} for name, text in notes.items() if name and text]
        given = {"files": files, "folder": "Coast", "visibility": "PUBLIC", "accept": accept}
        return world.mutate("sourceImport", "edited { id } reviews { id }", universe=world.id, **given)

    for step in (*steps, (NOTE, MARA, True)):
        assert bring(*step)["userErrors"] == []
    assert bring(NOTE, MARA, True) == {"edited": [], "reviews": [], "userErrors": []}
    assert sum(name.startswith("Mara") for name in world.names()) == 1
    seen = readable(world.player())
    assert not any(word in seen for word in ("drowned", "hid it"))


def lorebook(**entries):
    listed = [{"uid": at, "key": [it], "comment": it, "content": entries[it]} for at, it in enumerate(entries)]
    return "world.json", json.dumps({"entries": dict(enumerate(listed))})


def test_a_reworded_table_or_lorebook_is_an_edit_and_a_mere_namesake_is_said_to_be_a_second_source(world, bring):
    def crew(*rows):
        return "crew.csv", "\n".join(["name,description", *rows])

    first = bring(crew("Mara,A pilot of the sound.", "Tobin,A cook."), lorebook(Orm="A port on stilts."), accept=True)
    edits = crew("Mara,She retired inland to keep bees.", "Ilsa,New here."), lorebook(Orm="Burnt down long ago.")
    edited = bring(*edits)
    assert edited["sources"] == []
    assert "Edit Mara: set the description to “She retired inland to keep bees.”" in summaries(edited)

    files = [{"name": "crew.csv", "text": "name,description\nOdile,Of another ship altogether."}]
    other = world.mutate("sourceImport", "sources { id } notices", universe=world.id, files=files)
    (notice,) = other["notices"]
    assert (len(other["sources"]), notice.split()[-1]) == (1, first["sources"][0]["id"])


def test_a_note_that_was_retired_and_put_back_has_its_entity_ties_and_portrait_again(world):
    pictured = VAULT | {
        NOTE: MARA.replace("type: npc", "type: npc\nimage: mara.png"),
        "Tobin.md": '---\ntype: npc\nallies: "[[Mara]]"\n---\nA smuggler.\n',
        "LICENSE": "Permission is hereby granted to Acme Press.",
    }

    def bring(notes):
        files = [{"name": name, "text": text} for name, text in notes.items() if text]
        files.append({"name": "art/mara.png", "base64": base64.b64encode(PNG).decode()})
        given = {"files": files, "folder": "Coast", "visibility": "PUBLIC", "accept": True}
        return world.mutate("sourceImport", FIELDS, universe=world.id, **given)

    def seen():
        player = world.player()
        texts = sorted(
            each["text"] for each in player.canon("claims(first: 100) { nodes { text } }")["claims"]["nodes"]
        )
        return texts, player.entity("The Heron", "description portrait { name size }")

    (skipped,) = bring(pictured)["skipped"]
    assert skipped["message"].startswith("LICENSE is a licence")
    before = seen()
    assert before[1]["portrait"] == {"name": "mara.png", "size": len(PNG)}
    world.commit(bring(pictured | {NOTE: None})["reviews"][0])
    assert "Mara" not in world.names()
    assert bring(pictured)["leftOpen"] == 0
    assert seen() == before
