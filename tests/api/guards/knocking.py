"""A way to try a token at each route that takes one."""

from starlette.testclient import WebSocketDenialResponse
from starlette.websockets import WebSocketDisconnect

from api.web.access import STATUS

VIEWER = "{ viewer { name } }"
PROTOCOL = ["graphql-transport-ws"]
_CODES = {status: code for code, status in STATUS.items()}
_CLOSED = {4403: "UNAUTHENTICATED", 1009: "TOO_LARGE", 1011: "INTERNAL", 1013: "RATE_LIMITED"}
_LISTING = {"jsonrpc": "2.0", "id": 1, "method": "tools/list"}


def bearing(token, **more):
    return ({"Authorization": f"Bearer {token}"} if token else {}) | more


def graphql(http, token, query=VIEWER, **variables):
    return http.post("/graphql", json={"query": query, "variables": variables}, headers=bearing(token))


def mcp(http, token, message=_LISTING):
    return http.post("/mcp", json=message, headers=bearing(token, Accept="application/json, text/event-stream"))


def outcome(response):
    """The code with which it was refused, or None."""
    assert ("retry-after" in response.headers) == (response.status_code == 429)
    if response.status_code == 200 and "json" in response.headers["content-type"]:
        body = response.json()
        return body["errors"][0]["extensions"]["code"] if "errors" in body else body.get("code")
    return None if response.status_code < 400 else _CODES.get(response.status_code, response.status_code)


def socket(http, token, path="/graphql"):
    try:
        with http.websocket_connect(path, subprotocols=PROTOCOL) as opened:
            opened.send_json({"type": "connection_init", "payload": bearing(token)})
            assert opened.receive_json()["type"] == "connection_ack"
    except WebSocketDenialResponse as refused:
        return outcome(refused)
    except WebSocketDisconnect as closed:
        return _CLOSED[closed.code]
    return None


def _sign_in(http, token, universe):
    response = http.post("/sign-in", data={"token": token or "none"}, headers={"X-Requested-With": "canonry"})
    http.cookies.clear()
    return outcome(response)


def _chat(http, token, universe):
    asked = {"model": f"{universe}/Marbles/Hob", "messages": [{"role": "user", "content": "Hello."}]}
    return outcome(http.post("/v1/chat/completions", json=asked, headers=bearing(token)))


def _upload(http, token, universe):
    return outcome(http.post(f"/uploads?universe={universe}&name=a.txt", content=b"Words.", headers=bearing(token)))


def _getting(path):
    return lambda http, token, universe: outcome(http.get(path.format(universe), headers=bearing(token)))


# By the route's path. Each is given a client, a token and the id of a universe, and gives an `outcome`.
DOORS = {
    "/graphql": lambda http, token, universe: outcome(graphql(http, token)),
    "ws /graphql": lambda http, token, universe: socket(http, token),
    "/mcp": lambda http, token, universe: outcome(mcp(http, token)),
    "/sign-in": _sign_in,
    "/uploads": _upload,
    "/metrics": _getting("/metrics"),
    "/v1/chat/completions": _chat,
    "/v1/models": _getting("/v1/models"),
    "/v1/models/{name:path}": _getting("/v1/models/{}/Marbles/Hob"),
    "/v1/{rest:path}": _getting("/v1/embeddings"),
}
