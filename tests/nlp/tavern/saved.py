"""Made-up files, as SillyTavern saves them."""

import base64
import io
import json
import zipfile
import zlib

from nlp.readers import tavern
from nlp.readers.files import File
from nlp.readers.rules import Rules


def as_json(name, value):
    return File(name, json.dumps(value, ensure_ascii=False).encode())


def book(*entries):
    return {
        "entries": {str(uid): {"uid": uid, "key": [], "content": "Tides."} | each for uid, each in enumerate(entries)}
    }


def card(name="Mira", spec="chara_card_v2", **data):
    return {
        "spec": spec,
        "spec_version": f"{spec[-1]}.0",
        "data": {"name": name, "description": "{{char}} sails."} | data,
    }


def own_book(*entries):
    return {"entries": [{"keys": ["tide"], "content": "Tides.", "enabled": True} | each for each in entries]}


def chunk(kind, body):
    return len(body).to_bytes(4) + kind + body + zlib.crc32(kind + body).to_bytes(4)


def encoded(value):
    return base64.b64encode(json.dumps(value).encode())


def picture(*chunks, **carried):
    header = chunk(b"IHDR", (1).to_bytes(4) * 2 + bytes([8, 0, 0, 0, 0])) + chunk(b"IDAT", zlib.compress(b"\0\x80"))
    texts = [chunk(b"tEXt", keyword.encode() + b"\0" + encoded(value)) for keyword, value in carried.items()]
    return b"".join([b"\x89PNG\r\n\x1a\n", header, *chunks, *texts, chunk(b"IEND", b"")])


def zipped(members):
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return data.getvalue()


def said(name, text, minute=0, **more):
    sent = f"June 19, 2023 2:{minute:02}pm"
    return {"name": name, "is_user": name == "Tam", "is_system": False, "send_date": sent, "mes": text} | more


def chat(name, *messages, **metadata):
    header = {"user_name": "unused", "character_name": "unused", "chat_metadata": metadata}
    return File(name, "\n".join(map(json.dumps, [header, *messages])).encode())


def entries(*files):
    assert all(map(tavern.recognises, files))
    return {entry.name: entry for entry in tavern.entries(files, [], Rules())}


def read(file, *beside):
    document = entries(file, *beside)[file.name].read()
    for each in (*document.things, *document.statements):
        assert each.cite.quote in document.passages[each.cite.passage].text
    return document
