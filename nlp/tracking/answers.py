"""The shape of the model's answer."""

from collections.abc import Iterator
from typing import Annotated, Literal

from pydantic import Field

from nlp.llm.asking import Answer

_Alias = Annotated[str, Field(max_length=8)]
_Name = Annotated[str, Field(max_length=80)]
_Label = Annotated[str, Field(max_length=40)]
_Sentence = Annotated[str, Field(max_length=300)]


class Item(Answer):
    # The evidence comes first, so that a model writes what follows from it.
    message: _Alias
    quote: _Sentence
    confidence: float = Field(ge=0, le=1)


class NewEntity(Item):
    name: _Name
    kind: Literal["CHARACTER", "LOCATION", "FACTION", "ITEM", "CONCEPT"]


class OtherName(Item):
    entity: _Name
    alias: _Name


class Statement(Item):
    kind: Literal["FACT", "EVENT", "MEMORY"]
    subject: _Name
    text: _Sentence
    involves: list[_Name] = Field(default_factory=list, max_length=6)


class State(Item):
    entity: _Name
    key: _Label
    value: _Name


class Relationship(Item):
    subject: _Name
    type: _Label
    object: _Name


class Move(Item):
    entity: _Name
    into: _Name


class Ending(Item):
    claim: _Alias


class Tracked(Answer):
    entities: list[NewEntity] = Field(default_factory=list, max_length=20)
    aliases: list[OtherName] = Field(default_factory=list, max_length=10)
    facts: list[Statement] = Field(default_factory=list, max_length=20)
    states: list[State] = Field(default_factory=list, max_length=10)
    relationships: list[Relationship] = Field(default_factory=list, max_length=10)
    moves: list[Move] = Field(default_factory=list, max_length=10)
    endings: list[Ending] = Field(default_factory=list, max_length=10)

    def items(self) -> Iterator[tuple[str, Item]]:
        """Each once, with the name of its list."""
        for name in type(self).model_fields:
            yield from (
                (name, item) for item in {each.model_dump_json(): each for each in getattr(self, name)}.values()
            )
