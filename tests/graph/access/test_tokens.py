import os

import pytest

from graph.access.admin_token import admin_token
from graph.access.tokens import authenticate
from graph.errors import UnauthenticatedError
from graph.settings import Settings
from tests.worlds import character, codes, location


def test_a_token_is_stored_hashed_listed_and_revocable(world):
    world.write(character("Sally"))
    secret = world.token("PLAYER", "Sally")
    assert secret not in str(world.cypher("MATCH (token:Token {universe: $universe}) RETURN token"))
    assert authenticate(world.store, secret, "other").universe == world.id

    (token,) = world.universe("tokens { nodes { id role characters { name } revokedAt } }")["tokens"]["nodes"]
    assert token | {"id": ""} == {"id": "", "role": "PLAYER", "characters": [{"name": "Sally"}], "revokedAt": None}
    assert world.mutate("tokenRevoke", "details { revokedAt }", id=token["id"])["details"]["revokedAt"]
    with pytest.raises(UnauthenticatedError):
        authenticate(world.store, secret, "other")


def test_the_viewer_query_says_whose_token_it_is(world):
    world.write(character("Sally"))
    query = "{ viewer { name isAdmin role universe { id } characters { name } } }"
    assert world.run(query) == {"name": "admin", "isAdmin": True, "role": None, "universe": None, "characters": []}
    assert world.player("Sally").run(query) == {
        "name": "player",
        "isAdmin": False,
        "role": "PLAYER",
        "universe": {"id": world.id},
        "characters": [{"name": "Sally"}],
    }


@pytest.mark.parametrize(
    ("given", "code"),
    [
        ({"characters": ["Nobody"]}, "UNKNOWN_ENTITY"),
        ({"characters": ["Port"]}, "KIND_MISMATCH"),
        ({"narrator": True}, "INVALID"),
        ({"name": ""}, "INVALID"),
    ],
)
def test_a_bad_token_is_refused(world, given, code):
    world.write(location("Port"))
    assert codes(world.mutate("tokenCreate", **{"universe": world.id, "name": "Sam", "role": "PLAYER"} | given)) == [
        code
    ]


def test_the_admin_token_is_made_once_and_kept_private(tmp_path):
    settings = Settings(home=tmp_path / "home")
    assert admin_token(settings) == admin_token(settings) != admin_token(Settings(home=tmp_path / "other"))
    assert os.name == "nt" or (settings.home / "admin-token").stat().st_mode & 0o777 == 0o600
    assert admin_token(Settings(home=settings.home, admin_token="chosen")) == "chosen"
