"""Failures that nobody expected. Their words may hold anything, so a caller gets only an id to find in the log."""

import logging

from graph.errors import CanonryError
from graph.ids import new_id

_log = logging.getLogger("canonry")


class InternalError(CanonryError):
    code = "INTERNAL"


def fit_to_show(error: BaseException) -> CanonryError:
    if isinstance(error, CanonryError):
        return error
    incident = new_id("err")
    _log.error("Internal error %s", incident, exc_info=error, extra={"incident": incident})
    return InternalError(f"Internal error {incident}; see the log.")
