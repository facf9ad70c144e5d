"""An OpenAI-compatible endpoint on loopback that says what a test tells it to."""

import json
import re
import select
import threading
from contextlib import suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from nlp.llm.endpoints import Endpoint
from nlp.llm.pacing import Pacer


@dataclass
class Raw:
    status: int
    body: object = "Something went wrong."
    headers: dict = field(default_factory=dict)


def completion(text, finish="stop", **message):
    choice = {"message": {"role": "assistant", "content": text, **message}, "finish_reason": finish}
    return Raw(200, {"choices": [choice], "usage": {"prompt_tokens": 1_000, "completion_tokens": 100}})


def failure(status, message="No.", headers=None, **more):
    return Raw(status, {"error": {"message": message, **more}}, headers or {})


def chunk(finish=None, **delta):
    choice = {"index": 0, "delta": delta, "finish_reason": finish}
    return {"id": "chat-1", "object": "chat.completion.chunk", "created": 1, "model": "scripted", "choices": [choice]}


BREAK_OFF = object()


def error_event(message="Overloaded."):
    return {"error": {"message": message}}


class Streamed:
    """Server-sent events, step by step: `Streamed("The door ", event, "opens.", BREAK_OFF)`.

    A text goes word by word, a dict as one event and bytes as they are. A `threading.Event` is waited for, and
    `BREAK_OFF` hangs up. A request that wants no stream gets the texts as one completion.
    """

    def __init__(self, *steps, finish="stop"):
        self.steps, self.finish = steps, finish

    def whole(self):
        return completion("".join(each for each in self.steps if isinstance(each, str)), self.finish)

    def events(self, call):
        yield chunk(role="assistant", content="")
        for step in self.steps:
            is_text = isinstance(step, str)
            yield from (chunk(content=word) for word in re.findall(r"\S+\s*|\s+", step)) if is_text else [step]
        yield chunk(self.finish)
        if (call.body.get("stream_options") or {}).get("include_usage"):
            yield chunk() | {"choices": [], "usage": self.whole().body["usage"]}
        yield b"data: [DONE]\n\n"


@dataclass
class Call:
    path: str
    headers: dict
    body: dict
    # Set if the client hangs up while its stream is paused.
    hung_up: threading.Event = field(default_factory=threading.Event, compare=False)

    @property
    def data(self):
        return json.loads(self.body["messages"][1]["content"])

    @property
    def prompt(self):
        return "\n".join(each["content"] for each in self.body["messages"])

    @property
    def text(self):
        return " ".join(each["text"] for each in self.data["messages"])

    def alias(self, name):
        return next(each["id"] for each in self.data["entities"] if each["name"] == name)


def item(which, quote, confidence=0.9, message="m1", **said):
    return {"item": which, "message": message, "quote": quote, "confidence": confidence, **said}


def entity(name, kind="CHARACTER", quote=None, **more):
    return item("entity", quote or name, name=name, kind=kind, **more)


def stated(subject, quote, kind="FACT", **more):
    return item("fact", quote, **{"kind": kind, "subject": subject, "text": f"{quote}."} | more)


class Scripted(ThreadingHTTPServer):
    """A reply is a list of items, other JSON, a text, a `Streamed`, a `Raw`, or a function of the call.

    The last one repeats. A request for a stream gets one, unless the reply is a `Raw`.
    """

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.turn = threading.Lock()
        self.says([])

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *failure):
        self.shutdown()
        self.server_close()

    def says(self, *replies):
        self.script, self.calls = replies, []

    def endpoint(self, **more):
        return Endpoint(self.url, "scripted", **more)


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["content-length"])))
        call = Call(self.path, {name.lower(): value for name, value in self.headers.items()}, body)
        with self.server.turn:
            reply = self.server.script[min(len(self.server.calls), len(self.server.script) - 1)]
            self.server.calls.append(call)
        reply = reply(call) if callable(reply) else reply
        reply = {"items": reply} if isinstance(reply, list) else reply
        if not isinstance(reply, Raw | Streamed):
            reply = Streamed(reply if isinstance(reply, str) else json.dumps(reply))
        if isinstance(reply, Streamed) and body.get("stream"):
            with suppress(ConnectionError):
                self._stream(reply, call)
        else:
            self._answer(reply.whole() if isinstance(reply, Streamed) else reply)

    def _stream(self, reply, call):
        self.send_response(200)
        self.send_header("content-type", "text/event-stream")
        self.end_headers()
        for step in reply.events(call):
            if step is BREAK_OFF:
                return
            if not isinstance(step, threading.Event):
                self.wfile.write(step if isinstance(step, bytes) else f"data: {json.dumps(step)}\n\n".encode())
                continue
            while not step.wait(0.01):
                # The request has been read, so all that can come is the end of the connection.
                if select.select([self.connection], [], [], 0)[0]:
                    call.hung_up.set()
                    return

    def _answer(self, reply):
        sent = (reply.body if isinstance(reply.body, str) else json.dumps(reply.body)).encode()
        self.send_response(reply.status)
        for name, value in {"content-type": "application/json", "content-length": len(sent), **reply.headers}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(sent)

    def log_message(self, *arguments):
        pass


class Sleeper(Pacer):
    """Only notes how long it would have slept."""

    def __init__(self):
        self.slept = []
        super().__init__(self.slept.append, lambda: sum(self.slept))
