"""`around`, `path`, `compare` and `knows`."""

import typer

app = typer.Typer()
