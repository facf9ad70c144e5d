"""Asking for contradictions, and settling them, through GraphQL."""

CLAIM = "id text isProposed evidence { quote }"
FOUND = f"""id rule message older {{ {CLAIM} }} newer {{ {CLAIM} }} grounds {{ text }} entities {{ name }}
    changes {{ position }} waysOut {{ way }}"""


def found(world, scope="", fields=FOUND, **view):
    page = world.canon(f"contradictions(first: 500 {scope}) {{ totalCount nodes {{ {fields} }} }}", **view)
    assert page["contradictions"]["totalCount"] == len(page["contradictions"]["nodes"])
    return page["contradictions"]["nodes"]


def messages(world, scope="", **view):
    return [each["message"] for each in found(world, scope, "message", **view)]


def raised(world, review):
    asked = f'review(id: "{review["id"]}") {{ contradictions(first: 500) {{ nodes {{ {FOUND} }} }} }}'
    return world.universe(asked)["review"]["contradictions"]["nodes"]


def prepare(world, finding, way, **more):
    chosen = {"universe": world.id, "contradiction": finding["id"], "way": way}
    return world.mutate("contradictionPrepare", "review { id }", **chosen, **more)


def settle(world, finding, way, **more):
    return world.commit(prepare(world, finding, way, **more)["review"])["commit"]["number"]
