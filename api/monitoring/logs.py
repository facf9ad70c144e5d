"""The log: a line for each record, as text or JSON, in a file of bounded size or on standard error."""

import json
import logging
import os
import re
import sys
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import TYPE_CHECKING

from api.monitoring.discretion import Masker, described, traceback_of
from api.monitoring.traces import current_trace

if TYPE_CHECKING:
    from graph.settings import Settings

REQUESTS = "canonry.requests"
# The attribute of a record that holds its own fields.
FIELDS = "fields"
_ONE_WORD = re.compile(r"[\w./:{}-]+", re.ASCII)


def log_file(settings: "Settings") -> Path | None:
    return settings.home / "canonry.log" if settings.log_to == "file" else None


class Log:
    def __init__(self, settings: "Settings") -> None:
        self._settings, self._path, self._mask = settings, log_file(settings), Masker(settings)

    def write(self, record: logging.LogRecord) -> None:
        line = self._line(record) + "\n"
        # A full disk or a closed pipe must not fail the request that is being logged.
        with suppress(OSError):
            if self._path:
                _append(self._path, line.encode(errors="backslashreplace"), self._settings.log_megabytes * 2**20)
            else:
                sys.stderr.write(line)
                sys.stderr.flush()

    def _line(self, record: logging.LogRecord) -> str:
        with_text, trace = self._settings.log_error_text, current_trace.get()
        time = datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds")
        message = self._mask(_message(record, with_text))
        given = {
            "request": trace and trace.id,
            "incident": getattr(record, "incident", None),
            **getattr(record, FIELDS, {}),
        }
        fields = {
            name: self._mask(value) if isinstance(value, str) else value
            for name, value in given.items()
            if value is not None
        }
        error = record.exc_info and record.exc_info[1]
        stack = self._mask(traceback_of(error, with_text)) if error else ""
        if self._settings.log_format == "json":
            head = {"time": time, "level": record.levelname.lower(), "logger": record.name, "message": message}
            return json.dumps(head | fields | ({"traceback": stack} if stack else {}), default=str)
        pairs = "".join(f" {name}={_word(value)}" for name, value in fields.items())
        # Only a record's first line begins at the margin, so that no text can pass for another record.
        lines = f"{time} {record.levelname} {record.name}: {message}{pairs}\n{stack}".splitlines()
        return "\n  ".join(line if line.isprintable() else ascii(line) for line in lines)


def _message(record: logging.LogRecord, with_text: bool) -> str:
    if with_text or not isinstance(record.args, tuple) or not record.args:
        return record.getMessage()
    return str(record.msg) % tuple(described(each) if isinstance(each, BaseException) else each for each in record.args)


def _word(value: object) -> str:
    return str(value) if _ONE_WORD.fullmatch(str(value)) else json.dumps(value, default=str)


def _append(path: Path, line: bytes, largest: float) -> None:
    """Opened for each line, since commands and servers share the file, which `RotatingFileHandler` cannot."""
    flags = os.O_WRONLY | os.O_APPEND | os.O_CREAT
    try:
        descriptor = os.open(path, flags, 0o600)
    except FileNotFoundError:
        path.parent.mkdir(parents=True, exist_ok=True)
        descriptor = os.open(path, flags, 0o600)
    try:
        os.write(descriptor, line)
        size = os.fstat(descriptor).st_size
    finally:
        os.close(descriptor)
    if size >= largest:
        _set_aside(path, largest)


def _set_aside(path: Path, largest: float) -> None:
    from filelock import FileLock

    # If another process has the lock, it is doing just this. filelock's Timeout is an OSError.
    with FileLock(f"{path}.lock", blocking=False):
        if path.stat().st_size >= largest:
            path.replace(f"{path}.1")
