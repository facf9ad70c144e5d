"""However a command fails, the user gets one line and a status."""

import logging
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import typer

from api.cli.output import plain
from graph.errors import CanonryError, SettingError
from graph.server.errors import ServerError
from nlp.errors import ModelUnavailableError, ReadError, cause

# As a shell reports a death by SIGINT and by SIGPIPE.
INTERRUPTED, PIPE_CLOSED = 130, 141


class CommandError(CanonryError):
    code = "INVALID"


def log_path() -> Path:
    from api.cli.settings import read_settings

    return read_settings().home / "canonry.log"


class _LogFile(logging.Handler):
    """Finds and opens its file for each record, since most commands write none."""

    def emit(self, record: logging.LogRecord) -> None:
        with suppress(OSError, SettingError):
            path = log_path()
            path.parent.mkdir(parents=True, exist_ok=True)
            with path.open("a", encoding="utf-8", errors="backslashreplace") as file:
                print(self.format(record), file=file)


@contextmanager
def logging_to_file() -> Iterator[None]:
    """With no handler, `logging` would print tracebacks and the driver's retries on the terminal."""
    handler = _LogFile(logging.WARNING)
    handler.setFormatter(logging.Formatter("%(asctime)s %(levelname)s %(name)s: %(message)s"))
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
            return "Interrupted.", INTERRUPTED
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
