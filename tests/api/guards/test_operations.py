"""What one operation may ask for."""

import asyncio
from contextlib import suppress
from importlib import import_module
from pkgutil import walk_packages
from types import SimpleNamespace

import pytest
from graphql import GraphQLSyntaxError, OperationDefinitionNode, get_introspection_query, parse

from api.operations import execute, subscribe
from api.schema import bounds
from api.schema.costs import Measure
from api.schema.root import schema
from graph.errors import TimedOutError
from graph.limits import Limits
from graph.store import deadlines
from tests.api.console.visitors import Visitor
from tests.api.guards.knocking import graphql, mcp
from tests.api.guards.walking import reply
from tests.worlds import Client, World

LIMITS = Limits()


def in_canon(fields, declared=""):
    return f'query{declared} {{ universe(ref: "Nowhere") {{ canon {{ {fields} }} }} }}'


def bomb(step, levels):
    fragments = "".join(f"fragment F{n} on Entity {{ {step.replace('NEXT', f'...F{n + 1}')} }}" for n in range(levels))
    return in_canon('entity(ref: "Ann") { ...F0 }') + fragments + f"fragment F{levels} on Entity {{ id }}"


def nested(first):
    return f"entities(first: {first}) {{ nodes {{ " + f"children(first: {first}) {{ nodes {{ " * 2 + "id" + " } }" * 3


def measured(query):
    document = parse(query)
    operation = next(each for each in document.definitions if isinstance(each, OperationDefinitionNode))
    return Measure(schema._schema, document, operation, 500)


TOO_MUCH = {
    "long": ("LENGTH", "{ viewer { name } }" + " " * LIMITS.max_query_length, {}),
    "wordy": ("TOKENS", "{ viewer { " + "name " * LIMITS.max_query_tokens + "} }", {}),
    "deep": ("DEPTH", in_canon('entity(ref: "Ann") { ' + "parent { " * 30 + "id" + " }" * 31), {}),
    "too deep to parse": ("DEPTH", "{ a " * 2_000 + "}" * 2_000, {}),
    "deep by fragments": ("DEPTH", bomb("parent { NEXT }", 30), {}),
    "aliased": ("ALIASES", "{ " + " ".join(f"a{n}: __typename" for n in range(501)) + " }", {}),
    "aliased by fragments": ("ALIASES", bomb("a: parent { NEXT } b: parent { NEXT }", 20), {}),
    "doubled by fragments": ("COST", bomb("NEXT NEXT", 60), {}),
    "unpaged lists": ("COST", bomb("ancestors { NEXT }", 20), {}),
    "pages": ("COST", in_canon(nested(500)), {}),
    "pages by a variable": ("COST", in_canon(nested("$n"), "($n: Int)"), {"n": 500}),
    "pages by a float": ("COST", in_canon(nested("$n"), "($n: Int)"), {"n": 500.0}),
    "pages by a default": ("COST", in_canon(nested("$n"), "($n: Int = 500)"), {}),
}


@pytest.mark.parametrize("case", TOO_MUCH)
def test_too_much_is_refused_before_any_of_it_runs(limited, ours, case):
    (setting, query, variables), store, statements = TOO_MUCH[case], limited(), []
    store.observers.append(lambda *sent: statements.append(sent))
    for answer in (execute(store, query, variables), reply(store, ours.world.viewer, query, variables)):
        (error,) = answer["errors"]
        assert (error["extensions"], answer["data"], statements) == ({"code": "TOO_LARGE"}, None, [])
        assert f"CANONRY_MAX_QUERY_{setting}" in error["message"]


def test_a_cost_is_the_fields_of_a_reply_whose_pages_are_full(ours):
    def fields(value):
        inside = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
        return (len(value) if isinstance(value, dict) else 0) + sum(map(fields, inside))

    query = """query($id: String!, $n: Int) { universe(ref: $id) { canon { entities(first: $n) { ...Page } } } }
        fragment Page on EntityConnection { totalCount edges { cursor } nodes { id
            ... on Character { name claims(first: 1) { nodes { id } } }
            ... on Location { name claims(first: 1) { nodes { id } } } } }"""
    for n in (0, 1, 3):
        assert measured(query).cost({"n": n}) == fields(ours.world.reply(query, id=ours.world.id, n=n)["data"])


def test_a_repeated_query_is_measured_once_and_still_held_to_its_variables(admin, monkeypatch):
    query = in_canon(f"{nested('$size')} cacheKey", "($size: Int)")
    assert admin.run(query, size=5) is None
    for step in ("Measure", "validate_document"):
        monkeypatch.setattr(bounds, step, None)
    assert (admin.error(query, size=500), admin.run(query, size=6)) == ("TOO_LARGE", None)


