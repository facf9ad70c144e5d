import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from tests.worlds import World, character, fact, item, location, move, relate, state

HIDING = "Anne hid the key while the house was sleeping."


@pytest.fixture(scope="module")
def nursery(store):
    world = World.create(store)
    world.write(
        character("Anne", description="A tidy girl who collects beetles."),
        character("Sally", aliases=["Little Sal"]),
        character("Will"),
        character("Éowyn"),
        item("Brass Key"),
        location("Drawer"),
        move("Brass Key", "Drawer"),
        state("Anne", "mood", "gloomy"),
        state("Sally", "mood", "glad"),
        state("Will", "mood", "cross"),
        relate("Anne", "ally of", "Sally"),
        fact("Anne", "She is afraid of thunder."),
        fact("Brass Key", "The key is rusty."),
    )
    world.source(HIDING, "北京的天气很好。", "Ils se retrouvèrent au café.", "京都在北边。")
    return world


def test_keywords_match_by_stem(nursery, find):
    assert find(nursery, "sleeps", "KEYWORD") == [HIDING]


def test_meaning_finds_what_shares_no_word(nursery, find):
    assert find(nursery, "who fears storms", "KEYWORD") == []
    assert find(nursery, "who fears storms", "SEMANTIC")[0] == "She is afraid of thunder."
    assert find(nursery, "who fears storms")[0] == "She is afraid of thunder."


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("where is the key", "Brass Key is in Drawer."),
        ("what is in the drawer", "Brass Key is in Drawer."),
        ("Anne mood", "Anne's mood is gloomy."),
        ("Will's mood", "Will's mood is cross."),
        ("Little Sal allies", "Anne is an ally of Sally."),
    ],
)
def test_a_structured_claim_is_found_by_its_entity(nursery, find, mode, question, answer):
    assert find(nursery, question, mode, ["CLAIMS"])[0] == answer


def test_a_relationship_is_not_near_every_short_text(nursery, find):
    assert "Anne is an ally of Sally." not in find(nursery, "who is it")
    assert find(nursery, "alliances", "SEMANTIC")[0] == "Anne is an ally of Sally."


def test_an_entity_named_exactly_comes_first(nursery, find, mode):
    assert find(nursery, "anne", mode)[0] == "Anne: A tidy girl who collects beetles."
    assert find(nursery, "little sal", mode)[0] == "Sally"


def test_an_entity_is_found_by_its_description(nursery, find, mode):
    assert find(nursery, "beetle collector", mode, ["ENTITIES"]) == ["Anne: A tidy girl who collects beetles."]


def test_in_and_first_narrow_the_hits(nursery, find, mode):
    assert find(nursery, "key", mode, ["PASSAGES"])[0] == HIDING
    assert find(nursery, "key", mode, ["ENTITIES"]) == ["Brass Key"]
    assert find(nursery, "key", mode, ["TURNS"]) == find(nursery, "key", mode, first=0) == []
    assert len(find(nursery, "key", mode, first=2)) == 2


def test_a_hit_has_just_one_of_an_entity_a_claim_and_a_passage(nursery):
    hits = nursery.canon('search(text: "key") { score entity { name } claim { text } passage { locator } }')["search"]
    kinds = [[kind for kind in ("entity", "claim", "passage") if hit[kind]] for hit in hits]
    assert {tuple(each) for each in kinds} == {("entity",), ("claim",), ("passage",)}
    assert [hit["score"] for hit in hits] == sorted((hit["score"] for hit in hits), reverse=True)


@pytest.mark.parametrize(
    ("text", "found"),
    [("eowyn", "Éowyn"), ("CAFE", "Ils se retrouvèrent au café."), ("北京怎么样", "北京的天气很好。")],
)
def test_accents_and_unspaced_scripts_are_found(nursery, find, text, found):
    assert find(nursery, text, "KEYWORD") == [found]


@pytest.mark.parametrize("text", ['"rusty', "NOT rusty", "-rusty", "words:rusty", "rusty AND zebra", "`rusty`~ \\"])
def test_operators_are_plain_text(nursery, find, text):
    assert find(nursery, text, "KEYWORD") == ["The key is rusty."]


@pytest.mark.parametrize("text", ["", "*", "*:*", "rus*", "?!", "the of AND", "claims", "universe:uni*"])
def test_wildcards_and_stop_words_match_nothing(nursery, find, text):
    assert find(nursery, text, "KEYWORD") == []


@settings(max_examples=40)
@given(st.lists(st.text() | st.sampled_from([*'"\\+-!(){}[]^~*?:/`', " AND ", "&&", " key ", "\u0301"])).map("".join))
@example("key \ud800")
@example("key" * 5_000)
@example(" ".join(f"key{each} {each}" for each in range(5_000)))
def test_any_text_gives_no_error(nursery, find, text):
    assert len(find(nursery, text)) <= 10


def test_too_many_hits_are_refused(nursery):
    query = 'query($id: String!) { universe(ref: $id) { canon { search(text: "key", first: 501) { text } } } }'
    assert nursery.error(query, id=nursery.id) == "TOO_LARGE"


def test_more_hits_take_no_more_queries(world, statements):
    nested = "entity { parent { name } } claim { text subject { name } } passage { source { title } }"

    def cost(numbers):
        world.write(*(each for n in numbers for each in (item(f"Lamp {n}"), state(f"Lamp {n}", "lamp oil", "low"))))
        world.source(*(f"Lamp {n} was lit." for n in numbers))
        world.canon('search(text: "lamp") { text }')
        statements.clear()
        hits = world.canon(f'search(text: "lamp", first: 100) {{ {nested} }}')["search"]
        assert len(hits) == 3 * numbers.stop
        return len(statements)

    assert cost(range(2)) == cost(range(2, 20))


def test_meaning_looks_up_words_only_to_choose_among_many_claims(nursery, find, statements, monkeypatch):
    assert find(nursery, "Anne mood", "SEMANTIC")[0] == "Anne's mood is gloomy."
    # For the names.
    assert statements.count("queries/search/by_words") == 1
    monkeypatch.setattr("graph.search.searching.MOST_SENTENCES", 1)
    assert find(nursery, "Anne mood", "SEMANTIC")[0] == "Anne's mood is gloomy."
