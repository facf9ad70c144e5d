"""A world with one hub of any size, and questions that pass by it."""

from graph.gate.committing import write_canon
from tests.worlds import World, character, faction, relate, secret, state

QUESTIONS = {
    "Around the hub": 'neighbourhood(entity: "Hub", first: 10) { neighbours { distance } ties { type } }',
    "Around a member, to depth 3": 'neighbourhood(entity: "Member 7", depth: 3, first: 10) { ties { type } }',
    "Path through the hub": 'path(from: "Friend", to: "Member 19") { outcome }',
    "Path from the hub": 'path(from: "Hub", to: "Friend") { outcome }',
    "No path": 'path(from: "Hub", to: "Hermit") { outcome }',
    "The hub beside another": """comparison(entities: ["Hub", "Friend"]) {
        ties { type } commonTies { totalCount } commonClaims { totalCount } }""",
    "Two members": """comparison(entities: ["Member 7", "Member 19"]) {
        ties { type } commonTies { totalCount } commonClaims { totalCount } }""",
    "A gap in knowledge": 'knowledgeGap(knower: "Friend", entity: "Hub") { totalCount }',
}


def hub_world(store, size):
    world = World.create(store)
    world.write(faction("Hub"), character("Friend"), character("Hermit"))
    for start in range(0, size, 1_000):
        members = [f"Member {n}" for n in range(start, min(size, start + 1_000))]
        changes = [*map(character, members), *(relate(each, "MEMBER_OF", "Hub") for each in members)]
        write_canon(store, world.viewer, world.id, "Members", changes)
    world.write(relate("Friend", "KNOWS", "Member 7"), state("Hub", "purse", "empty", details=secret("Friend")))
    return world
