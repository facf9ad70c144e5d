"""A folder of notes that its owner goes on editing."""

import base64
import io
import zipfile

from tests.graph.imports.coast import BEES, FIELDS, MARA, VAULT, readable, summaries
from tests.worlds import character, fact, retire, secret

CITED = "id text provenance { evidence { isGone quote } }"


def test_notes_become_entities_and_a_player_gets_all_but_the_gm_notes(world, sync):
    assert sync()["leftOpen"] == 0
    player = world.player()
    assert player.entity("The Heron", "name kind parent { name }") == {
        "name": "Mara",
        "kind": "CHARACTER",
        "parent": {"name": "Saltmere"},
    }
    assert player.texts("Mara", "RELATIONSHIP") == ["Mara is a member of Tide Guild."]
    assert "drowned" in readable(world)
    assert "bees" in readable(player)
    assert not any(each in readable(player) for each in ("drowned", "GM", "Mara.md"))
    assert player.canon('search(text: "drowned", mode: KEYWORD) { score }')["search"] == []


def test_a_vault_is_the_same_when_renamed_or_zipped(world, sync):
    sync()
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, text in VAULT.items():
            archive.writestr(f"Backup/{name}", text)
    files = [{"name": "backup.zip", "base64": base64.b64encode(packed.getvalue()).decode()}]
    again = world.mutate("sourceImport", FIELDS, universe=world.id, files=files, accept=True)
    assert (sorted(again["unchanged"]), again["reviews"], again["removed"]) == (sorted(VAULT), [], [])


def test_another_folder_of_the_same_name_deletes_nothing(world, sync):
    sync()
    other = sync(dict.fromkeys(VAULT) | {"Orm.md": "---\ntype: location\n---\nAn island.\n"})
    assert (other["removed"], world.names()) == ([], ["Mara", "Orm", "Saltmere", "Tide Guild"])


def test_an_edit_proposes_only_the_difference_and_marks_what_lost_its_evidence(world, sync):
    sync()
    edited = sync({"People/Mara.md": MARA.replace(BEES, "She keeps pigeons.")}, visibility=None)
    assert (edited["edited"], len(edited["unchanged"])) == ([{"title": "Mara"}], 2)
    (added,), (lost,) = summaries(edited, "COMMITTED"), summaries(edited, "OPEN")
    assert ("pigeons" in added, "secret" in added, lost.startswith("Never true"), "bees" in lost) == (
        True,
        False,
        True,
        True,
    )
    claims = world.claims("Mara", "CONTEXT", fields=CITED)
    assert [each["text"] for each in claims if each["provenance"]["evidence"][0]["isGone"]] == [
        each["text"] for each in claims if "bees" in each["text"]
    ]
    assert world.canon('search(text: "honey", mode: KEYWORD, in: [PASSAGES]) { score }')["search"] == []
    assert world.canon('search(text: "pigeons", mode: KEYWORD, in: [PASSAGES]) { score }')["search"] != []

    sync()
    assert {each["status"] for each in world.changes(edited["reviews"][0])} == {"COMMITTED", "REJECTED"}
    restored = next(each for each in world.claims("Mara", "CONTEXT", fields=CITED) if "bees" in each["text"])
    assert not restored["provenance"]["evidence"][0]["isGone"]


def test_text_that_moves_into_the_gm_notes_leaves_players_passages_and_is_proposed_for_concealing(world, sync):
    sync()
    moved = sync({"People/Mara.md": MARA.replace("## Habits", "## Secrets")})
    assert "bees" not in str(world.player().universe("sources { nodes { passages { nodes { text } } } }"))
    world.commit(moved["reviews"][0])
    assert "bees" not in readable(world.player())
    assert "bees" in readable(world)
    commented = sync(
        {"Tide Guild.md": VAULT["Tide Guild.md"].replace("The pilots' union.", "%% The pilots' union. %%")}
    )
    assert "Conceal “The pilots' union.” from everyone" in summaries(commented)
    assert "Edit Tide Guild: clear the description" in summaries(commented)


def test_a_renamed_and_moved_note_keeps_its_entity(world, sync):
    sync()
    before = world.entity("Mara")["id"]
    renamed = sync({"People/Mara.md": None, "Pilots/Mara Voss.md": MARA + "\nShe regrets it.\n"})
    assert (renamed["sources"], renamed["removed"], summaries(renamed, "OPEN")[0]) == (
        [],
        [],
        "Rename Mara to Mara Voss.",
    )
    world.commit(renamed["reviews"][0])
    assert world.entity("Mara Voss")["id"] == before
    assert world.names() == ["Mara Voss", "Saltmere", "Tide Guild"]


