"""Saved connections, and the log of their use. Neither belongs to an archive."""

from enum import StrEnum

from neomodel import DateTimeNeo4jFormatProperty, FloatProperty, IntegerProperty, StringProperty

from graph.store.node import Node, one_of, optional
from nlp.llm.endpoints import Endpoint, ReplyFormat
from nlp.llm.usage import Usage

# The id and the name of the connection that the settings make.
DEFAULT = "default"


class ModelConnection(Node):
    uid = StringProperty(required=True)
    name = StringProperty(required=True)
    # The folded name, which is unique.
    key = StringProperty(required=True)
    url = StringProperty(required=True)
    model = StringProperty(required=True)
    api_key = optional(StringProperty())
    context_tokens = IntegerProperty(default=Endpoint.context_tokens)
    reply_tokens = IntegerProperty(default=Endpoint.reply_tokens)
    reply_format = one_of(ReplyFormat, default=Endpoint.reply_format)
    temperature = optional(FloatProperty())
    timeout_seconds = IntegerProperty(default=Endpoint.timeout_seconds)
    parallel_calls = IntegerProperty(default=2)
    # For a million tokens, in any one currency.
    input_price = optional(FloatProperty())
    output_price = optional(FloatProperty())

    def __repr__(self) -> str:
        # neomodel would show every property.
        return f"<ModelConnection {self.name!r}>"

    __str__ = __repr__

    @property
    def endpoint(self) -> Endpoint:
        limits = (self.context_tokens, self.reply_tokens, ReplyFormat(self.reply_format))
        return Endpoint(self.url, self.model, self.api_key, *limits, self.temperature, self.timeout_seconds)

    def cost(self, usage: Usage) -> float | None:
        if self.input_price is None or self.output_price is None:
            return None
        return (usage.input_tokens * self.input_price + usage.output_tokens * self.output_price) / 1_000_000


class Metered(Node):
    __abstract_node__ = True

    # By name, as they were when last used.
    connection = optional(StringProperty())
    model = optional(StringProperty())
    calls = IntegerProperty(default=0)
    backoffs = IntegerProperty(default=0)
    input_tokens = IntegerProperty(default=0)
    output_tokens = IntegerProperty(default=0)
    # Of the calls whose connection had prices.
    cost = optional(FloatProperty())


class Purpose(StrEnum):
    ANSWER = "ANSWER"
    CONTRADICTIONS = "CONTRADICTIONS"
    NARRATION = "NARRATION"
    PLANS = "PLANS"
    SUMMARY = "SUMMARY"
    CHAT = "CHAT"
    COPILOT = "COPILOT"


class ModelRun(Metered):
    """The calls made for one request. It holds no prompt and no reply."""

    universe = StringProperty(required=True)
    uid = StringProperty(required=True)
    purpose = one_of(Purpose, required=True)
    author = StringProperty(required=True)
    # The id of the author's token, against whose quota it counts.
    token = optional(StringProperty())
    created_at = DateTimeNeo4jFormatProperty(required=True)
    # `created_at` in microseconds, by which the log is paged.
    order = IntegerProperty(required=True)
    # Absent while it runs, and if its process ended first.
    seconds = optional(FloatProperty())
    error = optional(StringProperty())
