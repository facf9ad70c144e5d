"""Universes, entities, history, search, tokens and verify."""

from functools import partial

import pytest

from api import operations
from api.cli import client
from graph.access.tokens import authenticate
from graph.errors import UnauthenticatedError
from tests.worlds import World, character, fact, item, location, move, relate, secret, state, unique


@pytest.fixture
def manor(world):
    _, (passage,) = world.source("Sally keeps bees on the roof.")
    world.write(
        location("Manor"),
        location("Study", parent="Manor"),
        character("Sally", parent="Study", fields={"role": "PC"}, aliases=["Sal"]),
        character("Anne"),
        item("Key", parent="Study"),
        state("Sally", "mood", "calm"),
        relate("Sally", "FRIEND_OF", "Anne", weight=0.5),
        fact("Sally", "Sally is a beekeeper.", details={"evidence": [{"id": passage, "quote": "keeps bees"}]}),
        fact("Sally", "I was stung.", kind="MEMORY"),
    )
    world.write(state("Sally", "mood", "cross"), move("Key", "Manor", details=secret("Anne")))
    return world


def test_a_universe_is_made_edited_deleted_and_brought_back_by_name(canonry):
    name = unique("Atlas")
    canonry(f"universe create '{name}' --genre horror --tone dark")
    assert "already called" in canonry.fails(f"universe create '{name}'")
    canonry(f"universe edit '{name}' --tone '' --tech-level steam")
    shown = canonry.json(f"universe show '{name}'")
    assert (shown["genre"], shown["tone"], shown["techLevel"]) == ("horror", None, "steam")
    canonry(f"universe delete '{name}'")
    assert name not in canonry("universe list")
    assert name in canonry("universe list --deleted")
    canonry(f"universe undelete '{name}' --name '{name} II'")
    assert shown["id"] in canonry(f"universe show '{name} II'")


def test_the_universe_may_be_left_out_only_when_there_is_one(canonry, manor, store, monkeypatch):
    World.create(store)
    assert "--universe" in canonry.fails("entity list")
    # The database is shared by all tests, but a keeper's token sees one universe of it.
    monkeypatch.setattr(operations, "execute", partial(operations.execute, viewer=manor.seen_by("KEEPER").viewer))
    assert "Sally" in canonry("entity list")


def test_entities_are_filtered_by_kind_and_prefix(keeper, manor):
    assert [each["name"] for each in keeper.json("entity list --kind LOCATION")] == ["Manor", "Study"]
    assert [each["name"] for each in keeper.json("entity list --prefix s --kind character")] == ["Sally"]


def test_a_list_longer_than_a_page_is_whole_unless_limited(keeper, manor, monkeypatch):
    monkeypatch.setattr(client, "_LARGEST_PAGE", 2)
    assert [each["name"] for each in keeper.json("entity list")] == ["Anne", "Key", "Manor", "Sally", "Study"]
    assert "and 2 more" in keeper("entity list --limit 3")


def test_an_entity_page_has_its_fields_place_claims_ids_and_evidence(keeper, manor):
    page = keeper("entity show sal")
    for part in (
        "PC",
        "Manor > Study",
        "mood is cross",
        "weight 0.5",
        "I was stung.",
        "“keeps bees” (Notes, passage 1)",
    ):
        assert part in page
    assert f"{manor.claim_id('Sally', 'FACT')}  Sally is a beekeeper." in page
    assert "calm" not in page
    assert "calm" in keeper("entity show Sally --past").partition("No longer true")[2]


def test_an_entity_is_shown_as_it_was_and_as_a_character_knows_it(keeper, manor):
    assert "mood is calm" in keeper("entity show Sally --as-of 1")
    assert "Key is in Study" in keeper("entity show Key --known-to Sally")
    assert "Key is in Manor.  [secret, known to Anne]" in keeper("entity show Key")


def test_an_unknown_name_gets_a_suggestion_and_an_ambiguous_one_its_candidates(keeper, world):
    world.write(character("Marguerite"), character("Tom"), character("Tom", distinct=True))
    assert "Did you mean “Marguerite”?" in keeper.fails("entity show Margerite")
    assert keeper.fails("entity show Tom").count("ent_") == 2


def test_history_lists_commits_and_shows_what_they_changed(canonry, keeper, manor):
    assert [each["number"] for each in keeper.json("history")] == [2, 1]
    assert [each["number"] for each in keeper.json("history --entity Study")][-1] == 1
    assert "mood" not in keeper("history --entity Key")
    shown = keeper("history show 2 --entity Sally")
    assert "past: Sally's mood is calm." in shown
    assert "Key" not in shown
    assert canonry(f"history -u {manor.id} --entity Sally show 2") == shown
    assert "no commit 3" in keeper.fails("history show 3")


def test_diff_runs_to_the_newest_commit_by_default(keeper, manor):
    assert [each["kind"] for each in keeper.json("diff 1")] == ["SUPERSEDED", "SUPERSEDED"]
    assert "cross" not in keeper("diff 0 1")
    assert keeper("diff 2") == "Nothing differs.\n"


def test_search_finds_only_where_it_is_told_and_what_a_character_knows(keeper, manor):
    assert manor.claim_id("Sally", "FACT") in keeper("search beekeeper --mode keyword --in claims")
    assert "secret passage in Notes" in keeper("search roof --mode keyword")
    assert keeper.json("search roof --mode keyword --known-to Anne") == []
    assert keeper.json("search cross --mode keyword --as-of 1") == []


def test_a_token_works_until_it_is_revoked_by_name(keeper, manor, store):
    secret = keeper("token create Sam --character Sally").splitlines()[-1]
    assert authenticate(store, secret, "no admin").name == "Sam"
    assert "Sally" in keeper("token list")
    assert secret not in keeper("token list --json")
    keeper("token revoke sam")
    with pytest.raises(UnauthenticatedError):
        authenticate(store, secret, "no admin")
    assert "revoked" in keeper("token list")


def test_token_admin_prints_the_token_that_it_keeps(canonry, tmp_path):
    assert canonry("token admin") == (tmp_path / "home/admin-token").read_text(encoding="utf-8")


def test_verify_fails_on_a_finding(canonry, store):
    world = World.create(store)
    world.write(character("Sally"), character("Anne"), relate("Sally", "FRIEND_OF", "Anne"))
    assert "sound" in canonry(f"verify -u {world.id}")
    cut = "MATCH (:Character {universe: $universe})-[tie:FRIEND_OF]->() DELETE tie"
    store.driver.execute_query(cut, universe=world.id)
    result = canonry.run(f"verify -u {world.id}")
    world.mutate("universeDelete", universe=world.id)
    assert result.status == 1
    assert "finding" in result.out
    assert result.err.splitlines()[-1].startswith("canonry: Verification failed")


def test_a_persons_token_comes_with_a_link_once_the_public_address_is_known(keeper, monkeypatch):
    assert "link" not in keeper.json("token create Ann --role keeper")
    monkeypatch.setenv("CANONRY_PUBLIC_URL", "https://canon.example.org/")
    made = keeper.json("token create Bob --role keeper")
    assert made["link"] == f"https://canon.example.org/sign-in#token={made['token']}"
    assert "link" not in keeper.json("token create Bot --role agent --narrator")
