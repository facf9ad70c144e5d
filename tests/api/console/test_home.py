from tests.api.console.visitors import Visitor
from tests.worlds import character, clock, location, unique


def test_an_admin_makes_a_universe_and_finds_it_blank(store, settings):
    admin, name = Visitor(store, settings.admin_token.get_secret_value()), unique("Ebb")
    home = admin.get(admin.send("/universes/new", name=name, description="All tide."))
    assert home.texts("h1") == [name]
    assert "A blank world" in home.text
    assert name in admin.refused("/universes/new", name=name)


def test_a_keeper_sees_what_waits_and_a_player_only_the_world(store, world, keeper):
    world.write(character("Ann"), location("The Vault", details={"visibility": "SECRET"}), clock("day 12"))
    world.propose(character("Bo"))
    home = keeper.get()
    for shown in ("A proposal", "1 change", "A test", "day 12", "The Vault", "1 location"):
        assert shown in home.text
    player = Visitor(store, world.token("PLAYER", "Ann"), world.id).get("/")
    assert player.text == keeper.get(**{"as": "Ann"}).text
    assert "0 locations" in player.text
    assert not any(hidden in player.response.text for hidden in ("Vault", "proposal", "A test", "Reviews"))


def test_the_lens_is_kept_by_links_and_a_bad_one_can_be_mended(world, keeper):
    world.write(character("Ann"))
    world.write(character("Bo"))
    past = keeper.get(commit=1)
    assert "Bo" not in past.text
    assert past.link("Ann").endswith("?commit=1")
    for lens, status in (({"commit": 9}, 404), ({"commit": "x"}, 400), ({"date": "soon"}, 400), ({"as": "Cy"}, 404)):
        failed = keeper.get(status=status, **lens)
        assert failed.all(".lens form")
        assert str(*lens.values()) in failed.text
        assert "You see the world" not in failed.response.text
    assert "Cy" in failed.texts(".lens[open] .problems")[0]
    assert keeper.get("entities/Bo", status=404, commit=1).link("home page").endswith("?commit=1")
