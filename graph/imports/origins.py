"""Where in a document something is said, and so who may know it and what bears it out."""

from collections.abc import Sequence
from dataclasses import dataclass

from graph.gate.details import Visibility
from graph.ids import digest
from graph.imports.keeping import Kept
from graph.store.database import Row
from nlp.readers.values import Cite


@dataclass(frozen=True)
class Origin:
    kept: Kept
    cite: Cite
    # The characters who know the document, beyond those of its source.
    knowers: Sequence[str] = ()

    @property
    def evidence(self) -> Row:
        return {"id": self.kept.passages[self.cite.passage].uid, "quote": self.cite.quote}

    @property
    def is_secret(self) -> bool:
        return self.kept.audience(self.cite.passage).secret

    @property
    def known_to(self) -> list[str]:
        if not self.is_secret or self.kept.is_gm_only(self.cite.passage):
            return []
        return sorted({*self.kept.holding.audience.characters, *self.knowers})

    def details(self, confidence: float = 1.0, rationale: str | None = None) -> Row:
        visibility = Visibility.SECRET if self.is_secret else Visibility.PUBLIC
        details = {"visibility": visibility.value, "confidence": confidence, "evidence": [self.evidence]}
        more = {"knownTo": self.known_to, "rationale": rationale}
        return details | {name: value for name, value in more.items() if value}

    def fingerprint(self, gist: str, *manner: object) -> str:
        # As the source was stored, so that to reveal it is not to have all that it says proposed again.
        is_secret = self.kept.source.secret or self.kept.is_gm_only(self.cite.passage)
        return f"{gist}/{digest(is_secret, *manner)[:6]}"
