from tests.worlds import faction, location, move, relate, state

SAID = {
    ("The Ringers", "OWNS"): "The Ringers own Mill.",
    ("The Ringers", "watches over"): "The Ringers watch over Mill.",
    ("The Ringers", "SUPPLIES"): "The Ringers supply Mill.",
    ("The Ringers", "USES"): "The Ringers use Mill.",
    ("The Ringers", "HAS_CLAIM_ON"): "The Ringers have claim on Mill.",
    ("The Ringers", "BURNED"): "The Ringers burned Mill.",
    ("The Sons of Ash", "ALLY_OF"): "The Sons of Ash are allies of Mill.",
    ("The Sons of Ash", "SWORN_TO"): "The Sons of Ash are sworn to Mill.",
    ("The Court of Tides", "ALLY_OF"): "The Court of Tides is an ally of Mill.",
    ("The Abyss", "OWNS"): "The Abyss owns Mill.",
    ("James", "OWNS"): "James owns Mill.",
}


def test_a_verb_agrees_with_a_name_that_is_plainly_plural(world):
    world.write(
        location("Mill"),
        *map(faction, {name for name, _ in SAID}),
        *(relate(name, type, "Mill") for name, type in SAID),
        *(move("The Ringers", "Mill"), state("The Ringers", "mood", "grim")),
    )
    texts = world.canon("claims(kinds: [RELATIONSHIP, PLACEMENT, STATE]) { nodes { text } }")["claims"]["nodes"]
    others = {"The Ringers are in Mill.", "The Ringers' mood is grim."}
    assert {each["text"] for each in texts} == {*SAID.values(), *others}
