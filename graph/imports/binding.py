"""Which entity each thing that a document declares is: the one it was last time, one of its name, or a new one."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from graph.canon.claims import Name
from graph.canon.entity import Entity
from graph.canon.records import EntityRecord
from graph.canon.resolver import is_lookup
from graph.gate.draft import Draft
from graph.gate.lookups import By
from graph.ids import digest
from graph.imports.findings import DOUBTFUL, Findings, Origin, Turn, gist_of
from graph.imports.holdings import Holding
from graph.imports.keeping import Kept
from graph.store.database import Row
from nlp.names import name_key
from nlp.readers.values import Lore, Placed, Ref, Thing, Tie


@dataclass(frozen=True)
class Bound:
    # The entity's id, or the one that it will have.
    mention: str
    name: str
    kind: str
    is_public: bool
    confidence: float = 1.0

    @classmethod
    def to(cls, entity: Entity) -> "Bound":
        return cls(entity.uid, entity.name, entity.kind, not entity.audience.secret)


def label_of(thing: Thing) -> str:
    return thing.key or f"name:{name_key(thing.name)}"


class Directory:
    """The entities of an import's things, and of the other files in its folder."""

    def __init__(self, draft: Draft, findings: Findings, related: Sequence[Holding], kept: Sequence[Kept]) -> None:
        self.draft, self.findings = draft, findings
        # What each reading is to remember of its things.
        self.things: defaultdict[Kept, dict[str, Row]] = defaultdict(dict)
        self._by_label: dict[str, Bound] = {}
        # Those that canon is yet to have, by each of their names' keys, and whether that name is public.
        self.coming: defaultdict[str, dict[Bound, bool]] = defaultdict(dict)
        # The names that statements use and nothing has.
        self.dangling: set[str] = set()
        self._spellings: list[tuple[str, Bound, bool]] = []
        self._bound: dict[tuple[Kept, str], Bound] = {}
        self._before = {each: things_of(each.holding) for each in kept}
        read = {each.holding for each in kept}
        others = {label: was for each in related if each not in read for label, was in things_of(each).items()}
        declared = sum(bool(things_of(each)) for each in related if each not in read)
        declared += sum(bool(each.document.things) for each in kept)
        # Whether most of the folder's files are each about a thing.
        self.is_vault = 2 * declared > len({*related, *read})
        wanted = {ref.key for each in kept for ref in _refs(each) if ref.key} & others.keys()
        remembered = [
            *(others[label] for label in wanted),
            *(was for its in self._before.values() for was in its.values()),
        ]
        draft.load(By.ENTITY, (was["id"] for was in remembered))
        names = (ref.name for each in kept for ref in _refs(each))
        draft.load(By.NAME, (name_key(name) for name in names if is_lookup(name)))
        self._taken = {was["id"] for label, was in others.items() if not label.startswith("name:")}
        for label, was in others.items():
            if was["id"] in findings.unborn:
                self._by_label[label] = Bound(was["id"], was["name"], was["kind"], was["is_public"])
                self.announce(self._by_label[label])
            elif label in wanted and (entity := draft.with_id(was["id"]) or self._only(was["name"])):
                self._by_label[label] = Bound.to(entity)

    def bind(self, kept: Sequence[Kept], cards: Mapping[Kept, str]) -> None:
        declared = [(each, thing) for each in kept for thing in each.document.things]
        # Those that had an entity go first, so that a new namesake cannot take it. The public go before the secret.
        declared.sort(
            key=lambda pair: (not self._was(*pair), not pair[1].key, pair[0].audience(pair[1].cite.passage).secret)
        )
        for each, thing in declared:
            card = cards.get(each) if thing is each.document.things[0] else None
            self._bind(Origin(each, thing.cite, self.knowers(each)), thing, card)
        for each, thing in declared:
            if bound := self._bound.get((each, label_of(thing))):
                self._give_aliases(each, thing, bound)

    def find(self, origin: Origin, ref: Ref) -> Bound | None:
        """None if there is no such entity, several, or none that the origin's readers know by that name."""
        if ref.key:
            return self._by_label.get(ref.key)
        if own := self._bound.get((origin.kept, f"name:{name_key(ref.name)}")):
            return own
        found = {
            each.mention: each for each, is_public in self.holders(ref.name).items() if is_public or origin.is_secret
        }
        return found.popitem()[1] if len(found) == 1 else None

    def holders(self, name: str) -> dict[Bound, bool]:
        """Those that have a name or are about to, and for each whether it has that name in public."""
        key = name_key(name)
        named = self.draft.named(key) if is_lookup(name) else ()
        return self.coming[key] | {Bound.to(entity): _is_public(entity, key) for entity in named}

    def knowers(self, kept: Kept) -> list[str]:
        """Those of the characters who know a document that are sure to be there by now."""
        found = (self._bound.get((kept, ref.key or f"name:{name_key(ref.name)}")) for ref in kept.document.known_to)
        sure = (each for each in found if each and each.kind == "CHARACTER" and each.confidence > DOUBTFUL)
        return list(dict.fromkeys(each.mention for each in sure))

    def _only(self, name: str) -> Entity | None:
        named = self.draft.named(name_key(name))
        return named[0] if len(named) == 1 else None

    def _was(self, kept: Kept, thing: Thing) -> Row | None:
        before = self._before[kept]
        if label_of(thing) in before:
            return before[label_of(thing)]
        # A note's key is its path, which a rename changes.
        return next(iter(before.values())) if thing.key and len(before) == len(kept.document.things) == 1 else None

    def announce(self, bound: Bound, aliases: Sequence[str] = ()) -> None:
        """Make an entity that canon is yet to have findable by its names."""
        for name in (bound.name, *aliases):
            self._call(bound, name, bound.is_public)

    def spellings(self, is_secret: bool) -> Iterator[tuple[str, Bound]]:
        """The names that canon is yet to have, as far as a secret or a public text may use them."""
        return ((name, bound) for name, bound, is_public in self._spellings if is_secret or is_public)

    def _call(self, bound: Bound, name: str, is_public: bool) -> None:
        known = self.coming[name_key(name)]
        known[bound] = known.get(bound, False) or is_public
        self._spellings.append((name, bound, is_public))

    def _bind(self, origin: Origin, thing: Thing, card: str | None) -> None:
        label, was = label_of(thing), self._was(origin.kept, thing)
        if (origin.kept, label) in self._bound:
            return
        record = self.draft.get(EntityRecord, was["id"]) if was else None
        reading = origin.kept.holding.reading
        # A person retired it. That stands, unless it was because the file had gone, which is now back.
        if was and record and record.retired_because and not (reading and reading.is_deleted):
            self.things[origin.kept][label] = was
            return
        entity = self.draft.with_id(was["id"]) if was else None
        is_made = bool(was and was["is_made"])
        if entity:
            bound: Bound | None = self._revise(origin, thing, entity, was, card)
        else:
            bound, is_made = self._meet(origin, thing, card)
        if bound is None:
            return
        self._bound[origin.kept, label] = self._by_label[label] = bound
        if thing.key:
            self._taken.add(bound.mention)
        said = {"name": thing.name, "kind": bound.kind, "is_public": bound.is_public, "is_made": is_made}
        self.things[origin.kept][label] = said | {"id": bound.mention, "description": digest(thing.description)}

    def _meet(self, origin: Origin, thing: Thing, card: str | None) -> tuple[Bound | None, bool]:
        """For a thing that has no entity yet. Also says whether it makes one."""
        key = name_key(thing.name)
        named = self.draft.named(key) if is_lookup(thing.name) else []
        free = [each for each in named if not (thing.key and each.uid in self._taken)]
        coming = [each for each in self.coming[key] if not (thing.key and each.mention in self._taken)]
        # Of namesakes, the one of its kind is meant, and of those the one that has it as its own name.
        free = [each for each in free if each.kind == thing.kind and not thing.is_kind_a_guess] or free
        free = [each for each in free if each.names[0].key == key] or free
        if not free and len(coming) == 1 and (origin.is_secret or coming[0].is_public):
            return coming[0], False
        if len(free) == 1 and (origin.is_secret or _is_public(free[0], key)):
            return self._revise(origin, thing, free[0], None, card), False

        # What is left is new, or else ambiguous or secret, which the gate says as it holds the change back.
        is_distinct = not (free or coming) and bool(named or self.coming[key])
        kind = free[0].kind if free else thing.kind
        details = origin.details(thing.confidence)
        if origin.is_secret and thing.ref in origin.kept.document.known_to and not (is_distinct or free):
            details["knownTo"] = [*details.get("knownTo", ()), thing.name]
        given = {"description": thing.description, "fields": dict(thing.fields) if kind == thing.kind else None}
        body = {"kind": kind, "name": thing.name, "details": details}
        body |= _present(given | {"distinct": is_distinct, "card": card})
        uid = self.findings.mint(origin, {"createEntity": body}, digest("thing", label_of(thing)), insist=True)
        if uid is None:
            return None, False
        bound = Bound(uid, thing.name, kind, not origin.is_secret, thing.confidence)
        self.announce(bound)
        return bound, not free

    def _revise(self, origin: Origin, thing: Thing, entity: Entity, was: Row | None, card: str | None) -> Bound:
        """Give an entity what it lacks, and follow the file in what the file itself had given it."""
        uid, record = entity.uid, entity.record
        if was and was["name"] != thing.name and entity.name == was["name"]:
            is_shared = any(each.uid != uid for each in self.draft.named(name_key(thing.name)))
            body = {"entity": uid, "name": thing.name, "details": origin.details()} | _present({"distinct": is_shared})
            self.findings.add(origin, Turn.NAME, {"renameEntity": body}, digest("rename", uid, thing.name))
        known_to = {*origin.known_to}
        if origin.is_secret and not (entity.audience.secret and known_to >= entity.audience.characters):
            return Bound.to(entity)  # Whoever sees an entity sees its description and fields.

        is_ours = bool(was and was["description"] == digest(record.description))
        edits: list[Row] = [{"card": card}] if card and entity.kind == "CHARACTER" and not record.card else []
        if thing.description != record.description and (is_ours or record.description is None):
            edits.append({"description": thing.description})
        stored = {name.replace("_", ""): value for name, value in vars(record).items()}
        if entity.kind == thing.kind and (
            gaps := {k: v for k, v in thing.fields.items() if stored.get(k.lower()) is None}
        ):
            edits.append({"fields": gaps})
        for edit in edits:
            change = {"editEntity": {"entity": uid, "details": origin.details(thing.confidence)} | edit}
            self.findings.add(origin, Turn.NAME, change, digest("edit", uid, edit))
        return Bound.to(entity)

    def _give_aliases(self, kept: Kept, thing: Thing, bound: Bound) -> None:
        """Each is a change of its own, so that one which another entity has holds back nothing else."""
        for alias in thing.aliases:
            origin = Origin(kept, alias.cite, self.knowers(kept))
            # A public alias would show an entity that is to stay secret.
            details = origin.details(bound.confidence) | ({} if bound.is_public else {"visibility": "SECRET"})
            change = {"editEntity": {"entity": bound.mention, "addAliases": [alias.name], "details": details}}
            self.findings.add(origin, Turn.NAME, change, gist_of(Name(subject=bound.mention, text=alias.name)))
            self._call(bound, alias.name, bound.is_public and not origin.is_secret)


def things_of(holding: Holding) -> dict[str, Row]:
    return (holding.reading and holding.reading.things) or {}


def _is_public(entity: Entity, key: str) -> bool:
    return not all(name.secret for name in entity.called(key))


def _present(values: Mapping[str, Any]) -> Row:
    return {name: value for name, value in values.items() if value}


def _refs(kept: Kept) -> Iterator[Ref]:
    yield from (thing.ref for thing in kept.document.things)
    for each in kept.document.statements:
        if isinstance(each, Lore):
            yield from filter(None, (each.subject, *each.involves))
        else:
            yield each.subject
            yield from [each.object] if isinstance(each, Tie) else [each.parent] if isinstance(each, Placed) else []
