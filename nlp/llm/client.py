"""One call to a model."""

from collections.abc import Generator, Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass
from typing import Any, Self

from nlp.llm.calls import observed
from nlp.llm.endpoints import Endpoint, ReplyFormat
from nlp.llm.errors import CallError
from nlp.llm.pacing import Pacer
from nlp.llm.receiving import Received, Receiver
from nlp.llm.sending import Sender
from nlp.llm.shapes import Choice
from nlp.llm.thinking import without_thinking
from nlp.llm.usage import Usage

Prompt = Sequence[Mapping[str, str]]

# Over twice what prose takes, so only an endpoint that ignores the limit on tokens is cut short.
MOST_CHARACTERS_A_TOKEN = 10
_LONGEST_REFUSAL = 2_000


@dataclass(frozen=True)
class Reply:
    text: str
    # It stopped at the limit on tokens.
    is_cut: bool


class Model:
    """Safe to share between threads. What a call costs is added to `usage`, even if it then fails or is closed."""

    def __init__(self, endpoint: Endpoint, pacer: Pacer | None = None) -> None:
        self.endpoint, self._sender = endpoint, Sender(endpoint, pacer)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *failure: object) -> None:
        self._sender.close()

    def complete(self, prompt: Prompt, most_tokens: int, usage: Usage, schema: dict[str, Any] | None = None) -> Reply:
        request = {"messages": prompt, "max_tokens": most_tokens, **self._options(schema)}
        choice, *_ = self._choices(self._call(request, usage))
        return Reply(choice.said.content or "", choice.finish_reason == "length")

    def stream(self, prompt: Prompt, most_tokens: int, usage: Usage) -> Generator[str, None, None]:
        """The reply's text as it comes. Nothing is sent until the first piece is asked for; closing hangs up."""
        request = {"messages": prompt, "max_tokens": most_tokens, "stream": True, **self._options(None)}
        left = most_tokens * MOST_CHARACTERS_A_TOKEN
        with closing(self._call(request, usage, wants_counts=True)) as reply:
            for piece in without_thinking(each.said.content or "" for each in self._choices(reply)):
                yield piece[:left]
                if (left := left - len(piece)) <= 0:
                    return

    def relay(self, request: Mapping[str, Any], usage: Usage) -> Generator[dict[str, Any], None, None]:
        """A client's own request, for this model: the chunks if it asks for a stream, or else the one completion.

        Thinking, refusals and filtered replies pass as they are, since a chat client has its own way to show them.
        """
        with closing(self._call(request, usage)) as reply:
            yield from (sent for sent, _ in reply)

    def _call(
        self, request: Mapping[str, Any], usage: Usage, wants_counts: bool = False
    ) -> Generator[Received, None, None]:
        with observed(usage), self._sender.send(request, usage, wants_counts) as body:
            yield from Receiver(request, self._sender.safe, self._sender.keyless).read(body, usage)

    def _choices(self, reply: Iterator[Received]) -> Iterator[Choice]:
        refusal = ""
        for choice in (chunk.choices[0] for _, chunk in reply if chunk.choices):
            # It comes in pieces too.
            refusal += choice.said.refusal or ""
            if len(refusal) > _LONGEST_REFUSAL:
                break
            if not refusal and choice.finish_reason == "content_filter":
                raise CallError("The endpoint stopped the reply (content_filter).")
            if not refusal:
                yield choice
        if refusal:
            raise CallError(f"The model declined: {self._sender.safe(refusal)}")

    def _options(self, schema: dict[str, Any] | None) -> dict[str, Any]:
        options: dict[str, Any] = {}
        if self.endpoint.temperature is not None:
            options["temperature"] = self.endpoint.temperature
        if schema and self.endpoint.reply_format is ReplyFormat.JSON_SCHEMA:
            shape = {"name": "answer", "strict": True, "schema": schema}
            options["response_format"] = {"type": "json_schema", "json_schema": shape}
        elif schema and self.endpoint.reply_format is ReplyFormat.JSON_OBJECT:
            options["response_format"] = {"type": "json_object"}
        return options
