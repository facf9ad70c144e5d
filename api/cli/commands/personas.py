"""Personas."""

import typer

app = typer.Typer()
