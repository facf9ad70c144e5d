"""What a keeper does with a source once it is in: give it an authority, read it again, or remove it."""

from collections.abc import Sequence

from graph.access.viewer import Viewer
from graph.access.views import present_views
from graph.assets.reading import originals
from graph.errors import ErrorCode, quoted, refusal
from graph.evidence.models import Authority, Source
from graph.evidence.sources import all_passages, save_sources
from graph.imports.arrivals import Arrival, haul_of, read_entry
from graph.imports.holdings import Holding, Holdings, holdings_in, wishes_for
from graph.imports.importing import Imported, Job, readable
from graph.imports.parcels import Parcel
from graph.imports.surveying import Survey
from graph.store.database import Store, Transaction
from graph.universes.lock import under_lock
from graph.universes.models import Universe
from graph.universes.universes import require_universe
from nlp.errors import ReadError
from nlp.progress import Progress, silent
from nlp.readers.files import File
from nlp.readers.passages import Passage
from nlp.readers.values import Document, Entry


def set_authority(store: Store, viewer: Viewer, ref: str, uid: str, authority: Authority | None) -> Source:
    """It weighs in whatever is accepted or committed from the source from now on."""
    viewer.must_keep("give a source an authority")
    universe = require_universe(store, viewer, ref).uid
    (view,) = present_views(store, [(viewer, universe)])

    def give(transaction: Transaction, locked: Universe) -> Source:
        (holding,) = _chosen(holdings_in(transaction, view), [uid])
        for source in holding.sources:
            source.authority = authority
        save_sources(transaction, holding.sources)
        return holding.source

    return under_lock(store, universe, give)


def remove_sources(store: Store, viewer: Viewer, ref: str, uids: Sequence[str], *, retract: bool) -> Imported:
    """Canon stays as it is. With `retract`, a review proposes to take back what only these sources said."""
    viewer.must_keep("remove sources")

    def look(held: Holdings) -> Survey:
        chosen = _chosen(held, uids)
        gone = [each for each in chosen if not each.is_long_gone]
        return Survey(related=_with_their_folders(held, chosen), gone=gone)

    universe = require_universe(store, viewer, ref).uid
    return Job(store, viewer, universe, is_deleted=False, retract=retract).run(look)


def reprocess_sources(
    store: Store, viewer: Viewer, ref: str, uids: Sequence[str], *, accept: bool, progress: Progress = silent
) -> Imported:
    """Read their original files again with today's readers and canon. A removed source comes back."""
    viewer.must_keep("read sources again")
    universe = require_universe(store, viewer, ref).uid

    def look(held: Holdings) -> Survey:
        chosen = _chosen(held, uids)
        if len({each.source.collection or wishes_for([each]) for each in chosen}) > 1:
            message = "These sources came in different folders, or under different rules. Take one at a time."
            raise refusal(ErrorCode.INVALID, message, "sources")
        places = [each.place for each in chosen if each.source.path]
        if len(set(places)) < len(places):
            raise refusal(ErrorCode.INVALID, "Two of these files have one name. Take one at a time.", "sources")
        related = _with_their_folders(held, chosen)
        found = Survey(chosen[0].source.collection, wishes_for(related), related=related)
        # A note's links are read against the rest of its folder.
        present = [*(each for each in related if not each.source.removed_at), *chosen]
        stored = originals(store, viewer, universe, list({each.source.uid for each in present}))
        files = {str(each.source.path): stored[each.source.uid].data for each in present if each.source.uid in stored}
        rules = found.wishes.rules()
        haul = haul_of(Parcel([File(*each) for each in files.items()], found.collection), rules)
        entries = {(entry.file.name, entry.part): entry for entry in haul.entries}
        for holding in chosen:
            if holding.source.path is None:
                found.arrivals.append(_as_stored(store, holding))
                continue
            try:
                if (entry := entries.get(holding.place)) is None:
                    raise ReadError(f"The file of {quoted(holding.source.title)} is not stored. Import it again.")
                found.arrivals.append(Arrival(entry, read_entry(entry, rules), holding))
            except ReadError as error:
                found.skipped += refusal(ErrorCode.INVALID, str(error), "sources").problems
        return readable(found)

    return Job(store, viewer, universe, progress, accept=accept, afresh=True).run(look)


def _chosen(held: Holdings, uids: Sequence[str]) -> list[Holding]:
    """The id of a GM-only part stands for the whole."""
    by_id = {source.uid: each for each in held.all for source in each.sources}
    if not uids:
        raise refusal(ErrorCode.INVALID, "Give at least one source.", "sources")
    for uid in uids:
        if uid not in by_id:
            raise refusal(ErrorCode.NOT_FOUND, f"No source in this universe has the id {quoted(uid)}.", "sources")
    return list(dict.fromkeys(by_id[uid] for uid in uids))


def _with_their_folders(held: Holdings, chosen: Sequence[Holding]) -> list[Holding]:
    folders = {each.source.collection for each in chosen} - {None}
    return list(dict.fromkeys([*chosen, *(each for each in held.all if each.source.collection in folders)]))


def _as_stored(store: Store, holding: Holding) -> Arrival:
    """For a source that came from no file."""
    source = holding.source
    passages = tuple(Passage(each.text, each.locator) for each in all_passages(store, [source])[source.uid])
    document = Document(source.title, passages, format="")
    return Arrival(Entry(File("", b""), source.uid, lambda: document), document, holding)
