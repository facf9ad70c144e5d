import json
import random
from itertools import pairwise
from threading import Event

import pytest

from nlp.llm import sending
from nlp.llm.client import MOST_CHARACTERS_A_TOKEN, Model
from nlp.llm.errors import CallError, EndpointError
from nlp.llm.events import events_in
from nlp.llm.thinking import without_thinking
from nlp.llm.usage import Usage
from tests.scripted import BREAK_OFF, Raw, Scripted, Sleeper, Streamed, chunk, completion, error_event, failure

PROMPT = [{"role": "user", "content": "Hello there."}]
KEY = "sk-test-0123456789"


@pytest.fixture(scope="module")
def server():
    with Scripted() as server:
        yield server


@pytest.fixture
def model(server):
    with Model(server.endpoint(key=KEY), Sleeper()) as model:
        yield model


def cut(whole, chance):
    places = sorted(chance.sample(range(1, len(whole)), chance.randrange(len(whole))))
    return (whole[start:stop] for start, stop in pairwise([0, *places, len(whole)]))


def test_a_piece_arrives_before_the_next_is_written(server, model):
    server.says(Streamed("The ", go := Event(), "door opens."))
    pieces = model.stream(PROMPT, 50, usage := Usage())
    assert next(pieces) == "The "
    go.set()
    assert (list(pieces), usage) == (["door ", "opens."], Usage(1, 0, 1_000, 100))
    assert server.calls[0].headers["authorization"] == f"Bearer {KEY}"


def test_closing_hangs_up_and_counts_what_came(server, model):
    server.says(Streamed("Hello ", Event()))
    pieces = model.stream(PROMPT, 50, usage := Usage())
    next(pieces)
    pieces.close()
    assert (server.calls[0].hung_up.wait(10), usage) == (True, Usage(1, 0, 4, 2))


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("\n<think>Is a < b? </thin </think>\n\nYes. <think>x</think>", "Yes. <think>x</think>"),
        ("<think></think>", ""),
        (" <thinker> is a statue.", " <thinker> is a statue."),
        ("<thi", "<thi"),
    ],
)
def test_only_leading_thought_is_left_out_however_it_is_cut(text, shown):
    for seed in range(200):
        pieces = list(without_thinking(cut(text, random.Random(seed))))
        assert ("".join(pieces), all(pieces)) == (shown, True)


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_events_are_the_same_however_their_bytes_are_cut(end):
    body = "\ufeff: ping\n\ndata: é\u2028😀\ndata:b\n\nevent: x\ndata: c\n\n".replace("\n", end).encode()
    for seed in range(200):
        assert [each.data for each in events_in(cut(body, random.Random(seed)))] == ["é\u2028😀\nb", "c"]


@pytest.mark.parametrize(
    ("steps", "kind", "cause"),
    [
        ([BREAK_OFF], EndpointError, "broke off before its end"),
        ([b'data: {"choi', BREAK_OFF], EndpointError, "broke off before its end"),
        ([error_event(f"Bad\n{KEY}")], CallError, r"middle of its reply: Bad \[key\]"),
        ([b"event: error\ndata: Out of memory\n\n"], CallError, "Out of memory"),
        ([b'error: {"message": "Slot lost"}\n\n'], CallError, "reply: Slot lost"),
        ([chunk(refusal="I would "), chunk(refusal="rather not.")], CallError, "declined: I would rather not"),
        ([chunk("content_filter")], CallError, "content_filter"),
        ([chunk("error")], CallError, r"\(error\)"),
        ([{"type": "delta"}], EndpointError, "no stream of chat chunks"),
        ([chunk(content=7)], EndpointError, "no stream of chat chunks"),
    ],
)
def test_a_stream_that_fails_says_why_and_is_still_counted(server, model, steps, kind, cause):
    server.says(Streamed("Hello ", *steps))
    pieces = model.stream(PROMPT, 50, usage := Usage())
    assert next(pieces) == "Hello "
    with pytest.raises(CallError, match=cause) as caught:
        next(pieces)
    assert (type(caught.value), len(server.calls), usage.calls, usage.output_tokens > 0) == (kind, 1, 1, True)


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        (Raw(200, "<html>Sign in</html>"), "no stream of chat chunks: <html>Sign in"),
        (Raw(200, ""), "it is empty"),
        (Raw(200, "data: [DONE]\n\n"), "no stream of chat chunks"),
        (Raw(200, "data: {", {"content-length": 99}), "broke off"),
        (Raw(500, "Oh", {"content-length": 99}), "broke off|cannot be reached"),
        ("<think>Let me see", "still thinking"),
    ],
)
def test_a_body_with_no_answer_in_it_is_an_error(server, model, reply, cause):
    server.says(reply)
    with pytest.raises(CallError, match=cause):
        list(model.stream(PROMPT, 50, Usage()))


