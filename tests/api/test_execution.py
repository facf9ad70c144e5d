"""The shortcuts give the reply that Strawberry would."""

from enum import Enum

import pytest
import strawberry

from api.schema.execution import QuickSchema


@strawberry.enum
class Mood(Enum):
    CALM = "calm"


@strawberry.interface
class Thing:
    short_name: str
    size: int | None
    mood: Mood | None

    @strawberry.field
    def loud(self) -> str:
        return self.short_name.upper()

    @strawberry.field
    async def asked_as(self, info: strawberry.Info) -> str:
        return info.field_name

    @strawberry.field
    def repeated(self, times: int = 2) -> str:
        return self.short_name * times


@strawberry.type
class Bell(Thing):
    pass


@strawberry.type
class Key(Thing):
    pass


@strawberry.type
class Query:
    @strawberry.field
    def things(self) -> list[Thing | None]:
        return [
            Bell(short_name="bell", size=0, mood=Mood.CALM),
            Key(short_name="", size=None, mood=None),
            Key(short_name=None, size=1, mood=None),
            Bell(short_name="huge", size=2**40, mood="furious"),
        ]


@pytest.mark.anyio
@pytest.mark.parametrize("anyio_backend", ["asyncio"])
@pytest.mark.parametrize(
    "query",
    [
        "{ things { __typename shortName size mood } }",
        "{ things { size: shortName shortName: size ... on Bell { mood } } }",
        "{ things { loud askedAs } }",
        "{ things { repeated thrice: repeated(times: 3) } }",
        '{ __type(name: "Bell") { name fields { name } } }',
    ],
)
async def test_replies_and_errors_are_the_same(query):
    plain, quick = [await each(Query, types=[Bell, Key]).execute(query) for each in (strawberry.Schema, QuickSchema)]
    assert quick.data == plain.data
    assert [each.formatted for each in quick.errors or ()] == [each.formatted for each in plain.errors or ()]
    assert quick.data
