"""Mutations of connections. A key is an argument apart, since an error about an input repeats all of that input."""

from collections.abc import Awaitable
from typing import Annotated

import strawberry
from strawberry import UNSET

from api.context import Info
from api.schema.detail_inputs import omissible
from api.schema.model_connections import SETTINGS, ModelConnection
from api.schema.payloads import Payload, answer, as_sent
from api.schema.tracker_runs import ModelUsage
from graph.connections import models
from graph.connections.connections import create_connection, delete_connection, edit_connection
from graph.connections.trials import Trial, try_connection
from nlp.llm.endpoints import ReplyFormat

_URL = "What comes before `/chat/completions`, such as `http://localhost:8080/v1`."


@strawberry.input
class _Settings:
    reply_format: ReplyFormat | None = omissible("JSON_SCHEMA, unless the endpoint refuses that.")
    context_tokens: int | None = omissible(SETTINGS["context_tokens"])
    reply_tokens: int | None = omissible(SETTINGS["reply_tokens"])
    temperature: float | None = omissible(SETTINGS["temperature"])
    timeout_seconds: int | None = omissible(SETTINGS["timeout_seconds"])
    parallel_calls: int | None = omissible(SETTINGS["parallel_calls"])
    input_price: float | None = omissible(SETTINGS["input_price"])
    output_price: float | None = omissible(SETTINGS["output_price"])


@strawberry.input(description="A new connection.")
class ModelConnectionInput(_Settings):
    name: str
    url: str = strawberry.field(description=_URL)
    model: str


@strawberry.input(description="What is left out stays, and null takes a setting back to its default.")
class ModelConnectionEditInput(_Settings):
    name: str | None = UNSET
    url: str | None = omissible(_URL)
    model: str | None = UNSET


@strawberry.type(description="A connection that was added, edited or removed.")
class ModelConnectionPayload(Payload):
    connection: ModelConnection | None = None


@strawberry.type(description="What came of one small request.")
class ModelConnectionTestPayload(Payload):
    connection: ModelConnection | None = None
    failure: str | None = strawberry.field(default=None, description="Null if it answered in the shape asked for.")
    seconds: float | None = None
    usage: ModelUsage | None = None

    @classmethod
    def of(cls, trial: Trial) -> "ModelConnectionTestPayload":
        usage = ModelUsage.of(trial.usage, trial.connection.cost(trial.usage))
        shown = ModelConnection.of(trial.connection)
        return cls(connection=shown, failure=trial.failure, seconds=trial.seconds, usage=usage)


async def _shown(work: Awaitable[models.ModelConnection]) -> ModelConnectionPayload:
    return await answer(
        ModelConnectionPayload, work, lambda each: ModelConnectionPayload(connection=ModelConnection.of(each))
    )


@strawberry.type
class ModelConnectionMutations:
    @strawberry.mutation(description="Saves a connection for the keepers of every universe. Admins only.")
    async def model_connection_create(
        self, info: Info, input: ModelConnectionInput, key: str | None = UNSET
    ) -> ModelConnectionPayload:
        return await _shown(info.context.write(create_connection, as_sent(input), as_sent(key)))

    @strawberry.mutation(description="A saved key does not follow a connection to another host. Admins only.")
    async def model_connection_edit(
        self,
        info: Info,
        connection: str,
        input: ModelConnectionEditInput,
        key: Annotated[str | None, strawberry.argument(description="Left out, it stays. Empty, it goes.")] = UNSET,
    ) -> ModelConnectionPayload:
        return await _shown(info.context.write(edit_connection, connection, as_sent(input), as_sent(key)))

    @strawberry.mutation(description="Runs keep its name. Admins only.")
    async def model_connection_delete(self, info: Info, connection: str) -> ModelConnectionPayload:
        return await _shown(info.context.write(delete_connection, connection))

    @strawberry.mutation(description="Sends a few words through a connection, which may be `default`. Admins only.")
    async def model_connection_test(self, info: Info, connection: str) -> ModelConnectionTestPayload:
        work = info.context.write(try_connection, connection)
        return await answer(ModelConnectionTestPayload, work, ModelConnectionTestPayload.of)
