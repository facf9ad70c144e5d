"""Getting a request to an endpoint, and its reply's bytes back."""

import json
import time
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from itertools import count
from typing import TYPE_CHECKING, Any
from urllib.parse import quote

from nlp.errors import cause
from nlp.llm.endpoints import Endpoint
from nlp.llm.errors import CallError, EndpointError
from nlp.llm.pacing import Pacer
from nlp.llm.surrogates import mended
from nlp.llm.usage import Usage

if TYPE_CHECKING:
    from openai import APIStatusError, Stream

# A stream takes some 300 bytes for each token.
LARGEST_REPLY = 64 * 2**20
# None of these did the work, so sending the request again costs nothing twice.
_BUSY = (429, 503, 529)
_ABOUT_THE_REQUEST = (400, 413, 422, 500, 502, 504)
_NO_SUCH_LIST = (404, 405, 501)
_PLAIN_HEADERS = ("accept", "content-type", "user-agent")
_LONGEST_CAUSE = 300
_SHORTEST_SECRET = 16


class Sender:
    def __init__(self, endpoint: Endpoint, pacer: Pacer | None = None) -> None:
        import openai

        self.endpoint, self._pacer = endpoint, pacer or Pacer()
        self._spellings = _spellings(endpoint.key) if endpoint.key else []
        self._wants_newer_limit = self._refuses_stream_options = False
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

    def close(self) -> None:
        self._client.close()

    @contextmanager
    def send(self, request: Mapping[str, Any], usage: Usage, wants_counts: bool = False) -> Iterator[Iterator[bytes]]:
        """The reply's body as it comes. `wants_counts` asks a stream to end with its count of tokens."""
        with closing(self._open(request, usage, wants_counts)) as reply:
            yield self._body(reply)

    def models(self, seconds: float) -> list[str]:
        """Those that the endpoint lists, which costs no tokens. Not every endpoint has a list."""
        import openai

        try:
            reply = self._client.get("/models", cast_to=object, options={"headers": self._headers, "timeout": seconds})
        except openai.APIConnectionError as error:
            why = self.safe(cause(error.__cause__ or error))
            raise EndpointError(f"The endpoint cannot be reached: {why}") from None
        except openai.APIStatusError as error:
            if error.status_code in _NO_SUCH_LIST:
                return []
            raise EndpointError(f"The endpoint refused the request ({self._why(error)}).") from None
        except ValueError:
            return []
        data = reply.get("data") if isinstance(reply, dict) else None
        entries = data if isinstance(data, list) else []
        return [self.safe(str(each.get("id"))) for each in entries if isinstance(each, dict)]

    def _open(self, request: Mapping[str, Any], usage: Usage, wants_counts: bool) -> "Stream[object]":
        import openai

        waits = count()
        while True:
            self._pacer.wait()
            body = {**request, "model": self.endpoint.model}
            if self._wants_newer_limit and "max_tokens" in body:
                body.setdefault("max_completion_tokens", body.pop("max_tokens"))
            if asks_counts := wants_counts and not self._refuses_stream_options:
                body["stream_options"] = {"include_usage": True}
            try:
                # Unlike `chat.completions.create`, this sends fields that the library does not know.
                return self._client.post(
                    "/chat/completions",
                    cast_to=object,
                    body=mended(body),
                    options={"headers": self._headers},
                    stream=True,
                    stream_cls=openai.Stream[object],
                )
            except openai.APITimeoutError:
                # It may have been paid for, so it is not sent again unasked.
                raise EndpointError("The endpoint did not answer in time.") from None
            except openai.APIConnectionError as error:
                why = self.safe(cause(error.__cause__ or error))
                raise EndpointError(f"The endpoint cannot be reached: {why}") from None
            except openai.APIStatusError as error:
                if error.status_code == 400 and "max_tokens" in body and "max_completion_tokens" in error.message:
                    # OpenAI's reasoning models take only the newer name, which other servers may ignore.
                    self._wants_newer_limit = True
                elif error.status_code in (400, 422) and asks_counts and "stream_options" in error.message:
                    self._refuses_stream_options = True
                elif error.status_code in _BUSY and error.code != "insufficient_quota":
                    self._pacer.back_off(next(waits), error.response.headers.get("retry-after"), self._why(error))
                    usage.backoffs += 1
                else:
                    kind = CallError if error.status_code in _ABOUT_THE_REQUEST else EndpointError
                    raise kind(f"The endpoint refused the request ({self._why(error)}).") from None
            except (ValueError, RecursionError) as error:
                raise CallError(f"The request cannot be sent as JSON: {self.safe(cause(error))}") from None
            except Exception as error:
                # The library reads a refusal's body outside its own guard.
                raise self._broken(error) from None

    def _body(self, reply: "Stream[object]") -> Iterator[bytes]:
        """Limits are on bytes, not on events, since an endpoint may send comments or one line for ever."""
        blocks, waited, size = reply.response.iter_bytes(), 0.0, 0
        while True:
            # Only the endpoint's time counts, and not the reader's.
            began = time.monotonic()
            try:
                block = next(blocks, None)
            except Exception as error:
                raise self._broken(error) from None
            if block is None:
                return
            waited, size = waited + time.monotonic() - began, size + len(block)
            if size > LARGEST_REPLY:
                raise CallError(f"The endpoint's reply is over {LARGEST_REPLY // 2**20} MB.")
            yield block
            if waited > self.endpoint.timeout_seconds:
                raise EndpointError("The endpoint did not finish its reply in time.")

    def _broken(self, error: Exception) -> Exception:
        # By name, since the library is built on httpx or on httpx2, according to its version.
        kinds = {each.__name__ for each in type(error).__mro__}
        if "TimeoutException" in kinds:
            return EndpointError("The endpoint stalled, and did not finish its reply in time.")
        if "RequestError" in kinds:
            return EndpointError(f"The reply broke off before its end: {self.safe(cause(error))}")
        return error

    def _why(self, error: "APIStatusError") -> str:
        status = error.status_code
        if status in (401, 403):
            # Such a reply may quote a part of the key.
            return f"HTTP {status}: " + ("it does not accept the key" if self.endpoint.key else "it needs a key")
        if 300 <= status < 400:
            return f"HTTP {status}: it redirects elsewhere, so give the final URL"
        body = error.body.get("message", error.body) if isinstance(error.body, dict) else error.body
        said = self.safe(body if isinstance(body, str) else json.dumps(body)) if body else "no reason given"
        hint = "; check the model's name, and whether the URL should end in /v1" if status == 404 else ""
        return f"HTTP {status}: {said.rstrip('.')}{hint}"

    def keyless(self, sent: str) -> str:
        """For a reply that did not fail. A short key may be a word, such as the "none" that local servers are given."""
        for spelling in self._spellings:
            sent = sent.replace(spelling, "[key]") if len(spelling) >= _SHORTEST_SECRET else sent
        return sent

    def safe(self, said: str) -> str:
        for spelling in self._spellings:
            said = said.replace(spelling, "[key]")
        line = " ".join(said.replace(self.endpoint.url, "[URL]")[: _LONGEST_CAUSE * 4].split())[:_LONGEST_CAUSE]
        return "".join(filter(str.isprintable, line))


def _spellings(key: str) -> list[str]:
    """As an endpoint may say it back: as it is, in JSON, or in an address."""
    in_json = json.dumps(key)[1:-1]
    return sorted({key, in_json, in_json.replace("/", "\\/"), quote(key, safe="")}, key=len, reverse=True)
