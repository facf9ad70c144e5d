"""What one command leaves for the next about the server that it launched."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Literal

from graph.server.files import write_private

LOOPBACK = "127.0.0.1"


@dataclass(frozen=True)
class Record:
    """A hint only: the process may have died since, and its id may be another's."""

    bolt_port: int
    http_port: int
    version: str
    phase: Literal["starting", "ready", "stopping"] = "starting"
    pid: int | None = None

    @property
    def bolt_uri(self) -> str:
        return f"bolt://{LOOPBACK}:{self.bolt_port}"

    @property
    def browser_url(self) -> str:
        return f"http://{LOOPBACK}:{self.http_port}/browser/?dbms=bolt://neo4j@{LOOPBACK}:{self.bolt_port}"

    def save(self, path: Path) -> None:
        write_private(path, json.dumps(asdict(self)))


def read_record(path: Path) -> Record | None:
    try:
        return Record(**json.loads(path.read_bytes()))
    except (OSError, ValueError, TypeError):
        return None
