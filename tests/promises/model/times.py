"""Story time in a universe that counts days. A moment is a day's number, and a date is the words for a time."""

# The moment of what has always held, or was always known, and of a clock that shows nothing yet.
ALWAYS = 0

_LENGTHS = {"day": 1, "week": 7}


def days(date):
    unit, number = date.split()
    last = int(number) * _LENGTHS[unit]
    return range(last - _LENGTHS[unit] + 1, last + 1)


def start(date):
    return days(date)[0]


def length(duration):
    number, unit = duration.split()
    return int(number) * _LENGTHS[unit.removesuffix("s")]


def has_passed(date, moment):
    return date is not None and start(date) <= moment


def day(moment):
    return None if moment == ALWAYS else f"day {moment}"
