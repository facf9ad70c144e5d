"""The saved queries. Each opens with `WITH $universe AS universe`, and uses the parameter nowhere else."""

import re
from dataclasses import dataclass
from functools import cache

from cypher.statements import ROOT, statements
from graph.errors import ErrorCode, quoted, refusal


@dataclass(frozen=True)
class SavedQuery:
    file: str
    # Browser names a saved query by its first comment.
    title: str
    note: str
    text: str
    draws_a_graph: bool

    def of(self, universe: str) -> str:
        """To run as it stands. Browser forgets its parameters on a reload, so the id is written in."""
        if not re.fullmatch(r"[\w-]+", universe, re.ASCII):
            raise refusal(ErrorCode.INVALID, f"The universe's id, {quoted(universe)}, cannot be written in a query.")
        return f"// {self.title}\n// {self.note}\n" + self.text.replace("$universe", f"'{universe}'")


@cache
def saved_queries() -> list[SavedQuery]:
    """The first is the one that Browser opens with."""
    found = []
    for each in statements("browser"):
        path = ROOT / f"{each.name}.cypher"
        title, note = (line.removeprefix("// ") for line in path.read_text(encoding="utf-8").splitlines()[:2])
        found.append(SavedQuery(path.name, title, note, each.text, path.parent.name == "graphs"))
    return found
