import json
from datetime import UTC, datetime

import pytest

from nlp.errors import ReadError
from nlp.readers import discord
from nlp.readers.files import File

SAM = {"id": "1", "name": "sam_77", "discriminator": "0000", "nickname": "Sam", "isBot": False, "roles": []}
MATT = SAM | {"name": "matt", "nickname": "Matt", "roles": [{"name": "Dungeon Master"}]}
DICE = SAM | {"name": "Roller", "nickname": "Roller", "discriminator": "6944", "isBot": True}


def proxy(name):
    return SAM | {"name": name, "nickname": "First Persona", "isBot": True}


def message(content, author=SAM, minute=0, **more):
    sent = f"2024-03-17T20:{minute:02}:00.1234567+01:00"
    return {"id": str(minute), "type": "Default", "timestamp": sent, "content": content, "author": author, **more}


def read(*messages, channel="harbour"):
    export = {"guild": {"name": "Orm"}, "channel": {"name": channel, "category": None}, "messages": messages}
    file = File("chat.json", json.dumps(export).encode())
    assert discord.recognises(file)
    return discord.read(file)


def test_messages_have_their_authors_and_times_oldest_first():
    reply = message("I look.", minute=2, type="Reply", reference={"messageId": "1"})
    document = read(reply, message("The fog lifts.", MATT, 1))
    assert [(each.text, each.voice, each.locator) for each in document.passages] == [
        ("Matt: The fog lifts.", "GM", "message 2, 2024-03-17 20:01"),
        ("Sam: I look.", "PLAYER", "message 1, 2024-03-17 20:02, in reply to 2"),
    ]
    assert document.passages[0].said_at == datetime(2024, 3, 17, 19, 1, 0, 123456, UTC)
    assert (document.title, document.secret) == ("Orm #harbour", None)
    assert [(each.name, each.confidence) for each in document.things] == [("Matt", 0.3), ("Sam", 0.3)]


def test_a_webhook_speaks_as_each_of_its_personas():
    quoting = "> [Reply to](https://discord.com/channels/1/2/3): @Nott\n> I hide.\nI see you."
    document = read(message("I hide.", proxy("Nott")), message(quoting, proxy("Jester")), message("Rain.", proxy("GM")))
    assert [each.text for each in document.passages] == ["Nott: I hide.", "Jester: I see you.", "GM: Rain."]
    assert [(each.name, each.confidence < 0.5) for each in document.things] == [("Nott", True), ("Jester", True)]


def test_bots_and_forwards_are_not_story_and_notices_are_nothing():
    embeds = [{"title": "Stealth", "description": "", "fields": [{"name": "Total", "value": "17"}]}]
    document = read(
        *(message("Pinned a message.", type=kind) for kind in ("ChannelPinnedMessage", "GuildMemberJoin", "8", 46)),
        message("", attachments=[{"fileName": "map.png"}]),
        message("", DICE, type="20", embeds=embeds),
        message("See this.", embeds=embeds, forwardedMessage={"content": "Orm fell."}),
    )
    assert [(each.text, each.voice, each.is_prose) for each in document.passages] == [
        ("Roller: Stealth\nTotal 17", "SYSTEM", False),
        ("Sam: See this.", "PLAYER", True),
        ("Sam: Orm fell.", "PLAYER", False),
    ]


def test_a_spoiler_is_secret_and_half_a_sentence_gives_no_facts():
    document = read(message("Tam is ||not|| loyal."), message("||All\nof it||"))
    assert [(each.text, each.secret, each.is_prose) for each in document.passages] == [
        ("Sam: Tam is […] loyal.", False, False),
        ("Sam: Tam is not loyal.", True, True),
        ("Sam: All\nof it", True, True),
    ]


def test_a_channels_name_may_make_it_secret_or_no_story():
    assert read(message("Hi"), channel="gm-notes").secret
    assert not read(message("Hi"), channel="ooc-chat").is_extracted


def test_a_bad_message_is_named_and_the_rest_goes_in():
    document = read(message("One"), 7, message("Two", author=None), message("Three", timestamp="Friday"))
    assert len(document.passages) == 1
    assert document.notices == (
        "chat.json, message 2: left out, because it is empty or of the wrong type.",
        "chat.json, message 3: left out, because its author is empty or of the wrong type.",
        "chat.json, message 4: left out, because its timestamp is not a time such as 2024-03-01T19:02:11+01:00.",
    )


def test_an_export_that_gives_nothing_says_why():
    with pytest.raises(ReadError, match=r"chat\.json has no messages with text"):
        read()
    with pytest.raises(ReadError, match="its messages is empty or of the wrong type"):
        discord.read(File("chat.json", b'{"guild": {}, "channel": {}, "messages": 3}'))


@pytest.mark.parametrize("data", [b'["guild", "messages"]', b'{"guild": 1, "messages": [', b'\xff"guild""messages"'])
def test_other_files_are_not_recognised(data):
    assert not discord.recognises(File("chat.json", data))
