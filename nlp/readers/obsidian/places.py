"""Which places lie above which, by what all the notes say together."""

from collections.abc import Mapping, Sequence

from nlp.readers.obsidian.fields import Field
from nlp.readers.obsidian.kinds import SCALES
from nlp.readers.obsidian.meanings import PLACEMENT
from nlp.readers.obsidian.notes import Note


class Places:
    def __init__(self, fields: Mapping[Note, Sequence[Field]]) -> None:
        self._parents = {
            note: {each.target for each in its if each.meaning == PLACEMENT and each.target not in (None, note)}
            for note, its in fields.items()
        }
        self._above: dict[Note, frozenset[Note]] = {}
        # A region may list its towns as its locations, while each of them lists the region.
        self._parents = {
            note: {each for each in its if each and not (_is_smaller(each, note) and note in self.above(each))}
            for note, its in self._parents.items()
        }
        self._above = {}

    def above(self, note: Note) -> frozenset[Note]:
        if note not in self._above:
            found: set[Note] = set()
            waiting = [note]
            while waiting:
                for parent in self._parents.get(waiting.pop(), ()):
                    if parent and parent not in found:
                        found.add(parent)
                        if parent in self._above:
                            found |= self._above[parent]
                        else:
                            waiting.append(parent)
            self._above[note] = frozenset(found)
        return self._above[note]

    def innermost_first(self, note: Note, places: Sequence[Note]) -> list[Note]:
        """Those that could hold the note without a loop, and that are above no other of them."""
        possible = [place for place in dict.fromkeys(places) if place is not note and note not in self.above(place)]
        outer = {above for place in possible for above in self.above(place) if place not in self.above(above)}
        return self.by_size([place for place in possible if place not in outer])

    def by_size(self, places: Sequence[Note]) -> list[Note]:
        return sorted(places, key=lambda place: (-_scale(place), -len(self.above(place))))


def _scale(note: Note) -> int:
    """A place of no known scale, such as an inn, is taken to be small."""
    return next((SCALES.index(word) for word in note.words if word in SCALES), len(SCALES))


def _is_smaller(place: Note, other: Note) -> bool:
    return _scale(place) > _scale(other)
