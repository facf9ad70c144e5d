"""Loads in a few batches what a list of changes is going to look up one by one."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any

from graph.canon.claims import Claim
from graph.canon.resolver import is_lookup
from graph.canon.vocabulary import WORLD, placement_slot, state_slot
from graph.errors import RefusedError
from graph.evidence.reads import passages_by_id
from graph.gate.changes import Change, ChangeKind, CreateEntity, MergeEntities, Retcon, RetireEntity
from graph.gate.details import Detailed
from graph.gate.lookups import By
from graph.gate.proposal import Proposal
from graph.gate.rules.saying import SHAPES
from graph.gate.step import Desk, Step
from graph.gate.story_changes import ChangeValue
from graph.ids import is_entity_id
from nlp.names import name_key

_MENTIONS = frozenset(
    [
        "aliases",
        "addAliases",
        "name",
        "entity",
        "entities",
        "parent",
        "duplicate",
        "into",
        "subject",
        "object",
        "involves",
        "knownTo",
        "to",
        "characters",
        "party",
        "leader",
        "owner",
        "parties",
    ]
)
_CLAIMS = frozenset({"claim", "claims", "dependsOn"})


def foresee(desk: Desk, changes: Sequence[tuple[Proposal, Change]]) -> None:
    draft = desk.draft
    texts: defaultdict[str, list[str]] = defaultdict(list)
    for proposal, _ in changes:
        _gather(texts, proposal.input)
        texts["mention"] += proposal.pins.values()
    mentions = dict.fromkeys([*texts["mention"], *desk.scene.entities])

    cited = list(dict.fromkeys(texts["id"]))
    desk.passages.update(zip(cited, passages_by_id(draft.database, [(draft.view, uid) for uid in cited]), strict=True))
    draft.load(By.ID, texts["claim"])
    referred = [
        uid for claim in draft.stored.values() if isinstance(claim, Claim) for uid in (*claim.entities, *claim.known_to)
    ]
    draft.load(By.NAME, (name_key(text) for text in mentions if is_lookup(text)))
    draft.load(By.ENTITY, [*filter(is_entity_id, mentions), *referred])

    keys: defaultdict[By | int, list[str]] = defaultdict(list)
    for proposal, change in changes:
        # A mention that fails here is of an entity that an earlier change mints, of which nothing is stored.
        with suppress(RefusedError):
            for by, key in _lookups(Step(desk, proposal), change.body):
                keys[by].append(key)
    for by, wanted in keys.items():
        if isinstance(by, By):
            draft.load(by, wanted)
    draft.load_slots((slot, at) for at, slots in keys.items() if isinstance(at, int) for slot in slots)


def _gather(texts: defaultdict[str, list[str]], value: Any, field: str = "") -> None:
    if isinstance(value, str):
        texts["mention" if field in _MENTIONS else "claim" if field in _CLAIMS else field].append(value.strip())
    elif isinstance(value, list):
        for inner in value:
            _gather(texts, inner, field)
    elif isinstance(value, Mapping):
        for name, inner in value.items():
            _gather(texts, inner, name)


def _lookups(step: Step, body: object) -> Iterator[tuple[By | int, str]]:
    """Each key with the way to look it up, or each slot with the instant at which it is read."""
    now = step.draft.clock.instant
    if (shape := SHAPES.get(type(body))) and isinstance(body, Detailed):
        claim = shape(step, body)
        claim.derive()
        start = step.time(body.details.valid_from if body.details else None)
        yield (start.start if start else now, claim.slot) if claim.slot else (By.GIST, claim.gist)
    elif isinstance(body, ChangeValue):
        yield now, state_slot(step.entity(body.entity, "entity").uid if body.entity else WORLD, body.key)
    elif isinstance(body, CreateEntity) and body.parent:
        yield from ((now, placement_slot(each.uid)) for each in step.draft.named(name_key(body.name)))
    elif isinstance(body, MergeEntities):
        duplicate = step.entity(body.duplicate, "duplicate").uid
        yield By.REFERENCE, duplicate
        yield now, placement_slot(duplicate)
    elif isinstance(body, RetireEntity | ChangeKind):
        yield By.REFERENCE, step.entity(body.entity, "entity").uid
    elif isinstance(body, Retcon):
        yield By.GROUND, body.claim
        if body.replace_with:
            yield from _lookups(step, body.replace_with.body)
