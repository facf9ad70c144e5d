"""What a fork takes of a universe."""

from collections import defaultdict

from cypher.statements import statement
from graph.archives import tables
from graph.archives.selections import Whole, cited_by_canon, without
from graph.archives.tables import Table
from graph.gate.models import ChangeStatus, ReviewStatus
from graph.store.database import Row, Transaction

_COMMIT_TIME = statement("queries/archives/commit_time")
_CHANGES = statement("queries/archives/changes")

# A reading's digest that is no source's.
_UNFINISHED = "unfinished"


class UpTo(Whole):
    """What there was when a commit was made, or with none given, what there is now; but nothing undecided."""

    def __init__(self, commit: int | None) -> None:
        self._commit = commit
        # Of sources, stories, scenes, reviews and runs. A review that was cut short is in both.
        self._kept: set[str] = set()
        self._cut_short: set[str] = set()
        self._lost: set[str] = set()
        self._committed: defaultdict[str | None, set[str]] = defaultdict(set)
        # For each source, what the fork's canon has from its withdrawn passages.
        self._once_said: defaultdict[str, set[str]] = defaultdict(set)
        self._parts: dict[str, str] = {}
        self._inherits: dict[str, int] = {}

    def begin(self, transaction: Transaction, universe: Row) -> Row:
        self._head = universe["head"] if self._commit is None else self._commit
        self._time, self._cited = None, set[str]()
        own = universe if self._commit is None else self._look_back(transaction, universe)
        self._sort_findings(transaction, universe["uid"])
        return own

    def _look_back(self, transaction: Transaction, universe: Row) -> Row:
        made = [row["time"] for row in transaction.run(_COMMIT_TIME, universe=universe["uid"], number=self._head)]
        # Clocks differ between machines, so time alone could leave out something that canon cites.
        self._time = made[0] if made else universe["created_at"]
        self._cited = cited_by_canon(transaction, universe["uid"], self._head)
        self._cited |= self._whole_files(transaction, universe["uid"])
        self._inherits = self._inherited(transaction, universe["uid"])
        return universe | {"head": self._head, "latest_at": made[0] if made else None}

    def take(self, table: Table, row: Row) -> Row | None:
        match table:
            case tables.SOURCES | tables.STORIES | tables.SCENES:
                wanted = self._was_there(row) and (table is not tables.SCENES or row["story"] in self._kept)
                self._kept.update([row["uid"]] * wanted)
                if "part_of" in row:
                    self._parts[row["part_of"]] = row["uid"]
            case tables.PASSAGES:
                wanted = row["source"] in self._kept
                if row.get("withdrawn"):
                    self._once_said[row["source"]] |= self._committed[row["uid"]]
            case tables.ASSETS:
                return self._asset(row)
            case tables.TURNS:
                wanted = row["source"] in self._kept and self._was_there(row)
            case tables.REVIEWS:
                return self._review(row)
            case tables.PROPOSALS | tables.CHANGES:
                wanted = self._is_decided(row) or row["review"] not in self._cut_short
            case tables.READINGS:
                return self._reading(row)
            case tables.TRACKER_RUNS:
                # A replay reads again what a run that is left out had read.
                needed = {row["source"], *row.get("reviews", ())}
                wanted = self._was_there(row) and needed <= self._kept and needed.isdisjoint(self._cut_short)
                self._kept.update([row["uid"]] * wanted)
            case tables.TIMELINES:
                # However late it was forked, since a scene's first timeline is older than its node.
                wanted = row["scene"] in self._kept
                self._kept.update([row["uid"]] * wanted)
                if row["uid"] in self._inherits:
                    row = row | {"inherits": self._inherits[row["uid"]]}
            case tables.RANGES:
                return self._range(row)
            case tables.SUMMARIES:
                wanted = row.get("range") in self._kept and (self._was_there(row) or "supersedes" not in row)
            case (
                tables.HOUSE_RULES
                | tables.GAMES
                | tables.ANNOTATIONS
                | tables.RECAPS
                | tables.THREADS
                | tables.OUTLINES
                | tables.MYSTERIES
            ):
                wanted = (
                    self._was_there(row) and {row[each] for each in ("story", "scene") if each in row} <= self._kept
                )
            case tables.TRACKER_WINDOWS:
                wanted = row["run"] in self._kept
            case _:
                wanted = table not in (tables.PRUNINGS, tables.QUARANTINE, tables.WHAT_IFS)
        return row if wanted else None

    def _was_there(self, row: Row) -> bool:
        return self._time is None or row["created_at"] <= self._time or row["uid"] in self._cited

    def _whole_files(self, transaction: Transaction, universe: str) -> set[str]:
        """A source has no history, so it comes as it stands today: with its GM-only part, however new that is."""
        sources = list(transaction.stream(tables.CHANGEABLE[tables.SOURCES], universe=universe))
        files = {row.get("part_of", row["uid"]) for row in sources if self._was_there(row)}
        return {row["uid"] for row in sources if row.get("part_of", row["uid"]) in files}

    def _inherited(self, transaction: Transaction, universe: str) -> dict[str, int]:
        """How many turns each timeline begins with. One that was forked later cannot have more than there were."""
        timelines = list(transaction.stream(tables.CHANGEABLE[tables.TIMELINES], universe=universe))
        first = {row["scene"]: row["uid"] for row in timelines if "parent" not in row}
        lengths: defaultdict[str, int] = defaultdict(int)
        for turn in transaction.stream(tables.CHANGEABLE[tables.TURNS], universe=universe) if timelines else ():
            if self._was_there(turn):
                source: str = turn["source"]
                own: str = turn.get("timeline") or first.get(source, source)
                lengths[own] = max(lengths[own], turn["position"] + 1)
        inherits = {}
        for row in sorted((each for each in timelines if "parent" in each), key=lambda each: each["ordinal"]):
            inherits[row["uid"]] = min(row["inherits"], lengths[row["parent"]])
            lengths[row["uid"]] = max(lengths[row["uid"]], inherits[row["uid"]])
        return inherits

    def _asset(self, row: Row) -> Row | None:
        if "source" in row:
            # Or the source would have today's passages and an earlier file.
            return row if row["source"] in self._kept else None
        if not self._was_there(row):
            return None
        was_standing = self._time is not None and row.get("removed_at", self._time) > self._time
        return without(row, "removed_at", "replaced_by") if was_standing else row

    def _range(self, row: Row) -> Row | None:
        """It stays sealed. What it had yet to propose or to have decided is left out, like any open review."""
        if not (row["scene"] in self._kept and self._was_there(row)):
            return None
        self._kept.add(row["uid"])
        reviews = [uid for uid in row.get("reviews", ()) if uid in self._kept]
        lost = ["run"] * (row.get("run") not in self._kept)
        return without(row, "waiting", "reviews", *lost) | ({"reviews": reviews} if reviews else {})

    def _reading(self, row: Row) -> Row | None:
        if row["source"] not in self._kept:
            return None
        reviews = [uid for uid in row.get("reviews", ()) if uid in self._kept]
        said = [each for each in row.get("said", ()) if each not in self._lost]
        if (reviews, said) == (row.get("reviews", []), row.get("said", [])) and self._cut_short.isdisjoint(reviews):
            return row
        # As if it had not been read to the end, so that importing it again proposes what the fork did not get,
        # and to take back what the file no longer says.
        sources = (row["source"], self._parts.get(row["source"], ""))
        said = sorted(set(said).union(*(self._once_said[uid] for uid in sources)))
        lists = {name: each for name, each in (("reviews", reviews), ("said", said)) if each}
        return without(row, "reviews", "said") | lists | {"digest": _UNFINISHED}

    def _sort_findings(self, transaction: Transaction, universe: str) -> None:
        """Of what imports proposed, the fingerprints that the fork does not get, and by passage those that it does."""
        reviews = transaction.stream(tables.CHANGEABLE[tables.REVIEWS], universe=universe)
        imports = [row for row in reviews if "source" in row]
        if all(self._review(row) == row for row in imports):
            return
        kept = {row["uid"] for row in imports if self._review(row)}
        for change in transaction.stream(_CHANGES, reviews=[row["uid"] for row in imports]):
            if "finding" not in change:
                continue
            if change["review"] not in kept or (change["review"] in self._cut_short and not self._is_decided(change)):
                self._lost.add(change["finding"])
            elif "commit" in change:
                self._committed[change.get("passage")].add(change["finding"])

    def _is_decided(self, change: Row) -> bool:
        return bool(change["status"] == ChangeStatus.REJECTED or change.get("commit", self._head + 1) <= self._head)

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
