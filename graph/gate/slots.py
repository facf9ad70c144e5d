"""The order of the claims that a draft has in each slot, and how much of the stored order it has seen."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable

from graph.canon.claims import Claim
from graph.canon.records import Record
from graph.canon.vocabulary import sequence
from graph.time.times import BEGINNING


class Slots:
    def __init__(self) -> None:
        # Those in which the draft has changed a stored claim.
        self.altered: set[str] = set()
        # Every sequence and id that was ever entered, in order. One counts while its claim still stands there.
        self._places: defaultdict[str, list[tuple[str, str]]] = defaultdict(list)
        # The spans of story time, by their start, over which the last stored claim is known.
        self._sought: defaultdict[str, dict[int, int]] = defaultdict(dict)

    def enter(self, claim: Claim) -> None:
        if claim.slot and claim.sequence:
            places, place = self._places[claim.slot], (claim.sequence, claim.uid)
            at = bisect_left(places, place)
            if places[at : at + 1] != [place]:
                places.insert(at, place)

    def note_sought(self, slot: str, at: int, found: int | None) -> None:
        """The claim that was last at an instant has been so since its own moment."""
        start = BEGINNING if found is None else found
        self._sought[slot][start] = max(at, self._sought[slot].get(start, at))

    def is_known(self, slot: str, at: int) -> bool:
        return any(start <= at <= through for start, through in self._sought.get(slot, {}).items())

    def count(self, slot: str) -> int:
        return len(self._places.get(slot, ()))

    def last(self, slot: str, at: int, peek: Callable[[str], Record | None]) -> Claim | None:
        places = self._places.get(slot, [])
        for index in reversed(range(bisect_left(places, (sequence(at + 1, 0), "")))):
            place, uid = places[index]
            claim = peek(uid)
            if not isinstance(claim, Claim) or (claim.slot, claim.sequence) != (slot, place):
                continue
            if claim.has_begun(at) and not claim.retconned:
                return claim
        return None
