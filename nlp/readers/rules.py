"""What a user says about their files where no built-in rule does."""

from collections.abc import Iterable
from dataclasses import dataclass

from nlp.readers.files import File

# At the top of a folder, a file of this name holds its rules.
RULES_FILE = "canonry.yaml"


@dataclass(frozen=True)
class Rules:
    def marking(self, *, secret: Iterable[str], public: Iterable[str]) -> "Rules":
        """With more selectors, each `folder:NAME`, `tag:NAME`, `field:NAME` or `heading:NAME`. May raise ReadError."""
        return self

    def is_secret(self, file: File) -> bool | None:
        """By its folder. None where no rule speaks of it."""
        return None

    def ignores(self, file: File) -> bool:
        return False

    def suspect_folders(self, files: Iterable[File]) -> list[str]:
        """The outermost folders whose names suggest secrets, and of which no rule speaks."""
        return []


def read_rules(file: File) -> Rules:
    """May raise ReadError."""
    return Rules()