class Dripping(Streamed):
    def events(self, call):
        while not call.hung_up.wait(0.01):
            yield b": still here\n\n"


@pytest.mark.parametrize("reply", [Streamed("Hello ", Event()), Dripping()])
def test_neither_a_stall_nor_a_drip_outlasts_the_timeout(server, reply):
    server.says(reply)
    with Model(server.endpoint(timeout_seconds=0.3)) as model, pytest.raises(EndpointError, match="in time"):
        list(model.stream(PROMPT, 50, Usage()))


@pytest.mark.parametrize(
    ("reply", "text"),
    [
        (completion("<think>Hm.</think> Hi there."), "Hi there."),
        (Streamed("Hi.", chunk("stop"), BREAK_OFF), "Hi."),
        (Streamed("Hi.", finish=None), "Hi."),
        (Streamed(*(chunk(content=each) for each in ("a\ud83d", "\ude00", "\ude00b\ud83d"))), "a😀\ufffdb"),
        (Streamed("word " * 999, Event()), ("word " * 999)[: 50 * MOST_CHARACTERS_A_TOKEN]),
    ],
    ids=["no stream", "no DONE", "no finish", "surrogates", "no limit"],
)
def test_an_endpoint_that_bends_the_protocol_still_gives_whole_bounded_text(server, model, reply, text):
    server.says(reply)
    assert "".join(model.stream(PROMPT, 50, Usage())) == text


def test_endless_thought_meets_the_limit_on_size(server, model, monkeypatch):
    monkeypatch.setattr(sending, "LARGEST_REPLY", 2**20)
    server.says(Streamed("<think>", "m" * 2**21, Event()))
    with pytest.raises(CallError, match="over 1 MB"):
        list(model.stream(PROMPT, 50, Usage()))


def test_a_stream_backs_off_and_gives_up_options_that_the_endpoint_refuses(server, model):
    server.says(failure(429), failure(400, "Use max_completion_tokens."), failure(422, "No stream_options."), "Hi.")
    assert (list(model.stream(PROMPT, 50, usage := Usage())), usage) == (["Hi."], Usage(1, 1, 4, 1))
    sent = {"messages": PROMPT, "model": "scripted", "stream": True, "max_completion_tokens": 50}
    assert server.calls[-1].body == sent


@pytest.mark.parametrize("is_stream", [True, False])
def test_a_relayed_request_changes_only_its_model(server, model, is_stream):
    messages = [{"role": "user", "content": [{"type": "text", "text": "Hello there."}], "x": 1}, {"content": None}]
    request = {"model": "story", "messages": messages, "min_p": 0.1, "tools": [{}], "timeout": 1, "extra_headers": {}}
    server.says("Hi there.")
    sent = list(model.relay(request := request | {"stream": is_stream}, usage := Usage()))
    assert (server.calls[0].body, request["model"]) == (request | {"model": "scripted"}, "story")
    words = [chunk(role="assistant", content=""), chunk(content="Hi "), chunk(content="there."), chunk("stop")]
    assert sent == (words if is_stream else [completion("Hi there.").body])
    assert usage == (Usage(1, 0, 4, 3) if is_stream else Usage(1, 0, 1_000, 100))


def test_a_client_that_asks_for_a_stream_gets_chunks_from_an_endpoint_that_has_none(server, model):
    server.says(completion(None, "tool_calls", tool_calls=[{"id": "a"}]))
    (sent,) = model.relay({"messages": PROMPT, "stream": True}, Usage())
    delta = {"role": "assistant", "content": None, "tool_calls": [{"id": "a", "index": 0}]}
    assert (sent["object"], sent["choices"]) == ("chat.completion.chunk", chunk("tool_calls", **delta)["choices"])


def test_a_request_that_is_not_quite_json_is_mended_or_refused_in_one_line(server, model):
    server.says("Hi.")
    list(model.relay({"messages": [{"content": "a\ud83d"}]}, Usage()))
    assert server.calls[0].prompt == "a\ufffd"
    with pytest.raises(CallError, match="cannot be sent as JSON"):
        list(model.relay(json.loads('{"messages": [], "top_p": NaN}'), Usage()))
