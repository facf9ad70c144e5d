"""Whose eyes, which commit and which story date a page is seen through. Every link carries them."""

from dataclasses import dataclass

from api.console.fields import Fields

# In place of a character: what everyone knows. No name can be this.
EVERYONE = "*"
PARAMETERS = ("as", "commit", "date")
VARIABLES = "$asOf: Int, $at: StoryTime, $knownTo: Mention, $publicOnly: Boolean! = false"
CANON = "canon(asOf: $asOf, at: $at, knownTo: $knownTo, publicOnly: $publicOnly)"
# Evidence has no commits or dates. Only the lens's eyes apply to it.
KNOWER = "$knownTo: Mention, $publicOnly: Boolean! = false"
AUDIENCE = "knownTo: $knownTo, publicOnly: $publicOnly"


@dataclass(frozen=True)
class Lens:
    knower: str | None = None
    commit: int | None = None
    date: str | None = None

    @classmethod
    def of(cls, query: Fields) -> "Lens":
        return cls(query.text("as"), query.whole("commit"), query.text("date"))

    def __bool__(self) -> bool:
        return self != Lens()

    @property
    def character(self) -> str | None:
        return None if self.knower == EVERYONE else self.knower

    @property
    def parameters(self) -> dict[str, object]:
        return dict(zip(PARAMETERS, (self.knower, self.commit, self.date), strict=True))

    @property
    def variables(self) -> dict[str, object]:
        return {"asOf": self.commit, "at": self.date, "knownTo": self.character, "publicOnly": self.knower == EVERYONE}


def in_canon(fields: str, variables: str = "") -> str:
    """A query for `Visit.canon`."""
    return f"""query($universe: String!, {VARIABLES} {variables}) {{
        universe(ref: $universe) {{ {CANON} {{ {fields} }} }} }}"""


def in_universe(fields: str, variables: str = "") -> str:
    """A query for `Visit.universe`."""
    return f"query($universe: String! {variables}) {{ universe(ref: $universe) {{ {fields} }} }}"
