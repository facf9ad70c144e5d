"""A block of a presence schedule, as it is typed and shown: `Monday,Tuesday 09:00-17:00 online At the desk`."""

import re

from api.cli.client import Json
from api.cli.failures import CommandError
from api.cli.output import table
from graph.errors import quoted

_BLOCK = "days start end status activity"
PRESENCE = f"presence {{ id visibility knownTo {{ id name }} now {{ {_BLOCK} }} blocks {{ {_BLOCK} }} }}"

_HOUR = r"(?:\d+(?::\d+)?(?:[ ]?[ap]m)?|noon|midnight)"
_TYPED = re.compile(
    rf"""(?:(?P<days>.+?)\ )?? (?P<start>{_HOUR}) \ ?[-–]\ ? (?P<end>{_HOUR})
    \ (?P<status>online|idle|offline|dnd|do[-_\ ]not[-_\ ]disturb) (?:[:,]?\ (?P<activity>.+))?""",
    re.VERBOSE | re.IGNORECASE,
)


def read_block(text: str) -> Json:
    found = _TYPED.fullmatch(" ".join(text.split()))
    if found is None:
        raise CommandError(
            f"{quoted(text)} is not a block such as “Monday,Friday 09:00-17:00 online At the desk”. "
            "The statuses are online, idle, do-not-disturb and offline."
        )
    status = "DO_NOT_DISTURB" if found["status"][0] in "dD" else found["status"].upper()
    days = [day.strip() for day in (found["days"] or "").split(",") if day.strip()]
    return found.groupdict() | {"days": days or None, "status": status}


def _status(block: Json) -> str:
    return str(block["status"]).lower().replace("_", " ")


def presence_now(presence: Json) -> str:
    block = presence["now"]
    return ": ".join(filter(None, [_status(block), block["activity"]])) if block else "nothing planned"


def block_table(presence: Json) -> None:
    rows = [
        (", ".join(each["days"]) or "every day", f"{each['start']}-{each['end']}", _status(each), each["activity"])
        for each in presence["blocks"]
    ]
    table((), rows, 2)
