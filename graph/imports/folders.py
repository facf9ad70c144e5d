"""Which of the folders that a universe has an import's files are, and what it has of them from before."""

import re
from collections import defaultdict
from itertools import count

from graph.imports.holdings import Holding, Holdings
from graph.imports.parcels import Parcel


def collection_of(held: Holdings, parcel: Parcel) -> str | None:
    """A folder is known by its files, since it may be renamed or zipped, and many are called "notes"."""
    if parcel.folder is None:
        return None
    by_name = defaultdict(list)
    for each in held.all:
        if each.source.collection:
            by_name[each.source.collection].append(each)
    paths, digests = {file.name for file in parcel.files}, {file.digest for file in parcel.files}

    def shared(name: str) -> int:
        pairs = [(each.source.path in paths, each.file_digest in digests) for each in by_name[name]]
        present = sum(not each.source.removed_at for each in by_name[name])
        if parcel.folder in (name, _unnumbered(name)):
            alike = sum(map(any, pairs))
            return alike if 2 * alike >= min(present, len(paths)) else 0
        # A few notes that were copied out of a vault are not that vault with all the rest deleted.
        alike = sum(map(all, pairs))
        return alike if 2 * alike > present else 0

    if by_name and shared(best := max(by_name, key=shared)):
        return best
    spellings = (f"{parcel.folder} ({number})" if number > 1 else parcel.folder for number in count(1))
    return next(name for name in spellings if name not in by_name)


def kin_of(held: Holdings, parcel: Parcel, collection: str | None) -> list[Holding]:
    """The holdings that the files may be edits of. A folder takes in those of its files that came ahead of it."""
    filed = [each for each in held.all if each.source.path]
    if collection is None:
        names = {file.name for file in parcel.files}
        return [each for each in filed if each.source.collection is None and each.source.path in names]
    own = [each for each in filed if each.source.collection == collection]
    paths, known = defaultdict(list), {each.source.path for each in own}
    for file in parcel.files:
        if file.name not in known:
            paths[file.digest].append(f"/{file.name}")
    others = (each for each in filed if each.source.collection != collection and not each.source.removed_at)
    return own + [
        each for each in others if any(path.endswith(_full_path(each)) for path in paths.get(each.file_digest, ()))
    ]


def in_other_folders(held: Holdings, parcel: Parcel, collection: str | None) -> dict[str, Holding]:
    """By name, the files that are part of a larger folder which the universe has, and are the same there."""
    by_text = defaultdict(list)
    for each in held.all:
        if each.source.collection not in (None, collection) and each.is_read and not each.source.removed_at:
            by_text[each.file_digest].append(each)
    lead = f"/{parcel.folder}/" if parcel.folder else "/"
    return {
        file.name: each
        for file in parcel.files
        for each in by_text.get(file.digest, ())
        if _full_path(each).endswith(lead + file.name)
    }


def _full_path(holding: Holding) -> str:
    folder = holding.source.collection
    return f"/{_unnumbered(folder)}/{holding.source.path}" if folder else f"/{holding.source.path}"


def _unnumbered(collection: str) -> str:
    return re.sub(r" \(\d+\)$", "", collection)
