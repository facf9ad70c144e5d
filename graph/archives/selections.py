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
        # Of sources, stories, scenes, reviews and runs. A review that was cut short is in both.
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
        self._cited |= self._whole_files(transaction, universe["uid"])
        return universe | {"head": self._head, "latest_at": made[0] if made else None}

    def take(self, table: Table, row: Row) -> Row | None:
        match table:
            case tables.SOURCES | tables.STORIES | tables.SCENES:
                wanted = self._was_there(row) and (table is not tables.SCENES or row["story"] in self._kept)
                self._kept.update([row["uid"]] * wanted)
            case tables.PASSAGES:
                wanted = row["source"] in self._kept
            case tables.ASSETS:
                return self._asset(row)
            case tables.TURNS:
                wanted = row["source"] in self._kept and self._was_there(row)
            case tables.REVIEWS:
                return self._review(row)
            case tables.PROPOSALS | tables.CHANGES:
                decided = row["status"] == ChangeStatus.REJECTED or row.get("commit", self._head + 1) <= self._head
                wanted = decided or row["review"] not in self._cut_short
            case tables.READINGS:
                return self._reading(row)
            case tables.TRACKER_RUNS:
                # A replay reads again what a run that is left out had read.
                needed = {row["source"], *row.get("reviews", ())}
                wanted = self._was_there(row) and needed <= self._kept and needed.isdisjoint(self._cut_short)
                self._kept.update([row["uid"]] * wanted)
            case tables.TRACKER_WINDOWS:
                wanted = row["run"] in self._kept
            case _:
                wanted = table is not tables.PRUNINGS
        return row if wanted else None

    def _was_there(self, row: Row) -> bool:
        return self._time is None or row["created_at"] <= self._time or row["uid"] in self._cited

    def _whole_files(self, transaction: Transaction, universe: str) -> set[str]:
        """A source has no history, so it comes as it stands today: with its GM-only part, however new that is."""
        sources = list(transaction.stream(tables.CHANGEABLE[tables.SOURCES], universe=universe))
        files = {row.get("part_of", row["uid"]) for row in sources if self._was_there(row)}
        return {row["uid"] for row in sources if row.get("part_of", row["uid"]) in files}

    def _asset(self, row: Row) -> Row | None:
        if "source" in row:
            # Or the source would have today's passages and an earlier file.
            return row if row["source"] in self._kept else None
        if not self._was_there(row):
            return None
        was_standing = self._time is not None and row.get("removed_at", self._time) > self._time
        return _without(row, "removed_at", "replaced_by") if was_standing else row

    def _reading(self, row: Row) -> Row | None:
        if row["source"] not in self._kept:
            return None
        reviews = [uid for uid in row.get("reviews", ()) if uid in self._kept]
        if reviews == row.get("reviews", []) and self._cut_short.isdisjoint(reviews):
            return row
        # As if it had not been read to the end, so that importing it again proposes what the fork did not get.
        # The user's rules stay, since they say what is secret.
        return _without(row, "digest", "said", "is_deleted", "reviews") | ({"reviews": reviews} if reviews else {})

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
        self._cited = _cited(transaction, universe["uid"], universe["head"])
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
            return row if row.get("story", row["uid"]) == self._story or row["uid"] in self._cited else None
        # The log names other stories.
        return None if table is tables.PRUNINGS else row


def _without(row: Row, *names: str) -> Row:
    return {name: value for name, value in row.items() if name not in names}


def _cited(transaction: Transaction, universe: str, head: int) -> set[str]:
    return {row["cited"] for row in transaction.run(_CITED, universe=universe, head=head)}
