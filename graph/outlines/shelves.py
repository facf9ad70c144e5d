"""Keeps a story's outlines or its mysteries. Keepers only, so that no one else learns whether there are any."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any, Generic, TypeVar

from cypher.statements import Statement, statement
from graph.access.viewer import Viewer
from graph.canon.claim_reads import claims_by_id
from graph.canon.entity import Entity
from graph.canon.entity_reads import entities_by_id
from graph.canon.mentions import Mention, bind, resolutions
from graph.canon.view import View
from graph.errors import ErrorCode, ForbiddenError, quoted, refusal
from graph.ids import new_id
from graph.outlines.arcs import Arc
from graph.outlines.documents import Document, Raw, from_yaml, patched, still_linked, texts_under, to_yaml, turned
from graph.outlines.models import Outline, Written
from graph.store.database import Database, Store
from graph.stories.lifecycle import must_not_be_archived
from graph.stories.models import Story
from graph.stories.reads import require_story
from graph.stories.writing import Writing, write
from graph.universes.universes import require_universe
from nlp.names import fold

D = TypeVar("D", bound=Document)
MOST_IN_A_STORY = 50


@dataclass(frozen=True)
class Edit:
    """Either a whole document as YAML, or some fields and the names of parts to remove."""

    fields: Mapping[str, Any] | None = None
    yaml: str | None = None
    remove: Sequence[str] = ()
    revision: int | None = None


@dataclass(frozen=True)
class Saved:
    view: View
    story: Story
    node: Written


@dataclass(frozen=True)
class Statements:
    of_story: Statement
    save: Statement
    delete: Statement


@dataclass(frozen=True)
class Shelf(Generic[D]):
    noun: str
    plural: str
    prefix: str
    node: type[Written]
    document: type[D]
    statements: Statements
    # Completes a document whose mentions are bound, given what was stored before.
    finish: Callable[[Writing, Raw, Raw], Raw] = lambda _writing, raw, _before: raw

    def of_story(self, database: Database, viewer: Viewer, view: View, story: str) -> list[Written]:
        viewer.must_keep(f"see {self.plural}")
        if not view.sees_all:
            raise ForbiddenError(f"No character knows of {self.plural}. Ask without knownTo.")
        rows = database.run(self.statements.of_story, universe=view.universe, story=story)
        return [self.node.from_row(row["node"]) for row in rows]

    def require(self, every: Sequence[Written], ref: str) -> Written:
        if (found := called(every, ref)) is None:
            raise refusal(ErrorCode.NOT_FOUND, f"This story has no {self.noun} called {quoted(ref)}.", self.noun)
        return found

    def mentioned(self, raw: Raw) -> list[str]:
        return list(dict.fromkeys(text for _, text in texts_under(raw, self.document.PARTS, self.document.MENTIONS)))

    def save(self, store: Store, viewer: Viewer, universe: str, story: str, ref: str | None, edit: Edit) -> Saved:
        """A new one, if there is no `ref`."""
        viewer.must_keep(f"write {self.plural}")
        require_universe(store, viewer, universe)
        if (edit.yaml is None) == (edit.fields is None and not edit.remove):
            raise refusal(ErrorCode.INVALID, "Give either input or yaml.", "input")
        whole = None if edit.yaml is None else from_yaml(edit.yaml, self.document.PARTS)

        def save(writing: Writing) -> Saved:
            its = require_story(writing.transaction, writing.view, story)
            must_not_be_archived("story", its)
            every = self.of_story(writing.transaction, viewer, writing.view, its.uid)
            node = self._blank(its, every) if ref is None else self.require(every, ref)
            self.must_be_at(node, edit.revision)
            fields = patched(node.document, edit.fields or {}, edit.remove, self.document.PARTS)
            given = self.document.read(fields if whole is None else whole)
            given.check()
            if (other := called(every, given.title)) and other.uid != node.uid:
                message = f"Another {self.noun} of this story is called {quoted(other.title)}."
                raise refusal(ErrorCode.NAME_TAKEN, message, "title")
            raw = given.raw() if whole is None else still_linked(given.raw(), node.document, self.document.PARTS)
            raw = self.finish(writing, self._bound(writing, raw, node.document), node.document)
            there = followed(writing.transaction, writing.view, uids := self.mentioned(raw))
            names = {uid: there[uid].name if uid in there else node.names.get(uid, uid) for uid in uids}
            return Saved(writing.view, its, self.put(writing.transaction, node.but(names=names), raw))

        return write(store, viewer, universe, save)

    def put(self, database: Database, node: Written, raw: Raw) -> Written:
        saved = node.but(document=raw, title=raw["title"], revision=node.revision + 1)
        database.run(self.statements.save, node=saved.to_row())
        return saved

    def delete(self, store: Store, viewer: Viewer, universe: str, story: str, ref: str) -> str:
        viewer.must_keep(f"delete {self.plural}")

        def delete(writing: Writing) -> str:
            its = require_story(writing.transaction, writing.view, story)
            must_not_be_archived("story", its)
            node = self.require(self.of_story(writing.transaction, viewer, writing.view, its.uid), ref)
            writing.transaction.run(self.statements.delete, universe=node.universe, uid=node.uid)
            return node.uid

        return write(store, viewer, universe, delete)

    def as_yaml(self, database: Database, view: View, node: Written) -> str:
        """An entity is written by name, unless that would mean another or none."""
        there = followed(database, view, self.mentioned(node.document))
        meant = resolutions(database, [Mention(view, each.name) for each in there.values()])
        pairs = zip(there.items(), meant, strict=True)
        names = {uid: each.name for (uid, each), it in pairs if it.entity and it.entity.uid == each.uid}
        shape, raw = self.document, self.document.read(node.document).raw()
        return to_yaml(turned(raw, shape.PARTS, shape.MENTIONS, lambda _, uid: names.get(uid, uid)))

    def must_be_at(self, node: Written, revision: int | None) -> None:
        if revision not in (None, node.revision):
            message = f"{quoted(node.title)} has changed since it was read. Read it again."
            raise refusal(ErrorCode.STALE, message, "revision")

    def _blank(self, story: Story, every: Sequence[Written]) -> Written:
        if len(every) >= MOST_IN_A_STORY:
            raise refusal(ErrorCode.TOO_LARGE, f"A story has {MOST_IN_A_STORY} {self.plural} at most.", "story")
        own = {"universe": story.universe, "story": story.uid, "uid": new_id(self.prefix)}
        return self.node(**own, created_at=datetime.now(UTC), revision=0, document={}, names={})

    def _bound(self, writing: Writing, raw: Raw, before: Raw) -> Raw:
        """What it referred to before may stay, though canon no longer has it."""
        shape, database, view = self.document, writing.transaction, writing.view
        had = {text for _, text in texts_under(before, shape.PARTS, [*shape.MENTIONS, *shape.CLAIMS])}
        new = [pair for pair in texts_under(raw, shape.PARTS, [*shape.MENTIONS, *shape.CLAIMS]) if pair[1] not in had]
        ids: dict[tuple[str, str], str] = {}
        for key, kind in shape.MENTIONS.items():
            texts = [text for its, text in new if its == key]
            found = bind(database, view, texts, kind, key)
            ids |= {(key, text): each.uid for text, each in zip(texts, found, strict=True)}
        claims = [pair for pair in new if pair[0] in shape.CLAIMS]
        for (key, uid), claim in zip(claims, claims_by_id(database, [(view, uid) for _, uid in claims]), strict=True):
            if claim is None:
                raise refusal(ErrorCode.NOT_FOUND, f"No claim in this universe has the id {quoted(uid)}.", key)
        return turned(raw, shape.PARTS, shape.MENTIONS, lambda key, text: ids.get((key, text), text))


def followed(database: Database, view: View, uids: Collection[str]) -> dict[str, Entity]:
    """Those that canon still has, by the ids that were stored. A merged duplicate's gives the survivor."""
    found = entities_by_id(database, [(view, uid) for uid in uids])
    return {uid: each for uid, each in zip(uids, found, strict=True) if each}


def called(every: Sequence[Written], ref: str) -> Written | None:
    key = fold(" ".join(ref[:1_000].split()))
    return next((each for each in every if each.uid == ref or fold(each.title) == key), None)


_STATEMENTS = Statements(
    statement("queries/outlines/of_story"), statement("queries/outlines/save"), statement("queries/outlines/delete")
)
OUTLINES = Shelf("outline", "outlines", "out", Outline, Arc, _STATEMENTS)
