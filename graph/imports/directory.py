"""The entities that an import's documents can refer to: those of canon, and those that its review is to make."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from graph.canon.entity import Entity
from graph.canon.records import EntityRecord
from graph.canon.resolver import is_lookup
from graph.gate.draft import Draft
from graph.gate.lookups import By
from graph.imports.findings import DOUBTFUL, Findings
from graph.imports.holdings import Holding, label_of
from graph.imports.keeping import Kept
from graph.imports.origins import Origin
from graph.store.database import Row
from nlp.names import name_key
from nlp.readers.values import Lore, Placed, Ref, Tie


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


class Directory:
    def __init__(self, draft: Draft, findings: Findings, related: Sequence[Holding], kept: Sequence[Kept]) -> None:
        self.draft, self.findings = draft, findings
        # What each reading is to remember of its things.
        self.things: defaultdict[Kept, dict[str, Row]] = defaultdict(dict)
        self.bound: dict[tuple[Kept, str], Bound] = {}
        # Those that canon is yet to have, by each of their names' keys, and whether that name is public.
        self.coming: defaultdict[str, dict[Bound, bool]] = defaultdict(dict)
        # The names that statements use and nothing has.
        self.dangling: set[str] = set()
        self._by_key: dict[str, Bound] = {}
        self._spellings: list[tuple[str, Bound, bool]] = []
        read = {each.holding for each in kept}
        unread = [each for each in related if each not in read]
        others = {label: was for each in unread for label, was in each.things.items()}
        declared = sum(bool(each.things) for each in unread) + sum(bool(each.document.things) for each in kept)
        # Whether most of the folder's files are each about a thing.
        self.is_vault = 2 * declared > len(unread) + len(read)
        refs = [ref for each in kept for ref in _refs(each)]
        wanted = {ref.key for ref in refs if ref.key} & others.keys()
        remembered = [*(others[label] for label in wanted), *(was for each in read for was in each.things.values())]
        draft.load(By.ENTITY, (was["id"] for was in remembered))
        draft.load(By.NAME, (name_key(ref.name) for ref in refs if is_lookup(ref.name)))
        # The entities of things that have keys. Two such things are never one entity.
        self.taken = {was["id"] for label, was in others.items() if not label.startswith("name:")}
        for label, was in others.items():
            if was["id"] in findings.unborn:
                self._by_key[label] = Bound(was["id"], was["name"], was["kind"], was["is_public"])
                self.announce(self._by_key[label])
            elif label in wanted and (entity := draft.with_id(was["id"]) or self._stand_in(was)):
                self._by_key[label] = Bound.to(entity)
                self.recall(entity.uid, was)

    def enter(self, kept: Kept, ref: Ref, bound: Bound) -> None:
        self.bound[kept, label_of(ref)] = bound
        if ref.key:
            self._by_key[ref.key] = bound
            self.taken.add(bound.mention)

    def recall(self, uid: str, was: Row) -> list[str]:
        """The other ids that a thing has had, under which some of what was said of it may have been rejected."""
        former = sorted({was["id"], *was.get("formerly", ())} - {uid})
        self.findings.formerly[uid].update(former)
        return former

    def find(self, origin: Origin, ref: Ref) -> Bound | None:
        """None if there is no such entity, several, or none that the origin's readers know by that name."""
        if ref.key:
            return self._by_key.get(ref.key)
        if own := self.bound.get((origin.kept, label_of(ref))):
            return own
        found = {
            each.mention: each for each, is_public in self.holders(ref.name).items() if is_public or origin.is_secret
        }
        return found.popitem()[1] if len(found) == 1 else None

    def holders(self, name: str) -> dict[Bound, bool]:
        """Those that have a name or are about to, and for each whether it has that name in public."""
        key = name_key(name)
        named = self.draft.named(key) if is_lookup(name) else ()
        return self.coming[key] | {Bound.to(entity): is_public_name(entity, key) for entity in named}

    def knowers(self, kept: Kept) -> list[str]:
        """Those of the characters who know a document that are sure to be there by now."""
        found = (self.bound.get((kept, label_of(ref))) for ref in kept.document.known_to)
        sure = (each for each in found if each and each.kind == "CHARACTER" and each.confidence > DOUBTFUL)
        return list(dict.fromkeys(each.mention for each in sure))

    def announce(self, bound: Bound, aliases: Sequence[str] = ()) -> None:
        """Make an entity that canon is yet to have findable by its names."""
        for name in (bound.name, *aliases):
            self.call(bound, name, bound.is_public)

    def spellings(self, is_secret: bool) -> Iterator[tuple[str, Bound]]:
        """The names that canon is yet to have, as far as a secret or a public text may use them."""
        return ((name, bound) for name, bound, is_public in self._spellings if is_secret or is_public)

    def call(self, bound: Bound, name: str, is_public: bool) -> None:
        known = self.coming[name_key(name)]
        known[bound] = known.get(bound, False) or is_public
        self._spellings.append((name, bound, is_public))

    def _stand_in(self, was: Row) -> Entity | None:
        """For an entity that was never made, because another commit had made one of its name first."""
        key = name_key(was["name"])
        named = [] if self.draft.get(EntityRecord, was["id"]) else self.draft.named(key)
        if len(named) != 1 or named[0].uid in self.taken:
            return None
        return named[0] if is_public_name(named[0], key) or not was["is_public"] else None


def is_public_name(entity: Entity, key: str) -> bool:
    return not all(name.secret for name in entity.called(key))


def _refs(kept: Kept) -> Iterator[Ref]:
    yield from (thing.ref for thing in kept.document.things)
    for each in kept.document.statements:
        if isinstance(each, Lore):
            yield from filter(None, (each.subject, *each.involves))
        else:
            yield each.subject
            yield from [each.object] if isinstance(each, Tie) else [each.parent] if isinstance(each, Placed) else []
