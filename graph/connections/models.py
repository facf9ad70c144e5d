"""A saved connection. It belongs to no universe, and to no archive."""

from neomodel import FloatProperty, IntegerProperty, StringProperty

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
