from io import BytesIO

from PIL import Image

from tests.api.console.visitors import Seen, Visitor
from tests.worlds import character, declare, fact, item, location, secret


def page_of(world, name):
    return f"entities/{world.entity(name)['id']}"


def test_a_new_page_is_first_held_against_those_that_it_resembles(world, keeper):
    world.write(character("Tamsin Rook"), location("The Inn"))
    given = {"name": "Tamsin Rooke", "kind": "CHARACTER", "parent": "The Inn", "description": "A cousin."}
    assert "Is it one of these? Tamsin Rook" in Seen(keeper.post("entities/new", **given)).text
    assert world.head == 1
    made = keeper.get(keeper.send("entities/new", **given, despite="Tamsin Rooke"))
    assert (made.texts("h1"), made.texts(".trail a")) == (["Tamsin Rooke"], ["Wiki", "The Inn"])
    assert keeper.get("entities", kind="CHARACTER", name="tam").texts(".tile h2") == ["Tamsin Rook", "Tamsin Rooke"]


def test_a_page_is_written_in_place_and_links_the_names_in_it(world, keeper):
    world.write(character("Ann"), character("Bo"), location("Inn"), location("Keep"))
    ann = page_of(world, "Ann")
    keeper.send(f"{ann}/edit", description="She drinks at the Inn.", role="ANTAGONIST")
    keeper.send(f"{ann}/move", parent="Keep", **{"from": "day 3"})
    keeper.send(f"{ann}/state", key="Mood", value="grim")
    keeper.send(f"{ann}/relate", type="leads", other="Bo", inward="on")
    keeper.send(f"{ann}/add", kind="CONTEXT", text="Youth:\n- Poor\n- Proud")
    keeper.send(f"{ann}/add", kind="MEMORY", text="The fire.")
    keeper.send(f"{ann}/add", kind="FACT", text="Ann is a spy.", secret="on", knower=["Bo", ""])
    keeper.send(f"{ann}/aliases", alias="Annie")
    keeper.send(f"{ann}/rename", name="Anna")
    page = keeper.get(ann)
    assert page.texts(".opening a") == ["Inn"]
    assert page.texts(".lore-title, .lore li") == ["Youth", "Poor", "Proud"]
    assert page.texts(".ties div") == ["Led byBo"]
    for shown in ("Character · antagonist", "Ann is a spy. Secret: Bo", "The fire.", "Keep", "grim", "Annie"):
        assert shown in page.text
    assert ["spy" in keeper.get(ann, **{"as": each}).text for each in ("Bo", "*")] == [True, False]
    assert "grim" not in keeper.get(ann, commit=3).text
    assert len(keeper.get(f"{ann}/history").all("main section")) == 10
    assert "cycle" in keeper.refused(f"{page_of(world, 'Keep')}/move", parent="Anna")


def test_merging_retiring_and_revealing_show_what_they_would_do_first(world, keeper):
    world.write(*map(character, ("Ann", "Nan", "Bo")), item("Orb", details=secret()), fact("Nan", "Nan sings."))
    world.write(fact("Orb", "The Orb hums.", details=secret()))
    nan, orb = page_of(world, "Nan"), page_of(world, "Orb")
    assert "Nothing has changed yet" in keeper.confirm(f"{nan}/merge", into="Ann")
    merged = keeper.get(nan)
    assert (merged.texts("h1"), "Nan sings." in merged.text) == (["Ann"], True)
    assert "The Orb hums." in keeper.confirm(f"{orb}/reveal", knower="Bo", claims="on")
    assert "hums" in keeper.get(orb, **{"as": "Bo"}).text
    keeper.send(f"{orb}/conceal", knower="Bo", claims="on")
    keeper.get(orb, status=404, **{"as": "Bo"})
    assert keeper.refused(f"{orb}/merge", into="Ann")
    keeper.send(f"{orb}/kind", kind="CONCEPT")
    keeper.confirm(f"{orb}/retire", reason="Unused.")
    assert world.names() == ["Ann", "Bo"]
    assert world.universe("counts { openReviews }")["counts"]["openReviews"] == 0


def test_the_world_has_a_page_for_its_laws_and_values(world, keeper):
    world.write(declare("meters:\n  dread: {min: 0, max: 10, default: 2}"))
    keeper.send("entities/world/add", kind="AXIOM", text="Iron burns the fey.", domain="magic")
    assert keeper.get(keeper.get("entities/world").link("2")).all("[name=key]")[0].value == "dread"
    page = keeper.get(keeper.send("entities/world/value", key="dread", to="7", why="The bell."))
    assert "Iron burns the fey. magic" in page.text
    assert float(page.all("meter")[0].get("value")) == 7


def test_a_portrait_is_a_picture_and_never_a_page(store, world, keeper):
    world.write(character("Ann"))
    ann, picture = page_of(world, "Ann"), BytesIO()
    Image.new("RGB", (4, 4), "red").save(picture, "PNG")

    def upload(name, content, **more):
        sent = {"files": {"picture": (name, content)}, "data": more, "headers": {"X-Requested-With": "canonry"}}
        return keeper.http.post(keeper.address(f"{ann}/portrait"), **sent).json()

    assert "problems" in upload("ann.png", b"<html><script>alert(1)</script>")
    assert "location" in upload("ann.html", picture.getvalue(), secret="on")
    served = keeper.http.get(keeper.get(ann).all(".portrait img")[0].get("src"))
    assert (served.headers["content-type"], served.content) == ("image/png", picture.getvalue())
    assert not Visitor(store, world.token("PLAYER"), world.id).get(ann).all("main img")
    keeper.send(f"{ann}/portrait/remove")
    assert not keeper.get(ann).all("main img")


def test_a_field_that_starts_with_an_entity_shows_its_name_and_keeps_it_from_a_namesake(world, keeper):
    world.write(character("Ann"))
    ann = world.entity("Ann")["id"]
    world.write(character("Ann", distinct=True))
    assert [each["value"] for each in keeper.http.get(keeper.address("names")).json()] == [
        "Ann (character)",
        "Ann (character) 2",
    ]
    for path, field in (("settings", "as"), ("timeline", "entity"), ("map", "around"), ("entities/new", "parent")):
        (picker,) = keeper.get(path, **{field: ann}).all("[data-means]")
        assert (picker.name, picker.value, picker.get("data-means")) == (field, "Ann", ann)
