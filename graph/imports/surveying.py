"""Which of an import's files are new, edited, renamed, unchanged or gone. It reads them, and writes nothing."""

import mimetypes
from collections.abc import Sequence
from dataclasses import dataclass, field

from graph.errors import ErrorCode, Problem, listed, quoted, refusal
from graph.imports.arrivals import Arrival, haul_of, read_entry
from graph.imports.folders import collection_of, in_other_folders, kin_of
from graph.imports.holdings import REMOVED, Holding, Holdings, wishes_for
from graph.imports.pairing import recognise_edits
from graph.imports.parcels import Parcel, Wishes
from graph.store.database import Database
from nlp.errors import ReadError
from nlp.progress import Progress
from nlp.readers.files import File
from nlp.readers.recognising import Haul
from nlp.readers.rules import Rules
from nlp.readers.values import Entry

# In characters. Extraction holds the parse of all the prose in memory at once.
MOST_PROSE = 12_000_000

_STAGE = "Reading files"


@dataclass
class Survey:
    collection: str | None = None
    wishes: Wishes = field(default_factory=Wishes)
    arrivals: list[Arrival] = field(default_factory=list)
    # The names of the files that need no reading.
    unchanged: list[str] = field(default_factory=list)
    # All that the universe has of these files or of their folder, and those of it whose files are gone.
    related: list[Holding] = field(default_factory=list)
    gone: list[Holding] = field(default_factory=list)
    skipped: list[Problem] = field(default_factory=list)
    passed_over: list[str] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)


def survey(database: Database, held: Holdings, parcel: Parcel, progress: Progress, *, afresh: bool = False) -> Survey:
    """With `afresh`, files are read even if they are unchanged."""
    progress(_STAGE, 0, None)
    collection = collection_of(held, parcel)
    kin = kin_of(held, parcel, collection)
    found = Survey(collection, parcel.wishes.after(wishes_for(kin)))
    rules = found.wishes.rules()
    haul = haul_of(parcel, rules)
    # Read by itself a note has other links, and so another digest, than it has in its vault.
    elsewhere = {} if afresh else in_other_folders(held, parcel, collection)
    for each in kin:
        elsewhere.pop(each.place[0], None)
    found.unchanged = [entry.name for entry in haul.entries if entry.file.name in elsewhere]
    entries = [entry for entry in haul.entries if entry.file.name not in elsewhere]
    waiting, claimed = _set_aside_unchanged(found, entries, held.all, kin, afresh)
    if elsewhere and not parcel.wishes.is_empty:
        folders = listed(sorted({quoted(str(each.source.collection)) for each in elsewhere.values()}))
        found.notices.append(f"Some of the files came in {folders}. Import that for the rules to apply to them.")

    places = {file.name: at for at, file in enumerate(parcel.files)}

    def skip(entry: Entry, message: str) -> None:
        found.skipped.append(Problem(ErrorCode.INVALID, message).under("files", places[entry.file.name]))

    unread = set()
    for done, (entry, holding) in enumerate(waiting):
        progress(_STAGE, done, len(waiting))
        try:
            found.arrivals.append(Arrival(entry, read_entry(entry, rules), holding))
        except ReadError as error:
            skip(entry, str(error))
            unread.add(entry.file.name)

    # A file that has become unreadable is not gone.
    free = [each for each in kin if each not in claimed and each.source.path not in unread]
    recognise_edits(database, found.arrivals, free, is_folder=collection is not None)
    claimed |= {each.holding for each in found.arrivals if each.holding}
    for arrival in list(found.arrivals):
        if collection and arrival.holding and arrival.holding.was_removed_by_hand and not afresh:
            found.arrivals.remove(arrival)
            found.unchanged.append(arrival.entry.name)
        elif parcel.secret and arrival.holding and not arrival.holding.audience.secret:
            found.arrivals.remove(arrival)
            skip(arrival.entry, f"{arrival.entry.name} is public already. Conceal its source, or import it as public.")
    found.related = list({*kin, *claimed} if collection else claimed)
    own = (each for each in free if collection and each.source.collection == collection)
    found.gone = [each for each in own if each not in claimed and not each.is_long_gone]
    _report(found, haul, parcel, rules)
    _report_namesakes(found, [each for each in free if each not in claimed] if collection is None else [])
    _report_visibility(found, [*claimed, *elsewhere.values()], parcel)
    return found


