"""`doctor`. It sends no GraphQL, since it is wanted most when there is no database to answer."""

import os
from collections.abc import Iterator
from dataclasses import asdict

import typer

from api.cli.failures import CommandError
from api.cli.options import AsJson
from api.cli.output import counted, paragraph, print_json
from api.cli.settings import read_settings
from graph.checkup.findings import Finding, Verdict, failure
from graph.errors import SettingError

app = typer.Typer()

_STYLES = {Verdict.FAILURE: "bold red", Verdict.WARNING: "yellow", Verdict.SKIPPED: "dim", Verdict.OK: ""}


@app.command()
def doctor(as_json: AsJson = False) -> None:
    """Check this installation, and say how to mend what is wrong.

    It changes nothing, downloads nothing and does not start Neo4j. The status is 1 if a check fails.
    """
    findings = []
    for each in _findings():
        findings.append(each)
        if not as_json:
            lead = f"{each.verdict:<9}{each.check:<16}"
            paragraph(each.message, style=_STYLES[each.verdict], lead=lead)
            if each.remedy:
                paragraph(each.remedy, len(lead))
    failed = sum(each.verdict is Verdict.FAILURE for each in findings)
    if as_json:
        print_json({"ok": not failed, "findings": [asdict(each) for each in findings]})
    if failed:
        raise CommandError(f"{counted(failed, 'check')} failed.")


def _findings() -> Iterator[Finding]:
    from graph.checkup.examining import examine
    from graph.checkup.variables import check_names

    yield from check_names(os.environ)
    try:
        settings = read_settings()
    except SettingError as error:
        yield failure("settings", str(error), "Correct it or unset it. Until then nothing else can be checked.")
    else:
        yield from examine(settings)
