"""However a command fails, the user gets one line and a status."""

import logging
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cached_property
from typing import TYPE_CHECKING

import typer

from api.cli.output import plain
from graph.errors import CanonryError, SettingError
from graph.server.errors import ServerError
from nlp.errors import ModelUnavailableError, ReadError, cause

if TYPE_CHECKING:
    from api.monitoring.logs import Log

# As a shell reports a death by SIGINT and by SIGPIPE.
INTERRUPTED, PIPE_CLOSED = 130, 141


class CommandError(CanonryError):
    code = "INVALID"


def log_path() -> str:
    """Where the log is, to tell the user."""
    from api.cli.settings import read_settings
    from api.monitoring.logs import log_file

    return str(log_file(read_settings()) or "standard error")


class _Handler(logging.Handler):
    """Reads the settings at the first record, since most commands write none."""

    @cached_property
    def _log(self) -> "Log":
        from api.cli.settings import read_settings
        from api.monitoring.logs import Log

        return Log(read_settings())

    def emit(self, record: logging.LogRecord) -> None:
        # Below a warning, libraries log addresses and queries.
        if record.levelno >= logging.WARNING or record.name.startswith("canonry"):
            try:
                self._log.write(record)
            except SettingError:
                pass
            except Exception:
                self.handleError(record)


@contextmanager
def logging_to_file() -> Iterator[None]:
    """With no handler, `logging` would print tracebacks and the driver's retries on the terminal."""
    handler = _Handler()
    logging.root.addHandler(handler)
    try:
        yield
    finally:
        logging.root.removeHandler(handler)


def report(error: BaseException) -> int:
    """Print the cause, and return the exit status."""
    line, status = _explain(error)
    try:
        sys.stdout.flush()
    except OSError:
        # Python would try again on its way out, and complain.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    with suppress(OSError):
        print(f"canonry: {plain(line)}", file=sys.stderr, flush=True)
    return status


def _explain(error: BaseException) -> tuple[str, int]:
    match error:
        case KeyboardInterrupt():
            return str(error) or "Interrupted.", INTERRUPTED
        case BrokenPipeError():
            return "The output pipe was closed before everything was written.", PIPE_CLOSED
        case typer.TyperException():
            context = getattr(error, "ctx", None)
            hint = f" (see: {context.command_path} --help)" if context else ""
            return error.format_message() + hint, error.exit_code
        case CanonryError() | ServerError() | ReadError() | ModelUnavailableError():
            return str(error), 1
        case OSError():
            return ": ".join(map(str, filter(None, [error.filename, error.strerror or cause(error)]))), 1
        case UnicodeDecodeError():
            return f"The input is not {error.encoding} text.", 1
    logging.getLogger("canonry").error("A command failed", exc_info=error)
    line = f"Internal error: {type(error).__name__}: {cause(error)}"
    with suppress(SettingError):
        line += f" (log: {log_path()})"
    return line, 1
