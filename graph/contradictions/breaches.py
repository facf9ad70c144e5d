"""A broken axiom."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from typing import cast

import regex

from graph.canon.claim_reads import Direction
from graph.canon.claims import Axiom, Claim, Event
from graph.contradictions.axioms import AxiomRule, Bound, Forbidden
from graph.contradictions.dossier import ANY, Dossier, Sieve
from graph.contradictions.findings import ContradictionRule, Finding
from graph.contradictions.marking import is_unreal, tokens, unmarked
from graph.contradictions.memberships import JOININGS, MEMBERSHIPS, as_against
from graph.contradictions.places import SOMEWHERE, scene_of
from graph.contradictions.spans import MOST_RIVALS, Span, together
from nlp.stems import forms_of

_PLACEMENTS = Sieve(PLACEMENT=ANY)
# To join or to enter may bring someone under an axiom.
_ENTRIES = {Bound.MEMBERS: (MEMBERSHIPS, JOININGS), Bound.INHABITANTS: (_PLACEMENTS,)}
_PRESENCES = Sieve(PLACEMENT=ANY, EVENT=SOMEWHERE)
_NUMBER = regex.compile(r"[-+]?\d[\d,]*(?:\.\d+)?(?=$|\s|%|(?:st|nd|rd|th)\b)")
_DENIED = r"\b(?:no|without)(?: \w+){0,2} "
_CLAUSES = regex.compile(r" (?:[.,;:]|but|and|then|so) ")
# The words before a deed that is another's.
_SEES = regex.compile(
    r"\b(?:watch(?:es|ed)|sees|saw|hears|heard|notice[sd]|witness(?:es|ed)|listen(?:s|ed) to|lets)"
    r"(?: (?!(?:he|she|they|while|before|after)\b)\S+){1,4} $"
)
_BIDS = regex.compile(r"\b(?:(?:order|ask|urg|begg?|command)(?:e?s|ed)|tells|told|forbids|forbade)(?: \S+){1,4} to $")


@dataclass(frozen=True)
class _Breach:
    entity: str
    span: Span
    at: int
    grounds: tuple[Claim, ...] = ()


def broken_axioms(dossier: Dossier) -> Iterator[Finding]:
    examined = {each.uid for each in dossier.focus or ()}
    for law in dossier.spans(dossier.axioms()):
        axiom = law.claim
        assert isinstance(axiom, Axiom)
        rule = AxiomRule.from_stored(str(axiom.rule))
        sieve = _sieve(rule)
        if rule.binds is Bound.SUBJECT:
            uids = [str(axiom.subject)]
        elif axiom.uid in examined:
            uids = [uid for each in dossier.everywhere(sieve) for uid in _ends(rule, each)]
        else:
            uids = [uid for each in dossier.leads(sieve) for uid in _ends(rule, each)]
            if dossier.focus is not None:
                entries = (each for its in _ENTRIES.get(rule.binds or Bound.ALL, ()) for each in dossier.leads(its))
                uids += [*(uid for each in entries for uid in each.entities if uid != axiom.subject), *dossier.altered]
        about = dossier.about(uids, sieve)
        own = {uid: [each for each in claims if uid in _ends(rule, each)] for uid, claims in about.items()}
        if rule.forbids is Forbidden.PRESENCE:
            claims = [each for its in own.values() for each in its]
            dossier.entities(uid for each in claims if isinstance(each, Event) for uid in each.entities)
            dossier.load_above(filter(None, (_place(dossier, each) for each in claims)))
        found = [each for uid, its in own.items() for each in _breaches(dossier, rule, law, uid, dossier.spans(its))]
        for breach, grounds in _bound(dossier, rule, axiom, found):
            involved = " or ".join(map(dossier.name, axiom.involves)) or None
            message = (
                f"{dossier.name(breach.entity)} breaks an axiom. {rule.words(dossier.name(axiom.subject), involved)}"
            )
            start = max(law.start, breach.span.start)
            yield Finding(ContradictionRule.BROKEN_AXIOM, axiom, breach.span.claim, message, start, grounds)


def _sieve(rule: AxiomRule) -> Sieve:
    # A type or a key is letters, digits and underscores, and so its own pattern.
    if rule.type:
        return Sieve(RELATIONSHIP=rule.type)
    if rule.key:
        return Sieve(STATE=rule.key)
    return _PRESENCES if rule.forbids is Forbidden.PRESENCE else Sieve(EVENT=ANY)


def _ends(rule: AxiomRule, claim: Claim) -> list[str]:
    """The entities against whom a claim counts."""
    if rule.forbids is Forbidden.EVENT:
        return claim.entities[:1]
    if rule.counted_at is Direction.BOTH:
        return list(claim.entities)
    return claim.entities[1:] if rule.direction is Direction.IN else list(filter(None, [claim.subject]))


def _breaches(dossier: Dossier, rule: AxiomRule, law: Span, uid: str, spans: Sequence[Span]) -> Iterator[_Breach]:
    values = {tokens(each) for each in rule.values or ()}
    if rule.forbids is Forbidden.RELATIONSHIP:
        yield from _too_many(rule, law, uid, spans)
    elif rule.forbids is Forbidden.CHANGE:
        for before, after in pairwise(spans):
            was, now = tokens(before.claim.value), tokens(after.claim.value)
            if (was in values and now not in values if values else was != now) and _falls_under(after, law):
                yield _Breach(uid, after, after.sure, (before.claim,))
    elif rule.forbids is Forbidden.EVENT:
        yield from (_Breach(uid, each, each.sure) for each in spans if _falls_under(each, law) and _tells(rule, each))
    elif rule.forbids is Forbidden.PRESENCE:
        yield from _trespasses(dossier, law, uid, spans)
    else:
        for span, at in ((each, at) for each in spans if (at := together(each, law)) is not None):
            if _is_among(rule, values, span.claim.value) == (rule.forbids is Forbidden.VALUE):
                yield _Breach(uid, span, at)


def _place(dossier: Dossier, claim: Claim) -> str | None:
    if not isinstance(claim, Event):
        return cast(str | None, claim.object)
    scene = scene_of(claim, dossier.entities(claim.entities))
    return scene.uid if scene else None


def _trespasses(dossier: Dossier, law: Span, uid: str, spans: Sequence[Span]) -> Iterator[_Breach]:
    """A stay in a barred place, or a deed done there that no such stay accounts for."""
    stays: list[Span] = []
    for span in sorted(spans, key=lambda each: isinstance(each.claim, Event)):
        if is_deed := isinstance(span.claim, Event):
            is_known = any(each.start <= span.sure and span.start < each.end for each in stays)
            at = span.sure if _falls_under(span, law) and not is_known else None
        else:
            at = together(span, law)
        if at is None or not (place := _place(dossier, span.claim)):
            continue
        if not {place, *dossier.above(place, at)}.isdisjoint(law.claim.involves):
            stays += [] if is_deed else [span]
            yield _Breach(uid, span, at)


def _falls_under(span: Span, law: Span) -> bool:
    """Whether it began while the axiom held."""
    return law.start <= span.start and span.sure < law.end and law.is_end_dated


def _too_many(rule: AxiomRule, law: Span, uid: str, spans: Sequence[Span]) -> Iterator[_Breach]:
    most, holding = rule.most or 0, list[Span]()
    for span in spans:
        others = set(span.claim.entities) - {uid}
        if (at := together(span, law)) is None or (law.claim.involves and others.isdisjoint(law.claim.involves)):
            continue
        holding = [each for each in holding if each.end > span.start][-most - MOST_RIVALS :]
        beside = (each.claim for each in holding if together(each, span, law) is not None)
        rivals = {frozenset(each.entities): each for each in beside if others.isdisjoint(each.entities)}
        if len(rivals) >= most:
            yield _Breach(uid, span, at, tuple(rivals.values())[: min(most, MOST_RIVALS)])
        holding.append(span)


def _is_among(rule: AxiomRule, values: set[tuple[str, ...]], value: str) -> bool:
    if tokens(value) in values:
        return True
    if (rule.minimum is None and rule.maximum is None) or not (found := _NUMBER.match(value)):
        return False
    number = float(found[0].replace(",", ""))
    return (rule.minimum is None or rule.minimum <= number) and (rule.maximum is None or number <= rule.maximum)


def _tells(rule: AxiomRule, event: Span) -> bool:
    said = unmarked(event.claim.text)
    found = _any_of(*rule.phrases or ()).finditer(said)
    leads = (_CLAUSES.split(said[: each.start()])[-1] for each in found)
    # What binds everyone is broken whoever is seen to do it.
    binds_all = rule.binds in (None, Bound.ALL) and rule.kind is None
    return any(not (is_unreal(each) or _BIDS.search(each)) and (binds_all or not _SEES.search(each)) for each in leads)


@lru_cache(maxsize=256)
def _any_of(*phrases: str) -> regex.Pattern[str]:
    inflected = "|".join(" ".join(map(_inflected, tokens(each))) for each in phrases)
    return regex.compile(rf"(?<!{_DENIED})\b(?:{inflected})\b")


def _inflected(word: str) -> str:
    """A pattern, so that "raise the dead" finds "raised the dead", and "fly" finds "flies" and "flew"."""
    forms = [*forms_of(word), *([f"{word[:-1]}ies", f"{word[:-1]}ied"] if word.endswith("y") else ())]
    forms += [f"{word[:-1]}ing"] if word.endswith("e") and len(word) > 3 else []
    return f"(?:{'|'.join(map(regex.escape, forms))})(?:e?[sd]|ing)?"


def _bound(
    dossier: Dossier, rule: AxiomRule, axiom: Axiom, breaches: Sequence[_Breach]
) -> Iterator[tuple[_Breach, tuple[Claim, ...]]]:
    """Those by whom the axiom binds, each with all that it takes to show so."""
    uids = {each.entity for each in breaches}
    entities = dossier.entities([*uids, *axiom.entities] if uids else ())
    ties = dossier.about(uids if rule.binds is Bound.MEMBERS else (), MEMBERSHIPS)
    joinings = dossier.about(ties, JOININGS)
    dossier.load_above(uids if rule.binds is Bound.INHABITANTS else ())
    for each in breaches:
        if each.entity not in entities or rule.kind not in (None, entities[each.entity].kind):
            continue
        if rule.binds is Bound.MEMBERS:
            own = (tie for tie in ties[each.entity] if (tie.subject, tie.object) == (each.entity, axiom.subject))
            held = as_against(each.span.claim, dossier.spans(own), dossier.spans(joinings[each.entity]))
            shown = [tie.claim for tie in held if _overlaps(rule, each, tie) is not None]
        elif rule.binds is Bound.INHABITANTS:
            times = [_overlaps(rule, each, stay) for stay in dossier.stays(each.entity)]
            chains = (dossier.above(each.entity, at) for at in times if at is not None)
            shown = [next(iter(chain.values())) for chain in chains if axiom.subject in chain]
            if each.span.claim.kind == "EVENT" and axiom.subject in each.span.claim.entities:
                shown.append(each.span.claim)
        else:
            shown = [each.span.claim]
        if shown:
            yield each, (*each.grounds, *(claim for claim in shown[:1] if claim is not each.span.claim))


def _overlaps(rule: AxiomRule, breach: _Breach, tie: Span) -> int | None:
    """An instant at which a membership or a stay holds with the breach."""
    if rule.forbids is Forbidden.CHANGE or isinstance(breach.span.claim, Event):
        return breach.at if tie.start <= breach.span.start and breach.at < tie.end else None
    at = together(tie, breach.span)
    return None if at is None or tie.end <= breach.at else max(at, breach.at)
