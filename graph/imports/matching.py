"""Which entity of canon, if any, each name in the text stands for."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from graph.canon.entity import Entity
from graph.canon.entity_reads import entities_by_name
from graph.canon.mentions import Mention, near_spellings
from graph.canon.view import View
from graph.store.database import Database
from nlp.extraction import FoundAlias, FoundEntity
from nlp.extraction.cues import TITLES
from nlp.extraction.spellings import respellings
from nlp.names import matches_in_prose, name_key


@dataclass(frozen=True)
class Match:
    found: FoundEntity
    # The spelling by which canon knows it, or else the name that it would be given.
    name: str
    # Its other spellings, but for those that belong to another entity.
    aliases: tuple[FoundAlias, ...]
    # One if it is bound, several if it is ambiguous, none if it is new.
    entities: tuple[Entity, ...] = ()
    # Canon may have it already, so a person should look before it is made.
    in_doubt: bool = False
    # A public text uses a name that canon keeps secret.
    meets_secret: bool = False


def match_entities(database: Database, view: View, found: Sequence[FoundEntity], *, secret: bool) -> list[Match]:
    keys = {name_key(spelling.name) for each in found for spelling in _spellings(each)}
    asked = list(keys.union(*(_other_keys(each.name) for each in found)))
    holders = dict(zip(asked, entities_by_name(database, [(view, key) for key in asked]), strict=True))
    matches = [_match(each, holders, secret) for each in found]
    new = [at for at, match in enumerate(matches) if not (match.entities or match.in_doubt)]
    asks = [Mention(view, _without_title(matches[at].name)) for at in new]
    for at, near in zip(new, near_spellings(database, asks), strict=True):
        matches[at] = replace(matches[at], in_doubt=any(_may_be(matches[at].found, entity) for entity in near))
    return matches


def _spellings(found: FoundEntity) -> list[FoundAlias]:
    return [FoundAlias(found.name, found.passage, found.quote), *found.aliases]


def _other_keys(name: str) -> set[str]:
    """The same name said another way, and a whole name without its rank. Mrs Tobin Reed is not Tobin Reed."""
    key = name_key(name)
    bare = _without_title(key)
    return respellings(key) | ({bare} if " " in bare and not key.startswith("mrs ") else set())


def _match(found: FoundEntity, holders: Mapping[str, Sequence[Entity]], secret: bool) -> Match:
    def match(name: str, *entities: Entity) -> Match:
        own = {entity.uid for entity in entities}
        others = (each for each in _spellings(found) if each.name != name)
        free = (each for each in others if all(holder.uid in own for holder in holders[name_key(each.name)]))
        return Match(found, name, tuple(free), entities)

    meant = {
        each.name: [entity for entity in holders[name_key(each.name)] if not _is_someone_else(found, entity)]
        for each in _spellings(found)
    }
    if meant[found.name]:
        meant = {found.name: meant[found.name]}
    # Binding a public text by a secret name would tell everyone whose name it is.
    usable = {name: [each for each in known if secret or _is_public(each, name)] for name, known in meant.items()}
    name, entities = max(usable.items(), key=lambda pair: len(pair[1]))
    if len({entity.uid for known in usable.values() for entity in known}) > len(entities):
        return replace(match(found.name), in_doubt=True)
    if entities:
        # A short form alone is too little to make a harbour one with the person whom it is named after.
        is_unlike = name != found.name and all(entity.kind != found.kind for entity in entities)
        return replace(match(found.name), in_doubt=True) if is_unlike else match(name, *entities)
    if hidden := next((name for name, known in meant.items() if known), None):
        return replace(match(hidden), in_doubt=True, meets_secret=True)
    alike = {
        entity.uid: (entity, str(called.text))
        for key in sorted(_other_keys(found.name))
        for entity in holders[key]
        for called in entity.called(key)
        if entity.kind == found.kind and (secret or not called.secret)
    }
    if len(alike) == 1:
        ((entity, name),) = alike.values()
        return match(name, entity)
    return replace(match(found.name), in_doubt=bool(alike))


def _is_public(entity: Entity, name: str) -> bool:
    return not all(each.secret for each in entity.called(name_key(name)))


def _is_someone_else(found: FoundEntity, entity: Entity) -> bool:
    """Mara Quill is not Mara Voss, though both are called Mara. Captain Voss may well be."""
    if entity.called(name_key(found.name)) or name_key(entity.name) in {name_key(each.name) for each in found.aliases}:
        return False
    ours, theirs = set(name_key(found.name).split()), set(name_key(entity.name).split())
    only_ours, only_theirs = ours - theirs, theirs - ours
    if only_ours.issubset(TITLES) != only_theirs.issubset(TITLES):
        return False
    return bool(only_ours and only_theirs)


def _may_be(found: FoundEntity, entity: Entity) -> bool:
    """One name is a part of the other, and the text has nothing to say whether they are one."""
    if entity.kind != found.kind:
        return False
    if matches_in_prose(found.name, entity.name) or matches_in_prose(entity.name, found.name):
        return True
    # Captain Voss may be Mara Voss, though Captain Voss and Mrs Voss are two.
    ours, theirs = name_key(found.name), name_key(entity.name)
    bare = _without_title(ours), _without_title(theirs)
    is_one_titled = (bare[0] == ours) != (bare[1] == theirs)
    return is_one_titled and (matches_in_prose(*bare) or matches_in_prose(*bare[::-1]))


def _without_title(name: str) -> str:
    title, _, rest = name_key(name).partition(" ")
    return rest if rest and title in TITLES and not rest.startswith("of ") else name
