"""The shape of the model's answer."""

from typing import Annotated, Any, Literal

from pydantic import Field

from nlp.llm.asking import Answer, schema_of

MOST_ITEMS = 60

_Alias = Annotated[str, Field(max_length=8)]
_Name = Annotated[str, Field(max_length=80)]
_Label = Annotated[str, Field(max_length=40)]
_Sentence = Annotated[str, Field(max_length=300)]


class Item(Answer):
    item: str
    # The evidence comes early, so that a model writes what follows from it.
    message: _Alias
    quote: _Sentence
    confidence: float = Field(ge=0, le=1)


class NewEntity(Item):
    item: Literal["entity"]
    name: _Name
    kind: Literal["CHARACTER", "LOCATION", "FACTION", "ITEM", "CONCEPT"]


class OtherName(Item):
    item: Literal["alias"]
    entity: _Name
    alias: _Name


class Statement(Item):
    item: Literal["fact"]
    kind: Literal["FACT", "EVENT", "MEMORY"]
    subject: _Name
    text: _Sentence
    involves: list[_Name] = Field(default_factory=list, max_length=6)


class State(Item):
    item: Literal["state"]
    entity: _Name
    key: _Label
    value: _Name


class Relationship(Item):
    item: Literal["relationship"]
    subject: _Name
    type: _Label
    object: _Name


class Move(Item):
    item: Literal["move"]
    entity: _Name
    into: _Name


class Ending(Item):
    item: Literal["ending"]
    claim: _Alias


_Any = Annotated[NewEntity | OtherName | Statement | State | Relationship | Move | Ending, Field(discriminator="item")]


class Tracked(Answer):
    # One list, so that one bound can keep the whole answer within the limit on a reply.
    items: list[_Any] = Field(max_length=MOST_ITEMS)


def schema_for(most_items: int) -> dict[str, Any]:
    schema = schema_of(Tracked)
    return schema | {"properties": {"items": schema["properties"]["items"] | {"maxItems": most_items}}}
