"""Connections to language models."""

import strawberry

from api.context import Info
from graph.connections import models
from nlp.llm.endpoints import SMALLEST_CONTEXT, ReplyFormat

strawberry.enum(
    ReplyFormat,
    description="What an endpoint can enforce: a schema, only that a reply is JSON, or nothing. "
    "Replies are checked in every case.",
)

SETTINGS = {
    "context_tokens": f"The size of the model's context: at least {SMALLEST_CONTEXT:,}.",
    "reply_tokens": "The longest reply. The Tracker asks for no more than a quarter of the context.",
    "temperature": "Null leaves it to the endpoint.",
    "timeout_seconds": "How long a call may go unanswered.",
    "parallel_calls": "How many calls one run makes at once.",
    "input_price": "For a million tokens, in a currency of your choice.",
    "output_price": "For a million tokens.",
}


@strawberry.type(description="An OpenAI-compatible endpoint and a model there. Its key cannot be read.")
class ModelConnection:
    address: strawberry.Private[str]
    id: strawberry.ID
    name: str
    model: str
    is_default: bool = strawberry.field(description="Whether it is the one that the settings make.")
    has_key: bool
    reply_format: ReplyFormat
    context_tokens: int = strawberry.field(description=SETTINGS["context_tokens"])
    reply_tokens: int = strawberry.field(description=SETTINGS["reply_tokens"])
    temperature: float | None = strawberry.field(description=SETTINGS["temperature"])
    timeout_seconds: int = strawberry.field(description=SETTINGS["timeout_seconds"])
    parallel_calls: int = strawberry.field(description=SETTINGS["parallel_calls"])
    input_price: float | None = strawberry.field(description=SETTINGS["input_price"])
    output_price: float | None = strawberry.field(description=SETTINGS["output_price"])

    @classmethod
    def of(cls, connection: models.ModelConnection) -> "ModelConnection":
        return cls(
            address=connection.url,
            id=strawberry.ID(connection.uid),
            is_default=connection.uid == models.DEFAULT,
            has_key=bool(connection.api_key),
            reply_format=ReplyFormat(connection.reply_format),
            **{name: getattr(connection, name) for name in ("name", "model", *SETTINGS)},
        )

    @strawberry.field(description="Null for all but admins.")
    def url(self, info: Info) -> str | None:
        return self.address if info.context.viewer.is_admin else None
