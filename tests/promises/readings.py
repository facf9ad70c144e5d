"""All that can be read of a small universe: through GraphQL, and in plain Cypher as Neo4j Browser would."""

from tests.worlds import EVERY_STATUS

_EVERYTHING = f"""
    entities(first: 500) {{ totalCount nodes {{
        id kind name aliases visibility parent {{ id }} ancestors {{ id }} children {{ nodes {{ id }} }}
        mood: state(key: "Mood") {{ id }}
        current_task: state(key: "current task") {{ id }}
        relationships(first: 500) {{ nodes {{ id }} }}
        claims(first: 500, status: [PAST, FUTURE]) {{ nodes {{ id }} }}
    }} }}
    clock {{ now }}
    current: claims {{ totalCount }}
    claims(first: 500, status: {EVERY_STATUS}) {{ nodes {{
        id kind status visibility knownTo {{ id }} subject {{ id }} involves {{ id }} supersedes {{ id }}
        validFrom validUntil revelations {{ to {{ id }} at }}
        ... on Name {{ says: name isAlias }}
        ... on State {{ says: value key }}
        ... on Relationship {{ says: type }}
        ... on Fact {{ says: text }}
        ... on Event {{ says: text }}
        ... on Axiom {{ says: text }}
        ... on Context {{ says: text }}
        ... on Memory {{ says: text }}
    }} }}"""

_IDENTITIES = "MATCH (node:Identity) WHERE node.universe = $universe AND node.uid IS NOT NULL"

_PROJECTION = f"""
    {_IDENTITIES} AND size(labels(node)) > 1
    RETURN [node.uid, COLLECT {{ UNWIND labels(node) AS label RETURN label ORDER BY label }},
        node.name, coalesce(node.aliases, []), node.secret] AS row
    UNION ALL
    {_IDENTITIES}
    MATCH (node)-[edge:!WAS_INSIDE]->(other:Identity)
    RETURN [edge.claim, node.uid, type(edge), other.uid, edge.secret] AS row"""

_FOOTPRINT = f"""
    CALL () {{
        {_IDENTITIES} RETURN node
        UNION MATCH (node:Record) WHERE node.universe = $universe AND node.since IS NOT NULL RETURN node
        UNION MATCH (node:Commit) WHERE node.universe = $universe AND node.number IS NOT NULL RETURN node
        UNION MATCH (node:Review) WHERE node.universe = $universe AND node.number IS NOT NULL RETURN node
    }}
    RETURN count(node) AS nodes, count(node.until) AS closed, sum(COUNT {{ (node)--() }}) AS edges"""


def _plain(value):
    """Connections as lists, and objects that hold only an id as that id."""
    if isinstance(value, list):
        return list(map(_plain, value))
    if not isinstance(value, dict):
        return value
    if "nodes" in value:
        return _plain(value["nodes"])
    return value["id"] if value.keys() == {"id"} else {name: _plain(each) for name, each in value.items()}


def _claim(found):
    # Who was told is listed by name, which namesakes leave open.
    revelations = sorted(found["revelations"], key=lambda each: each["to"] or "")
    blank = {"says": None, "key": None, "isAlias": False}
    return blank | found | {"knownTo": sorted(found["knownTo"]), "revelations": revelations}


def _meant(resolution):
    """Where nothing matches, the candidates are near spellings."""
    return (
        [] if resolution["reason"] == "NEW" else sorted(filter(None, [resolution["entity"], *resolution["candidates"]]))
    )


def read(world, mentions, **standpoint):
    texts = {f"mention{number}": ("String!", mention) for number, mention in enumerate(mentions)}
    asked = (f"{name}: resolve(mention: ${name}) {{ reason entity {{ id }} candidates {{ id }} }}" for name in texts)
    canon = world.canon(" ".join([_EVERYTHING, *asked]), **standpoint, **texts)
    return {
        "clock": canon["clock"]["now"],
        "claims": list(map(_claim, _plain(canon["claims"]))),
        "entities": _plain(canon["entities"]),
        "totals": [canon["entities"]["totalCount"], canon["current"]["totalCount"]],
        "meant": [[mention, _meant(_plain(canon[name]))] for name, (_, mention) in texts.items()],
    }


def claims(world):
    """Every claim's id and subject, newest first."""
    return _plain(
        world.canon(f"claims(first: 500, status: {EVERY_STATUS}) {{ nodes {{ id subject {{ id }} }} }}")["claims"]
    )


def projection(world):
    return sorted(row["row"] for row in world.cypher(_PROJECTION))


def footprint(world):
    """The head, and how many nodes, closed records and edges the universe has."""
    return {"head": world.head, **world.cypher(_FOOTPRINT)[0]}
