"""How a calendar writes its years. The years given and returned here run through 0 without a gap."""

from graph.errors import listed
from graph.time.calendars import Calendar, Era
from graph.time.phrases import PhraseError, counting


class Eras:
    def __init__(self, calendar: Calendar) -> None:
        self._has_zero = calendar.has_year_zero
        ordered = sorted(calendar.eras, key=lambda era: era.first_year)
        # Each list is in the direction that its eras count, so an era ends where the next in its list starts.
        self._forward = [era for era in ordered if not era.backwards]
        self._backward = [era for era in reversed(ordered) if era.backwards]

    def year(self, number: int, era: Era | None) -> int:
        if era is None:
            if len(self._forward) > 1:
                eras = listed(_mark(each) for each in self._forward)
                raise PhraseError(f"does not say which era its year is in; the calendar has {eras}")
            if not self._forward:
                return self._gapless(number)
            era = self._forward[0]
        run, step = (self._backward, -1) if era.backwards else (self._forward, 1)
        position = run.index(era)
        # The years before every era need a name too, so the earliest one runs back through zero.
        if number < 1 and (era.backwards or position):
            raise PhraseError(f"is impossible: the years of {era.name} start at 1")
        for following in run[position + 1 : position + 2]:
            if number > (length := abs(self._first(following) - self._first(era))):
                raise PhraseError(f"is impossible: {era.name} has {counting(length, 'year')}")
        return self._first(era) + step * (self._gapless(number) - 1)

    def written(self, year: int) -> tuple[int, Era | None]:
        forward = next((era for era in reversed(self._forward) if self._first(era) <= year), None)
        backward = next((era for era in reversed(self._backward) if self._first(era) >= year), None)
        if backward and (forward is None or forward.first_year < backward.first_year):
            return self._first(backward) - year + 1, backward
        era = forward or next(iter(self._forward), None)
        number = year - self._first(era) + 1 if era else year
        return (number if self._has_zero or number > 0 else number - 1), era

    def show(self, year: int) -> str:
        number, era = self.written(year)
        return f"{number} {_mark(era)}" if era else str(number)

    def _first(self, era: Era) -> int:
        return self._gapless(era.first_year)

    def _gapless(self, number: int) -> int:
        if self._has_zero or number > 0:
            return number
        if number == 0:
            raise PhraseError("is impossible: the calendar has no year 0")
        return number + 1


def _mark(era: Era) -> str:
    return era.abbreviation or era.name
