"""Every check, in order."""

from collections.abc import Iterator

from graph.checkup.database import check_database
from graph.checkup.findings import Finding, failure
from graph.checkup.folders import check_archives, check_disks, check_home
from graph.checkup.models import check_language_model, check_models
from graph.checkup.variables import check_values
from graph.settings import Settings


def examine(settings: Settings) -> Iterator[Finding]:
    holds_data = None

    def database() -> Iterator[Finding]:
        nonlocal holds_data
        holds_data = yield from check_database(settings)

    yield from check_values(settings)
    yield from _despite_files("home", check_home(settings))
    yield from _despite_files("disk", check_disks(settings))
    yield from _despite_files("neo4j", database())
    yield from _despite_files("models", check_models(settings))
    yield from check_language_model(settings)
    yield from _despite_files("archives", check_archives(settings, holds_data))


def _despite_files(check: str, findings: Iterator[Finding]) -> Iterator[Finding]:
    """A file that cannot be read ends one check, and not the rest."""
    try:
        yield from findings
    except OSError as error:
        yield failure(check, f"{error.filename}: {error.strerror}.", "Check that this user may read it.")
