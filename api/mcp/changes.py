"""The changes that an assistant may propose. All of `ChangeInput` would cost it thousands of tokens to read."""

from typing import Annotated, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, model_validator

from api.mcp.lines import Json


class _Strict(BaseModel):
    # A misspelt `known_to` must not make a secret public.
    model_config = ConfigDict(extra="forbid")


class CreateEntity(_Strict):
    do: Literal["createEntity"]
    kind: Literal["CHARACTER", "LOCATION", "FACTION", "ITEM", "CONCEPT"]
    name: str
    description: str | None = Field(None, description="Seen by all who know the entity. Put secrets in claims.")
    aliases: list[str] | None = None
    parent: str | None = Field(None, description="Where it is, or who holds it.")


class MoveEntity(_Strict):
    do: Literal["moveEntity"]
    entity: str
    parent: str = Field(description="Where it now is, or who holds it.")


class Relate(_Strict):
    do: Literal["relate"]
    subject: str
    type: str = Field(description="Any words, such as MEMBER_OF, OWNS or ENEMY_OF.")
    object: str


class SetState(_Strict):
    do: Literal["setState"]
    entity: str
    key: str = Field(description="It holds one value at a time, such as mood.")
    value: str


class AddClaim(_Strict):
    do: Literal["addClaim"]
    kind: Literal["FACT", "EVENT", "MEMORY", "CONTEXT", "AXIOM"]
    text: str
    subject: str | None = Field(None, description="Whom it is about, or whose memory it is.")
    involves: list[str] | None = None


class ChangeValue(_Strict):
    """Of a meter, clock or track that the keeper has declared."""

    do: Literal["changeValue"]
    key: str
    entity: str | None = None
    to: str | None = None
    by: float | None = None
    why: str


class EndClaim(_Strict):
    """It was true, and is no longer."""

    do: Literal["endClaim"]
    claim: str = Field(description="Its id.")


class Retcon(_Strict):
    """It was never true."""

    do: Literal["retcon"]
    claim: str = Field(description="Its id.")
    reason: str


class Reveal(_Strict):
    do: Literal["reveal"]
    claim: str = Field(description="A secret's id.")
    to: list[str] | None = Field(None, description="The characters who learn it. With none, everyone.")


class Quotation(_Strict):
    id: str = Field(description="Of a turn or a passage.")
    quote: str = Field(description="A few words that occur in it exactly. Avoid brackets and slashes.")


class Proposal(_Strict):
    change: Annotated[
        CreateEntity | MoveEntity | Relate | SetState | AddClaim | ChangeValue | EndClaim | Retcon | Reveal,
        Field(discriminator="do"),
    ]
    evidence: list[Quotation] = Field([], description="The narrator and other agents must give some.")
    known_to: list[str] | None = Field(
        None, description="Makes it a secret that these characters know, or with [] nobody. Otherwise it is public."
    )
    when: str | None = Field(None, description='The story time from which it holds, such as "day 3".')
    confidence: float | None = Field(None, ge=0, le=1)

    @model_validator(mode="after")
    def _details_fit(self) -> Self:
        if isinstance(self.change, Retcon | Reveal) and (self.known_to is not None or self.confidence is not None):
            raise ValueError(f"{self.change.do} takes no known_to or confidence")
        if isinstance(self.change, Retcon) and self.when:
            raise ValueError("retcon takes no when")
        return self

    def as_input(self) -> Json:
        """Its `ChangeInput`."""
        fields = self.change.model_dump(exclude={"do"}, exclude_none=True)
        details: Json = {"evidence": [each.model_dump() for each in self.evidence]}
        if isinstance(self.change, Retcon | Reveal):
            return {self.change.do: fields | details | ({"at": self.when} if self.when else {})}
        details |= {"knownTo": self.known_to, "validFrom": self.when, "confidence": self.confidence}
        details["visibility"] = None if self.known_to is None else "SECRET"
        return {self.change.do: fields | {"details": {key: its for key, its in details.items() if its is not None}}}
