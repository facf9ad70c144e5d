"""Findings as the changes that the gate takes."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from graph.canon.audience import Audience
from graph.canon.entity import Entity
from graph.canon.entity_reads import entities_by_name
from graph.canon.view import View
from graph.gate.details import Visibility
from graph.ids import is_entity_id
from graph.store.database import Database
from graph.tracker.briefing import Readership
from nlp.names import name_key
from nlp.tracking.values import Finding, Shape

ChangeInput = dict[str, Any]


def as_change(finding: Finding, audience: Audience, rationale: str | None = None) -> ChangeInput:
    details: dict[str, Any] = {
        "visibility": (Visibility.SECRET if audience.secret else Visibility.PUBLIC).value,
        "confidence": finding.confidence,
        "evidence": [{"id": finding.passage, "quote": finding.quote}],
    }
    details |= {"knownTo": sorted(audience.characters)} if audience.characters else {}
    details |= {"rationale": rationale} if rationale else {}
    name, body = _body(finding, audience)
    return {name: body | {"details": details}}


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
