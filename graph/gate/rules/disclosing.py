"""Which of their claims go out with revealed sources. One file must not give away what only another says."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence

from graph.canon.audience import Audience
from graph.canon.claims import Claim, Name
from graph.canon.entity import Entity
from graph.canon.records import Authority
from graph.gate.rules.crediting import Credits
from graph.gate.step import Step
from nlp.names import occurs_in


def disclosed(files: Credits, said: Mapping[str, Sequence[Claim]]) -> tuple[list[Claim], int]:
    """Of each source's claims, those to reveal with the names that they need, and how many are held back."""
    claims = [each for its in said.values() for each in its]
    declared = {source: files.declared_by(source) for source in said}
    introductions = list(_introductions(files.step, files.audience, claims, declared.values()))
    told = {each.uid for each in (*claims, *introductions)}
    free = [each for source, its in said.items() for each in _unmasking_nobody(files, its, declared[source], told)]
    return [*free, *introductions], len(claims) - len(free)


def unknown_to(step: Step, audience: Audience, uids: Iterable[str]) -> list[Entity]:
    found = filter(None, map(step.draft.with_id, dict.fromkeys(uids)))
    return [each for each in found if not each.audience.covers(audience)]


def _introductions(
    step: Step, audience: Audience, claims: Sequence[Claim], declared: Iterable[Mapping[str, str]]
) -> Iterator[Name]:
    """The names by which a source speaks of entities that another source first named."""
    named = {each.subject for each in claims if isinstance(each, Name)}
    for keys in declared:
        for entity in unknown_to(step, audience, keys):
            for name in entity.called(keys[entity.uid]):
                if name.authority == Authority.SOURCE:
                    named.add(entity.uid)
                    yield name
    for claim in (each for each in claims if each.authority == Authority.SOURCE):
        for entity in unknown_to(step, audience, (uid for uid in claim.entities if uid not in named)):
            for name in entity.names_in_use:
                if name.authority == Authority.SOURCE and _has(name, claim.text or "", *claim.quotes):
                    named.add(entity.uid)
                    yield name


def _unmasking_nobody(
    files: Credits, claims: Sequence[Claim], declared: Mapping[str, str], told: set[str]
) -> list[Claim]:
    """A source that calls someone by a secret name does not say whose it is, though its claims would."""
    about = defaultdict(list)
    for claim in claims:
        for uid in claim.entities:
            about[uid].append(claim)
    held: set[str] = set()
    for entity in filter(None, map(files.step.draft.with_id, about)):
        its = about[entity.uid]
        shown = [each for each in entity.names if each.uid in told or each.audience.covers(files.audience)]
        # "The Woodman" is no disguise for Tin Woodman.
        words = {word for name in shown for word in name.key.split()}
        masks = [each for each in entity.names if shown and words.isdisjoint(each.key.split())]
        if any(each.key == declared.get(entity.uid) for each in masks):
            held.update(each.uid for each in its)
        elif any(_has(mask, each.text or "", *each.quotes) for mask in masks for each in its):
            held.update(each.uid for each in its if not _is_plain(each, shown, masks))
    return [each for each in claims if each.uid not in held]


def _has(name: Name, *texts: str) -> bool:
    return any(occurs_in(str(name.text), text) for text in texts)


def _is_plain(claim: Claim, shown: Sequence[Name], masks: Sequence[Name]) -> bool:
    """Whether its own quotation uses a name that the audience knows, and its wording adds no secret one."""
    adds = (_has(each, claim.text or "") and not _has(each, *claim.quotes) for each in masks)
    return any(_has(each, *claim.quotes) for each in shown) and not any(adds)
