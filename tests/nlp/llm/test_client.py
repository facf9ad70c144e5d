from datetime import UTC, datetime, timedelta
from email.utils import format_datetime

import pytest

from nlp.llm.asking import Exchange, schema_of
from nlp.llm.client import Model
from nlp.llm.endpoints import ReplyFormat, checked_key, checked_url, same_host
from nlp.llm.errors import CallError, EndpointError
from nlp.llm.pacing import MOST_BACKOFFS
from nlp.llm.usage import Usage
from nlp.tracking.answers import Tracked
from tests.scripted import Raw, Scripted, Sleeper, completion, entity, failure

PROMPT = [{"role": "user", "content": "Hello there."}]
KEY = "sk-test-0123456789"


@pytest.fixture(scope="module")
def server():
    with Scripted() as server:
        yield server


def call(server, *replies, pacer=None, **endpoint):
    server.says(*replies)
    with Model(server.endpoint(**endpoint), pacer or Sleeper()) as model:
        return model.complete(PROMPT, 50, usage := Usage(), {"type": "object"}), usage


def ask(server, *replies):
    server.says(*replies)
    with Model(server.endpoint()) as model:
        return Exchange(model, 50).ask(PROMPT, Tracked)


def test_a_call_sends_its_own_key_and_nothing_of_the_librarys_environment(server, monkeypatch):
    for name in ("API_KEY", "ADMIN_KEY", "ORG_ID", "PROJECT_ID"):
        monkeypatch.setenv(f"OPENAI_{name}", "ambient")
    monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", "X-Team: ambient\nauthorization: Bearer ambient")
    monkeypatch.setenv("OPENAI_BASE_URL", f"{server.url}/ambient")
    for key in (KEY, None):
        reply, usage = call(server, "Hi.", key=key)
        (sent,) = server.calls
        assert (reply.text, usage) == ("Hi.", Usage(1, 0, 1_000, 100))
        assert (sent.path, sent.headers.get("authorization")) == ("/v1/chat/completions", key and f"Bearer {key}")
        assert "ambient" not in str(sent.headers)


def test_it_asks_for_no_more_of_a_shape_than_the_endpoint_can_enforce(server):
    asked = []
    for each in ReplyFormat:
        call(server, "{}", reply_format=each)
        asked.append(server.calls[0].body.get("response_format", {}).get("type"))
    assert asked == ["json_schema", "json_object", None]
    assert "temperature" not in server.calls[0].body


def test_it_waits_as_long_as_it_is_told_and_longer_each_time_when_it_is_not(server):
    soon = format_datetime(datetime.now(UTC) + timedelta(seconds=100), usegmt=True)
    told = [failure(429, headers={"retry-after": each}) for each in ("7", soon, "nonsense")]
    _, usage = call(server, *told, failure(503), "Hi.", pacer=(pacer := Sleeper()))
    seconds, dated, third, fourth = (each for each in pacer.slept if each > 0.01)
    assert (seconds, usage.calls, usage.backoffs) == (7, 1, 4)
    assert (60 < dated <= 100, 6 <= third <= 8, 12 <= fourth <= 16) == (True, True, True)


@pytest.mark.parametrize(
    ("reply", "requests", "cause"),
    [
        (failure(429), MOST_BACKOFFS + 1, "still busy after 5 waits"),
        (failure(429, headers={"retry-after": "3600"}), 1, "a wait of 3,600 seconds"),
        (failure(429, "Out of credit.", code="insufficient_quota"), 1, "Out of credit"),
        (failure(401, f"Incorrect key {KEY[:9]}***"), 1, r"\(HTTP 401: it does not accept the key\)"),
        (failure(404), 1, "/v1"),
        (Raw(307, "", {"location": "/elsewhere"}), 1, "redirects"),
        (Raw(200, "<html>\n  Sign in</html>"), 1, "no chat completion: <html> Sign in"),
        (Raw(200, {"choices": []}), 1, "no chat completion"),
    ],
)
def test_an_endpoint_that_will_not_serve_is_given_up_on(server, reply, requests, cause):
    with pytest.raises(EndpointError, match=cause):
        call(server, reply, key=KEY)
    assert len(server.calls) == requests


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        (failure(400, f"Too long for {KEY}.\n\x1b[0m"), r"HTTP 400: Too long for \[key\]\. \[0m"),
        (completion("{}", "content_filter"), "content_filter"),
        (completion(None, refusal="I would rather not."), "rather not"),
    ],
)
def test_a_request_that_is_refused_is_not_sent_again_and_no_error_repeats_the_key(server, reply, cause):
    with pytest.raises(CallError, match=cause) as caught:
        call(server, reply, key=KEY)
    assert (type(caught.value), len(server.calls)) == (CallError, 1)
    assert KEY not in repr(server.endpoint(key=KEY))


