"""Random choices, and story times from so few that they collide."""

from tests import worlds
from tests.promises.model.times import start

DATES = [*(f"day {number}" for number in range(1, 13)), "week 1", "week 2"]


class Dice:
    def __init__(self, random, today):
        self.random, self.today = random, today

    def chance(self, share):
        return self.random.random() < share

    def pick(self, options, otherwise=None):
        return self.random.choice(options) if options else otherwise

    def any_date(self):
        return self.pick(DATES)

    def date(self):
        """Mostly near the clock, or one that follows would be at the last day after a few commits."""
        near = [date for date in DATES if -4 <= start(date) - self.today <= 2]
        return self.pick(near) if near and self.chance(0.9) else self.any_date()

    def soon(self):
        return f"day {max(self.today, 1) + self.pick([1, 2])}"

    def span(self):
        """Now and then one that ends before it begins."""
        first, second = self.date(), self.pick([self.date(), self.any_date()])
        return worlds.dated(*(sorted([first, second], key=start) if self.chance(0.95) else [first, second]))

    def dates(self):
        if self.chance(0.5):
            return {}
        return (
            worlds.dated(self.date()) if self.chance(0.6) else self.pick([self.span(), worlds.dated(None, self.date())])
        )

    def move_clock(self):
        by = worlds.clock(by=self.pick(["1 day", "2 days", "2 days", "3 days", "1 week"]))
        return by if self.today < 11 and self.chance(0.5) else worlds.clock(self.pick([self.date(), self.any_date()]))
