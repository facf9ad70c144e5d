"""Retcon, revert, rollback, reveal and conceal: each opens a review and shows what it would do."""

import pytest

from tests.worlds import character, fact, faction, location, relate, secret, state


@pytest.fixture(autouse=True)
def village(world):
    world.write(
        location("Mill"),
        location("Forge"),
        character("Ada", parent="Mill"),
        character("Bram"),
        character("Cleo"),
        faction("Watch", leader="Cleo"),
        relate("Ada", "LOVES", "Bram", weight=0.8),
        state("Ada", "mood", "calm"),
        fact("Ada", "Ada is a spy.", details=secret("Bram")),
    )


def test_a_retcon_shows_what_rested_on_the_claim_and_says_how_to_commit(canonry, keeper, world):
    claim = world.claim_id("Ada", "FACT")
    world.write(fact("Bram", "I read her letters.", kind="MEMORY", details={"dependsOn": [claim]}))
    out = keeper(f"retcon {claim} --reason 'A slander.'", typed="y\n")
    assert "Bram's memory: I read her letters." in out
    assert "Had been told: Bram" in out
    assert world.claim(claim)["status"] == "CURRENT"
    canonry(out.partition("To commit it: canonry ")[2].splitlines()[0])
    assert world.claim(claim, "status retconReason") == {"status": "RETCONNED", "retconReason": "A slander."}


@pytest.mark.parametrize(("typed", "head"), [("y\n", 2), ("\n", 1), ("", 1)])
def test_at_a_terminal_only_yes_commits(keeper, world, typed, head):
    keeper(f"retcon {world.claim_id('Ada', 'FACT')} --reason No", typed=typed, terminal=True)
    assert world.head == head


@pytest.mark.parametrize(
    ("kind", "replacement", "text"),
    [
        ("FACT", "'Ada is a poet.'", "Ada is a poet."),
        ("STATE", "cross", "Ada's mood is cross."),
        ("PLACEMENT", "forge", "Ada is in Forge."),
        ("RELATIONSHIP", "Cleo", "Ada loves Cleo."),
        ("NAME", "Adah", "The name is Adah."),
    ],
)
def test_a_replacement_is_of_the_same_kind_and_audience(keeper, world, kind, replacement, text):
    claim = world.claim_id("Ada", kind)
    keeper(f"retcon {claim} --reason No --replace-with {replacement} --yes")
    found = world.claim(claim, "visibility replacedBy { kind text visibility }")
    assert found["replacedBy"] == {"kind": kind, "text": text, "visibility": found["visibility"]}


def test_a_replaced_memory_keeps_its_measures(keeper, world):
    world.write(fact("Bram", "It rained.", kind="MEMORY", importance=0.9, valence=-0.4))
    keeper(f"retcon {world.claim_id('Bram', 'MEMORY')} --reason No --replace-with 'It snowed.' -y")
    assert "It snowed.  [secret, known to Bram; importance 0.9; valence -0.4" in keeper("entity show Bram")


@pytest.mark.parametrize(
    ("kind", "carried", "terms"),
    [
        ("FACT", {"goal": {"aim": "GAIN", "priority": 1}}, "goal: to gain, priority 1"),
        ("AXIOM", {"rule": {"forbids": "PRESENCE", "binds": "SUBJECT"}}, "rule: Bram may not be within Forge"),
        ("CONTEXT", {"activation": {"keys": ["anvil"]}}, "in prompts after “anvil”"),
    ],
)
def test_a_replacement_keeps_a_goal_a_rule_or_an_activation_and_pages_say_it(keeper, world, kind, carried, terms):
    world.write(fact("Bram", "As it was.", kind=kind, involves=["Forge"], **carried))
    shown = keeper(f"retcon {world.claim_id('Bram', kind)} --reason No --replace-with 'As it is.' -y")
    for page in (shown, keeper("entity show Bram")):
        assert f"As it is. [{terms}]" in " ".join(page.split())


def test_a_proposal_that_cannot_be_committed_fails_and_leaves_no_open_review(keeper, world):
    assert "Atlantis" in keeper.fails(
        f"retcon {world.claim_id('Ada', 'PLACEMENT')} --reason No --replace-with Atlantis"
    )
    assert "No claim" in keeper.fails("retcon clm_0 --reason No")
    assert "Name an entity" in keeper.fails("reveal")
    assert "nothing to commit" in keeper("reveal Mill")
    assert "nothing to commit" in keeper("rollback 1")
    assert keeper.json("review list") == []


def test_revert_undoes_one_commit_and_names_what_is_in_its_way(keeper, world):
    world.write(state("Ada", "mood", "cross"))
    world.write(fact("Bram", "Bram bakes."))
    assert "refers to" in keeper.fails("revert 1 --yes")
    assert "- Ada's mood is cross." in keeper("revert 2 --yes")
    assert (world.state("Ada", "mood"), world.texts("Bram", "FACT")) == ("calm", ["Bram bakes."])


def test_a_long_rollback_is_shown_in_part_and_committed_whole(keeper, world):
    world.write(*(fact("Bram", f"Bram baked loaf {number}.") for number in range(25)))
    assert "and 5 more" in keeper("rollback 1")
    assert "whole" in keeper.fails("review walk")
    outcome = keeper.json("rollback 1 --yes")
    assert (outcome["commit"]["number"], len(outcome["changes"]), world.texts("Bram", "FACT")) == (3, 25, [])


def test_a_claim_is_revealed_to_a_party_and_concealed_from_a_character(keeper, world):
    claim = world.claim_id("Ada", "FACT")
    assert "known to Bram, Cleo" in keeper(f"reveal {claim} --party Watch --yes")
    keeper(f"conceal {claim} --from Bram --yes")
    assert world.claim(claim, "knownTo { name }")["knownTo"] == [{"name": "Cleo"}]


def test_an_entity_is_concealed_from_everyone_and_revealed_to_one(keeper, world):
    keeper("conceal Forge --yes")
    keeper("reveal Forge --to Ada --yes")
    assert "Forge" in world.names(known_to="Ada")
    assert "Forge" not in world.names(known_to="Bram")


def test_a_source_is_revealed_by_title_and_concealed_by_id(keeper, world):
    source, _ = world.source("A page.")
    player = world.player("Ada")
    keeper("reveal --source notes --yes")
    assert player.universe("counts { sources }")["counts"]["sources"] == 1
    keeper(f"conceal {source} --yes")
    assert player.universe("counts { sources }")["counts"]["sources"] == 0
