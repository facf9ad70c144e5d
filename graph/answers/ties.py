"""Questions that relationships answer."""

from graph.answers.answer import AnswerVerdict, Finding, found
from graph.answers.inquiry import Asked, Inquiry, is_current
from graph.answers.sorts import is_a
from graph.canon.claim_reads import Viewed
from graph.canon.claims import ClaimKind, Placement
from graph.canon.entity import Entity
from graph.library.traits import EntityKind
from nlp.questions.readings import Tense, Wanted
from nlp.questions.senses import Meaning, meaning_of


def ties_of(inquiry: Inquiry, entity: Entity, asked: Meaning, tense: Tense) -> list[Viewed]:
    """Those in which the entity stands to another as asked."""
    every = inquiry.claims(entity, ClaimKind.RELATIONSHIP, tense=tense)
    if "hold" in asked.ideas:
        every = [*_carried(inquiry, entity, tense), *every]
    return [each for each in every if asked.follows_from(_meaning(each, entity))]


def other_end(tie: Viewed, entity: Entity) -> str:
    return str(tie.claim.object if tie.claim.subject == entity.uid else tie.claim.subject)


def objects(inquiry: Inquiry, asked: Asked) -> Finding | None:
    return _listed(inquiry, asked, meaning_of(asked.phrase))


def subjects(inquiry: Inquiry, asked: Asked) -> Finding | None:
    return _listed(inquiry, asked, meaning_of(asked.phrase).turned)


def is_tied(inquiry: Inquiry, asked: Asked) -> Finding | None:
    """No, only if the tie has ended or its opposite holds. A tie that is not recorded is not thereby false."""
    (one, other), meaning = asked.entities, meaning_of(asked.phrase)
    ever = ties_of(inquiry, one, meaning, Tense.FORMER if asked.tense is Tense.FORMER else Tense.PAST)
    ties = [each for each in ever if other_end(each, one) == other.uid]
    if holding := [each for each in ties if is_current(each) or asked.tense is not Tense.PRESENT]:
        return found(inquiry.lines(holding), AnswerVerdict.YES)
    both = _between(inquiry, one, other, Tense.PRESENT)
    inquiry.near += [*both, *ever]
    opposed = [each for each in both if meaning.is_denied_by(_meaning(each, one))]
    return found(inquiry.lines([*opposed, *ties]), AnswerVerdict.NO) if asked.tense is Tense.PRESENT else None


def between(inquiry: Inquiry, asked: Asked) -> Finding | None:
    """What is said of both at once, or else what both are tied to."""
    one, other = asked.entities
    if one.uid == other.uid:
        return None
    kinds = (ClaimKind.RELATIONSHIP, ClaimKind.PLACEMENT, ClaimKind.FACT, ClaimKind.EVENT)
    both = [each for each in inquiry.claims(one, *kinds, tense=Tense.PAST) if other.uid in each.claim.entities]
    if both:
        return found(inquiry.lines(sorted(both, key=lambda each: (not is_current(each), kinds.index(each.claim.kind)))))
    mine, theirs = (inquiry.claims(each, ClaimKind.RELATIONSHIP) for each in (one, other))
    shared = {other_end(each, one) for each in mine} & {other_end(each, other) for each in theirs}
    steps = [(other_end(tie, end), tie) for end, ties in ((one, mine), (other, theirs)) for tie in ties]
    place = {uid: at for at, uid in enumerate(dict.fromkeys(uid for uid, _ in steps))}
    ties = [tie for uid, tie in sorted(steps, key=lambda step: place[step[0]]) if uid in shared]
    if ties:
        inquiry.notes.append(f"Nothing ties {one.name} to {other.name} directly.")
    return found(inquiry.lines(ties))


def _listed(inquiry: Inquiry, asked: Asked, meaning: Meaning) -> Finding | None:
    entity = asked.entity
    ties = ties_of(inquiry, entity, meaning, asked.tense)
    ends = inquiry.entities(other_end(each, entity) for each in ties)
    # Whatever is worshipped is a god.
    noun = () if meaning_of(" ".join(asked.reading.noun)).ideas & meaning.ideas else asked.reading.noun
    once: dict[tuple[str, bool], Viewed] = {}
    for each in ties:
        if is_a(ends[uid := other_end(each, entity)], noun):
            once.setdefault((uid, is_current(each)), each)
    if not once:
        every = inquiry.claims(entity, ClaimKind.RELATIONSHIP, tense=Tense.PAST)
        meanings = ((each, _meaning(each, entity)) for each in every)
        inquiry.near += [each for each, its in meanings if meaning.follows_from(its) or meaning.may_follow_from(its)]
    is_whether = asked.question.wanted is Wanted.WHETHER
    verdict = AnswerVerdict.YES if is_whether else AnswerVerdict.ANSWERED
    return found(inquiry.lines(list(once.values())), verdict, is_list=True)


def _between(inquiry: Inquiry, one: Entity, other: Entity, tense: Tense) -> list[Viewed]:
    return [tie for tie in inquiry.claims(one, ClaimKind.RELATIONSHIP, tense=tense) if other_end(tie, one) == other.uid]


def _carried(inquiry: Inquiry, entity: Entity, tense: Tense) -> list[Viewed]:
    if entity.kind not in (EntityKind.CHARACTER, EntityKind.ITEM):
        return []
    placed = [each for each in inquiry.claims(entity, ClaimKind.PLACEMENT, tense=tense) if each.claim.object]
    holders = inquiry.entities(each.claim.object for each in placed)
    return [each for each in placed if holders[each.claim.object].kind == EntityKind.CHARACTER]


def _meaning(tie: Viewed, entity: Entity) -> Meaning:
    """How the entity stands to the other end."""
    meaning = meaning_of("held by" if isinstance(tie.claim, Placement) else tie.claim.type)
    return meaning if tie.claim.subject == entity.uid else meaning.turned
