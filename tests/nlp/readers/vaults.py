"""Small vaults, given as each note's path and text."""

import json

from nlp.readers import obsidian
from nlp.readers.files import File
from nlp.readers.rules import read_rules
from nlp.readers.values import Lore, Placed, Tie, Valued


def note(**properties):
    return "---\n" + "".join(f"{name}: {json.dumps(value)}\n" for name, value in properties.items()) + "---\n"


def rules_of(text):
    return read_rules(File("canonry.yaml", text.encode()))


def entries(notes, rules="", others=()):
    files = [File(name, text if isinstance(text, bytes) else text.encode()) for name, text in notes.items()]
    return obsidian.entries(files, others, rules_of(rules))


def digests(notes, rules=""):
    return {entry.name: entry.digest for entry in entries(notes, rules)}


def read(notes, rules=""):
    documents = {entry.name: entry.read() for entry in entries(notes, rules)}
    for document in documents.values():
        aliases = [alias for thing in document.things for alias in thing.aliases]
        for each in (*document.things, *aliases, *document.statements):
            assert each.cite.quote.strip()
            assert each.cite.quote in document.passages[each.cite.passage].text
    return documents


def lore(document):
    return [each for each in document.statements if isinstance(each, Lore)]


def said(document, secret=None):
    found = set()
    for each in document.statements:
        match each:
            case _ if secret not in (None, document.passages[each.cite.passage].secret):
                pass
            case Tie():
                found.add(f"{each.subject.name} {each.type} {each.object.name}")
            case Placed():
                found.add(f"{each.subject.name} in {each.parent.name}")
            case Valued():
                found.add(f"{each.subject.name} {each.key} = {each.value}")
    return found


def everything(document, secret=False):
    """All the text that rests on its open passages, or on its secret ones."""

    def is_meant(each):
        return document.passages[each.cite.passage].secret == secret

    things = [] if secret else [(thing.name, thing.description, thing.fields) for thing in document.things]
    aliases = [alias for thing in document.things for alias in thing.aliases if is_meant(alias)]
    passages = [passage for passage in document.passages if passage.secret == secret]
    return repr(["" if secret else document.title, things, aliases, passages, *filter(is_meant, document.statements)])
