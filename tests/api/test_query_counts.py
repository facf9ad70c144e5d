"""The number of database queries must not grow with the number of rows."""

from contextlib import contextmanager

import pytest

from tests.worlds import World, character, end, fact, location, relate, retcon, secret, state, unique

CLAIM = """text status subject { name parent { name } } involves { name } knownTo { name } dependsOn { text }
    supersedes { text } replacedBy { text } ending { provenance { author } }
    provenance { evidence { quote passage { text source { title } } } } ... on Relationship { object { name } }"""
CANON = f"""canon {{
    entities(first: 500) {{ totalCount nodes {{
        name parent {{ name }} ancestors {{ name }} children {{ totalCount nodes {{ name }} }}
        state(key: "mood") {{ text }} relationships {{ totalCount nodes {{ text }} }}
        claims(status: [CURRENT, PAST, RETCONNED]) {{ nodes {{ {CLAIM} }} }}
    }} }}
}}
sources {{ nodes {{ knownTo {{ name }} passages {{ nodes {{ text source {{ title }} }} }} }} }}"""
HISTORY = """commits { nodes { review { title } effects { totalCount nodes { before { text } after { text } } } } }
reviews { nodes { changes { totalCount nodes { problems { code } affects { text } evidence { passage { text } } } } } }
tokens { nodes { characters { name } } }
canon { entities { nodes { history { nodes { effects { nodes { after { text } } } } } } } }"""


@contextmanager
def counting(store):
    names = []
    store.observers.append(lambda statement, _: names.append(statement.name))
    try:
        yield names
    finally:
        store.observers.pop()


def peopled(store, size):
    world = World.create(store)
    world.write(character("Hero"), location("Place 0"))
    for n in range(1, size + 1):
        who, (_, (passage,)) = f"Person {n}", world.source(f"Person {n} sails.", visibility="PUBLIC")
        cited = {"evidence": [{"id": passage, "quote": "sails"}]}
        world.write(
            location(f"Place {n}", parent=f"Place {n - 1}"),
            character(who, parent=f"Place {n}"),
            relate(who, "ALLY_OF", "Hero"),
            state(who, "mood", "calm"),
            state(who, "mood", "grim", details=secret("Hero")),
            fact(who, "Sails.", details=cited),
        )
        sails, tie = world.claim_id(who, "FACT"), world.claim_id(who, "RELATIONSHIP")
        world.propose(state(who, "mood", "glad", details=cited))
        world.write(
            fact(who, "Is wet.", details={"dependsOn": [sails]}),
            retcon(sails, fact(who, "Rows.", details=cited)),
            end(tie),
        )
        world.token("PLAYER", who)
    return world


@pytest.fixture(scope="module")
def worlds(store):
    return peopled(store, 2), peopled(store, 5)


def queries(world, fields):
    with counting(world.store) as names:
        world.universe(fields)
    return len(names)


@pytest.mark.parametrize(
    ("role", "fields"), [("KEEPER", CANON), ("PLAYER", CANON), ("KEEPER", HISTORY)], ids=["keeper", "player", "history"]
)
def test_reading_more_rows_takes_no_more_queries(worlds, role, fields):
    small, large = (queries(world.seen_by(role, "Hero"), fields) for world in worlds)
    assert large == small


def test_an_entity_page_takes_six_queries(worlds):
    page = """claims { nodes { text } } state(key: "mood") { value } ancestors { name }
        relationships { nodes { subject { name } object { name } } }"""
    assert queries(worlds[1], f'canon {{ entity(ref: "Person 3") {{ {page} }} }}') == 6


def test_listing_more_universes_takes_no_more_queries(store):
    def count(size):
        name = unique("Many")
        made = [World.create(store) for _ in range(size)]
        made[0].mutate("multiverseCreate", input={"name": name})
        for world in made:
            world.mutate("universeEdit", universe=world.id, input={"multiverse": name})
            world.write(character("Hero"))
        each = 'counts { entities } canon { entity(ref: "Hero") { name } } commits { nodes { message } }'
        return queries(made[0], f"multiverse {{ universes {{ nodes {{ {each} }} }} }}")

    assert count(5) == count(2)


def test_committing_more_changes_takes_no_more_queries(store):
    def count(size):
        world, people = World.create(store), [f"Person {n}" for n in range(size)]
        world.write(location("Port"), location("Isle"), *(character(who, parent="Port") for who in people))
        with counting(store) as names:
            world.write(*(state(who, "mood", "calm") for who in people), *(fact(who, "Sails.") for who in people))
            world.write(
                *(character(who, parent="Isle") for who in people), *(relate(who, "LOVES", "Port") for who in people)
            )
            claims = world.canon("claims(kinds: [STATE, FACT, RELATIONSHIP, PLACEMENT], first: 500) { nodes { id } }")[
                "claims"
            ]["nodes"]
            world.write(*(retcon(claim["id"]) for claim in claims))
            world.revert(4)
            world.rollback(0)
        return sorted(names)

    assert count(12) == count(3)
