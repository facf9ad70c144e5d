import pytest

from graph.access.viewer import ADMIN
from graph.errors import ForbiddenError
from graph.library.cards import shelve_card
from tests.nlp.tavern.saved import card, own_book
from tests.worlds import character, codes, location, secret, unique

CARD = "... on Character { card { id } }"


def test_the_same_card_is_one_and_a_namesake_overwrites_nothing(world, admin, store):
    name, keeper = unique("Mira"), world.seen_by("KEEPER")
    first = shelve_card(store, keeper.viewer, card(name, creator_notes="Mine."))
    assert shelve_card(store, ADMIN, card(name, "chara_card_v3", creator_notes="Mine.")).uid == first.uid
    second = shelve_card(store, ADMIN, card(name, description="Rows."))
    listed = admin.run("query($name: String) { cards(name: $name) { nodes { id json } } }", name=name.upper())["nodes"]
    assert {each["id"]: each["json"]["data"]["creator_notes"] for each in listed} == {
        first.uid: "Mine.",
        second.uid: "",
    }

    one = "query($ref: String!) { card(ref: $ref) { name } }"
    assert admin.error(one, ref=name) == "CONFLICT"
    assert admin.mutate("cardDelete", "card { id }", card=second.uid)["card"] == {"id": second.uid}
    assert admin.run(one, ref=name) == keeper.run(one, ref=first.uid) == {"name": name}
    # Its book may hold another universe's secrets.
    assert keeper.run(one, ref=name) is None
    assert keeper.error("{ cards { totalCount } }") == world.player().error(one, ref=first.uid) == "FORBIDDEN"
    with pytest.raises(ForbiddenError):
        shelve_card(store, world.player().viewer, card(name))


def test_a_character_takes_a_card_only_if_it_has_none(world, store):
    first, second = (shelve_card(store, ADMIN, card(unique("Mira"))).uid for _ in range(2))
    world.write(character("Mira"))
    world.write(character("Mira", card=first, details=secret()))
    assert world.write(character("Mira", card=second)) is None
    assert world.entity("Mira", CARD) == {"card": {"id": first}}
    assert world.player("Mira").entity("Mira", CARD) == {"card": None}
    assert world.refused(location("Port", card=first))["code"] == "KIND_MISMATCH"
    assert world.refused(character("Tam", card="crd_0"))["code"] == "NOT_FOUND"

    world.write({"editEntity": {"entity": "Mira", "card": second}})
    world.mutate("cardDelete", card=second)
    assert (world.entity("Mira", CARD), world.findings()) == ({"card": None}, [])


def test_an_instance_knows_its_own_book_and_nobody_else_does(world, store):
    book = own_book({"content": "{{char}} fears fog."}, {"content": "Old.", "enabled": False})
    uid = shelve_card(store, ADMIN, card("Narrator", creator_notes=unique("Note"), character_book=book)).uid
    assert codes(world.mutate("cardInstantiate", universe=world.id, card=uid)) == ["INVALID"]
    made = [world.mutate("cardInstantiate", "commit { number }", universe=world.id, card=uid, name="Oso") for _ in "12"]
    assert [each["commit"] for each in made] == [{"number": 1}, None]

    def contexts(viewer):
        return [each["text"] for each in viewer.canon("claims(kinds: [CONTEXT]) { nodes { text } }")["claims"]["nodes"]]

    assert contexts(world) == ["Old.", "Oso fears fog.", "Oso sails."]
    assert contexts(world.player("Oso")) == ["Oso fears fog.", "Oso sails."]
    assert contexts(world.player()) == world.player().names() == []

    fog = world.canon("claims(kinds: [CONTEXT]) { nodes { id } }")["claims"]["nodes"][1]["id"]
    world.write({"correctClaim": {"claim": fog, "activation": {"keys": ["mist"]}}})
    assert (
        world.mutate("cardInstantiate", "commit { number }", universe=world.id, card=uid, name="Oso")["commit"] is None
    )
