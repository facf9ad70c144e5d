"""Follows a page from top to bottom, as a reader would who has the sample world and an empty folder.

The database is shared with other tests. So what must be unique in it gets another name here, and a command that names
no universe is given the sample, for as long as the reader would have no other.
"""

import json
import re
import secrets
import shlex
from pathlib import Path

from neo4j import GraphDatabase
from PIL import Image

from tests.docs import program
from tests.docs.examples import ID, ids_if_printed
from tests.docs.readers import READERS

SAMPLE = "Saltlease"
UNIVERSES = ("Westmark", "Nursery", "Empire", "Briarwood", "Eldoria")
OTHER_NAMES = ("Ash", "Salt and Iron", "The Dry Season")


class Desk:
    def __init__(self, canonry, admin, sample):
        self._canonry, self._admin = canonry, admin
        self._names = {name: name + secrets.token_hex(4) for name in (*UNIVERSES, *OTHER_NAMES)} | {SAMPLE: sample}
        self._ids, self._unread, self._data = {}, set(), None
        self._has_others = False
        Image.new("RGB", (8, 8)).save("portrait.png")

    def follow(self, examples):
        for example in examples:
            try:
                self._follow(example)
            except AssertionError as error:
                raise AssertionError(f"{example.place}: {error}") from None
        assert not self._unread, f"No command reads {self._unread}"

    def cypher(self, statement):
        settings = self._admin.store.settings
        auth = (settings.neo4j_user, settings.neo4j_password.get_secret_value())
        with GraphDatabase.driver(settings.neo4j_uri, auth=auth) as driver, driver.session() as session:
            return session.run(self._ours(statement)).fetch(1)

    def _follow(self, example):
        match example.mark:
            case "file":
                Path(example.note).parent.mkdir(parents=True, exist_ok=True)
                Path(example.note).write_text(self._ours(example.text), encoding="utf-8")
                self._unread.add(Path(example.note))
            case "read by":
                READERS[example.note](example.text, self)
            case "reply":
                assert self._data == json.loads(example.text), f"The reply was {self._data}"
            case None if example.language == "graphql":
                self._send(example.text)
            case None:
                for command in example.commands:
                    self._type(command)

    def _send(self, operation):
        reply = self._admin.reply(self._ours(operation))
        assert "errors" not in reply, reply["errors"]
        self._data = reply["data"]
        assert not any(isinstance(each, dict) and each.get("userErrors") for each in self._data.values()), self._data
        assert None not in self._data.values(), self._data

    def _type(self, command):
        (arguments,) = command.arguments
        name, _ = program.split(arguments)
        universe = program.parse(arguments).get("universe")
        assert universe in (None, SAMPLE, *UNIVERSES), f"Add {universe} to UNIVERSES"
        if universe is None and "--universe" in program.options(name):
            assert not self._has_others, f"The reader has several universes by now, so this needs -u: {command.line}"
            arguments = [*arguments, "--universe", SAMPLE]
        self._unread -= {file for file in self._unread for each in arguments if file.is_relative_to(each or "-")}
        result = self._canonry.run(shlex.join(map(self._ours, arguments)))
        assert result.status == 0, f"{command.line}\n{result.err}"
        printed = result.out
        for theirs, ours in self._names.items():
            printed = printed.replace(ours, theirs)
        self.compare(command, printed)

    def compare(self, command, printed):
        if command.shown is not None:
            ids = ids_if_printed(command.shown, printed)
            assert ids is not None, f"{command.line} printed:\n{printed}"
            self._ids |= ids

    def _ours(self, text):
        self._has_others |= any(re.search(rf"\b{name}\b", text) for name in UNIVERSES)
        text = re.sub(rf"\b({'|'.join(self._names)})\b", lambda found: self._names[found[0]], text)
        return re.sub(ID, lambda found: self._ids.get(found[0], found[0]), text)