def test_an_endpoint_that_has_gone_is_one_line():
    with Scripted() as gone:
        pass
    with pytest.raises(EndpointError, match="cannot be reached"):
        call(gone, "")


def test_a_model_that_wants_the_newer_limit_gets_it(server):
    call(server, failure(400, "Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead."), "Hi.")
    assert [(each.body.get("max_tokens"), each.body.get("max_completion_tokens")) for each in server.calls] == [
        (50, None),
        (None, 50),
    ]


def test_tokens_are_estimated_where_the_endpoint_counts_none(server):
    _, usage = call(server, Raw(200, {"choices": [{"message": {"content": "Hello to you."}}]}))
    assert usage == Usage(1, 0, 4, 4)


@pytest.mark.parametrize("text", ['```json\n{"items": []}\n```', '<think>{maybe}</think> Here: {"items": []} Done.'])
def test_an_answer_is_found_within_fences_and_after_thinking(server, text):
    assert (ask(server, text), len(server.calls)) == (Tracked(items=[]), 1)


@pytest.mark.parametrize(
    ("reply", "fault"),
    [
        ("I found nothing.", "no JSON object"),
        ('{"items": [', "Invalid JSON"),
        (completion("{}", "length"), "cut off"),
        ([entity("Mira", "DRAGON")], "items.0.entity.kind"),
        ([entity("Mira")] * 61, "at most 60"),
        ({"items": [], "commit": True}, "commit: Extra"),
    ],
)
def test_a_reply_that_does_not_parse_gets_one_repair_which_names_the_fault(server, reply, fault):
    assert ask(server, reply, [entity("Mira")]).items[0].name == "Mira"
    assert fault in server.calls[1].body["messages"][-1]["content"]
    with pytest.raises(CallError, match=fault):
        ask(server, reply)
    assert len(server.calls) == 2


def test_the_schema_is_strict_and_bounds_every_list_and_string():
    def parts(node):
        if isinstance(node, dict):
            yield from [node] * isinstance(node.get("type"), str)
            yield from (part for each in node.values() for part in parts(each))
            assert not node.keys() & {"oneOf", "discriminator", "default"}

    every = list(parts(schema_of(Tracked)))
    assert {each["type"] for each in every} == {"object", "array", "string", "number"}
    for each in every:
        assert each["type"] != "array" or "maxItems" in each
        assert each["type"] != "string" or "maxLength" in each or "enum" in each or "const" in each
        if each["type"] == "object":
            assert (each["required"], each["additionalProperties"]) == (list(each["properties"]), False)


@pytest.mark.parametrize(
    "url", ["localhost:8080", "ftp://a.test", "http://", "http://a.test:x", "http://me:pw@a.test", "http://a.test?k=pw"]
)
def test_a_bad_url_is_refused_without_being_repeated(url):
    with pytest.raises(ValueError, match="must") as caught:
        checked_url(url)
    assert "pw" not in str(caught.value)


def test_urls_and_keys_are_taken_as_people_paste_them():
    assert checked_url(" https://a.test/v1/chat/completions/ ") == "https://a.test/v1"
    assert checked_key(f"{KEY}\n") == KEY
    with pytest.raises(ValueError, match="one word"):
        checked_key("sk-1\nX-Other: 2")
    assert same_host("https://A.test/v1", "https://a.test/v2")
    assert not any(
        same_host("https://a.test", each) for each in ("http://a.test", "https://a.test:8", "https://b.test")
    )
