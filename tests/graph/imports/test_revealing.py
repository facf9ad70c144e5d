HANDOUT = {
    "name": "handout.md",
    "text": "Mara is a pilot. She lives in Saltmere. Mara owns a boat. Everyone likes Mara.",
}
NOTES = {
    "name": "notes.md",
    "text": "Princess Mara Targen is the lost heir. Mara Targen fears the king. Princess Mara hides her ring.",
}
EVERYTHING = "entities { nodes { name aliases } } claims { nodes { text provenance { evidence { quote } } } }"


def imported(world, *files):
    made = world.mutate("sourceImport", "sources { id }", universe=world.id, files=list(files), accept=True)
    return [source["id"] for source in made["sources"]]


def test_revealing_one_file_of_an_import_reveals_no_name_from_another(world):
    _, handout = imported(world, NOTES, HANDOUT)
    assert "Targen" in world.entity("Mara")["name"]
    world.write({"revealSelection": {"sources": [handout]}})
    player = world.player()
    assert player.entity("Mara", "name aliases") == {"name": "Mara", "aliases": []}
    assert "Mara owns a boat." in player.texts("Mara", "FACT")
    assert "Targen" not in str(player.canon(EVERYTHING))


def test_revealing_a_source_shows_the_entities_that_an_earlier_one_named(world):
    imported(world, {"name": "first.md", "text": "Mara is a spy. Mara owns a spyglass. Mara fears the king."})
    (handout,) = imported(world, HANDOUT)
    world.write({"revealSelection": {"sources": [handout]}})
    facts = world.player().texts("Mara", "FACT")
    assert "Mara owns a boat." in facts
    assert "spy" not in str(world.player().canon(EVERYTHING))


def test_revealing_a_source_leaves_out_what_an_edit_has_made_gm_only(world):
    note = "---\ntype: npc\n---\nShe reads the channel well.\n\n## Habits\nShe keeps bees on the roof.\n"
    (source,) = imported(world, {"name": "Mara.md", "text": note})
    imported(world, {"name": "Mara.md", "text": note.replace("Habits", "Secrets")})
    world.write({"revealSelection": {"sources": [source]}})
    assert world.player().texts("Mara", "CONTEXT") == ["She reads the channel well."]


def test_what_waits_for_an_entity_that_cannot_be_made_calls_it_by_name(world, bring):
    (review,) = bring(("Narrator.md", "---\ntype: npc\n---\nHe tells it all.\n"))["reviews"]
    _, waiting = world.changes(review, "summary problems { message }")
    assert "ent_" not in str(waiting)
    assert "Narrator" in waiting["problems"][0]["message"]
