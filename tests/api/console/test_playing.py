"""Play, as a browser with no script has it, and the socket that one with a script uses."""

import pytest
from starlette.websockets import WebSocketDisconnect

from tests.api.console.visitors import HOSTILE, Seen, Visitor
from tests.play.conftest import bare, connect, game, party, server  # noqa: F401 - fixtures
from tests.scripted import failure
from tests.worlds import fact, secret

# ruff: noqa: F811


def story_of(game):
    return game.read_story("id")["id"]


def typed(visitor, game, **fields):
    return Seen(visitor.http.post(visitor.address(f"play/{story_of(game)}"), data=fields))


def offered(page):
    return {each.get("value") for each in page.all("button[name=command]:not([hidden]):not([disabled])")}


def test_with_no_script_a_refusal_keeps_the_text_and_a_failure_keeps_the_turn(game, keeper):
    refused = typed(keeper, game, text=f"/nonsense {HOSTILE}")
    assert refused.texts("#say textarea") == [f"/nonsense {HOSTILE}"]
    assert "There is no command" in refused.texts("#failure")[0]
    game.script.will(narrate=(failure(400), "It creaks."))
    failed = typed(keeper, game, text="I take the Ledger.")
    assert (failed.texts("#failure button:not([hidden])"), failed.texts("#say textarea")) == (["Try again"], [""])
    assert "Ledger" in failed.texts(".turn-player .rulings")[0]
    assert "Ledger" in failed.texts("#staged")[0]
    again = typed(keeper, game, command="/continue", text="Half a thought")
    assert (again.texts("[role=log] .turn-gm .prose"), again.texts("#say textarea")) == (
        ["It creaks."],
        ["Half a thought"],
    )
    assert "Study" in typed(keeper, game, text="/status").texts("#notes")[0]
    assert typed(keeper, game, text="Rain.", character="*").texts("[role=log] .turn-gm .prose")[-1] == "Rain."


def test_a_player_is_offered_only_what_the_engine_allows_them(store, party, keeper):
    anne, tom = (Visitor(store, party.token("PLAYER", name), party.id) for name in ("Anne", "Tom"))
    keeper.send(f"stories/{story_of(party)}/begin", title="Dawn", location="Study", company=["Anne", "Tom", ""])
    own = typed(anne, party, text="I wait.")
    assert offered(own) == {"/swipe", "/undo", "/continue"}
    assert offered(tom.get(f"play/{story_of(party)}")) == {"/continue"}
    assert {"/end", "/fork 1"} <= offered(keeper.get(f"play/{story_of(party)}"))
    edit = own.link("Edit turn").partition("?")[0]
    assert "no longer yours" in tom.refused(edit, text="I flee.")
    anne.send(edit, text="I sit.")
    assert party.transcript()[0] == "I sit."


def test_with_no_model_a_keeper_is_told_how_to_connect_one_and_can_narrate(bare, admin, connect, keeper):
    name = connect()
    game = bare.lay(connection=name)
    admin.mutate("modelConnectionDelete", connection=name)
    assert "Settings → Models" in keeper.get(f"play/{story_of(game)}").texts("#no-model")[0]
    assert not keeper.get(keeper.send(f"stories/{story_of(game)}/human")).all("#no-model")
    keeper.send(f"stories/{story_of(game)}/setup", driver="human", verbosity="normal", gameSystem="fate", sealEvery=0)
    assert game.read_story("setup { gameSystem sealEvery }")["setup"] == {"gameSystem": "fate", "sealEvery": 0}
    assert typed(keeper, game, text="Rain.").texts("[role=log] .turn-gm .prose") == ["Rain."]


def test_a_keeper_protects_a_claim_and_settles_what_was_held(game, keeper):
    game.write(fact("Hob", "Hob hid the will.", details=secret()))
    claims = game.canon('entity(ref: "Hob") { claims { nodes { id text } } }')["entity"]["claims"]["nodes"]
    claim = next(f"claims/{each['id']}" for each in claims if "will" in each["text"])
    assert "Protected" in keeper.get(keeper.send(f"{claim}/protect", phrases="sealed paper\n")).text
    game.script.will(narrate="You see a sealed paper.")
    held = keeper.get(typed(keeper, game, text="I look about.").link("in quarantine"))
    assert held.texts("mark") == ["You see a sealed paper."]
    keeper.send(held.all("main form")[0].get("action"), release="1")
    assert game.transcript()[-1] == "You see a sealed paper."
    assert "Protected" not in keeper.get(keeper.send(f"{claim}/unprotect")).text


def test_other_timelines_and_earlier_summaries_can_still_be_read(game, keeper):
    for text in ("I wait.", "I take the Ledger.", "/fork 2 Calm", "I sit."):
        game.play(text)
    scene = keeper.get(f"scenes/{game.table('scene { id }')['scene']['id']}")
    other = keeper.get(scene.all("[aria-label=Timelines] a")[0].get("href"))
    assert "Ledger" not in scene.text
    assert "Ledger" in other.texts(".rulings")[-1]
    ended = keeper.get(keeper.send(f"play/{story_of(game)}", command="/end"))
    revised = keeper.get(keeper.send(ended.all(".range form")[0].get("action"), text=HOSTILE))
    assert (revised.texts(".range .prose"), revised.texts(".range blockquote")) == ([HOSTILE], ["Little happened."])
    assert keeper.get(f"play/{story_of(game)}").texts("#seal") == ["Sealed up to here"]


def test_the_socket_takes_only_a_session_from_the_consoles_own_pages(store, keeper):
    def greeting(visitor, **headers):
        visitor.http.headers.pop("Sec-Fetch-Site", None)
        with visitor.http.websocket_connect("/socket", ["graphql-transport-ws"], headers=headers) as socket:
            socket.send_json({"type": "connection_init"})
            return socket.receive_json()["type"]

    assert greeting(keeper, origin="http://testserver") == "connection_ack"
    for visitor, headers in (
        (keeper, {}),
        (keeper, {"origin": "http://testserver:81"}),
        (Visitor(store), {"origin": "http://testserver"}),
    ):
        with pytest.raises(WebSocketDisconnect):
            greeting(visitor, **headers)
