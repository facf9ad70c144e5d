"""Which imported file gave an entity its description and fields. Unlike claims, those have no evidence to tell."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from cypher.statements import statement
from graph.canon.audience import Audience
from graph.canon.claims import Context
from graph.canon.entity import Entity
from graph.canon.records import SourceAudience
from graph.errors import listed, quoted
from graph.evidence.reads import ViewedSource
from graph.gate.lookups import By
from graph.gate.rules.repeating import say
from graph.gate.step import Step
from graph.ids import digest
from graph.imports.models import Reading
from graph.library.traits import Fields, traits_of
from graph.store.database import Row
from nlp.names import name_key

_HOLDINGS = statement("queries/imports/holdings")


@dataclass(frozen=True)
class _Entry:
    """A note, row or card about an entity, as its file's reading remembers it."""

    viewed: ViewedSource
    thing: Row


class Credits:
    """For an audience that is coming to know of some entities."""

    def __init__(self, step: Step, audience: Audience) -> None:
        self.step, self.audience = step, audience

    def withhold(self, entities: Iterable[Entity]) -> str:
        """Given the entities as they were, turn what only files unread by the audience say into secret context."""
        changed = []
        for entity in entities:
            if not (unread := self._unread(entity)):
                continue
            own = {name: value for says in self._read(entity) for name, value in says.items()}
            self.step.draft.put(entity.record.but(**{name: own.get(_spelt(name)) for name in unread}))
            for name in unread:
                value = getattr(entity.record, name)
                text = value if name == "description" else f"{name.replace('_', ' ')}: {value}"
                say(self.step, Context(subject=entity.uid, text=text), entity.audience, None)
            changed.append(entity.name)
        what = f"the description or fields of {listed(changed)}"
        return f". What other files put in {what} becomes secret context" if changed else ""

    def warning(self, entities: Iterable[Entity]) -> str:
        """For a keeper who reveals the entities themselves."""
        titles = sorted({quoted(title) for each in entities for title in self._unread(each).values()})
        return f". They will see the description or fields that came from {listed(titles, 3)}" if titles else ""

    def declared_by(self, source: str) -> dict[str, str]:
        """The entities that a source has entries for, each with the key of the name that it uses."""
        things = [each.thing for each in self._entries.get(source, ())]
        self.step.draft.load(By.ENTITY, (each["id"] for each in things))
        found = ((self.step.draft.with_id(each["id"]), name_key(each["name"])) for each in things)
        return {entity.uid: key for entity, key in found if entity}

    def _unread(self, entity: Entity) -> dict[str, str]:
        """Its fields that a file gave and that none of the audience's files has, each with that file's title."""
        values = {"description": entity.record.description, **traits_of(entity.record)}
        return {
            name: entry.viewed.source.title
            for name, value in values.items()
            if value is not None and all(says.get(_spelt(name)) != value for says in self._read(entity))
            for entry in self._about(entity)
            if digest(value) in entry.thing["gave"].get(_spelt(name), ())
        }

    def _read(self, entity: Entity) -> list[Row]:
        return [each.thing.get("says", {}) for each in self._about(entity) if self._may_read(each.viewed)]

    def _may_read(self, viewed: ViewedSource) -> bool:
        readers = self.step.draft.get(SourceAudience, viewed.source.uid) or viewed
        return readers.audience.covers(self.audience) and not viewed.source.removed_at

    def _about(self, entity: Entity) -> list[_Entry]:
        """By name too: if another review made the entity first, an entry remembers an id that never came to be."""
        keys = dict.fromkeys([entity.uid, *(name.key for name in entity.names)])
        found = (entry for key in keys for entry in self._entries.get(key, ()))
        return [each for each in found if (self.step.draft.with_id(each.thing["id"]) or entity).uid == entity.uid]

    @cached_property
    def _entries(self) -> dict[str, list[_Entry]]:
        """Each is under its source's id, its entity's id and its name's key."""
        draft, found = self.step.draft, defaultdict(list)
        rows = draft.database.run(_HOLDINGS, ask=draft.view.ask()) if draft.view.sees_all else []
        sources = {row["source"]["uid"]: ViewedSource.of(draft.view, row) for row in rows}
        for reading in (Reading.from_row(row["reading"]) for row in rows if row["reading"]):
            for thing in (reading.things or {}).values():
                entry = _Entry(sources.get(thing.get("source"), sources[reading.source]), thing)
                for key in (entry.viewed.source.uid, thing["id"], name_key(thing["name"])):
                    found[key].append(entry)
        return found


def _spelt(field: str) -> str:
    return field if field == "description" else Fields.model_fields[field].alias or field
