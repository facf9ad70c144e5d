"""What the ways of searching hand to the ranking."""

from dataclasses import dataclass, field

from graph.search.models import SearchTarget
from graph.store.database import Row


@dataclass(frozen=True)
class Found:
    """An entity, a claim, a passage or a turn that the viewer may be given."""

    target: SearchTarget
    uid: str
    place: int = field(default=0, compare=False)

    def __hash__(self) -> int:
        # A search hashes thousands, and an enum's hash is slow.
        return hash(self.uid)

    @classmethod
    def of(cls, row: Row) -> "Found":
        return cls(SearchTarget(row["target"]), row["finds"], row["place"])


Scores = dict[Found, float]
# For each term of a question, how strongly each text has it, from 0 to 1.
Matches = dict[str, Scores]


def keep_best(scores: Scores, found: Found, score: float) -> None:
    scores[found] = max(score, scores.get(found, score))
