"""One call to a model."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import count
from typing import TYPE_CHECKING, Annotated, Any, Self

from pydantic import BaseModel, Field, ValidationError

from nlp.errors import cause
from nlp.llm.endpoints import Endpoint, ReplyFormat
from nlp.llm.errors import CallError, EndpointError
from nlp.llm.pacing import Pacer
from nlp.llm.usage import Usage, tokens_in

if TYPE_CHECKING:
    from openai import APIStatusError

Prompt = Sequence[Mapping[str, str]]

# None of these did the work, so sending the request again costs nothing twice.
_BUSY = (429, 503, 529)
_ABOUT_THE_REQUEST = (400, 413, 422, 500, 502, 504)
_PLAIN_HEADERS = ("accept", "content-type", "user-agent")
_LONGEST_CAUSE = 300
_Tokens = Annotated[int, Field(ge=0, lt=10**8)]


class _Message(BaseModel):
    content: str | None = None
    refusal: str | None = None


class _Choice(BaseModel):
    message: _Message
    finish_reason: str | None = None


class _Counted(BaseModel):
    prompt_tokens: _Tokens | None = None
    completion_tokens: _Tokens | None = None


class _Completion(BaseModel):
    choices: list[_Choice] = Field(min_length=1)
    usage: _Counted | None = None


@dataclass(frozen=True)
class Reply:
    text: str
    # It stopped at the limit on tokens.
    is_cut: bool


class Model:
    """Safe to share between threads."""

    def __init__(self, endpoint: Endpoint, pacer: Pacer | None = None) -> None:
        import openai

        self.endpoint, self._pacer = endpoint, pacer or Pacer()
        self._limit = "max_tokens"
        self._client = openai.OpenAI(
            base_url=endpoint.url,
            api_key="unused",
            max_retries=0,
            timeout=openai.Timeout(endpoint.timeout_seconds, connect=10),
            # A redirect would take the text to a host that no admin chose.
            http_client=openai.DefaultHttpxClient(follow_redirects=False),
        )
        # The library adds keys and headers from its own OPENAI_* variables, which were not meant for this host.
        self._headers: dict[str, Any] = {
            name: openai.omit for name in self._client.default_headers if name.lower() not in _PLAIN_HEADERS
        }
        self._headers["Authorization"] = f"Bearer {endpoint.key}" if endpoint.key else openai.omit

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *failure: object) -> None:
        self._client.close()

    def complete(self, prompt: Prompt, most_tokens: int, usage: Usage, schema: dict[str, Any] | None = None) -> Reply:
        """What it costs is added to `usage`, even if it then fails."""
        body = self._send({"messages": prompt, **self._options(schema)}, most_tokens, usage)
        try:
            completion = _Completion.model_validate_json(body)
        except ValidationError:
            raise EndpointError(f"The endpoint's reply is no chat completion: {self._safe(body)}") from None
        choice, counted = completion.choices[0], completion.usage or _Counted()
        text = choice.message.content or ""
        usage.calls += 1
        usage.input_tokens += counted.prompt_tokens or sum(tokens_in(each["content"]) for each in prompt)
        usage.output_tokens += counted.completion_tokens or tokens_in(text)
        if choice.message.refusal:
            raise CallError(f"The model declined: {self._safe(choice.message.refusal)}")
        if choice.finish_reason in ("content_filter", "error"):
            raise CallError(f"The endpoint stopped the reply ({choice.finish_reason}).")
        return Reply(text, choice.finish_reason == "length")

    def _options(self, schema: dict[str, Any] | None) -> dict[str, Any]:
        options: dict[str, Any] = {"model": self.endpoint.model}
        if self.endpoint.temperature is not None:
            options["temperature"] = self.endpoint.temperature
        if schema and self.endpoint.reply_format is ReplyFormat.JSON_SCHEMA:
            shape = {"name": "answer", "strict": True, "schema": schema}
            options["response_format"] = {"type": "json_schema", "json_schema": shape}
        elif schema and self.endpoint.reply_format is ReplyFormat.JSON_OBJECT:
            options["response_format"] = {"type": "json_object"}
        return options

    def _send(self, request: dict[str, Any], most_tokens: int, usage: Usage) -> str:
        import openai

        create, waits = self._client.chat.completions.with_raw_response.create, count()
        while True:
            self._pacer.wait()
            limit = self._limit
            limited: dict[str, Any] = {**request, limit: most_tokens}
            try:
                return str(create(**limited, extra_headers=self._headers).text)
            except openai.APITimeoutError:
                # It may have been paid for, so it is not sent again unasked.
                raise EndpointError("The endpoint did not answer in time.") from None
            except openai.APIConnectionError as error:
                why = self._safe(cause(error.__cause__ or error))
                raise EndpointError(f"The endpoint cannot be reached: {why}") from None
            except openai.APIStatusError as error:
                if error.status_code == 400 and limit == "max_tokens" and "max_completion_tokens" in error.message:
                    # OpenAI's reasoning models take only the newer name, which other servers may ignore.
                    self._limit = "max_completion_tokens"
                elif error.status_code in _BUSY and error.code != "insufficient_quota":
                    self._pacer.back_off(next(waits), error.response.headers.get("retry-after"), self._why(error))
                    usage.backoffs += 1
                else:
                    kind = CallError if error.status_code in _ABOUT_THE_REQUEST else EndpointError
                    raise kind(f"The endpoint refused the request ({self._why(error)}).") from None

    def _why(self, error: "APIStatusError") -> str:
        status = error.status_code
        if status in (401, 403):
            # Such a reply may quote a part of the key.
            return f"HTTP {status}: " + ("it does not accept the key" if self.endpoint.key else "it needs a key")
        if 300 <= status < 400:
            return f"HTTP {status}: it redirects elsewhere, so give the final URL"
        body = error.body.get("message", error.body) if isinstance(error.body, dict) else error.body
        said = self._safe(body if isinstance(body, str) else json.dumps(body)) if body else "no reason given"
        hint = "; check the model's name, and whether the URL should end in /v1" if status == 404 else ""
        return f"HTTP {status}: {said.rstrip('.')}{hint}"

    def _safe(self, said: str) -> str:
        if self.endpoint.key:
            said = said.replace(self.endpoint.key, "[key]")
        line = " ".join(said.replace(self.endpoint.url, "[URL]")[: _LONGEST_CAUSE * 4].split())[:_LONGEST_CAUSE]
        return "".join(filter(str.isprintable, line))
