"""Who knows something, and since when."""

from typing import NamedTuple

from tests.promises.model.times import ALWAYS

# An audience is this, or the frozenset of characters who are in on a secret.
PUBLIC = None
EVERYONE = "everyone"


def covers(audience, other):
    return audience is PUBLIC or (other is not PUBLIC and audience >= other)


def either(*audiences):
    return PUBLIC if PUBLIC in audiences else frozenset().union(*audiences)


class Telling(NamedTuple):
    hearer: str
    moment: int = ALWAYS
    date: str | None = None


def tellings(audience, moment=ALWAYS, date=None):
    return frozenset(Telling(hearer, moment, date) for hearer in ([EVERYONE] if audience is PUBLIC else audience))


def audience_of(told):
    hearers = frozenset(each.hearer for each in told)
    return PUBLIC if EVERYONE in hearers else hearers


def news_in(told):
    """Without what its hearer knew already. Of two tellings at one moment, the one listed first is the news."""
    news = []
    for each in sorted(told, key=lambda each: (each.moment, each.hearer != EVERYONE)):
        if not any(earlier.hearer in (each.hearer, EVERYONE) for earlier in news):
            news.append(each)
    return frozenset(news)


def knowing_both(some, others):
    """Who knows two things, from when they learnt the second."""
    return news_in(
        max(one, other, key=lambda each: each.moment)._replace(hearer=hearer)
        for one in sorted(some)
        for other in others
        for hearer in (one.hearer, other.hearer)
        if {one.hearer, other.hearer} <= {hearer, EVERYONE}
    )
