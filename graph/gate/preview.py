"""What a reviewer is shown of a change."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from graph.canon.claims import Claim
from graph.canon.records import Ending, EntityRecord, Record, Told
from graph.errors import ErrorCode, Problem
from graph.gate.draft import Draft, Effect
from graph.gate.lookups import By
from graph.time.plans import Plan
from graph.time.reckoning import Reckoning

MOST_SHOWN = 200


def entities_in(record: Record) -> list[str]:
    if isinstance(record, EntityRecord):
        return [uid for uid in (record.uid, record.merged_into) if uid]
    return [
        *(record.entities if isinstance(record, Claim | Plan) else ()),
        *(record.known_to if isinstance(record, Told) else ()),
    ]


@dataclass
class Preview:
    summary: str
    problems: list[Problem] = field(default_factory=list)
    # The first of the records that it closes and opens, and how many there are.
    effects: list[Effect] = field(default_factory=list)
    effect_count: int = 0
    # The claims whose endings are among the effects, and the names of the entities that any refers to.
    ended: dict[str, Claim] = field(default_factory=dict)
    names: dict[str, str] = field(default_factory=dict)
    # The story times in those records as they are written, by their keys.
    times: dict[str, str] = field(default_factory=dict)
    # Of a change to a declared value: what it was, what it is, and why.
    receipt: dict[str, Any] = field(default_factory=dict)
    evidence: list[tuple[str, str]] = field(default_factory=list)
    affects: list[str] = field(default_factory=list)
    told: list[str] = field(default_factory=list)
    confidence: float = 1.0

    def show(self, draft: Draft, effects: Sequence[Effect]) -> None:
        self.effects, self.effect_count = list(effects[:MOST_SHOWN]), len(effects)
        records = [record for effect in self.effects for record in effect if record]
        for uid in (record.claim for record in records if isinstance(record, Ending)):
            if isinstance(claim := draft.get(Claim, uid) or draft.stored.get(uid), Claim):
                self.ended[uid] = claim
        uids = {
            *self.told,
            *(uid for record in (*records, *self.ended.values()) for uid in entities_in(record)),
        }
        draft.load(By.ENTITY, uids)
        self.names = {uid: draft.name_of(uid) for uid in sorted(uids)}
        was, now = draft.clock.kept.reckoning, draft.clock.reckoning
        for uid, claim in self.ended.items():
            self._show_times(was if uid in draft.stored else now, claim)
        for before, after in self.effects:
            self._show_times(was, before)
            self._show_times(now, after)

    def _show_times(self, reckoning: Reckoning, record: Record | None) -> None:
        for time in record.times() if record else ():
            self.times[time.key] = reckoning.show(time)

    def to_json(self) -> dict[str, Any]:
        shown = vars(self) | {
            "problems": [[problem.code, problem.message, problem.field] for problem in self.problems],
            "effects": [[record and record.to_row() for record in effect] for effect in self.effects],
            # As JSON gives it back, so that a preview which has not changed is seen to be the same.
            "evidence": [list(each) for each in self.evidence],
            "ended": {uid: claim.to_row() for uid, claim in self.ended.items()},
        }
        return {name: value for name, value in shown.items() if value or type(value) not in (list, dict)}

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> "Preview":
        preview = cls(**stored)
        preview.problems = problems_of(stored)
        preview.effects = [
            (before and Record.from_row(before), after and Record.from_row(after))
            for before, after in stored.get("effects", ())
        ]
        preview.ended = {uid: Claim.from_row(row) for uid, row in stored.get("ended", {}).items()}
        return preview


def problems_of(stored: Mapping[str, Any]) -> list[Problem]:
    return [Problem(ErrorCode(code), message, tuple(path)) for code, message, path in stored.get("problems", ())]
