"""Claims of any kind, a line each."""

from collections.abc import Iterable, Sequence
from enum import StrEnum
from typing import Annotated

import typer

from api.cli.client import Json
from api.cli.effects import noted
from api.cli.output import paragraph

CLAIM = """id kind status text terms visibility retconReason subject { id name } knownTo { id name }
    validFrom validUntil"""


class ClaimKind(StrEnum):
    NAME = "name"
    PLACEMENT = "placement"
    STATE = "state"
    RELATIONSHIP = "relationship"
    CONTEXT = "context"
    FACT = "fact"
    EVENT = "event"
    MEMORY = "memory"
    AXIOM = "axiom"


ClaimKinds = Annotated[
    list[ClaimKind] | None,
    typer.Option("--kind", case_sensitive=False, help="Only claims of this kind. May be repeated."),
]


def as_enums(given: Sequence[StrEnum] | None) -> list[str] | None:
    return [each.name for each in given] if given else None


def claim_line(claim: Json) -> str:
    whose = f"{claim['subject']['name']} remembers: " if claim["kind"] == "MEMORY" else ""
    return whose + noted(claim, *[claim["status"].lower()] * (claim["status"] != "CURRENT"))


def say_claims(claims: Iterable[Json], indent: int = 0) -> None:
    for claim in claims:
        paragraph(claim_line(claim), indent, lead=f"{claim['id']}  ")
