"""The clock and the calendar as the terminal shows them."""

from api.cli.client import Json
from api.cli.output import counted, heading, properties, say, table

CALENDAR = """name months { name days leapDays intercalary } weekdays firstWeekday leapYears { every offset skip }
    eras { name abbreviation firstYear backwards } hasYearZero hoursPerDay"""
CLOCK = "now weekday isSet isRunning policy timeZone calendar { name }"

_POLICIES = {"VIBE": "vibe: it moves when you move it", "GAME": "game: it counts sessions"}


def show_clock(clock: Json) -> None:
    say(", ".join(filter(None, [clock["weekday"], clock["now"]])) or "There is no time yet.", style="bold")
    real = f"real: {'running' if clock['isRunning'] else 'paused'}, in {clock['timeZone']}"
    unset = "not set, so it follows the latest date in canon. To set it: canonry time set TIME"
    properties(
        [
            ("Policy", _POLICIES.get(clock["policy"], real)),
            ("Calendar", clock["calendar"] and clock["calendar"]["name"]),
            ("Clock", None if clock["isSet"] else unset),
        ]
    )


def show_calendar(calendar: Json) -> None:
    say(calendar["name"], style="bold")
    year = counted(sum(month["days"] for month in calendar["months"]), "day")
    properties(
        [
            ("Common year", f"{year} of {counted(calendar['hoursPerDay'], 'hour')}"),
            ("Weekdays", ", ".join(calendar["weekdays"])),
            ("Year 1 starts on", calendar["firstWeekday"]),
            ("Leap years", "; ".join(map(_leap_rule, calendar["leapYears"]))),
            ("Eras", "; ".join(map(_era, calendar["eras"]))),
            ("Year 0", None if calendar["hasYearZero"] else "none"),
        ]
    )
    heading("Months")
    table((), map(_month, calendar["months"]), 2)


def _month(month: Json) -> tuple[str, str, str]:
    notes = [f"{month['leapDays']} more in a leap year"] * bool(month["leapDays"])
    return month["name"], counted(month["days"], "day"), ", ".join(notes + ["intercalary"] * month["intercalary"])


def _leap_rule(rule: Json) -> str:
    offset = f", offset by {rule['offset']}" if rule["offset"] else ""
    return f"{'not ' * rule['skip']}every {rule['every']}{offset}"


def _era(era: Json) -> str:
    short = f" ({era['abbreviation']})" if era["abbreviation"] else ""
    return f"{era['name']}{short}, {'back ' * era['backwards']}from year {era['firstYear']}"
