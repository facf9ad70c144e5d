"""An entity's page, beside one statement on the bare driver."""

from nlp.names import name_key
from tests.benchmarks.speed.timing import alternate, beside

PAGE = """query($universe: String!, $ref: Mention!, $asOf: Int, $first: Int = 50) {
  universe(ref: $universe) { canon(asOf: $asOf) { entity(ref: $ref) {
    id name kind aliases description
    claims(first: $first) { nodes { id kind text } }
    state(key: "condition") { value }
    relationships(first: $first) { nodes { id type subject { id name } object { id name } } }
    ancestors { id name }
  } } }
}"""
_LEAST = "query($universe: String!) { universe(ref: $universe) { id } }"
_COUNTED = PAGE.replace("{ nodes", "{ totalCount nodes")

NOTE = """A page has the entity's fields, its current claims as sentences, a state, its ties with both ends, and its
ancestors, with lists of the default 50. The bare driver gives the same reply from one statement on an open session. It
reads the keeper's present from the projection and `SUPERSEDES`, and checks no token, audience, commit or story time."""

_BARE = """
MATCH (name:Name {universe: $universe, key: $key})
MATCH (entity:Identity {universe: $universe, uid: name.subject})
RETURN entity.uid, entity.name, labels(entity), entity.aliases, entity.description,
  COLLECT {
    MATCH (entity)<-[:ABOUT]-(claim) WHERE claim.until IS NULL AND NOT EXISTS { (claim)<-[:SUPERSEDES]-() }
    RETURN [claim.uid, claim.kind, claim.text, claim.type, claim.subject,
      head([(claim)-[:ABOUT]->(other) WHERE other <> entity | [other.uid, other.name]])]
    ORDER BY claim.order DESC
  },
  COLLECT { MATCH path = (entity)-[:INSIDE*]->(above) RETURN [above.uid, above.name] ORDER BY length(path) }"""
_VERBS = {"ALLY_OF": "is an ally of", "ENEMY_OF": "is an enemy of", "MEMBER_OF": "is a member of", None: "is in"}
_KINDS = {"Character", "Location", "Faction", "Item"}


def page(remote, name, query=PAGE, **variables):
    found = remote.run(query, ref=name, **variables)["canon"]["entity"]
    assert found["claims"]["nodes"]
    return found


def bare_page(world, name):
    (row,) = world.session.run(_BARE, universe=world.universe, key=name_key(name))
    uid, name, labels, aliases, description, rows, above = row
    own, claims, ties, state = {"id": uid, "name": name}, [], [], None
    for claim, kind, text, tie, subject, other in rows:
        if other:
            ends = own, {"id": other[0], "name": other[1]}
            start, end = ends if subject == uid else reversed(ends)
            text = f"{start['name']} {_VERBS.get(tie, text)} {end['name']}."
            ties += [{"id": claim, "type": tie, "subject": start, "object": end}] if tie else []
        elif kind == "STATE":
            key, value = text.split(": ")
            text, state = f"{name}'s {key} is {value}.", {"value": value} if key == "condition" else state
        elif kind == "NAME":
            text = f"The name is {text}."
        claims.append({"id": claim, "kind": kind, "text": text})
    return own | {
        "kind": _KINDS.intersection(labels).pop().upper(),
        "aliases": aliases or [],
        "description": description,
        "claims": {"nodes": claims[:50]},
        "state": state,
        "relationships": {"nodes": ties[:50]},
        "ancestors": [{"id": uid, "name": name} for uid, name in above],
    }


def ordinary(bench):
    world = bench.world(bench.small)
    sides = {"ours": lambda name: page(world.keeper, name), "bare": lambda name: bare_page(world, name)}
    for name in [world.realm.deepest, *(world.anyone() for _ in range(bench.rounds))]:
        ours, bare = (side(name) for side in sides.values())
        assert ours == bare, (ours, bare)
    took = alternate(sides, world.anyone, bench.rounds, 4 * bench.rounds)
    yield beside("An entity page", took["ours"], "The bare driver", took["bare"], 5)
    sides["ours"] = lambda _: world.keeper.run(_LEAST)
    took = alternate(sides, world.anyone, bench.rounds, bench.rounds)
    yield beside("The least request: a universe's id", took["ours"], "The bare driver's page", took["bare"])


def unusual(bench):
    world = bench.world(bench.small)
    realm, keeper, usual = world.realm, world.keeper, "An ordinary page"

    def hub():
        return world.random.choice(realm.hubs)

    def compare(work, side, most=None, reference=usual, rounds=bench.rounds, **same):
        sides = {"ours": lambda name: side(name, **same), "usual": lambda name: page(keeper, name, **same)}
        took = alternate(sides, world.anyone, rounds, rounds)
        return beside(work, took["ours"], reference, took["usual"], most)

    def of_a_hub(_, **same):
        return page(keeper, hub(), **same)

    few = max(2, bench.rounds // 5)
    yield compare("A page in the past", lambda name: page(keeper, name, asOf=realm.past), 2)
    yield compare("A page as a player", lambda name: page(world.player, name), 2)
    yield compare("A hub's first page", of_a_hub, 2)
    yield compare("The same, with lists of 10", of_a_hub, reference=f"{usual} with lists of 10", first=10)
    yield compare("The same, with counts", of_a_hub, reference=f"{usual} with counts", rounds=few, query=_COUNTED)
    yield compare(f"A page {realm.depth} places deep", lambda _: page(keeper, realm.deepest), rounds=few)
    yield compare(f"A page with {realm.history:,} past states", lambda _: page(keeper, realm.veterans[0]), rounds=few)
