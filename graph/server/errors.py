"""Why there is no server to talk to."""

from pathlib import Path


class ServerError(Exception):
    """One line for the user: the cause and, where there is one, the log that says more."""

    def __init__(self, cause: str, log: Path | None = None) -> None:
        line = " ".join(cause.splitlines())
        super().__init__(line if log is None else f"{line} (log: {log})")
