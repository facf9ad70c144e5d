"""Findings as the changes that the gate takes."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import Any

from graph.canon.arrangements import arrangements
from graph.canon.audience import Audience
from graph.canon.entity import Entity
from graph.canon.entity_reads import entities_by_name
from graph.canon.view import View
from graph.canon.vocabulary import state_key
from graph.gate.details import Visibility
from graph.ids import is_entity_id
from graph.state.records import ValueDeclaration
from graph.store.database import Database
from graph.tracker.briefing import Readership
from nlp.names import fold, name_key
from nlp.tracking.values import Finding, Shape

ChangeInput = dict[str, Any]


def as_change(finding: Finding, audience: Audience, rationale: str | None = None) -> ChangeInput:
    name, body = _body(finding, audience)
    details = details_for(audience, finding.passage, finding.quote, finding.confidence, rationale)
    return {name: body | {"details": details}}


def details_for(audience: Audience, passage: str, quote: str, confidence: float, rationale: str | None) -> ChangeInput:
    details: dict[str, Any] = {
        "visibility": (Visibility.SECRET if audience.secret else Visibility.PUBLIC).value,
        "confidence": confidence,
        "evidence": [{"id": passage, "quote": quote}],
    }
    details |= {"knownTo": sorted(audience.characters)} if audience.characters else {}
    return details | ({"rationale": rationale} if rationale else {})


def declared_keys(database: Database, view: View) -> set[str]:
    (declared,) = arrangements(database, [(view, ValueDeclaration.KIND)])
    return {each.uid for each in declared}


def is_declared(key: str, declared: Collection[str]) -> bool:
    """Whether a state's key is that of a meter, a clock or a track."""
    return ValueDeclaration.id_of(fold(state_key(key))) in declared


def _body(finding: Finding, audience: Audience) -> tuple[str, dict[str, Any]]:
    if finding.shape is Shape.ENDING:
        return "endClaim", {"claim": finding.label}
    subject, *others = finding.about
    match finding.shape:
        case Shape.ENTITY:
            return "createEntity", {"kind": finding.label, "name": subject}
        case Shape.ALIAS:
            return "editEntity", {"entity": subject, "addAliases": [finding.text]}
        case Shape.STATE:
            return "setState", {"entity": subject, "key": finding.label, "value": finding.text}
        case Shape.RELATIONSHIP:
            return "relate", {"subject": subject, "type": finding.label, "object": others[0]}
        case Shape.MOVE:
            return "moveEntity", {"entity": subject, "parent": others[0]}
    # A memory is known to its owner, who may be no reader of the text.
    would_tell = finding.shape is Shape.MEMORY and audience.secret and subject not in audience.characters
    kind = Shape.EVENT if would_tell else finding.shape
    return "addClaim", {"kind": kind.value, "subject": subject, "text": finding.text, "involves": others}


class Binding:
    """What the names that a model spelt out mean to the text's readers."""

    def __init__(self, database: Database, view: View, readers: Readership, findings: Sequence[Finding]) -> None:
        keys = list({name_key(each) for finding in findings for each in finding.about if not is_entity_id(each)})
        self._holders = dict(zip(keys, entities_by_name(database, [(view, key) for key in keys]), strict=True))
        self._readers = readers

    def bound(self, finding: Finding) -> Finding | None:
        """With ids for the names that one entity has. None if it introduces an entity that is there already."""
        if finding.shape is Shape.ENTITY:
            return None if self._known(finding.about[0]) else finding
        meant = ((mention, self._known(mention)) for mention in finding.about)
        return replace(finding, about=tuple(its[0].uid if len(its) == 1 else mention for mention, its in meant))

    def meets_a_secret(self, finding: Finding) -> bool:
        """Whether it uses a name that canon has, and keeps from the readers."""
        return any(self._holders.get(name_key(each)) and not self._known(each) for each in finding.about)

    def _known(self, mention: str) -> list[Entity]:
        key = name_key(mention)
        return [each for each in self._holders.get(key, ()) if any(map(self._readers.knows, each.called(key)))]
