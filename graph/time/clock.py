"""What time it is in a universe."""

from dataclasses import dataclass, field

from graph.time.reckoning import Reckoning
from graph.time.times import BEGINNING, Time


@dataclass(frozen=True)
class Clock:
    # None until the clock is set or something is dated.
    now: int | None = None
    # As the last commit left it. Only a running clock has moved on since.
    committed: int = BEGINNING
    # Until it is set, it follows the latest date in canon.
    is_set: bool = False
    is_running: bool = False
    # Where it was last set, if it has run on from there.
    ran_from: int | None = None
    # The time of day at which it was read, in seconds of Unix time.
    wall: int = field(default=0, compare=False, repr=False)
    # It follows from the commit, which whatever holds a clock compares, and a calendar is slow to hash.
    reckoning: Reckoning = field(default=Reckoning(), compare=False, repr=False)

    @property
    def instant(self) -> int:
        return BEGINNING if self.now is None else self.now

    @property
    def staged(self) -> int:
        """What falls due is staged when the clock is set, and not as it runs or follows dates."""
        if not self.is_set:
            return BEGINNING
        return self.instant if self.ran_from is None else self.ran_from

    @property
    def time(self) -> Time | None:
        return None if self.now is None else self.reckoning.time_at(self.now)
