"""A network as a file, for Gephi, yEd, NetworkX or a spreadsheet."""

import csv
import io
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from enum import StrEnum

from graph.canon.vocabulary import SYMMETRIC
from graph.network.analysis import Analysis
from graph.network.measures import Centrality, Measure
from graph.network.networks import Network
from graph.network.ties import Strand, weight_of
from graph.store.database import Row, Store
from nlp.names import name_key

SCORES = frozenset(Measure(each) for each in (*Centrality, None))

# What XML cannot hold, or could drive a terminal.
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")
# Spreadsheets in East Asian locales also take the full-width signs.
_FORMULA = re.compile(r"'*\s*[=+\-@＝＋－＠]")


class NetworkFormat(StrEnum):
    GRAPHML = "GRAPHML"
    CSV = "CSV"
    NODES_CSV = "NODES_CSV"


def export(store: Store, analysis: Analysis, form: NetworkFormat, with_scores: bool) -> str:
    if form is NetworkFormat.CSV:
        header = ("source", "target", "type", "weight", "source kind", "target kind", "secret")
        return _table(header, _relationships(analysis.network))
    columns = _columns(store, analysis, with_scores)
    rows = list(zip(*columns.values(), strict=True))
    if form is NetworkFormat.NODES_CSV:
        return _table(list(columns), rows)
    return _graphml(analysis.network, [dict(zip(columns, row, strict=True)) for row in rows])


def _columns(store: Store, analysis: Analysis, with_scores: bool) -> dict[str, Sequence[object]]:
    network = analysis.network
    places = range(len(network.nodes))
    columns: dict[str, Sequence[object]] = {
        "label": [_UNPRINTABLE.sub("\ufffd", node.name) for node in network.nodes],
        "kind": [node.kind.lower() for node in network.nodes],
        "entity": [node.uid for node in network.nodes],
        "secret": [node.secret for node in network.nodes],
        "ties": [network.tie_counts[node] for node in places],
        "bloc": list(map(analysis.blocs(weighted=False).numbers.get, places)),
    }
    if with_scores:
        analysis.foreseen |= SCORES
        columns["community"] = list(map(analysis.communities(store, weighted=False).numbers.get, places))
        columns |= {each.lower(): analysis.scores(store, Measure(each)) for each in Centrality}
    return columns


def _graphml(network: Network, nodes: list[Row]) -> str:
    import networkx

    graph: networkx.Graph[str] = networkx.Graph()
    for at, node in enumerate(nodes):
        graph.add_node(f"n{at}", **{key: value for key, value in node.items() if value is not None})
    for tie in network.ties:
        graph.add_edge(
            *(f"n{end}" for end in tie.ends),
            weight=tie.weight,
            sign=tie.sign,
            stance=tie.stance.lower(),
            types=" ".join(tie.types),
            claims=" ".join(each.said.uid for each in tie.strands),
            secret=all(map(network.is_secret, tie.strands)),
        )
    file = io.BytesIO()
    networkx.write_graphml_xml(graph, file)
    return file.getvalue().decode()


def _relationships(network: Network) -> Iterable[Sequence[object]]:
    """As the importer reads them: a row for each type and direction in a tie."""
    names = _distinct_names(network)
    for tie in network.ties:
        ends = [network.nodes[end].uid for end in tie.ends]
        rows: defaultdict[tuple[str, ...], list[Strand]] = defaultdict(list)
        for each in tie.strands:
            way = ends if each.said.type in SYMMETRIC else (each.source, each.target)
            rows[*way, each.said.type].append(each)
        for (source, target, spelt), strands in rows.items():
            is_as_said = len(strands) == 1 and not strands[0].is_rolled_up
            weight = strands[0].said.weight if is_as_said else weight_of(strands)
            kinds = (network.entities[uid].kind.lower() for uid in (source, target))
            yield names[source], names[target], spelt, weight, *kinds, any(map(network.is_secret, strands))


def _distinct_names(network: Network) -> dict[str, str]:
    """A table tells entities apart by their names alone, so later namesakes are numbered."""
    taken = {name_key(node.name) for node in network.nodes}
    counts: Counter[str] = Counter()
    names = {}
    for node in network.nodes:
        name, key = node.name, name_key(node.name)
        counts[key] += 1
        while counts[key] > 1 and name_key(name := f"{node.name} ({counts[key]})") in taken:
            counts[key] += 1
        names[node.uid] = name
    return names


def _table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    file = io.StringIO()
    # Quoted, so that a spreadsheet which splits at semicolons finds no formula inside a name.
    csv.writer(file, quoting=csv.QUOTE_NONNUMERIC).writerows([header, *(map(_cell, row) for row in rows)])
    return file.getvalue()


def _cell(value: object) -> object:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if not isinstance(value, str):
        return value
    text = _UNPRINTABLE.sub("\ufffd", value)
    return f"'{text}" if _FORMULA.match(text) else text
