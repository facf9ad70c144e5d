"""What a player would get of an import. Nothing is stored."""

from dataclasses import dataclass

from graph.access.viewer import Viewer
from graph.access.views import present_views
from graph.errors import ErrorCode, Problem
from graph.imports.arrivals import Arrival, haul_of, read_entry
from graph.imports.holdings import Holdings, holdings_in
from graph.imports.importing import readable
from graph.imports.keeping import audience_of, gm_only
from graph.imports.parcels import Parcel
from graph.imports.surveying import Survey, survey
from graph.store.database import Store
from graph.universes.universes import require_universe
from nlp.errors import ReadError
from nlp.progress import Progress, silent
from nlp.readers.passages import Passage
from nlp.readers.values import Alias


@dataclass(frozen=True)
class Glimpse:
    name: str
    format: str
    # The passages that a player would read, and the others.
    shown: list[Passage]
    hidden: list[Passage]
    # The names of the things that it declares, likewise.
    shown_names: list[str]
    hidden_names: list[str]


def preview_files(
    store: Store, viewer: Viewer, ref: str | None, parcel: Parcel, progress: Progress = silent
) -> tuple[Survey, list[Glimpse]]:
    """With a universe, files that it has already are as visible as they are there."""
    viewer.must_keep("import")
    held = Holdings([])
    if ref is not None:
        (view,) = present_views(store, [(viewer, require_universe(store, viewer, ref).uid)])
        held = holdings_in(store, view)
    found = readable(survey(store, held, parcel.opened(), progress, afresh=True))
    return found, [_glimpse(arrival, parcel.secret) for arrival in found.arrivals]


def _glimpse(arrival: Arrival, secret: bool | None) -> Glimpse:
    document, audience = arrival.document, audience_of(arrival, secret)
    is_hidden = [audience.secret or each for each in gm_only(document, audience)]
    passages: tuple[list[Passage], list[Passage]] = ([], [])
    names: tuple[list[str], list[str]] = ([], [])
    for passage, side in zip(document.passages, is_hidden, strict=True):
        passages[side].append(passage)
    for thing in document.things:
        for named in (Alias(thing.name, thing.cite), *thing.aliases):
            names[is_hidden[named.cite.passage]].append(named.name)
    return Glimpse(arrival.entry.name, document.format, *passages, *names)


def check_readable(parcel: Parcel) -> None:
    """Refuse as an import would if none of the files can be read, and do no more reading than it takes to know."""
    opened = parcel.opened()
    rules, found = opened.wishes.rules(), Survey()
    for entry in haul_of(opened, rules).entries:
        try:
            read_entry(entry, rules)
        except ReadError as error:
            found.skipped.append(Problem(ErrorCode.INVALID, str(error)))
        else:
            return
    readable(found)
