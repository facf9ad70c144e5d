import pytest
from neo4j import GraphDatabase

from graph.server.address import Address, locate
from graph.server.errors import ServerError
from graph.settings import Settings


def test_a_server_of_the_users_own_is_used_and_none_is_started(settings):
    address = locate(settings)

    with GraphDatabase.driver(address.uri, auth=(address.user, address.password)) as driver:
        assert driver.verify_authentication()
    assert not (settings.home / "neo4j").exists()


def test_a_uri_without_a_password_names_the_missing_setting(tmp_path):
    with pytest.raises(ServerError, match="CANONRY_NEO4J_PASSWORD"):
        locate(Settings(home=tmp_path, neo4j_uri="neo4j://graph.example"))


def test_printing_an_address_does_not_show_its_password():
    assert "swordfish" not in repr(Address("neo4j://graph.example", "neo4j", "swordfish"))
