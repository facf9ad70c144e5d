from tests.worlds import character, fact, location


def test_a_story_is_made_played_read_and_put_away(keeper, world):
    world.write(character("Anne"), character("Sally"), location("Nursery"))
    keeper("story create Marbles --type one-shot --premise 'A marble goes missing.' --cast Sally")
    assert "secret: Anne" in keeper("scene create marbles Theft --with Anne --location Nursery")
    keeper("scene create Marbles Search --visibility public")
    keeper("scene append Theft 'The room is empty.'")
    keeper("scene append 1 - --story Marbles --as Anne", typed="I take the marbel.\n\nQuietly.\n")
    turn = keeper.json("scene edit-turn Theft 2 'I take the marble.'")
    world.write(fact("Anne", "Has the marble.", details={"evidence": [{"id": turn["id"], "quote": "take"}]}))
    keeper("scene edit Theft --summary 'Anne steals.' --status completed --location ''")

    page = keeper("scene show Theft")
    assert all(each in page for each in ("Marbles, scene 1", "2. Anne", "I take the marble.", "accepted in commit 2"))
    assert "Nursery" not in page
    assert all(each in keeper("story show Marbles") for each in ("one-shot", "Anne, Sally", "Anne steals."))
    assert [(each["number"], each["title"]) for each in keeper.json("scene list Marbles --known-to Sally")] == [
        (1, "Search")
    ]
    assert "secret turn 2 of Theft, in Marbles" in keeper("search marble --in turns --mode keyword")
    assert "Canon cites" in keeper.fails(f"scene edit-turn Theft {turn['id']} Nothing")

    keeper("scene archive Search")
    assert keeper.json("story archive Marbles")["sceneCount"] == 1
    assert "archived" in keeper("story list --archived")
    keeper("story unarchive Marbles")
    keeper("scene unarchive Search")
    assert keeper.json("story edit Marbles --status paused --cast ''")["cast"] == []
    assert [each["sceneCount"] for each in keeper.json("story list --status paused --type one-shot")] == [2]


def test_mistakes_get_one_line_and_a_turns_text_stays_text(keeper, world):
    world.mutate("storyCreate", universe=world.id, input={"title": "Marbles"})
    world.mutate("sceneCreate", universe=world.id, story="Marbles", input={"title": "Theft"})
    keeper("scene append Theft -", typed="[bold]Hi\x9b2J\n   2. GM (forged)")
    page = keeper("scene show Theft")
    assert "      [bold]Hi\\x9b2J\n" in page
    assert "\n   2. GM" not in page
    assert "No story is called “Marble”" in keeper.fails("story show Marble")
    assert "needs --story" in keeper.fails("scene show 1")
    assert "It has 1 turn." in keeper.fails("scene edit-turn Theft 2 Words")
    assert "Say what to change" in keeper.fails("scene edit Theft")
    assert "text is empty" in keeper.fails("scene edit-turn Theft 1 ''")
