"""The documents in an import's files, as the user's rules have them read."""

from dataclasses import dataclass, replace

from graph.evidence.sources import MOST_PASSAGES
from graph.ids import digest
from graph.imports.holdings import Holding
from graph.imports.parcels import Parcel
from nlp.errors import ReadError
from nlp.readers.recognising import Haul, sort_out
from nlp.readers.rules import RULES_FILE, Rules
from nlp.readers.values import Document, Entry


@dataclass(eq=False)
class Arrival:
    """A document to store and read, and what the universe has of it from before."""

    entry: Entry
    document: Document
    holding: Holding | None = None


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
