"""The pinned list of jars that make up Neo4j, its Browser and Graph Data Science."""

import hashlib
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from pathlib import Path

LIBRARIES = "lib"
PLUGINS = "gds"
PAGES = "pages"


@dataclass(frozen=True)
class Jar:
    sha256: str
    group: str
    artifact: str
    version: str
    classifier: str = ""

    @property
    def name(self) -> str:
        return ":".join(filter(None, (self.group, self.artifact, self.version, self.classifier)))

    def path(self, folder: Path) -> Path:
        # Neo4j scans every plugin for procedures, so only GDS goes there. The group is part of the
        # file name because artifact names repeat across groups.
        kind = PLUGINS if self.group == "org.neo4j.gds" else LIBRARIES
        return folder / kind / f"{self.name.replace(':', '-')}.jar"

    def matches(self, path: Path) -> bool:
        try:
            with path.open("rb") as file:
                return hashlib.file_digest(file, "sha256").hexdigest() == self.sha256
        except FileNotFoundError:
            return False


@cache
def pinned_jars() -> tuple[Jar, ...]:
    """Each line of the list is `SHA-256  group:artifact:version[:classifier]`."""
    lines = files("graph.server").joinpath("neo4j-jars.txt").read_text(encoding="utf-8").splitlines()
    return tuple(Jar(sha256, *name.split(":")) for sha256, name in map(str.split, lines))


def neo4j_version() -> str:
    return next(jar.version for jar in pinned_jars() if (jar.group, jar.artifact) == ("org.neo4j", "neo4j"))


def jar_folder(cache_folder: Path) -> Path:
    """A folder for each list, so that releases sharing a cache never mix their class paths."""
    digest = hashlib.sha256("".join(jar.sha256 for jar in pinned_jars()).encode()).hexdigest()
    return cache_folder / "neo4j" / f"{neo4j_version()}-{digest[:8]}"
