"""Which file of an earlier import each new or changed document is an edit of."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence

from graph.evidence.sources import all_passages
from graph.imports import likeness
from graph.imports.arrivals import Arrival
from graph.imports.holdings import Holding, label_of
from graph.store.database import Database
from nlp.names import name_key
from nlp.readers.values import Document


def recognise_edits(database: Database, arrivals: Sequence[Arrival], free: list[Holding], *, is_folder: bool) -> None:
    def unmatched() -> tuple[list[Holding], list[Arrival]]:
        taken = {each.holding for each in arrivals}
        return [each for each in free if each not in taken], [each for each in arrivals if not each.holding]

    def pair_by(earlier: Callable[[Holding], Hashable], later: Callable[[Arrival], Hashable]) -> None:
        sides: defaultdict[Hashable, tuple[list[Holding], list[Arrival]]] = defaultdict(lambda: ([], []))
        holdings, new = unmatched()
        for holding in holdings:
            sides[earlier(holding)][0].append(holding)
        for arrival in new:
            sides[later(arrival)][1].append(arrival)
        for holdings, new in sides.values():
            if len(holdings) == len(new) == 1:
                new[0].holding = holdings[0]

    if is_folder:
        pair_by(lambda each: each.place, lambda each: (each.entry.file.name, each.entry.part))
        # Kanka names a file after its entity, whose id outlasts a new name.
        pair_by(
            lambda each: frozenset(each.things) or each,
            lambda each: frozenset(thing.key for thing in each.document.things),
        )
        pair_by(
            lambda each: (each.file_digest, each.place[1]),
            lambda each: (each.entry.file.digest, each.entry.part),
        )
        pair_by(
            lambda each: (str(each.source.path).rpartition("/")[2], each.place[1]),
            lambda each: (each.entry.file.path.name, each.entry.part),
        )
    holdings, new = unmatched()
    if holdings and new:
        for holding, arrival in _alike(database, holdings, new, is_folder):
            arrival.holding = holding


def _alike(
    database: Database, holdings: Sequence[Holding], arrivals: Sequence[Arrival], is_folder: bool
) -> Iterator[tuple[Holding, Arrival]]:
    stored = all_passages(database, [source for each in holdings for source in each.sources])
    earlier = {
        each: likeness.phrases(
            passage.text
            for source in each.sources
            for passage in stored[source.uid]
            if source.removed_at or not passage.withdrawn
        )
        for each in holdings
    }
    later = {each: likeness.phrases(passage.text for passage in each.document.passages) for each in arrivals}
    if is_folder:
        yield from likeness.pair_off(earlier, later)
        return
    for arrival, its in later.items():
        namesakes = (each for each in reversed(holdings) if each.place == (arrival.entry.file.name, arrival.entry.part))
        keys = {thing.key for thing in arrival.document.things if thing.key}
        if arrival.document.card:
            keys |= {label_of(thing.ref) for thing in arrival.document.things[:1]}
        for holding in namesakes:
            locators = [each.locator for source in holding.sources for each in stored[source.uid] if not each.withdrawn]
            is_alike = likeness.continues(earlier[holding], its) or _lists_the_same(holding, locators, arrival.document)
            if is_alike or not keys.isdisjoint(holding.things):
                yield holding, arrival
                break


def _lists_the_same(holding: Holding, locators: Sequence[str], document: Document) -> bool:
    """A table is known by the names in its rows and a lorebook by its entries' titles, however they are reworded."""
    if holding.source.format != document.format:
        return False
    if document.format == "table":
        earlier, later = {each["name"] for each in holding.things.values()}, {each.name for each in document.things}
    elif document.format == "lorebook":
        earlier, later = _titles(locators), _titles(each.locator for each in document.passages)
    else:
        return False
    shared = set(map(name_key, earlier)) & set(map(name_key, later))
    return bool(shared) and 2 * len(shared) >= min(len(earlier), len(later))


def _titles(locators: Iterable[str]) -> set[str]:
    return {each.rpartition(", entry ")[0] for each in locators} - {""}
