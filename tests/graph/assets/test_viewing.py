from graph.assets.storing import NewAsset
from tests.graph.assets.shelves import PNG, Shelf
from tests.worlds import character, merge, retire, secret

NAMES = "assets { totalCount nodes { name } } portrait { name }"


def of_entity(reader, ref, **view):
    found = reader.entity(ref, NAMES, **view)
    return [each["name"] for each in found["assets"]["nodes"]], (found["portrait"] or {}).get("name")


def test_a_player_sees_an_asset_only_if_they_see_all_that_it_belongs_to(shelf):
    shelf.write(character("Ash"), character("Birch"), character("Spy", details=secret("Ash")))
    (book, _), (diary, _) = shelf.source("Text.", visibility="PUBLIC"), shelf.source("Text.")
    shelf.add("plain")
    shelf.add("both", entity="Birch", source=book)
    hidden = [
        shelf.add("secret", visibility="SECRET", entity="Birch", role="PORTRAIT"),
        shelf.add("of the diary", source=diary, entity="Birch"),
        shelf.add("of the spy", source=book, entity="Spy"),
        shelf.change("Remove", shelf.add("removed"))["asset"]["id"],
        *shelf.bring(NewAsset("of nobody yet", PNG, "PORTRAIT", entity="ent_0123456789abcdef")),
    ]
    ash, birch = (Shelf.of(shelf.player(name)) for name in ("Ash", "Birch"))
    assert (birch.listed(), ash.listed()) == (["both", "plain"], ["both", "of the spy", "plain"])
    assert [(birch.asset(each), birch.data(each)) for each in hidden] == [(None, None)] * 5
    assert birch.listed(f'source: "{diary}"') == []
    assert of_entity(birch, "Birch") == of_entity(shelf, "Birch", known_to="Birch") == (["both"], None)
    assert of_entity(shelf, "Birch") == (["of the diary", "secret", "both"], "secret")
    assert shelf.listed(f'source: "{book}", entity: "Spy", role: OTHER') == ["of the spy"]
    assert shelf.listed("removed: true") == ["removed"]
    assert birch.error(f'{{ universe(ref: "{shelf.id}") {{ assets(removed: true) {{ totalCount }} }} }}') == "FORBIDDEN"

    shelf.write({"revealSelection": {"sources": [diary]}})
    shelf.change("Restore", hidden[3])
    assert birch.listed() == ["both", "of the diary", "plain", "removed"]


def test_assets_follow_merges_and_their_undoing(shelf):
    shelf.write(character("Mira"), character("Myra"), character("Mirah"))
    shelf.add("first", entity="Mirah", role="PORTRAIT")
    shelf.add("second", entity="Mira")
    shelf.write(merge("Mirah", "Myra"))
    last, player = shelf.write(merge("Myra", "Mira")), Shelf.of(shelf.player())
    assert of_entity(player, "Mira") == (["second", "first"], "first")
    shelf.revert(last)
    assert (of_entity(player, "Mira"), of_entity(player, "Myra")) == ((["second"], None), (["first"], "first"))
    shelf.write(retire("Mira"))
    assert player.listed() == ["first"]


def test_a_view_of_the_past_shows_nothing_that_is_hidden_today(shelf):
    known = shelf.write(character("King"))
    shelf.write({"concealSelection": {"entities": ["King"]}})
    shelf.add("his true form", entity="King", role="PORTRAIT")
    assert of_entity(shelf.player(), "King", as_of=known) == ([], None)
    assert of_entity(shelf, "King", as_of=known) == (["his true form"], "his true form")
