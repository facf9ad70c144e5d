"""A reply as checked chunks, and what it cost."""

import json
from collections.abc import Callable, Generator, Iterator, Mapping
from typing import Any

from nlp.llm.errors import CallError, EndpointError
from nlp.llm.events import Event, events_in
from nlp.llm.shapes import Chunk, Counted
from nlp.llm.surrogates import Joiner, mended
from nlp.llm.usage import Usage, tokens_in

# As the endpoint sent it, and as it was read.
Received = tuple[dict[str, Any], Chunk]
_BROKE_OFF = "The reply broke off before its end."


class Receiver:
    """Of one reply. `safe` makes the endpoint's words fit for an error, and `keyless` for a reader."""

    def __init__(self, request: Mapping[str, Any], safe: Callable[[str], str], keyless: Callable[[str], str]) -> None:
        self._request, self._safe, self._keyless = request, safe, keyless
        self._is_stream = bool(request.get("stream"))
        self._counted, self._joiner = Counted(), Joiner()
        self._written: list[str] = []
        self._finished: dict[int, bool] = {}
        self._is_answered = True

    def read(self, body: Iterator[bytes], usage: Usage) -> Generator[Received, None, None]:
        """The chunks if a stream was asked for, or else the one completion."""
        try:
            for event in events_in(body):
                if event.data.strip() == "[DONE]" and not event.is_whole:
                    if not self._finished:
                        raise self._nonsense(event)
                    return
                yield self._take(event)
                if event.is_whole:
                    return
            if not self._is_finished():
                raise EndpointError(_BROKE_OFF)
        except EndpointError:
            # After its finish, only the count of tokens can have been lost.
            if not self._is_finished():
                raise
        finally:
            if self._is_answered:
                usage.calls += 1
                usage.input_tokens += self._counted.prompt_tokens or _tokens_asked(self._request)
                usage.output_tokens += self._counted.completion_tokens or tokens_in("".join(self._written))

    def _is_finished(self) -> bool:
        return bool(self._finished) and all(self._finished.values())

    def _take(self, event: Event) -> Received:
        try:
            sent = json.loads(self._keyless(event.data), parse_constant=lambda _: None)
        except (ValueError, RecursionError):
            sent = None
        if event.is_error or (not event.is_whole and isinstance(sent, dict) and sent.get("error")):
            raise CallError(f"The endpoint failed in the middle of its reply: {self._safe(_why(sent, event))}")
        try:
            sent = mended(self._joined(sent))
            chunk = Chunk.model_validate(sent)
        except (ValueError, RecursionError):
            raise EndpointError(_BROKE_OFF) if event.is_unended else self._nonsense(event) from None
        is_chunk = self._is_stream and (chunk.choices is not None or chunk.usage is not None)
        if not (chunk.is_completion if event.is_whole else is_chunk):
            raise self._nonsense(event)
        self._counted = chunk.usage or self._counted
        for choice in chunk.choices or ():
            self._written.append(choice.said.written())
            index = choice.index or 0
            self._finished[index] = self._finished.get(index) or bool(choice.finish_reason)
            if choice.finish_reason == "error":
                raise CallError("The endpoint stopped the reply (error).")
        return _as_chunk(sent) if event.is_whole and self._is_stream else sent, chunk

    def _joined(self, sent: Any) -> Any:
        choices = sent.get("choices") if isinstance(sent, dict) else None
        for choice in choices if isinstance(choices, list) else ():
            if isinstance(choice, dict) and "delta" in choice:
                choice["delta"] = self._joiner.joined(choice["delta"], str(choice.get("index") or 0))
        return sent

    def _nonsense(self, event: Event) -> EndpointError:
        # A sign-in page, say, was written by no model and cost nothing.
        self._is_answered = bool(self._finished)
        wanted = "stream of chat chunks" if self._is_stream else "chat completion"
        return EndpointError(f"The endpoint's reply is no {wanted}: {self._safe(event.data) or 'it is empty'}")


def _why(sent: Any, event: Event) -> str:
    error = (sent.get("error") or sent) if isinstance(sent, dict) else None
    said = error.get("message") if isinstance(error, dict) else error
    return said if isinstance(said, str) and said else event.data or "no reason given"


def _as_chunk(completion: dict[str, Any]) -> dict[str, Any]:
    for index, choice in enumerate(completion["choices"]):
        choice["delta"] = choice.pop("message")
        choice.setdefault("index", index)
        choice["finish_reason"] = choice.get("finish_reason") or "stop"
        for place, call in enumerate(choice["delta"].get("tool_calls") or ()):
            call.setdefault("index", place)
    return completion | {"object": "chat.completion.chunk"}


def _tokens_asked(request: Mapping[str, Any]) -> int:
    """Of the messages' texts. A client's own request may have any shape."""
    messages, total = request.get("messages"), 0
    for message in messages if isinstance(messages, list | tuple) else ():
        content = message.get("content") if isinstance(message, Mapping) else None
        parts = content if isinstance(content, list) else [{"text": content}]
        texts = (part.get("text") for part in parts if isinstance(part, dict))
        total += sum(tokens_in(text) for text in texts if isinstance(text, str))
    return total
