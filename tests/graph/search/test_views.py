from graph.search import keywords, searching
from tests.worlds import World, character, end, fact, item, location, merge, move, rename, retcon, retire, secret, state


def test_only_current_claims_are_found_and_the_past_as_it_was(world, find, mode):
    then = world.write(character("Anne"), state("Anne", "mood", "gloomy"), fact("Anne", "Anne keeps bees."))
    world.write(state("Anne", "mood", "glad"), retcon(world.claim_id("Anne", "FACT")), fact("Anne", "Anne keeps hens."))
    world.write(end(world.claim_id("Anne", "FACT")))
    assert find(world, "Anne gloomy bees hens", mode, ["CLAIMS"]) == ["Anne's mood is glad."]
    past = find(world, "Anne gloomy bees hens", mode, ["CLAIMS"], as_of=then)
    assert sorted(past) == ["Anne keeps bees.", "Anne's mood is gloomy."]


def test_a_secret_move_leaves_a_player_with_the_old_place(world, find, mode):
    world.write(character("Anne"), item("Key"), location("Drawer"), location("Box"), move("Key", "Drawer"))
    world.write(move("Key", "Box", details=secret("Anne")))
    assert find(world.player(), "where is the key", mode, ["CLAIMS"]) == ["Key is in Drawer."]
    assert find(world.player("Anne"), "where is the key", mode, ["CLAIMS"]) == ["Key is in Box."]


def test_a_secret_alias_finds_nothing_for_a_player(world, find, mode):
    alias = {"editEntity": {"entity": "Aldric", "addAliases": ["Masked Poisoner"], "details": secret()}}
    world.write(character("Aldric"), state("Aldric", "age", "40"), alias)
    assert find(world, "the masked poisoner", mode)[0] == "Aldric"
    assert find(world.player(), "the masked poisoner", mode) == []


def test_a_secret_entity_hides_its_description_and_the_claims_about_it(world, find, mode):
    world.write(character("Spy", description="Poisons wells.", details=secret()), fact("Spy", "Wells are poisoned."))
    assert len(find(world, "poisoned wells", mode)) == 2
    assert find(world.player(), "poisoned wells", mode) == []


def test_hits_are_worded_in_the_names_of_the_view(world, find):
    world.write(character("Strider"), state("Strider", "mood", "wary"), rename("Strider", "Elessar", details=secret()))
    assert find(world, "wary")[0] == "Elessar's mood is wary."
    assert find(world.player(), "wary")[0] == "Strider's mood is wary."


def test_a_passage_is_found_once_its_source_is_revealed(world, find, mode):
    source, _ = world.source("The well is poisoned.")
    player = world.player()
    assert find(player, "poisoned well", mode) == []
    world.write({"revealSelection": {"sources": [source]}})
    assert find(player, "poisoned well", mode) == ["The well is poisoned."]
    assert find(player, "poisoned well", mode, as_of=0) == []


def test_merged_and_retired_entities_are_not_found(world, find):
    world.write(character("Tom Cooper"), character("Old Cooper"), character("Ghost Cooper", description="A cooper."))
    assert len(find(world, "cooper")) == 3
    world.write(merge("Old Cooper", "Tom Cooper"), retire("Ghost Cooper"))
    assert find(world, "cooper") == ["Tom Cooper"]


def test_secrets_are_filtered_before_any_limit(world, find, mode, monkeypatch):
    monkeypatch.setattr(keywords, "MOST_MATCHES", 3)
    monkeypatch.setattr(searching, "_FEWEST_CANDIDATES", 3)
    world.source(*(f"Red dragon {n}." for n in range(10)))
    world.source("Some say that a red dragon sleeps under the far hills.", visibility="PUBLIC")
    assert len(find(world.player(), "red dragon", mode, first=1)) == 1


def test_secrets_do_not_reorder_what_a_player_finds(store, find):
    public = ["An owl flew by.", "A fox ran by.", "A fox sat by."]
    plain, secretive = World.create(store), World.create(store)
    secretive.source(*(f"Owl number {n}." for n in range(30)))
    for world in (plain, secretive):
        world.source(*public, visibility="PUBLIC")
    assert find(secretive.player(), "fox owl", "KEYWORD") == find(plain.player(), "fox owl", "KEYWORD") == public
