"""How long work reports where it has got to."""

from collections.abc import Callable

# Called with the stage, the steps done and the steps in all (None where that is not known).
Progress = Callable[[str, int, int | None], None]


def silent(stage: str, done: int, total: int | None) -> None:
    """Report to nobody."""
