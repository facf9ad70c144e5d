"""An effect before its cause."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

import regex

from graph.canon.claims import Claim, ClaimKind, Memory, Name, State
from graph.canon.entity import Entity
from graph.contradictions.dossier import ANY, Dossier, Sieve
from graph.contradictions.findings import ContradictionRule, Finding
from graph.errors import RefusedError
from graph.library.traits import EntityKind
from graph.time.times import Time

_LEADS_TO = r"CAUSE[SD]|(?:IS_)?CAUSE_OF|LE(?:D|ADS)_TO|RESULT(?:S|ED)_IN|TRIGGER(?:S|ED)|SPARK(?:S|ED)"
_COMES_OF = r"(?:WAS_|IS_)?(?:(?:CAUSED|TRIGGERED|SPARKED)_BY|(?:RESULT|CONSEQUENCE|EFFECT)_OF|RESULT(?:S|ED)_FROM)"
_CAUSING = Sieve(RELATIONSHIP=f"{_LEADS_TO}|{_COMES_OF}")
_DATING = Sieve(STATE="(?:start_?)?date|when|began|started|occurred", EVENT=ANY)
_RESTING = Sieve(**{kind.value: ANY for kind in ClaimKind if kind is not ClaimKind.NAME})
# What is foretold, or made ready for, rests on a thing that is still to come.
_FORESEES = regex.compile(
    r"\b(?:fore(?:tell|told|s[ae][ew]|warn|shadow)|prophe[cst]|predict|premonition|omen\b|portent|anticipat|await"
    r"|(?:prepar|rehears|brac)\w+(?: \w+){0,3} for\b|read(?:y|ies|ied|iness)(?: \w+){0,3} for\b"
    r"|(?:ahead|in advance|on the eve) of\b|(?:the|an?) (?:coming|upcoming|impending|forthcoming)\b)",
    regex.I,
)


def effects_before_causes(dossier: Dossier) -> Iterator[Finding]:
    yield from _of_claims(dossier)
    yield from _of_entities(dossier)


def _is_before(dossier: Dossier, effect: Time, cause: Time) -> bool:
    return dossier.reckoning.end(effect) <= cause.start


def _message(dossier: Dossier, effect: str, early: Time, cause: str, late: Time) -> str:
    show = dossier.reckoning.show
    return f"{effect} ({show(early)}) comes before its cause, {cause} ({show(late)})."


def _of_claims(dossier: Dossier) -> Iterator[Finding]:
    dated = {each.uid for each in dossier.leads(_RESTING, resting=True) if each.date}
    effects = [*dossier.claims(dated).values(), *(() if dossier.focus is None else dossier.resting_on(dated))]
    effects = [
        each for each in effects if each.date and _RESTING.passes(each) and not _FORESEES.search(each.text or "")
    ]
    causes = dossier.claims({uid for each in effects for uid in each.depends_on})
    found = [
        (effect, effect.date, cause, cause.date)
        for effect in effects
        for cause in filter(None, map(causes.get, effect.depends_on))
        # What rests on a memory is known by it, and not brought about by it.
        if effect.date and cause.date and not isinstance(cause, Memory | Name)
        if _is_before(dossier, effect.date, cause.date)
    ]
    dossier.entities(uid for effect, _, cause, _ in found for uid in (*effect.entities, *cause.entities))
    for effect, early, cause, late in found:
        message = _message(dossier, dossier.quoted(effect), early, dossier.quoted(cause), late)
        yield Finding(ContradictionRule.EFFECT_BEFORE_CAUSE, effect, cause, message, late.start)


def _of_entities(dossier: Dossier) -> Iterator[Finding]:
    """Where a war or a flood is a concept, and a relationship says what caused it."""
    datings = [] if dossier.focus is None else dossier.leads(_DATING)
    leads = [*dossier.leads(_CAUSING), *(each for each in datings if each.date or isinstance(each, State))]
    named = (each.subject for each in dossier.focus or () if isinstance(each, Name) and each.date)
    uids = [*(each.subject for each in leads), *named]
    ties = {tie.uid: tie for its in dossier.about(uids, _CAUSING).values() for tie in its}
    entities = dossier.entities(uid for tie in ties.values() for uid in tie.entities)
    about = dossier.about((uid for uid, each in entities.items() if each.kind == EntityKind.CONCEPT), _DATING)
    dates = {uid: date for uid, claims in about.items() if (date := _date_of(dossier, entities[uid], claims))}
    for tie in ties.values():
        cause, effect = tie.entities if regex.fullmatch(_LEADS_TO, tie.type) else tie.entities[::-1]
        if cause in dates and effect in dates:
            (early, first), (late, second) = dates[effect], dates[cause]
            if _is_before(dossier, early, late):
                message = _message(dossier, dossier.name(effect), early, dossier.name(cause), late)
                yield Finding(ContradictionRule.EFFECT_BEFORE_CAUSE, first, second, message, late.start, (tie,))


def date_in(dossier: Dossier, claim: Claim) -> Time | None:
    """The date that a claim gives a concept."""
    with suppress(RefusedError):
        return dossier.reckoning.parse(claim.value) if isinstance(claim, State) else claim.date
    return None


def _date_of(dossier: Dossier, concept: Entity, claims: Sequence[Claim]) -> tuple[Time, Claim] | None:
    """By its newest state that is a date, or else by the earliest of its creation and its events."""
    own = [each for each in claims if each.subject == concept.uid]
    for state in (each for each in reversed(own) if isinstance(each, State)):
        if date := date_in(dossier, state):
            return date, state
    # A later name dates only the renaming.
    created = min(concept.names, key=lambda name: name.order)
    signs = [*own, *([] if created.is_alias else [created])]
    dated = ((each.date, each) for each in signs if each.date and not isinstance(each, State))
    return min(dated, key=lambda pair: pair[0], default=None)
