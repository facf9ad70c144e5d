"""Resolves mentions for readers, and suggests near spellings."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from pydantic import Field

from cypher.statements import statement
from graph.canon.entity import Entity
from graph.canon.entity_reads import entities_by_id, entities_by_name
from graph.canon.resolver import NO_SCENE, Channel, Reason, Resolution, Scene, is_lookup, resolve, why_unbound
from graph.canon.view import View
from graph.errors import RefusedError
from graph.ids import is_entity_id
from graph.inputs import Input, Title
from graph.library.traits import EntityKind
from graph.store.database import Database
from nlp.names import name_key, nearness

_NEIGHBOURS = statement("queries/entities/neighbouring_names")
_REACH = 12
_NEAR_ENOUGH = 0.75
_SUGGESTIONS = 5


@dataclass(frozen=True)
class Mention:
    view: View
    text: str
    kind: str | None = None
    scene: Scene = NO_SCENE


@dataclass(frozen=True)
class _Fetched:
    view: View
    by_id: Mapping[tuple[View, str], Entity | None]
    by_name: Mapping[tuple[View, str], list[Entity]]

    def with_id(self, uid: str) -> Entity | None:
        return self.by_id[self.view, uid]

    def named(self, key: str) -> list[Entity]:
        return self.by_name[self.view, key]


def resolutions(database: Database, mentions: Sequence[Mention]) -> list[Resolution]:
    texts = [mention.text.strip() for mention in mentions]
    pairs = list(zip(mentions, texts, strict=True))
    ids = list({(each.view, uid) for each, text in pairs for uid in (text, *each.scene.entities) if is_entity_id(uid)})
    keys = list({(each.view, name_key(text)) for each, text in pairs if is_lookup(text)})
    by_id = dict(zip(ids, entities_by_id(database, ids), strict=True))
    by_name = dict(zip(keys, entities_by_name(database, keys), strict=True))
    return [resolve(text, _Fetched(each.view, by_id, by_name), each.kind, each.scene) for each, text in pairs]


def resolutions_with_suggestions(database: Database, mentions: Sequence[Mention]) -> list[Resolution]:
    resolved = resolutions(database, mentions)
    unknown = [at for at, each in enumerate(resolved) if each.reason is Reason.NEW and is_lookup(mentions[at].text)]
    for at, near in zip(unknown, near_spellings(database, [mentions[at] for at in unknown]), strict=True):
        resolved[at] = replace(resolved[at], candidates=near)
    return resolved


def near_spellings(database: Database, mentions: Sequence[Mention]) -> list[tuple[Entity, ...]]:
    """Suggestions only: nothing ever binds to one."""
    keys = [name_key(mention.text) for mention in mentions]
    asks = [mention.view.ask(key=key, backwards=key[::-1]) for mention, key in zip(mentions, keys, strict=True)]
    near = [
        {(mention.view, row["uid"]) for row in rows if nearness(key, [row["key"]]) >= _NEAR_ENOUGH}
        for mention, key, rows in zip(mentions, keys, database.ask(_NEIGHBOURS, asks, reach=_REACH), strict=True)
    ]
    ids = list(set().union(*near))
    entities = dict(zip(ids, entities_by_id(database, ids), strict=True))
    return [_nearest(key, [entities[each] for each in found]) for key, found in zip(keys, near, strict=True)]


def _nearest(key: str, entities: Sequence[Entity | None]) -> tuple[Entity, ...]:
    scored = [(nearness(key, [name.key for name in each.names_in_use]), each) for each in entities if each]
    scored.sort(key=lambda pair: (-pair[0], pair[1].names[0].sort, pair[1].names[0].order))
    return tuple(entity for score, entity in scored[:_SUGGESTIONS] if score >= _NEAR_ENOUGH)


def bind(database: Database, view: View, texts: Sequence[str], kind: str | None, *path: str) -> list[Entity]:
    """The entities that some mentions name, or a refusal."""
    resolved = resolutions_with_suggestions(database, [Mention(view, text, kind) for text in texts])
    problems = [
        why_unbound(text, resolution, kind).under(*path)
        for text, resolution in zip(texts, resolved, strict=True)
        if resolution.entity is None
    ]
    if problems:
        raise RefusedError(problems)
    return [resolution.entity for resolution in resolved if resolution.entity]


class SceneInput(Input):
    channel: Channel = Channel.PROSE
    protagonist: Title | None = None
    at_hand: list[Title] | None = Field(default=None, max_length=500)


def read_scene(database: Database, view: View, raw: Mapping[str, object] | None) -> Scene:
    if raw is None:
        return NO_SCENE
    given = SceneInput.read(raw, "scene")
    named = [given.protagonist] if given.protagonist else []
    protagonist = bind(database, view, named, EntityKind.CHARACTER, "scene", "protagonist")
    at_hand = bind(database, view, given.at_hand or [], None, "scene", "atHand")
    return Scene(given.channel, protagonist[0].uid if protagonist else None, tuple(each.uid for each in at_hand))
