"""Asking for a typed answer."""

from dataclasses import dataclass, field
from functools import cache
from typing import Any, TypeVar

from pydantic import BaseModel, ConfigDict, ValidationError

from nlp.llm.client import Model, Prompt, Reply
from nlp.llm.errors import CallError
from nlp.llm.usage import Usage, cut_to

_MOST_FAULTS = 3


class Answer(BaseModel):
    """Bound every list and string: a small model held to a schema otherwise writes on until it is cut off."""

    # Strict endpoints want every property required and no other allowed.
    model_config = ConfigDict(
        extra="forbid", frozen=True, allow_inf_nan=False, json_schema_serialization_defaults_required=True
    )


A = TypeVar("A", bound=Answer)


@cache
def schema_of(shape: type[Answer]) -> dict[str, Any]:
    schema = shape.model_json_schema(mode="serialization")
    for each in (schema, *schema.get("$defs", {}).values()):
        for part in (each, *each.get("properties", {}).values()):
            for unwanted in ("title", "description", "default"):
                part.pop(unwanted, None)
            # Strict endpoints know a union only as anyOf.
            if part.get("type") == "array" and part["items"].pop("discriminator", None):
                part["items"]["anyOf"] = part["items"].pop("oneOf")
    return schema


@dataclass
class Exchange:
    """The calls about one matter. Together they get one repair for a reply that does not parse."""

    model: Model
    reply_tokens: int
    # How much of a bad reply is shown back.
    excerpt_tokens: int = 300
    usage: Usage = field(default_factory=Usage)
    _may_repair: bool = True

    def ask(self, prompt: Prompt, shape: type[A], schema: dict[str, Any] | None = None) -> A:
        """`schema` is for bounds that are tighter than the shape's own."""
        reply = self.model.complete(prompt, self.reply_tokens, self.usage, schema or schema_of(shape))
        answer = _parsed(reply, shape)
        if not isinstance(answer, str):
            return answer
        if not self._may_repair:
            raise CallError(f"The model's reply could not be read, even after a repair: {answer}")
        self._may_repair = False
        advice = "Answer again with fewer and shorter items" if reply.is_cut else "Answer again"
        repair = [
            {"role": "assistant", "content": cut_to(reply.text, self.excerpt_tokens) or "(nothing)"},
            {"role": "user", "content": f"That could not be read: {answer} {advice}, as one JSON object."},
        ]
        return self.ask([*prompt, *repair], shape, schema)


def _parsed(reply: Reply, shape: type[A]) -> A | str:
    """The answer, or what is wrong with it."""
    if reply.is_cut:
        return "It was cut off at the limit on its length."
    # Where the endpoint enforces no shape, models think aloud first, and put fences or a sentence around it.
    text = reply.text if reply.text.lstrip().startswith("{") else reply.text.rpartition("</think>")[2]
    if "{" not in text:
        return "It holds no JSON object."
    try:
        return shape.model_validate_json(text[text.index("{") : text.rfind("}") + 1 or None])
    except ValidationError as error:
        faults = ((".".join(map(str, each["loc"]))[:60], each["msg"]) for each in error.errors()[:_MOST_FAULTS])
        return " ".join(f"{place}: {message}." if place else f"{message}." for place, message in faults)
