"""The contradictions that a draft has and canon has not, and the changes that bring each about."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from graph.canon.claims import Claim, Fact, Name
from graph.canon.records import Ending, EntityRecord
from graph.contradictions.checking import Report, check
from graph.contradictions.dossier import Dossier
from graph.contradictions.findings import Finding
from graph.gate.draft import Draft, Effect
from graph.gate.models import Change
from graph.gate.preview import entities_in

Planned = Sequence[tuple[Change, Sequence[Effect]]]


def raised_by(draft: Draft, planned: Planned) -> Report:
    """`planned` has the changes that are in the draft, each with what it did there."""
    dossier = _examining(draft, draft.effects())
    found = check(dossier)
    if found:
        known = {each.uid for each in check(Dossier(Draft(draft.database, draft.view), dossier.focus, dossier.altered))}
        found = [each for each in found if each.uid not in known]
    return Report.of(dossier, found, faults_of(found, planned))


def _examining(draft: Draft, effects: Iterable[Effect]) -> Dossier:
    claims: list[Claim] = []
    altered, reopened = set(), set()
    for before, after in effects:
        for record in filter(None, (before, after)):
            if isinstance(record, Ending):
                reopened.add(record.claim)
            elif isinstance(record, Claim) and (record.date or not isinstance(record, Name)):
                claims.append(record)
        if isinstance(before, EntityRecord) and after:
            altered.add(before.uid)
    dossier = Dossier(draft, claims, altered)
    claims += dossier.claims(reopened).values()
    # A mystery that is taken back lets its contradiction be raised again.
    settled = {uid for each in claims if isinstance(each, Fact) and each.settles for uid in each.depends_on}
    claims += dossier.claims(settled).values()
    return dossier


def faults_of(findings: Sequence[Finding], planned: Planned) -> Mapping[str, list[Change]]:
    """Those that write one of the two claims; or failing any, whatever lies nearest to them."""
    writers: defaultdict[str, dict[int, Change]] = defaultdict(dict)
    for change, effects in planned if findings else ():
        for record in (record for effect in effects for record in effect if record):
            own = record.claim if isinstance(record, Ending) else record.uid
            settled = record.depends_on if isinstance(record, Fact) and record.settles else ()
            slot = record.slot if isinstance(record, Claim) else None
            for uid in filter(None, (own, slot, *settled, *entities_in(record))):
                writers[uid][change.position] = change

    def at_fault(finding: Finding) -> list[Change]:
        one, other = finding.one, finding.other
        nearest = (
            [one.uid, other.uid],
            [*(each.uid for each in finding.grounds), *(each.slot for each in finding.claims if each.slot)],
            [uid for uid in one.entities if uid in other.entities],
            finding.entities,
        )
        for uids in nearest:
            if changes := {position: each for uid in uids for position, each in writers.get(uid, {}).items()}:
                return [changes[position] for position in sorted(changes)]
        return []

    return {each.uid: at_fault(each) for each in findings}