def test_a_deleted_note_proposes_its_retirement_and_an_unreadable_one_does_not(world, sync):
    sync()
    broken = sync({"People/Mara.md": "---\ntype: [npc\n---\n"})
    assert (len(broken["skipped"]), broken["removed"], broken["reviews"]) == (1, [], [])
    deleted = sync({"People/Mara.md": None})
    assert [each.split(",")[0] for each in summaries(deleted, "OPEN")] == ["Retire Mara"]
    assert "Mara" in world.names()
    assert sync({"People/Mara.md": None})["reviews"] == []


def test_notes_of_one_name_are_two_things_with_their_own_ties(world, sync):
    dellos = {
        "Places/Dello.md": '---\ntype: location\nlocation: "[[Saltmere]]"\n---\nA quay.\n',
        "Isles/Dello.md": "---\ntype: location\n---\nA rock.\n",
    }
    assert sync(dellos)["leftOpen"] == 0
    found = world.canon("entities { nodes { name description parent { name } } }")["entities"]["nodes"]
    assert {each["description"]: each["parent"] for each in found if each["name"] == "Dello"} == {
        "A quay.": {"name": "Saltmere"},
        "A rock.": None,
    }


def test_what_a_person_wrote_corrected_rejected_or_retired_stays_so(world, sync):
    world.write(character("Mara", description="My own words."), fact("Mara", "She is left-handed."))
    (review,) = sync(accept=False)["reviews"]
    tie = next(each for each in review["changes"]["nodes"] if "member" in each["summary"])
    world.commit(review, reject=[{"change": tie["id"]}])
    bees = next(each for each in world.claims("Mara", "CONTEXT") if "bees" in each["text"])
    world.write({"correctClaim": {"claim": bees["id"], "text": "She keeps wasps."}}, retire("Saltmere"))

    edits = {name: text.replace("---\n", "---\n\n", 1) + "\nIt is autumn.\n" for name, text in VAULT.items()}
    again = sync(edits)
    assert len(again["edited"]) == 3
    assert not any(word in each for each in summaries(again) for word in ("member", "bees", "wasps", "Saltmere"))
    assert world.entity("Mara", "description") == {"description": "My own words."}
    assert world.names() == ["Mara", "Tide Guild"]


def test_an_edit_before_the_review_is_decided_replaces_only_what_it_changed(world, sync):
    (first,) = sync(accept=False)["reviews"]
    sync({"People/Mara.md": MARA.replace(BEES, "She keeps pigeons.")})
    assert ["bees" in each["summary"] for each in world.changes(first) if each["status"] == "REJECTED"] == [True]
    assert world.names() == ["Mara", "Saltmere", "Tide Guild"]
    assert any("pigeons" in each for each in world.texts("Mara", "CONTEXT"))


def test_a_secret_folder_is_pointed_out_and_its_rule_is_remembered(world, sync):
    cult = {"Secret Societies/Eels.md": "---\ntype: faction\n---\nThey worship the deep.\n"}
    files = [{"name": name, "text": text} for name, text in (VAULT | cult).items()]
    fields = "notices files { name shownNames hiddenNames hidden { text } }"
    preview = world.mutate("sourcePreview", fields, files=files, folder="Coast", visibility="PUBLIC")
    assert "Secret Societies" in preview["notices"][0]
    assert preview["files"][0]["shownNames"] == ["Mara", "The Heron"]
    assert "drowned" in str(preview["files"][0]["hidden"])
    assert world.universe("sources { totalCount }")["sources"]["totalCount"] == 0

    assert sync(cult, rules={"secret": ["folder:Secret Societies"]})["notices"] == []
    sync(cult | {"Secret Societies/Crabs.md": "---\ntype: faction\n---\nThey walk sideways.\n"})
    assert world.player().names() == ["Mara", "Saltmere", "Tide Guild"]
    assert {"Crabs", "Eels"} < set(world.names())


def test_a_public_note_does_not_give_away_a_secret_name(world, sync):
    world.write(character("Aldric"), {"editEntity": {"entity": "Aldric", "addAliases": ["Mara"], "details": secret()}})
    assert sync()["leftOpen"] > 0
    assert world.player().entity("Aldric", "aliases description parent { name }") == {
        "aliases": [],
        "description": None,
        "parent": None,
    }


def test_a_look_at_the_past_shows_no_words_that_were_added_after_a_source_was_concealed(world, sync):
    source = next(each for each in sync()["sources"] if each["title"] == "Mara")
    public = world.head
    world.write({"concealSelection": {"sources": [source["id"]]}})
    sync({"People/Mara.md": MARA.replace(BEES, "She keeps pigeons.")})
    found = 'search(text: "pigeons", mode: KEYWORD) { score }'
    assert world.canon(found)["search"] != []
    assert world.player().canon(found, as_of=public)["search"] == []
