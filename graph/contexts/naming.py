"""The entities that some messages name."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

import regex

from cypher.statements import statement
from graph.canon.entity import Entity
from graph.canon.entity_reads import entities_by_id
from graph.canon.view import View
from graph.library.traits import EntityKind
from graph.store.database import Database
from nlp.activating_chats import Message
from nlp.names import is_deixis, is_voice, name_key
from nlp.questions.words import GRAMMAR
from nlp.tracking.phrases import possible_names

_NAMES_AT_HAND = statement("queries/tracker/names_at_hand")
_CAPITALISED = regex.compile(r"\b\p{Lu}[\p{L}\p{M}]{2,}")
_WITH_A_CAPITAL = regex.compile(r"\b\p{Lu}\p{L}*")
# Of the end of the chat.
MOST_CHARACTERS = 6_000


def named_in(database: Database, view: View, messages: Sequence[Message]) -> list[tuple[Entity, str]]:
    """Each with the name that was used, those of the last message first."""
    texts = _last_texts(messages)
    said = [_names_said(text) for text in texts]
    keys = sorted({key for each in said for key in each if not (is_deixis(key) or is_voice(key))})
    if not keys:
        return []
    spellings = {name_key(word): word for text in texts for word in _CAPITALISED.findall(text)}
    parts = [{"key": f"{part} ", "backwards": f"{part[::-1]} "} for part in spellings]
    rows = database.run(_NAMES_AT_HAND, ask=view.ask(), keys=keys, parts=parts)
    entities = entities_of(database, view, (row["uid"] for row in rows))
    called = [
        (row["key"], entity) for row in rows if (entity := entities.get(row["uid"])) and entity.called(row["key"])
    ]

    bearers: dict[str, dict[str, Entity]] = defaultdict(dict)
    whole = set(keys) & {key for key, _ in called}
    for key, entity in called:
        ends = {key.partition(" ")[0], key.rpartition(" ")[2]}
        for each in {key, *(ends - whole)}:
            bearers[each][entity.uid] = entity
    found: dict[str, tuple[Entity, str]] = {}
    for counts in said:
        for key in sorted(bearers.keys() & counts.keys(), key=lambda key: (-counts[key], key)):
            # "Oz" is not said by "the Land of Oz".
            if counts[key] <= sum(counts[other] for other in whole if other != key and f" {key} " in f" {other} "):
                continue
            for entity in sorted(bearers[key].values(), key=lambda each: each.names[0].order):
                if key in whole:
                    found.setdefault(entity.uid, (entity, str(entity.called(key)[0].text)))
                elif key in spellings and len(bearers[key]) == 1 and entity.kind == EntityKind.CHARACTER:
                    found.setdefault(entity.uid, (entity, spellings[key]))
    return list(found.values())


def entities_of(database: Database, view: View, uids: Iterable[str | None]) -> dict[str, Entity]:
    """Those that the view has, under the ids that were asked for."""
    asked = [uid for uid in dict.fromkeys(uids) if uid]
    found = entities_by_id(database, [(view, uid) for uid in asked])
    return {uid: entity for uid, entity in zip(asked, found, strict=True) if entity}


def _names_said(text: str) -> Counter[str]:
    """ "I will" does not name Will."""
    keys = possible_names(text)
    for word in GRAMMAR - {each.lower() for each in _WITH_A_CAPITAL.findall(text)}:
        del keys[word]
    return keys


def _last_texts(messages: Sequence[Message]) -> list[str]:
    texts, left = [], MOST_CHARACTERS
    for each in reversed(messages):
        if left > 0:
            texts.append(f"{each.speaker or ''}\n{each.text[-left:]}")
            left -= len(texts[-1])
    return texts
