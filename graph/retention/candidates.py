"""Finds the reviews, sources, stories and scenes that a policy lets go and that nothing cites."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta

from cypher.statements import statement
from graph.paging import END
from graph.retention.citations import Citations
from graph.retention.models import Material
from graph.retention.run import Run
from graph.store.database import Database

_OLD_ENOUGH = {
    Material.SOURCES: statement("queries/retention/unused_sources"),
    Material.REVIEWS: statement("queries/retention/discarded_reviews"),
    Material.STORIES: statement("queries/retention/archived_stories"),
    Material.SCENES: statement("queries/retention/archived_scenes"),
}
_UNCITED = statement("queries/retention/uncited")
_ASIDE = statement("queries/retention/turns_aside")


@dataclass(frozen=True)
class Candidate:
    # Where its statement's index has it.
    place: int | str
    uid: str
    title: str
    changes: int
    # The source or scenes that it is or has, each with its passages or turns.
    holders: dict[str, list[str]]

    @property
    def size(self) -> int:
        return 1 + self.changes + sum(map(len, self.holders.values()))


def candidates(
    database: Database, run: Run, material: Material, citations: Citations, among: Sequence[Candidate] = ()
) -> list[Candidate]:
    """All of a material, or those `among` some earlier ones that are still candidates."""
    days = run.policy.days(material)
    assert days is not None
    first, last = (0, END) if material is Material.REVIEWS else ("", "\uffff")
    ask = {
        "universe": run.universe,
        "before": run.started - timedelta(days),
        # A source's age runs from when its review was discarded, which only that review can say.
        "for_imports": run.started - timedelta(max(days, run.policy.unused_source_days or 0)),
        "first": among[0].place if among else first,
        "last": among[-1].place if among else last,
    }
    wanted = {each.uid for each in among}
    rows = [row for row in database.run(_OLD_ENOUGH[material], ask=ask) if not among or row["uid"] in wanted]
    free = _uncited(database, run.universe, [holder for row in rows for holder in row["holders"]], citations)
    return [
        Candidate(row["place"], row["uid"], row["title"], row["changes"], {each: free[each] for each in row["holders"]})
        for row in rows
        if all(holder in free for holder in row["holders"])
    ]


def _uncited(database: Database, universe: str, holders: Sequence[str], citations: Citations) -> dict[str, list[str]]:
    rows = database.run(_UNCITED, universe=universe, holders=holders) if holders else []
    if not rows:
        return {}
    passages = {row["holder"]: list(row["passages"]) for row in rows}
    for row in database.run(_ASIDE, universe=universe, holders=list(passages)):
        passages[row["holder"]].append(row["turn"])
    cited = citations.cited(database)
    return {holder: its for holder, its in passages.items() if cited.isdisjoint([holder, *its])}
