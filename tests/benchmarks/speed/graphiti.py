"""Graphiti with the realm in it, an instant model, and no way out of this machine."""

import asyncio
import logging
import os
from contextlib import contextmanager
from datetime import UTC, datetime
from itertools import chain, islice
from uuid import NAMESPACE_OID, uuid5

os.environ["GRAPHITI_TELEMETRY_ENABLED"] = "false"

from graphiti_core import Graphiti
from graphiti_core.cross_encoder.client import CrossEncoderClient
from graphiti_core.edges import EntityEdge
from graphiti_core.embedder.client import EmbedderClient
from graphiti_core.llm_client.client import LLMClient
from graphiti_core.nodes import EntityNode
from graphiti_core.utils.bulk_utils import add_nodes_and_edges_bulk

from tests.benchmarks.speed.instant import vector_of
from tests.benchmarks.speed.timing import say
from tests.benchmarks.speed.worlds import BUILT, database

_GROUP = "realm"
_BATCH = 1_000
_ANSWERS = {"EdgeDuplicate": {"duplicate_facts": [], "contradicted_facts": []}, "EdgeTimestamps": {}}


class _Embedder(EmbedderClient):
    async def create(self, input_data):
        return vector_of(input_data if isinstance(input_data, str) else input_data[0]).tolist()

    async def create_batch(self, input_data_list):
        return [vector_of(text).tolist() for text in input_data_list]


class _Model(LLMClient):
    """Finds every fact new, undated and at odds with none."""

    async def _generate_response(self, messages, response_model=None, *_, **__):
        return _ANSWERS[response_model.__name__]


class _Reranker(CrossEncoderClient):
    async def rank(self, query, passages):
        return [(passage, 1.0) for passage in passages]


def _id(key):
    return str(uuid5(NAMESPACE_OID, key))


def _node(name):
    return EntityNode(uuid=_id(name), name=name, group_id=_GROUP)


def _edge(subject, type, object, text, **more):
    ends = {"source_node_uuid": _id(subject), "target_node_uuid": _id(object)}
    return EntityEdge(name=type, fact=text, group_id=_GROUP, created_at=datetime.now(UTC), **ends, **more)


def _tie(subject, type, object, **_):
    return subject, type, object, f"{subject} {type.replace('_', ' ').lower()} {object}."


def _facts(realm):
    """One for each claim. Graphiti's facts join two entities, so one that has only a subject goes to its place."""
    places = {}
    for change in chain.from_iterable(realm.commits()):
        match change:
            case {"createEntity": {"name": name} as made}:
                places[name] = made.get("parent", name)
                yield name, "NAMED", places[name], f"The name is {name}."
                yield from [_tie(name, "IS_IN", made["parent"])] if "parent" in made else []
            case {"setState": {"entity": name, "key": key, "value": value}}:
                yield name, "HAS_STATE", places[name], f"{name}'s {key} is {value}."
            case {"relate": tie}:
                yield _tie(**tie)
            case {"addClaim": {"subject": name, "text": text}}:
                yield name, "HAS_FACT", places[name], text


class Rival:
    def __init__(self, address, run):
        clients = {"llm_client": _Model(None), "embedder": _Embedder(), "cross_encoder": _Reranker()}
        self._graphiti, self._run = Graphiti(address.uri, address.user, address.password, **clients), run

    def load(self, realm):
        """By its own bulk writer, which merges, so loading again finishes an interrupted load."""
        driver, embedder = self._graphiti.driver, self._graphiti.embedder
        self._run(self._graphiti.build_indices_and_constraints())
        self._run(driver.execute_query("CALL db.awaitIndexes()"))
        nodes = map(_node, realm.places + realm.dwellers)
        while batch := list(islice(nodes, _BATCH)):
            self._run(add_nodes_and_edges_bulk(driver, [], [], batch, [], embedder))
        edges, done = (_edge(*fact, uuid=_id(str(n))) for n, fact in enumerate(_facts(realm))), 0
        while batch := list(islice(edges, _BATCH)):
            self._run(add_nodes_and_edges_bulk(driver, [], [], [], batch, embedder))
            if (done := done + len(batch)) % (10 * _BATCH) == 0:
                say(f"Graphiti: {done:,} facts")

    def size(self):
        counting = "RETURN COUNT { (:Entity) }, COUNT { ()-[:RELATES_TO]->() }"
        return tuple(self._run(self._graphiti.driver.execute_query(counting)).records[0])

    def search(self, text):
        found = self._run(self._graphiti.search(text, group_ids=[_GROUP], num_results=10))
        assert found
        return [edge.fact for edge in found]

    def add_triplet(self, subject, type, object):
        """The ends are given by id, which spares it from resolving them."""
        edge = _edge(*_tie(subject, type, object))
        (added,) = self._run(self._graphiti.add_triplet(_node(subject), edge, _node(object))).edges
        return added

    def remove(self, edge):
        self._run(self._graphiti.driver.execute_query("MATCH ()-[e:RELATES_TO {uuid: $id}]->() DELETE e", id=edge.uuid))

    def close(self):
        self._run(self._graphiti.close())


@contextmanager
def rival_in(home, realm):
    """It has a Neo4j to itself, since it indexes the label `Entity`, which Canonry uses too."""
    logging.getLogger("neo4j.notifications").setLevel(logging.ERROR)
    with database(home) as address, asyncio.Runner() as runner:
        rival = Rival(address, runner.run)
        try:
            if not (home / BUILT).exists():
                rival.load(realm)
                (home / BUILT).touch()
            yield rival
        finally:
            rival.close()
