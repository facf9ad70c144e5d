"""How much of a universe a copy takes: all of it, its past up to a commit, or its canon with one story."""

from cypher.statements import statement
from graph.archives import tables
from graph.archives.tables import Table
from graph.errors import ErrorCode, quoted, refusal
from graph.gate.models import ChangeStatus, ReviewStatus
from graph.library.models import unique_key
from graph.retention.citations import cited_by_changes
from graph.store.database import Row, Transaction

_CITED = statement("queries/archives/cited")
_COMMIT_TIME = statement("queries/archives/commit_time")


class Whole:
    def begin(self, transaction: Transaction, universe: Row) -> Row:
        """Called once, under the lock. Gives the copy's own row."""
        return universe

    def take(self, table: Table, row: Row) -> Row | None:
        """The row as the copy has it, if it does. Rows come table by table, in the order of `tables.CONTENTS`."""
        return row


class UpTo(Whole):
    """What there was when a commit was made, or with none given, what there is now; but nothing undecided."""

    def __init__(self, commit: int | None) -> None:
        self._commit = commit
        # Of sources, stories, scenes and reviews. A review that was cut short is in both.
        self._kept: set[str] = set()
        self._cut_short: set[str] = set()

    def begin(self, transaction: Transaction, universe: Row) -> Row:
        self._head = universe["head"] if self._commit is None else self._commit
        self._time, self._cited = None, set[str]()
        if self._commit is None:
            return universe
        made = [row["time"] for row in transaction.run(_COMMIT_TIME, universe=universe["uid"], number=self._head)]
        # Clocks differ between machines, so time alone could leave out something that canon cites.
        self._time = made[0] if made else universe["created_at"]
        self._cited = _cited(transaction, universe["uid"], self._head)
        return universe | {"head": self._head, "latest_at": made[0] if made else None}

    def take(self, table: Table, row: Row) -> Row | None:
        match table:
            case tables.SOURCES | tables.STORIES | tables.SCENES:
                wanted = self._was_there(row) and (table is not tables.SCENES or row["story"] in self._kept)
                self._kept.update([row["uid"]] * wanted)
            case tables.PASSAGES:
                wanted = row["source"] in self._kept
            case tables.TURNS:
                wanted = row["source"] in self._kept and self._was_there(row)
            case tables.REVIEWS:
                return self._review(row)
            case tables.PROPOSALS | tables.CHANGES:
                decided = row["status"] == ChangeStatus.REJECTED or row.get("commit", self._head + 1) <= self._head
                wanted = decided or row["review"] not in self._cut_short
            case tables.READINGS:
                # Without it, importing the file again proposes what the fork did not get.
                reviews = set(row.get("reviews", ()))
                wanted = {row["source"], *reviews} <= self._kept and not reviews & self._cut_short
            case _:
                wanted = table is not tables.PRUNINGS
        return row if wanted else None

    def _was_there(self, row: Row) -> bool:
        return self._time is None or row["created_at"] <= self._time or row["uid"] in self._cited

    def _review(self, row: Row) -> Row | None:
        commits = row.get("commits", [])
        earlier = [number for number in commits if number <= self._head]
        is_over = row["status"] != ReviewStatus.OPEN and earlier == commits
        if not (earlier or (is_over and self._was_there(row))):
            return None
        self._kept.add(row["uid"])
        if is_over:
            return row
        self._cut_short.add(row["uid"])
        return row | {"status": ReviewStatus.COMMITTED.value, "commits": earlier}


class OneStory(Whole):
    """Of other stories, only the turns that canon or a review cites, in their scenes."""

    def __init__(self, ref: str) -> None:
        self._ref = ref
        self.title: str | None = None

    def begin(self, transaction: Transaction, universe: Row) -> Row:
        stories = list(transaction.stream(tables.CHANGEABLE[tables.STORIES], universe=universe["uid"]))
        key = unique_key(self._ref[:1_000])
        found = [each for each in stories if each["uid"] == self._ref] or [
            each for each in stories if unique_key(each["title"]) == key
        ]
        if not found:
            message = f"{quoted(universe['name'])} has no story called {quoted(self._ref)}."
            raise refusal(ErrorCode.NOT_FOUND, message, "story")
        if found[1:]:
            message = f"More than one story is called {quoted(self._ref)}. Give its id."
            raise refusal(ErrorCode.INVALID, message, "story")
        self._story, self.title = found[0]["uid"], found[0]["title"]
        self._cited = _cited(transaction, universe["uid"], universe["head"])
        # An open review needs its turns, and the grounds of a retcon or a merge are in its change alone.
        by_changes = cited_by_changes(transaction, universe["uid"])
        for turn in transaction.stream(tables.CHANGEABLE[tables.TURNS], universe=universe["uid"]):
            if turn["uid"] in by_changes:
                self._cited |= {turn["uid"], turn["source"], turn["story"]}
        return universe

    def take(self, table: Table, row: Row) -> Row | None:
        if table in (tables.STORIES, tables.SCENES, tables.TURNS):
            return row if row.get("story", row["uid"]) == self._story or row["uid"] in self._cited else None
        # The log names other stories.
        return None if table is tables.PRUNINGS else row


def _cited(transaction: Transaction, universe: str, head: int) -> set[str]:
    return {row["cited"] for row in transaction.run(_CITED, universe=universe, head=head)}
