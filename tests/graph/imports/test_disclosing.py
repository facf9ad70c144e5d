"""Revealing one file tells nothing that only another file says."""

from tests.worlds import character

TRUTH = """name,type,aliases,description
Mara,villain,The Heron,She drowned the harbour master.
Tobin,villain,,He sells pilots to the wreckers.
"""
FIELDS = "aliases description ... on Character { role }"
EVERYTHING = """entities { nodes { name aliases description ... on Character { role } } }
    claims(first: 100) { nodes { text } }"""


def note(text):
    return f"---\ntype: character\n---\n{text}\n"


def ids(payload):
    return [source["id"] for source in payload["sources"]]


def test_revealing_a_file_shows_no_description_or_field_that_a_secret_file_gave(world, bring):
    # Tobin's handout comes before the secret file and Mara's after it.
    early = bring(("crew.csv", "name,age\nTobin,40\n"), accept=True)
    bring(("truth.csv", TRUTH), accept=True)
    late = bring(("Mara.md", note("Mara is a pilot.")), accept=True)
    before = world.head
    review = world.propose({"revealSelection": {"sources": [*ids(early), *ids(late)]}})
    world.commit(review)

    player = world.player()
    assert player.entity("Mara", FIELDS) == {"aliases": [], "description": "Mara is a pilot.", "role": None}
    assert player.entity("Tobin", FIELDS) == {"aliases": [], "description": None, "role": None}
    assert player.canon('search(text: "drowned wreckers", mode: KEYWORD) { score }')["search"] == []
    assert "drowned" not in str([player.canon(EVERYTHING), player.canon(EVERYTHING, as_of=before)])
    assert sorted(world.texts("Mara", "CONTEXT")) == [
        "Mara is a pilot.",
        "She drowned the harbour master.",
        "role: ANTAGONIST",
    ]
    assert "secret context" in review["changes"]["nodes"][0]["summary"]
    assert world.findings() == []

    world.revert(world.head)
    assert world.entity("Mara", "description") == {"description": "She drowned the harbour master."}
    (direct,) = world.propose({"revealSelection": {"entities": ["Mara"], "withClaims": False}})["changes"]["nodes"]
    assert "came from “truth”" in direct["summary"]


def test_a_file_does_not_give_away_whose_secret_name_it_uses(world, bring):
    world.write(character("Mara"))
    bring(("truth.csv", TRUTH), accept=True)
    assert world.player().entity("Mara", FIELDS) == {"aliases": [], "description": None, "role": None}
    rumours = bring(
        ("The Heron.md", note("She wrecks ships.")),
        ("Tobin.md", note("He cooks.")),
        ("rumours.txt", "The Heron is a thief. Mara owns a boat."),
        accept=True,
    )
    assert "wrecks" in str(world.texts("Mara", "CONTEXT"))
    world.write({"revealSelection": {"sources": ids(rumours)}})
    player = world.player()
    assert (player.texts("Mara", "FACT"), player.texts("Mara", "CONTEXT")) == (["Mara owns a boat."], [])
    assert player.entity("Tobin", "description") == {"description": "He cooks."}
    assert "Heron" not in str(player.canon(EVERYTHING))


def test_an_alias_from_a_file_that_a_character_reads_shows_them_no_other_file(world, bring):
    world.write(character("Sally"))
    bring(("truth.csv", TRUTH), accept=True)
    letter = bring(("letter.csv", "name,aliases\nOrm,\n"), accept=True)
    world.write({"revealSelection": {"sources": ids(letter), "characters": ["Sally"]}})
    (review,) = bring(("letter.csv", "name,aliases\nOrm,\nTobin,Cookie\n"))["reviews"]
    world.commit(review)
    assert world.player("Sally").entity("Cookie", FIELDS) == {"aliases": [], "description": None, "role": None}
