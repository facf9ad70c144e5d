"""These walk the schema, so that a field added without a check fails them."""

import pytest

from tests.api.guards.walking import Field, attempt, fields_of, refusals, reply
from tests.worlds import World

ROOTS = fields_of("Query", "Mutation", "Subscription")


def named(**names):
    return {Field(on, name) for on, its in names.items() for name in its.split()}


# What is not listed must refuse a player and an agent. These give them their own view, or take their own proposals.
FOR_ANYONE = named(
    Query="viewer universe universes review roll drivers playCommands gameTemplates gameSystems gameSystem",
    Mutation="reviewOpen reviewDiscard turnAppend play sheetCreate sheetAdvance",
    Subscription="reviewUpdated canonChanged tableChanged",
    Universe="id name description genre tone techLevel createdAt deletedAt forkedAt head multiverse counts canon story "
    "currentStory stories scene turn asset assetData assets sheet houseRules review reviews source sources",
    Story="id title type theme premise status visibility createdAt archivedAt sceneCount lastPlayedAt cast isPlayed "
    "participants scene scenes timeline setup table ranges games game recap keptRecaps",
)
FOR_ADMINS = named(
    Query="archives omniverse multiverses",
    Mutation="cardDelete personaDelete universeCreate universeDelete universeUndelete universeFork universeErase",
) | {
    each
    for each in fields_of("Mutation")
    if each.name.startswith(("omniverse", "multiverse", "archetype", "archive", "modelConnection"))
}
# Of the library, which no universe owns. Their own tests show that one keeper cannot alter what another uses.
FOR_ANY_KEEPER = named(Mutation="gameSystemCreate personaCreate personaEdit")


def test_every_query_mutation_and_subscription_needs_a_token(store, ours):
    found = {str(each): refusals(attempt(store, None, each, ours.ids)) for each in ROOTS}
    assert {name: codes for name, codes in found.items() if codes != ["UNAUTHENTICATED"]} == {}


@pytest.mark.parametrize("role", ["PLAYER", "AGENT"])
def test_players_and_agents_can_only_read_play_and_propose(store, ours, role):
    viewer = ours.world.seen_by(role, "Anne", narrator=role == "AGENT").viewer
    guarded = [each for each in (*ROOTS, *fields_of("Universe", "Story")) if each not in FOR_ANYONE]
    assert [str(each) for each in guarded if refusals(attempt(store, viewer, each, ours.ids)) != ["FORBIDDEN"]] == []


def test_a_keeper_has_no_say_beyond_their_universe(store, ours):
    stranger, head = World.create(store).seen_by("KEEPER").viewer, ours.world.head
    for field in set(fields_of("Mutation", "Subscription")) - FOR_ANY_KEEPER | FOR_ADMINS:
        wanted = "FORBIDDEN" if field in FOR_ADMINS else "NOT_FOUND"
        assert refusals(attempt(store, stranger, field, ours.ids)) == [wanted], str(field)
    for name in ("universe", "review"):
        assert attempt(store, stranger, Field("Query", name), ours.ids)["data"] == {name: None}
    assert attempt(store, stranger, Field("Query", "universes"), ours.ids)["data"] == {"universes": {"totalCount": 1}}
    assert ours.world.head == head


def test_an_entitys_history_is_for_keepers(ours):
    world = ours.world
    query = f'{{ universe(ref: "{world.id}") {{ canon {{ entity(ref: "Anne") {{ history {{ totalCount }} }} }} }} }}'
    assert world.seen_by("KEEPER").run(query)
    assert world.player("Anne").error(query) == world.seen_by("AGENT", narrator=True).error(query) == "FORBIDDEN"


def test_deleted_universes_are_for_admins(ours):
    assert ours.world.seen_by("KEEPER").error("{ universes(deleted: true) { totalCount } }") == "FORBIDDEN"


def test_the_schema_can_be_read_without_a_token_but_only_once_at_a_time(store):
    once = "__schema { queryType { name } }"
    assert [refusals(reply(store, None, f"{{ {each} }}", {})) for each in (once, f"a: {once}")] == [
        [],
        ["UNAUTHENTICATED"],
    ]
