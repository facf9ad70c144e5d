"""Which of an import's files are new, edited, renamed, unchanged or gone. It reads them, and writes nothing."""

import mimetypes
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import count

from graph.errors import ErrorCode, Problem, refusal
from graph.evidence.sources import MOST_PASSAGES, all_passages
from graph.ids import digest
from graph.imports import likeness
from graph.imports.holdings import REMOVED, Holding, Holdings, wishes_for
from graph.imports.parcels import Parcel, Wishes
from graph.store.database import Database
from nlp.errors import ReadError
from nlp.progress import Progress
from nlp.readers.files import File
from nlp.readers.recognising import Haul, sort_out
from nlp.readers.rules import RULES_FILE, Rules
from nlp.readers.values import Document, Entry

# In characters. Extraction holds the parse of all the prose in memory at once.
MOST_PROSE = 12_000_000

_STAGE = "Reading files"


@dataclass(eq=False)
class Arrival:
    """A document to store and read, and what the universe has of it from before."""

    entry: Entry
    document: Document
    holding: Holding | None = None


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
    collection = _collection(held, parcel)
    names = {file.name for file in parcel.files}
    kin = [
        each
        for each in held.all
        if each.source.path and each.source.collection == collection and (collection or each.source.path in names)
    ]
    found = Survey(collection, parcel.wishes.after(wishes_for(kin)))
    rules = found.wishes.rules()
    haul = haul_of(parcel, rules)
    waiting, claimed = _set_aside_unchanged(found, haul.entries, held.all, kin, afresh)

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
    _recognise_edits(database, found.arrivals, free, is_folder=collection is not None)
    claimed |= {each.holding for each in found.arrivals if each.holding}
    for arrival in list(found.arrivals):
        if collection and arrival.holding and arrival.holding.was_removed_by_hand and not afresh:
            found.arrivals.remove(arrival)
            found.unchanged.append(arrival.entry.name)
        elif parcel.secret and arrival.holding and not arrival.holding.audience.secret:
            found.arrivals.remove(arrival)
            skip(arrival.entry, f"{arrival.entry.name} is public already. Conceal its source, or import it as public.")
    found.related = list({*kin, *claimed} if collection else claimed)
    found.gone = [each for each in free if collection and each not in claimed and not _is_long_gone(each)]
    _report(found, haul, parcel, rules)
    return found


def haul_of(parcel: Parcel, rules: Rules) -> Haul:
    haul = sort_out(
        [file for file in parcel.files if file.name.lower() != RULES_FILE and not rules.ignores(file)],
        rules,
        is_folder=bool(parcel.folder),
    )
    # To move a file into a secret folder is to edit it.
    haul.entries = [
        replace(entry, digest=digest(entry.digest, "secret")) if rules.is_secret(entry.file) else entry
        for entry in haul.entries
    ]
    return haul


def read_entry(entry: Entry, rules: Rules) -> Document:
    document = entry.read()
    if not document.passages:
        raise ReadError(f"{entry.name} has no text to import.")
    if len(document.passages) > MOST_PASSAGES:
        counted = f"{len(document.passages):,} passages; the limit is {MOST_PASSAGES:,}"
        raise ReadError(f"{entry.name} has {counted}. Split it.")
    return document if document.secret is not None else replace(document, secret=rules.is_secret(entry.file))


def _collection(held: Holdings, parcel: Parcel) -> str | None:
    """A folder is known by its files, since it may be renamed or zipped, and many are called "notes"."""
    if parcel.folder is None:
        return None
    by_name = defaultdict(list)
    for each in held.all:
        if each.source.collection:
            by_name[each.source.collection].append(each)
    paths, digests = {file.name for file in parcel.files}, {file.digest for file in parcel.files}

    def shared(name: str) -> int:
        its, is_namesake = by_name[name], name.startswith(str(parcel.folder))
        same_path = [each.source.path in paths for each in its]
        same_text = [bool(each.reading and each.reading.file_digest in digests) for each in its]
        # A folder within the vault has its texts under other paths, and must not be taken for the whole.
        pairs = list(zip(same_path, same_text, strict=True))
        alike = sum(path or text for path, text in pairs) if is_namesake else sum(map(all, pairs))
        present = sum(not each.source.removed_at for each in its)
        return alike if 2 * alike >= min(present, len(paths)) else 0

    if by_name and shared(best := max(by_name, key=shared)):
        return best
    spellings = (f"{parcel.folder} ({number})" if number > 1 else parcel.folder for number in count(1))
    return next(name for name in spellings if name not in by_name)


def _set_aside_unchanged(
    found: Survey, entries: Sequence[Entry], held: Sequence[Holding], kin: Sequence[Holding], afresh: bool
) -> tuple[list[tuple[Entry, Holding | None]], set[Holding]]:
    """The entries that need reading, each with the holding that has its very digest, and all such holdings."""
    by_digest = {str(each.source.digest).removesuffix(REMOVED): each for each in (*held, *kin)}
    own = {each.place for each in kin}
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
        was_renamed = bool(holding and holding.place in own and found.collection and not is_in_place(entry))
        is_settled = holding and holding.is_read and not (holding.source.removed_at or was_renamed or afresh)
        if is_settled or (holding and holding.was_removed_by_hand and found.collection and not afresh):
            found.unchanged.append(entry.name)
        else:
            waiting.append((entry, holding))
        claimed.update(filter(None, [holding]))
    return waiting, claimed


def _recognise_edits(database: Database, arrivals: Sequence[Arrival], free: list[Holding], *, is_folder: bool) -> None:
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
            lambda each: frozenset((each.reading and each.reading.things) or ()) or each,
            lambda each: frozenset(thing.key for thing in each.document.things),
        )
        pair_by(
            lambda each: (each.reading and each.reading.file_digest, each.place[1]),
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
        for holding in namesakes:
            declared = (holding.reading and holding.reading.things) or {}
            if likeness.continues(earlier[holding], its) or not keys.isdisjoint(declared):
                yield holding, arrival
                break


def _is_long_gone(holding: Holding) -> bool:
    return bool(holding.source.removed_at) and holding.is_read


def _report(found: Survey, haul: Haul, parcel: Parcel, rules: Rules) -> None:
    prose = (each.document.passages for each in found.arrivals if each.document.is_extracted)
    if (size := sum(len(passage.text) for its in prose for passage in its)) > MOST_PROSE:
        message = f"The files have {size:,} characters of prose; an import takes {MOST_PROSE:,}. Import them in parts."
        raise refusal(ErrorCode.TOO_LARGE, message, "files")
    shown = {picture.file.name for each in found.arrivals for picture in each.document.pictures}
    # A note that was not read again may show any picture.
    unknown = {file.name for file in haul.others if found.unchanged and _is_picture(file)}
    found.passed_over = [file.name for file in haul.others if file.name not in shown and file.name not in unknown]
    found.notices = [notice for each in found.arrivals for notice in each.document.notices]
    if suspects := rules.suspect_folders(each.entry.file for each in found.arrivals if not each.document.secret):
        state = "is public" if parcel.secret is False else "has no rule"
        found.notices += [
            f"The folder “{folder}” {state}, though its name suggests secrets. Mark it secret as folder:{folder}"
            for folder in suspects
        ]


def _is_picture(file: File) -> bool:
    return (mimetypes.guess_type(file.name)[0] or "").startswith("image/")