def test_introspection_and_canonrys_own_operations_fit_with_room_to_spare():
    texts = {get_introspection_query(specified_by_url=True, input_value_deprecation=True)}
    for package in map(import_module, ("api.cli", "api.console", "api.mcp", "api.sample", "api.vault")):
        for module in walk_packages(package.__path__, f"{package.__name__}."):
            constants = (each for each in vars(import_module(module.name)).values() if isinstance(each, str))
            texts |= {
                each for each in constants if each.lstrip().startswith(("query", "mutation", "subscription", "{"))
            }
    measures = {}
    for text in texts:
        # Some are only a part of an operation.
        with suppress(GraphQLSyntaxError, KeyError):
            measures[text] = measured(text)
    assert len(measures) > 200
    for text, measure in measures.items():
        cost = measure.cost(dict.fromkeys(measure._variables, 500))
        assert cost <= LIMITS.max_query_cost / 4, text
        assert measure.depth <= LIMITS.max_query_depth / 2, text
        assert measure.aliases <= LIMITS.max_query_aliases / 4, text
        assert len(text) <= LIMITS.max_query_tokens, text


def test_the_console_and_mcp_are_held_to_the_limits_too(limited, ours):
    store, token = limited(max_query_depth=2), ours.world.token("KEEPER")
    keeper = Visitor(store, token, ours.world.id)
    assert "CANONRY_MAX_QUERY_DEPTH" in keeper.get("entities", status=413).text
    call = {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": {"name": "list_stories", "arguments": {}}}
    assert "TOO_LARGE" in mcp(keeper.http, token, call).text
    assert "CANONRY_MAX_QUERY_DEPTH" in graphql(keeper.http, token, in_canon("cacheKey")).text


def test_the_size_of_a_page_is_a_setting(admin, limited):
    query = "query($n: Int) { multiverses(first: $n) { totalCount } }"
    assert "500 (CANONRY_MAX_PAGE_SIZE)" in admin.reply(query, n=501)["errors"][0]["message"]
    roomy = Client(limited(max_page_size=600))
    assert ("totalCount" in roomy.run(query, n=600), roomy.error(query, n=601)) == (True, "TOO_LARGE")


def test_time_runs_out_for_queries_but_not_for_jobs_or_the_command_line(limited):
    store = limited(max_query_seconds=1e-9)
    world = World.create(store)
    query = f'{{ universe(ref: "{world.id}") {{ head }} }}'
    (error,) = world.reply(query)["errors"]
    assert (error["extensions"], "CANONRY_MAX_QUERY_SECONDS" in error["message"]) == ({"code": "TIMED_OUT"}, True)
    assert "errors" not in execute(store, query, is_local=True)
    assert world.write({"createEntity": {"kind": "ITEM", "name": "Key"}}) == 1
    assert world.findings() == []
    assert world.player().error(query.replace("head", "verify { check }")) == "TIMED_OUT"
    watching = f'subscription {{ committed(universe: "{world.id}", after: 0) {{ number }} }}'
    assert reply(store, world.viewer, watching, {})["data"] == {"committed": {"number": 1}}


def test_neo4j_stops_a_read_that_outlasts_the_time(store):
    slow = SimpleNamespace(name="slow", parameters=set(), text="UNWIND range(1, 2000000000) AS n RETURN sum(n % 7)")
    with deadlines.within(0.05), pytest.raises(TimedOutError):
        store.run(slow)


def test_the_wait_for_a_model_is_not_counted(monkeypatch):
    clock = SimpleNamespace(monotonic=lambda: 0)
    monkeypatch.setattr(deadlines, "time", clock)
    with deadlines.within(10):
        with deadlines.off_the_clock():
            clock.monotonic = lambda: 300
        with deadlines.in_time() as left:
            assert left == 10


def test_subscriptions_are_limited_for_a_token_and_a_process_until_they_end(limited, ours):
    store = limited(max_subscriptions_per_token=1, max_subscriptions=2)
    first, second, third = (ours.world.seen_by("KEEPER").viewer for _ in range(3))
    query = f'subscription {{ committed(universe: "{ours.world.id}", after: 0) {{ number }} }}'

    async def run():
        opened = [subscribe(store, query, viewer=each) for each in (first, first, second, third, third)]
        answers = [await anext(each) for each in opened[:-1]]
        await opened[0].aclose()
        answers.append(await anext(opened[-1]))
        for each in opened:
            await each.aclose()
        return [each.get("errors", [None])[0] for each in answers]

    errors = asyncio.run(run())
    assert [each and each["extensions"]["code"] for each in errors] == [
        None,
        "RATE_LIMITED",
        None,
        "RATE_LIMITED",
        None,
    ]
    assert "(CANONRY_MAX_SUBSCRIPTIONS_PER_TOKEN)" in errors[1]["message"]
    assert "(CANONRY_MAX_SUBSCRIPTIONS)" in errors[3]["message"]
