"""What a restore will do with each universe of an archive, given those that are here."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from enum import StrEnum
from itertools import count

from cypher.statements import statement
from graph.archives import tables
from graph.archives.reading import Archive
from graph.errors import ErrorCode, quoted, refusal
from graph.inputs import LONGEST_NAME
from graph.library.models import unique_key
from graph.library.naming import name_taken
from graph.store.database import Database, Row
from graph.universes.models import Universe
from graph.universes.universes import universe_name

_TAKEN = statement("queries/archives/taken")


class OnClash(StrEnum):
    SKIP = "SKIP"
    RENAME = "RENAME"
    REPLACE = "REPLACE"


class Outcome(StrEnum):
    ADD = "ADD"
    SKIP = "SKIP"
    RENAME = "RENAME"
    REPLACE = "REPLACE"
    UNDECIDED = "UNDECIDED"


@dataclass(frozen=True)
class Choice:
    """A `name` is used whether or not the archived one clashes."""

    on_clash: OnClash | None = None
    name: str | None = None


@dataclass(frozen=True)
class Taken:
    id_taken: bool
    is_here: bool
    namesake: Universe | None

    @classmethod
    def ask(cls, database: Database, uid: str, name: str) -> "Taken":
        (row,) = database.run(_TAKEN, uid=uid, key=unique_key(name))
        return cls(row["id_taken"], row["is_here"], row["namesake"] and Universe.from_row(row["namesake"]))


@dataclass(frozen=True)
class Arrival:
    folder: str
    row: Row
    counts: Mapping[str, int]
    outcome: Outcome
    name: str
    new_ids: bool
    # The universe here that has the name that it would have had.
    namesake: Universe | None

    @property
    def is_wanted(self) -> bool:
        return self.outcome is not Outcome.SKIP


def free_name(name: str, is_taken: Callable[[str], object]) -> str:
    numbered = (f"{name[: LONGEST_NAME - 10].rstrip()} ({number})" for number in count(2))
    return next(each for each in numbered if not is_taken(each))


def plan_arrivals(
    database: Database, archive: Archive, on_clash: OnClash | None, choices: Mapping[str, Choice]
) -> list[Arrival]:
    """`choices` are by the ids in the archive."""
    rows = {folder: archive.universe(folder) for folder in archive.folders}
    if unknown := choices.keys() - {row["uid"] for row in rows.values()}:
        raise refusal(
            ErrorCode.NOT_FOUND, f"The archive has no universe with the id {quoted(min(unknown))}.", "choices"
        )
    archived = {unique_key(row["name"]) for row in rows.values() if "deleted_at" not in row}
    given: set[str] = set()

    def is_taken(name: str) -> object:
        return unique_key(name) in archived | given or Taken.ask(database, "", name).namesake

    arrivals = []
    for folder, row in rows.items():
        choice = choices.get(row["uid"], Choice())
        name = universe_name(row["name"] if choice.name is None else choice.name)
        taken, outcome = Taken.ask(database, row["uid"], name), Outcome.ADD
        namesake = None if "deleted_at" in row else taken.namesake
        if "deleted_at" in row:
            # It has no name to clash, and nobody wants a second copy of it.
            outcome = Outcome.SKIP if taken.is_here else Outcome.ADD
        elif unique_key(name) in given:
            if choice.name is not None:
                raise name_taken("Another universe of the archive", name, "choices")
            outcome = Outcome.RENAME
        elif namesake:
            outcome = Outcome(choice.on_clash or on_clash or Outcome.UNDECIDED)
        if outcome is Outcome.RENAME:
            name = free_name(name, is_taken)
        if outcome is not Outcome.SKIP and "deleted_at" not in row:
            given.add(unique_key(name))
        counts = {table.name: archive.count(folder, table) for table in tables.CONTENTS}
        arrivals.append(Arrival(folder, row, counts, outcome, name, taken.id_taken, namesake))
    return arrivals
