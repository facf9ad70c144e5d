"""The dead acting."""

from collections.abc import Iterator, Sequence

from graph.canon.claims import Claim, Event, Fact, State
from graph.canon.entity import Entity
from graph.canon.records import Authority
from graph.contradictions.dossier import Dossier
from graph.contradictions.findings import ContradictionRule, Finding
from graph.contradictions.lives import DEEDS, LIVES, acts, lives, lives_by_state
from graph.contradictions.spans import Span
from graph.library.traits import EntityKind


def dead_acting(dossier: Dossier) -> Iterator[Finding]:
    deeds = [] if dossier.focus is None else dossier.leads(DEEDS)
    leads = [*dossier.leads(LIVES), *(each for each in deeds if each.date or isinstance(each, Event))]
    signs = dossier.about((uid for each in leads for uid in each.entities), LIVES)
    entities = dossier.entities(uid for uid, claims in signs.items() if any(map(_may_tell_of_death, claims)))
    people = {uid: each for uid, each in entities.items() if each.kind == EntityKind.CHARACTER}
    told = {uid: {claim.uid: lives(claim, person) for claim in signs[uid]} for uid, person in people.items()}
    for uid, claims in dossier.about((uid for uid in people if False in told[uid].values()), DEEDS).items():
        spans = dossier.spans(signs[uid])
        deaths = [each for each in spans if told[uid][each.claim.uid] is False]
        returns = [each for each in spans if told[uid][each.claim.uid]]
        for deed in dossier.spans(each for each in claims if told[uid].get(each.uid) is None):
            yield from _against(deed, people[uid], deaths, returns)


def _may_tell_of_death(claim: Claim) -> bool:
    """A state can be read without its entity, which then need not be loaded."""
    return not isinstance(claim, State) or lives_by_state(claim) is False


def _against(deed: Span, person: Entity, deaths: Sequence[Span], returns: Sequence[Span]) -> Iterator[Finding]:
    """One finding for a deed, however many claims tell of the death."""
    holding = [each.claim for each in deaths if _is_dead_by(deed, each, returns)]
    if holding and acts(deed.claim, person):
        death = min(holding, key=lambda claim: claim.order)
        echoes = tuple(each.claim.uid for each in deaths)
        message = f"{person.name} acts while dead."
        yield Finding(ContradictionRule.DEAD_ACTING, death, deed.claim, message, deed.start, echoes=echoes)


def _is_dead_by(deed: Span, death: Span, returns: Sequence[Span]) -> bool:
    if not deed.follows(death):
        return False
    # A source tells a life in any order, and a fact does not say since when it has been so.
    if deed.claim.authority == Authority.SOURCE and not (deed.claim.date and death.claim.date):
        return False
    is_timeless = isinstance(death.claim, Fact) and not death.claim.date
    if is_timeless and (deed.claim.date or deed.claim.order < death.claim.order):
        return False
    if not isinstance(death.claim, Event) and not (death.is_end_dated and deed.sure < death.end):
        return False
    later = (each for each in returns if each.position > death.position or _is_news(each, death))
    return all(each.claim.date and each.follows(deed) for each in later)


def _is_news(sign: Span, death: Span) -> bool:
    """An undated fact stands before all else in the story, but one that was recorded after a death answers it."""
    return isinstance(sign.claim, Fact) and not sign.claim.date and sign.claim.order > death.claim.order
