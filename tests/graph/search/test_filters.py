import pytest

from graph.search import keywords, searching
from tests.graph.stories.tables import Table
from tests.worlds import World, character, dated, fact, item, rename, retcon, secret, state

KEPT, BURNT, STOLEN = "The lamp is kept by Anne.", "The lamp burnt all night.", "A thief took the lamp."
SAID, WHISPERED = "I lit the lamp.", "The lamp is a signal."
ASKED = """query($id: String!, $where: SearchFilter) {
    universe(ref: $id) { canon { search(text: "lamp", where: $where) { text } } } }"""


def citing(uid, **more):
    return {"evidence": [{"id": uid, "quote": "lamp"}], **more}


@pytest.fixture(scope="module")
def house(store):
    world = Table.of(World.create(store)).lay()
    world.book, (kept, _) = world.source(KEPT, "A lamp needs oil.", visibility="PUBLIC")
    world.diary, (stolen,) = world.source(STOLEN)
    world.scene("Dusk", "Anne", "Sally", visibility="PUBLIC")
    world.scene("Plot", "Tom", visibility="SECRET")
    for scene in ("Dusk", "Plot"):
        world.do("sceneEdit", "id", scene=scene, input={"status": "ACTIVE"})
    said = world.say("Dusk", SAID, speaker="CHARACTER", entity="Anne")["id"]
    whispered = world.say("Plot", WHISPERED)["id"]
    world.write(
        item("Old Lamp"),
        character("Lamp Boy"),
        state("Sally", "lamp", "unlit"),
        fact("Anne", "She owns a lamp.", details=citing(kept)),
        fact("Sally", "She lost a lamp.", details=citing(stolen, visibility="PUBLIC")),
        fact("Tom", "He watches the lamp.", details=citing(whispered, visibility="PUBLIC")),
        fact("Anne", BURNT, "EVENT", details=citing(said, **dated("day 3"))),
        fact("Tom", "The lamp cracked.", "EVENT", details=dated("day 9")),
        character("Spy", details=secret()),
    )
    world.write(fact("Tom", "He sold the lamp."), fact("Tom", "He hid a lamp.", details=secret()))
    world.write(state("Sally", "lamp", "lit"), *(retcon(each["id"]) for each in world.claims("Tom", "FACT")[:2]))
    return world


@pytest.fixture(params=[{}, {"mode": "KEYWORD"}, {"prefix": True}], ids=["hybrid", "keyword", "prefix"])
def lamps(request, find):
    return lambda world, **more: set(find(world, "lamp", first=50, **request.param, **more))


def test_kinds_narrow_to_entities_or_claims(house, lamps):
    assert lamps(house, where={"entityKinds": ["ITEM"]}) == {"Old Lamp"}
    assert lamps(house, where={"claimKinds": ["EVENT"]}) == {BURNT, "The lamp cracked."}
    assert lamps(house, where={"entityKinds": ["ITEM"], "claimKinds": ["STATE"]}) == {
        "Old Lamp",
        "Sally's lamp is lit.",
    }
    assert lamps(house, where={"entityKinds": []}) == set()


def test_an_entity_named_exactly_must_pass_the_filter_too(house, find):
    assert find(house, "Old Lamp", "KEYWORD", where={"entityKinds": ["CHARACTER"]}) == ["Lamp Boy"]


def test_about_takes_what_refers_to_an_entity_names_it_or_is_said_by_it(house, lamps):
    assert lamps(house, where={"about": "anne"}) == {KEPT, SAID, BURNT, "She owns a lamp."}


def test_an_origin_takes_its_text_and_the_claims_that_cite_it(house, lamps):
    assert lamps(house, where={"sources": [house.diary]}) == {STOLEN, "She lost a lamp."}
    assert lamps(house, where={"story": "Marbles"}) == {SAID, WHISPERED, BURNT, "He watches the lamp."}
    assert lamps(house, where={"story": "Marbles", "scene": "1"}) == {SAID, BURNT}
    assert lamps(house, where={"sources": [house.book], "about": "Anne"}) == {KEPT, "She owns a lamp."}


def test_dates_take_only_dated_claims(house, lamps):
    assert lamps(house, where={"datedTo": "day 3"}) == {BURNT}
    assert lamps(house, where={"datedFrom": "day 4"}) == {"The lamp cracked."}


def test_superseded_and_retconned_claims_come_only_on_request(house, lamps):
    old = {"Sally's lamp is unlit.", "He sold the lamp.", "He hid a lamp."}
    assert lamps(house, status=["PAST"]) == {"Sally's lamp is unlit."}
    assert lamps(house, status=["PAST", "RETCONNED"]) == old
    assert lamps(house, status=None) - lamps(house) == old
    assert lamps(house, status=["RETCONNED"], as_of=house.head - 1) == set()
    assert lamps(house.player(), status=["RETCONNED"]) == {"He sold the lamp."}


def test_meaning_obeys_the_filter(house, find):
    assert find(house, "selling a lantern", "SEMANTIC", status=["RETCONNED"])[0] == "He sold the lamp."
    assert set(find(house, "lamp", "SEMANTIC", where={"sources": [house.diary]})) == {STOLEN, "She lost a lamp."}


def test_a_filter_tells_a_player_nothing_of_secrets(house, lamps):
    assert lamps(house.player("Sally"), where={"story": "Marbles"}) <= {SAID, BURNT}


@pytest.mark.parametrize(
    ("field", "hidden", "absent"), [("about", "Spy", "Nil"), ("scene", "Plot", "Void"), ("sources", None, "src_0")]
)
def test_a_hidden_name_in_a_filter_is_refused_as_an_absent_one(house, field, hidden, absent):
    player = house.player("Sally")

    def refusal(ref):
        (error,) = player.reply(ASKED, id=house.id, where={field: [ref] if field == "sources" else ref})["errors"]
        return error["extensions"]["code"], error["message"].replace(ref, "")

    assert refusal(hidden or house.diary) == refusal(absent)


@pytest.mark.parametrize(
    ("where", "code"), [({"datedFrom": "teatime"}, "INVALID"), ({"sources": ["src_0"] * 501}, "TOO_LARGE")]
)
def test_a_filter_that_cannot_be_used_is_refused(house, where, code):
    assert house.error(ASKED, id=house.id, where=where) == code


def test_a_filter_applies_before_any_limit(world, find, mode, monkeypatch):
    monkeypatch.setattr(keywords, "MOST_MATCHES", 3)
    monkeypatch.setattr(searching, "_FEWEST_CANDIDATES", 3)
    world.source(*(f"Red dragon {n}." for n in range(10)))
    source, _ = world.source(ours := "Some say that a red dragon sleeps under the far hills.")
    assert find(world, "red dragon", mode, first=1, where={"sources": [source]}) == [ours]


def test_another_name_finds_a_passage_only_for_those_who_know_it(world, find):
    world.write(character("Strider"), rename("Strider", "Elessar", details=secret()))
    world.source(crowned := "Elessar was crowned.", visibility="PUBLIC")
    for narrowed in ({"text": "Strider"}, {"text": "crowned", "where": {"about": "Strider"}}):
        assert find(world, mode="KEYWORD", within=["PASSAGES"], **narrowed) == [crowned]
        assert find(world.player(), mode="KEYWORD", within=["PASSAGES"], **narrowed) == []
