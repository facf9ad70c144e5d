"""How much of a universe a copy takes: all of it, or its canon with one story."""

from cypher.statements import statement
from graph.archives import tables
from graph.archives.tables import Table
from graph.errors import ErrorCode, quoted, refusal
from graph.library.models import unique_key
from graph.retention.citations import cited_by_changes
from graph.store.database import Row, Transaction

_CITED = statement("queries/archives/cited")
# Of another story's turn: its other texts, and a timeline that is left out.
_NO_EVIDENCE = ("swipes", "swipe", "views", "timeline")


class Whole:
    def begin(self, transaction: Transaction, universe: Row) -> Row:
        """Called once, under the lock. Gives the copy's own row."""
        return universe

    def take(self, table: Table, row: Row) -> Row | None:
        """The row as the copy has it, if it does. Rows come table by table, in the order of `tables.CONTENTS`."""
        return row


class OneStory(Whole):
    """Of other stories, only the turns that canon or a review cites, in their scenes."""

    def __init__(self, ref: str) -> None:
        self._ref = ref
        self.title: str | None = None
        # The scenes of other stories, and the Tracker's runs over those.
        self._foreign: set[str] = set()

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
        self._cited = cited_by_canon(transaction, universe["uid"], universe["head"])
        # An open review needs its turns, and the grounds of a retcon or a merge are in its change alone.
        by_changes = cited_by_changes(transaction, universe["uid"])
        for turn in transaction.stream(tables.CHANGEABLE[tables.TURNS], universe=universe["uid"]):
            if turn["uid"] in by_changes:
                self._cited |= {turn["uid"], turn["source"], turn["story"]}
        return universe

    def take(self, table: Table, row: Row) -> Row | None:
        if table is tables.SCENES and row["story"] != self._story:
            self._foreign.add(row["uid"])
        if table is tables.TRACKER_RUNS and row["source"] in self._foreign:
            self._foreign.add(row["uid"])
            return None
        if table is tables.TRACKER_WINDOWS and row["run"] in self._foreign:
            return None
        if table in (tables.STORIES, tables.SCENES, tables.TURNS):
            if row.get("story", row["uid"]) == self._story:
                return row
            return without(row, *_NO_EVIDENCE) if row["uid"] in self._cited else None
        if row.get("story", self._story) != self._story and table is not tables.PRUNINGS:
            return None
        # The log names other stories.
        return None if table is tables.PRUNINGS else row


def cited_by_canon(transaction: Transaction, universe: str, head: int) -> set[str]:
    return {row["cited"] for row in transaction.run(_CITED, universe=universe, head=head)}


def without(row: Row, *names: str) -> Row:
    return {name: value for name, value in row.items() if name not in names}
