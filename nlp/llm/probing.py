"""Finds out whether an endpoint will do, with one small request."""

from typing import Annotated

from pydantic import Field

from nlp.llm.asking import Answer, Exchange
from nlp.llm.client import Model
from nlp.llm.usage import Usage


class _Ready(Answer):
    # Bounded as real answers are, since some endpoints take schemas but refuse bounds.
    words: list[Annotated[str, Field(max_length=20)]] = Field(max_length=2)


def probe(model: Model, usage: Usage) -> None:
    """Raises `CallError` unless it answers in a given shape."""
    prompt = [{"role": "user", "content": 'Answer with this JSON object and nothing else: {"words": ["ready"]}'}]
    # Room for a model that reasons before it answers.
    Exchange(model, min(model.endpoint.reply_tokens, 1_024), usage=usage).ask(prompt, _Ready)