def _set_aside_unchanged(
    found: Survey, entries: Sequence[Entry], held: Sequence[Holding], kin: Sequence[Holding], afresh: bool
) -> tuple[list[tuple[Entry, Holding | None]], set[Holding]]:
    """The entries that need reading, each with the holding that has its very digest, and all such holdings."""
    by_digest = {str(each.source.digest).removesuffix(REMOVED): each for each in (*held, *kin)}
    own = set(kin)
    waiting: list[tuple[Entry, Holding | None]] = []
    claimed: set[Holding] = set()

    def is_in_place(entry: Entry) -> bool:
        return entry.digest in by_digest and by_digest[entry.digest].place == (entry.file.name, entry.part)

    # Of files with one text, the one that was imported before stands for all, or else the first.
    firsts = {entry.digest: entry for entry in (*reversed(entries), *filter(is_in_place, entries))}
    for entry in entries:
        holding = by_digest.get(entry.digest)
        if entry is not firsts[entry.digest]:
            found.unchanged.append(entry.name)
            continue
        was_moved = False
        if holding and holding in own and found.collection:
            was_moved = not is_in_place(entry) or holding.source.collection != found.collection
        is_settled = holding and holding.is_read and not (holding.source.removed_at or was_moved or afresh)
        if is_settled or (holding and holding.was_removed_by_hand and found.collection and not afresh):
            found.unchanged.append(entry.name)
        else:
            waiting.append((entry, holding))
        claimed.update(filter(None, [holding]))
    return waiting, claimed


def _report(found: Survey, haul: Haul, parcel: Parcel, rules: Rules) -> None:
    prose = (each.document.passages for each in found.arrivals if each.document.is_extracted)
    if (size := sum(len(passage.text) for its in prose for passage in its)) > MOST_PROSE:
        message = f"The files have {size:,} characters of prose; an import takes {MOST_PROSE:,}. Import them in parts."
        raise refusal(ErrorCode.TOO_LARGE, message, "files")
    shown = {picture.file.name for each in found.arrivals for picture in each.document.pictures}
    # A note that was not read again may show any picture.
    unknown = {file.name for file in haul.others if found.unchanged and _is_picture(file)}
    found.passed_over = [file.name for file in haul.others if file.name not in shown and file.name not in unknown]
    found.notices += [notice for each in found.arrivals for notice in each.document.notices]
    if suspects := rules.suspect_folders(each.entry.file for each in found.arrivals if not each.document.secret):
        state = "is public" if parcel.secret is False else "has no rule"
        found.notices += [
            f"The folder “{folder}” {state}, though its name suggests secrets. Mark it secret as folder:{folder}"
            for folder in suspects
        ]


def _report_namesakes(found: Survey, unmatched: Sequence[Holding]) -> None:
    """To take another file for an edit would withdraw a source unasked, so the user is left to say."""
    earlier = {each.place: each.source for each in unmatched if not each.source.removed_at}
    for entry in (each.entry for each in found.arrivals if each.holding is None):
        if source := earlier.get((entry.file.name, entry.part)):
            found.notices.append(
                f"{entry.name} has too little in common with the earlier file of that name to be an edit of it, "
                f"so it is a second source. If it replaces that one: canonry source remove {source.uid}"
            )


def _report_visibility(found: Survey, known: Sequence[Holding], parcel: Parcel) -> None:
    """Whoever asks for a visibility would take silence to mean that the files have it."""
    present = [each for each in known if not each.source.removed_at]
    shown = sorted({quoted(each.source.title) for each in present if not each.audience.secret})
    if parcel.secret and shown:
        found.notices.append(f"Players can still read {listed(shown, 3)}. Use conceal to change a stored source.")
    elif parcel.secret is False and present and not shown:
        found.notices.append("The files that were imported before are still secret. Use reveal to change that.")


def _is_picture(file: File) -> bool:
    return (mimetypes.guess_type(file.name)[0] or "").startswith("image/")
