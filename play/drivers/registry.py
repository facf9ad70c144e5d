"""Finds drivers by the entry points of installed packages."""

from collections.abc import Mapping
from functools import cache
from importlib.metadata import entry_points
from typing import Any

from pydantic import ValidationError

from graph.errors import ErrorCode, RefusedError, listed, quoted, refusal
from nlp.errors import cause
from play.drivers.contract import Driver

GROUP = "canonry.drivers"
USUAL, HUMAN = "narrator", "human"


def driver_names() -> list[str]:
    return sorted(entry_points(group=GROUP).names)


@cache
def driver_class(name: str) -> type[Driver]:
    for point in entry_points(group=GROUP, name=name):
        try:
            loaded = point.load()
        except Exception as error:  # It is another package's code.
            raise refusal(
                ErrorCode.INVALID, f"The driver {quoted(name)} cannot be loaded: {cause(error)}", "driver"
            ) from None
        if isinstance(loaded, type) and issubclass(loaded, Driver):
            return loaded
        raise refusal(ErrorCode.INVALID, f"The entry point {quoted(name)} is no subclass of Driver.", "driver")
    raise refusal(
        ErrorCode.NOT_FOUND, f"No driver is called {quoted(name)}. There are {listed(driver_names(), 20)}.", "driver"
    )


def uses_model(name: str) -> bool:
    """False for one that is no longer installed, whose story can still be read and wrapped up."""
    try:
        return driver_class(name).uses_model
    except RefusedError:
        return False


def make_driver(name: str, settings: Mapping[str, Any] | None) -> Driver:
    declared = driver_class(name)
    try:
        return declared(declared.Settings.model_validate(settings or {}))
    except ValidationError as error:
        fault = error.errors()[0]
        place = ".".join(map(str, fault["loc"]))
        message = f"The driver {quoted(name)} cannot take the setting {quoted(place)}: {fault['msg']}."
        raise refusal(ErrorCode.INVALID, message, "driverSettings") from None
