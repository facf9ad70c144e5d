"""Which entity each thing that a document declares is: the one it was last time, one of its name, or a new one."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from graph.canon.claims import Name
from graph.canon.entity import Entity
from graph.canon.records import EntityRecord
from graph.canon.resolver import is_lookup
from graph.ids import digest
from graph.imports.directory import Bound, Directory, is_public_name
from graph.imports.findings import NEW, Turn
from graph.imports.holdings import label_of
from graph.imports.keeping import Kept
from graph.imports.origins import Origin
from graph.imports.revising import gifts_of, revise
from graph.store.database import Row
from nlp.names import name_key
from nlp.readers.values import Thing


def bind_all(directory: Directory, kept: Sequence[Kept], cards: Mapping[Kept, str]) -> None:
    declared = [(each, thing, was) for each in kept for thing, was in _with_their_pasts(each)]
    # Those that had an entity go first, so that a new namesake cannot take it. The public go before the secret.
    declared.sort(key=lambda it: (not it[2], not it[1].key, it[0].audience(it[1].cite.passage).secret))
    for each, thing, was in declared:
        if (each, label_of(thing.ref)) not in directory.bound:
            card = cards.get(each) if thing is each.document.things[0] else None
            _bind(directory, Origin(each, thing.cite, directory.knowers(each)), thing, was, card)
    for each, thing, _ in declared:
        if bound := directory.bound.get((each, label_of(thing.ref))):
            _give_aliases(directory, each, thing, bound)


def _with_their_pasts(kept: Kept) -> Iterator[tuple[Thing, Row | None]]:
    """A key holds the file's path, which a move or a rename changes."""
    before, things = kept.holding.things, kept.document.things
    labels = {label_of(thing.ref) for thing in things}
    left = defaultdict(list)
    for label, was in before.items():
        if label not in labels:
            left[name_key(was["name"])].append(was)
    for thing in things:
        if label_of(thing.ref) in before:
            yield thing, before[label_of(thing.ref)]
        elif thing.key and len(before) == len(things) == 1:
            yield thing, next(iter(before.values()))
        else:
            namesakes = left[name_key(thing.name)]
            yield thing, namesakes.pop(0) if namesakes else None


def _bind(directory: Directory, origin: Origin, thing: Thing, was: Row | None, card: str | None) -> None:
    draft, kept, label = directory.draft, origin.kept, label_of(thing.ref)
    record = draft.get(EntityRecord, was["id"]) if was else None
    # A person retired it. That stands, unless it was because the file had gone, which is now back.
    if was and record and record.retired_because and not kept.holding.was_last_read_as_gone:
        directory.things[kept][label] = was
        return
    gist = was["gist"] if was else f"{NEW}{digest('thing', label, name_key(thing.name))}"
    is_waiting = bool(was and was["id"] in directory.findings.unborn)
    entity = draft.with_id(was["id"]) if was else None
    is_made, gave = bool(was and entity and was["is_made"]), gifts_of(thing, card)
    met = entity or _meet(directory, origin, thing, gist, card, is_waiting)
    if met is None:
        if was:
            directory.things[kept][label] = was
        return
    if isinstance(met, tuple):
        bound, is_made = met
    else:
        bound, gave = Bound.to(met), revise(directory, origin, thing, met, was["gave"] if was else {}, card)
    directory.enter(kept, thing.ref, bound)
    said = {"name": thing.name, "kind": bound.kind, "is_public": bound.is_public, "is_made": is_made}
    # By these the gate tells, when a source is revealed, which of an entity's fields its readers may see.
    values = {name: it for name, it in {"description": thing.description, **thing.fields}.items() if it is not None}
    said |= {"source": kept.passages[thing.cite.passage].source, "says": values}
    former = directory.recall(bound.mention, was) if was and not isinstance(met, tuple) else []
    directory.things[kept][label] = said | {"id": bound.mention, "formerly": former, "gist": gist, "gave": gave}
    directory.findings.note(origin, gist)


def _meet(
    directory: Directory, origin: Origin, thing: Thing, gist: str, card: str | None, is_waiting: bool
) -> Entity | tuple[Bound, bool] | None:
    """The entity that has a thing's name, or else one that is to come, and whether this thing makes it."""
    key, taken = name_key(thing.name), directory.taken if thing.key else ()
    named = directory.draft.named(key) if is_lookup(thing.name) else []
    free = [each for each in named if each.uid not in taken]
    coming = [each for each in directory.coming[key] if each.mention not in taken]
    # Of namesakes, the one of its kind is meant, and of those the one that has it as its own name.
    free = [each for each in free if each.kind == thing.kind and not thing.is_kind_a_guess] or free
    free = [each for each in free if each.names[0].key == key] or free
    # The change that is open for it has to follow the file, and the gate will bind that.
    if not is_waiting:
        if not free and len(coming) == 1 and (origin.is_secret or directory.coming[key][coming[0]]):
            return coming[0], False
        if len(free) == 1 and (origin.is_secret or is_public_name(free[0], key)):
            return free[0]

    # What is left is new, or else ambiguous or secret, which the gate says as it holds the change back.
    is_distinct = not (free or coming) and bool(named or directory.coming[key])
    kind = free[0].kind if free else thing.kind
    details = origin.details(thing.confidence)
    if origin.is_secret and thing.ref in origin.kept.document.known_to and not (is_distinct or free):
        details["knownTo"] = [*details.get("knownTo", ()), thing.name]
    fields = dict(thing.fields) if kind == thing.kind else None
    given = {"description": thing.description, "fields": fields, "distinct": is_distinct, "card": card}
    body = {"kind": kind, "name": thing.name, "details": details} | {name: it for name, it in given.items() if it}
    uid = directory.findings.mint(origin, {"createEntity": body}, gist, insist=True)
    if uid is None:
        return None
    directory.announce(bound := Bound(uid, thing.name, kind, not origin.is_secret, thing.confidence))
    return bound, not free


def _give_aliases(directory: Directory, kept: Kept, thing: Thing, bound: Bound) -> None:
    """Each is a change of its own, so that one which another entity has holds back nothing else."""
    for alias in thing.aliases:
        origin = Origin(kept, alias.cite, directory.knowers(kept))
        # A public alias would show an entity that is to stay secret.
        details = origin.details(bound.confidence) | ({} if bound.is_public else {"visibility": "SECRET"})
        change = {"editEntity": {"entity": bound.mention, "addAliases": [alias.name], "details": details}}
        directory.findings.add(origin, Turn.NAME, change, Name(subject=bound.mention, text=alias.name))
        directory.call(bound, alias.name, bound.is_public and not origin.is_secret)
