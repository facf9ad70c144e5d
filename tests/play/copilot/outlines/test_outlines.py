import json

import pytest

from graph.canon.standing import gone
from graph.errors import RefusedError
from graph.outlines.arcs import Arc, ArcTemplate
from graph.outlines.documents import from_yaml, patched
from graph.time.reads import view_now
from play.copilot.outlines.casting import Casting
from play.copilot.outlines.drafting import filled
from tests.play.copilot.outlines.desks import OUTLINE, Desk, messages, statuses
from tests.worlds import character, fact, faction, item, location, merge, move, relate, retcon, retire, state

ARC = """
title: The ledger
protagonists: [Ada]
antagonists: [Vane]
supporting: [Groom, Clerk]
milestones:
  - name: Inside
    description: Ada got into the mill.
    when: place('Ada') == 'Mill'
    changes: [{setState: {entity: Ada, key: wanted, value: yes}}]
  - {name: Favoured, when: favor > 3}
endings:
  - {name: Proof, needs: [Ledger], after: [Inside]}
  - {name: Unseen, unless: [Inside]}
  - {name: Duel, needs: [Vane]}
"""


@pytest.mark.parametrize("template", ArcTemplate)
def test_every_template_makes_a_whole_outline_of_an_empty_world(template):
    arc = Arc.read(patched({}, filled(template, Casting(None)), (), Arc.PARTS))
    arc.check()
    assert "{" not in arc.model_dump_json().replace('{"', "")
    assert len(arc.endings) == (0 if template is ArcTemplate.CUSTOM else 3)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("- a list", "must have keys"),
        ("title: [", "broken YAML"),
        ("title: A\nendigs: [a]", "endigs"),
        ("title: A\nendings: [{name: B, after: [C]}]", "no milestone"),
        ("title: A\nendings: [{name: B}]\nmilestones: [{name: b}]", "Two parts"),
        ("title: A\nmilestones: [{name: B, when: 'a.b'}]", "holds more than"),
        ("title: A\nmilestones: [{name: B, changes: [{smite: {entity: C}}]}]", "smite"),
    ],
)
def test_a_faulty_outline_is_refused_with_its_cause(text, said):
    with pytest.raises(RefusedError, match=said):
        Arc.read(from_yaml(text, Arc.PARTS)).check()


def test_a_draft_is_cast_from_canon_and_notices_when_that_is_retconned(world, server, connect):
    desk = Desk.laid(world)
    server.says(json.dumps({"items": [{"n": 2, "text": "One chance comes, under the eyes of Vane."}]}))
    drafted = desk.do("outlineDraft", f"model outline {{ {OUTLINE} }}", template="HEIST", connection=connect())
    outline = drafted["outline"]
    roles = [
        [each["name"] for each in outline[role]] for role in ("protagonists", "antagonists", "supporting", "places")
    ]
    assert roles == [["Ada", "Bo"], ["Vane"], ["Cook"], ["Harbour"]]
    assert (drafted["model"], outline["incident"]) == ("scripted", "One chance comes, under the eyes of Vane.")
    assert {"text": outline["conflict"]} in outline["grounds"]
    assert (outline["problems"], desk.head) == ([], 1)

    desk.write(retcon(desk.claim_id("Ada", "RELATIONSHIP")), relate("Vane", "ALLY_OF", "Bo"))
    assert [each["kind"] for each in desk.outline()["problems"]] == ["RETCONNED", "ALLIED_ANTAGONIST"]


def test_an_outline_follows_canon_and_changes_it_only_through_a_review(world):
    desk = Desk.laid(world)
    desk.do("outlineCreate", yaml=ARC)
    desk.write(move("Ada", "Mill"), merge("Clerk", "Cook"), retire("Groom"))
    outline = desk.outline()
    assert statuses(outline["milestones"]) == {"Inside": "SUGGESTED", "Favoured": "OPEN"}
    assert outline["supporting"] == [{"name": "Groom"}, {"name": "Cook"}]
    assert [each["kind"] for each in outline["problems"]] == ["GONE", "BROKEN_CONDITION"]

    review = desk.do("outlineAdopt", "review { id }", outline="the ledger", step="inside")["review"]
    assert desk.state("Ada", "wanted") is None
    assert review["id"] in desk.refusal("outlineAdopt", outline="The ledger", step="Inside")["message"]
    assert desk.refusal("outlineEdit", outline="The ledger", yaml=ARC, revision=outline["revision"])["code"] == "STALE"
    desk.do("outlineEdit", outline="The ledger", yaml=desk.outline()["yaml"])
    adopted = desk.commit(review)["commit"]["number"]
    assert desk.state("Ada", "wanted") == "yes"
    assert statuses(desk.outline()["endings"]) == {"Proof": "SUGGESTED", "Unseen": "CLOSED", "Duel": "OPEN"}

    desk.write(fact("Mill", "The mill burned down.", "EVENT"))
    said = messages(desk.outline())
    assert "Ledger was lost with what it was in" in said
    assert "Only one ending is left, “Duel”" in said
    desk.revert(adopted)
    assert statuses(desk.outline()["endings"])["Unseen"] == "OPEN"


def test_the_dead_and_the_destroyed_are_gone_until_they_come_back(world):
    people = ("Slain", "Raised", "Rumoured", "Killer", "Porter")
    world.write(
        *(location("Tower"), location("Bridge"), location("Cellar", parent="Tower"), item("Cask", parent="Cellar")),
        *(character(each, parent="Tower") for each in people),
        *(item("Key", parent="Porter"), item("Wreath"), item("Vase")),
        relate("Killer", "KILLED", "Slain"),
        state("Raised", "status", "dead"),
        fact("Rumoured", "Rumoured is said to be dead."),
        state("Tower", "condition", "destroyed"),
        fact("Bridge", "Bridge collapsed.", "EVENT"),
        fact("Vase", "Killer tried to destroy the Vase.", "EVENT"),
    )
    world.write(
        fact("Raised", "Raised was resurrected.", "EVENT"),
        fact("Bridge", "Bridge was rebuilt.", "EVENT"),
        move("Wreath", "Tower"),
    )
    names = {each["id"]: each["name"] for each in world.canon("entities { nodes { id name } }")["entities"]["nodes"]}
    lost = gone(world.store, view_now(world.store, world.id, world.head), [*names, "ent_0"])
    assert (lost.pop("ent_0"), {names[uid] for uid in lost}) == (None, {"Slain", "Tower", "Cellar", "Cask"})


def test_a_draft_takes_the_side_that_the_party_shares_and_not_that_of_one_member(world):
    desk = Desk.laid(world)
    desk.write(
        *map(faction, ("Wives", "Court")),
        *(relate(each, "MEMBER_OF", "Guild") for each in ("Ada", "Bo")),
        relate("Bo", "MEMBER_OF", "Wives"),
        relate("Guild", "WORKS_FOR", "Court"),
        *(relate("Wives", "ENEMY_OF", each) for each in ("Court", "Guild")),
    )
    desk.do("outlineDraft", template="THREE_ACT")
    assert {each["name"] for each in desk.outline()["antagonists"]} == {"Vane", "Wives"}
