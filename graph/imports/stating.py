"""What documents state outright, as the changes that the gate takes."""

import json

from graph.canon.claims import Context, Placement, Relationship, State
from graph.canon.vocabulary import relationship_type, state_key
from graph.ids import digest
from graph.imports.directory import Bound, Directory
from graph.imports.findings import Findings, Turn
from graph.imports.keeping import Kept
from graph.imports.origins import Origin
from graph.store.database import Row
from nlp.extraction import CONFIDENT
from nlp.readers.values import Cite, Lore, Placed, Ref, Tie, Valued

_MOST_INVOLVED = 50


def relate(
    findings: Findings, origin: Origin, ends: tuple[Bound, Bound], spelt: str, details: Row, weight: float | None = None
) -> None:
    subject, other = ends
    body = {"subject": subject.mention, "type": spelt, "object": other.mention, "details": details}
    claim = Relationship(subject=subject.mention, type=relationship_type(spelt), object=other.mention)
    if subject.mention != other.mention:
        change = {"relate": body if weight is None else body | {"weight": weight}}
        findings.add(origin, Turn.CLAIM, change, claim, weight)


def place(findings: Findings, origin: Origin, subject: Bound, parent: Bound, details: Row) -> None:
    if subject.mention != parent.mention:
        change = {"moveEntity": {"entity": subject.mention, "parent": parent.mention, "details": details}}
        findings.add(origin, Turn.CLAIM, change, Placement(subject=subject.mention, object=parent.mention))


def set_state(findings: Findings, origin: Origin, subject: Bound, key: str, value: str, details: Row) -> None:
    change = {"setState": {"entity": subject.mention, "key": key, "value": value, "details": details}}
    claim = State(subject=subject.mention, key=state_key(key), value=value.strip())
    findings.add(origin, Turn.CLAIM, change, claim)


def state_all(directory: Directory, kept: Kept) -> None:
    findings, knowers = directory.findings, directory.knowers(kept)
    _introduce(findings, kept, knowers)
    keyed = {thing.ref for thing in kept.document.things if thing.key}
    for each in kept.document.statements:
        origin = Origin(kept, each.cite, knowers)
        if isinstance(each, Lore):
            _tell(directory, origin, each, keyed)
            continue
        refs = (
            [each.subject]
            if isinstance(each, Valued)
            else [each.subject, each.object if isinstance(each, Tie) else each.parent]
        )
        ends = list(filter(None, (_end(directory, origin, ref) for ref in refs)))
        if len(ends) < len(refs):
            continue
        details = origin.details(min(end.confidence for end in ends))
        if isinstance(each, Tie):
            relate(findings, origin, (ends[0], ends[1]), each.type, details, each.weight)
        elif isinstance(each, Placed):
            place(findings, origin, ends[0], ends[1], details)
        else:
            set_state(findings, origin, ends[0], each.key, each.value, details)


def _end(directory: Directory, origin: Origin, ref: Ref) -> Bound | None:
    """A name that several entities share goes to the gate, which asks a person. A dangling one makes nothing."""
    if (found := directory.find(origin, ref)) or ref.key:
        return found
    holders = directory.holders(ref.name)
    if not holders:
        directory.dangling.add(ref.name)
    # To bind a public text by a secret name would tell everyone whose name that is.
    is_usable = holders and (origin.is_secret or all(holders.values()))
    return Bound(ref.name, ref.name, "", is_public=False) if is_usable else None


def _tell(directory: Directory, origin: Origin, lore: Lore, keyed: set[Ref]) -> None:
    def is_seen(bound: Bound) -> bool:
        """A claim is visible only if all its entities are, so a passing link must not hide it from its readers."""
        keepers_only = origin.is_secret and not origin.known_to
        return bound.confidence >= CONFIDENT and (bound.is_public or keepers_only or bound.mention in origin.known_to)

    subject = directory.find(origin, lore.subject) if lore.subject else None
    if lore.subject in keyed:
        if subject is None:
            return
    elif subject and not is_seen(subject):
        subject = None
    linked = (directory.find(origin, ref) for ref in lore.involves)
    about = subject.mention if subject else None
    involves = [uid for uid in dict.fromkeys(each.mention for each in linked if each and is_seen(each)) if uid != about]
    del involves[_MOST_INVOLVED:]
    details = origin.details(min(lore.confidence, subject.confidence if subject else 1))
    given = {"subject": about, "involves": involves, "activation": lore.activation and dict(lore.activation)}
    body = {"kind": "CONTEXT", "text": lore.text, "details": details} | {name: it for name, it in given.items() if it}
    claim = Context(subject=about, text=lore.text)
    directory.findings.add(
        origin, Turn.CLAIM, {"addClaim": body}, claim, json.dumps(given["activation"], sort_keys=True)
    )


def _introduce(findings: Findings, kept: Kept, knowers: list[str]) -> None:
    """Let those who were at a secret chat, or whose card it is, read its source."""
    first = next((at for at in range(len(kept.passages)) if not kept.is_gm_only(at)), None)
    audience = kept.holding.audience
    new = [each for each in knowers if each not in audience.characters]
    if audience.secret and new and first is not None:
        origin = Origin(kept, Cite(first, kept.passages[first].text.strip()[:200]))
        body = {"sources": [kept.source.uid], "characters": new, "withClaims": False, "evidence": [origin.evidence]}
        findings.add(origin, Turn.NAME, {"revealSelection": body}, digest("reveal", kept.source.uid, sorted(new)))
