"""What a check found."""

from dataclasses import dataclass
from enum import StrEnum


class Verdict(StrEnum):
    OK = "ok"
    SKIPPED = "skipped"
    # Canonry works, but not all of it, or not safely.
    WARNING = "warning"
    FAILURE = "failure"


@dataclass(frozen=True)
class Finding:
    check: str
    verdict: Verdict
    message: str
    remedy: str | None = None


def fine(check: str, message: str) -> Finding:
    return Finding(check, Verdict.OK, message)


def skipped(check: str, message: str) -> Finding:
    return Finding(check, Verdict.SKIPPED, message)


def warning(check: str, message: str, remedy: str) -> Finding:
    return Finding(check, Verdict.WARNING, message, remedy)


def failure(check: str, message: str, remedy: str) -> Finding:
    return Finding(check, Verdict.FAILURE, message, remedy)
