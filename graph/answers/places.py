"""Questions that placements answer."""

from dataclasses import replace

from graph.answers import states, ties
from graph.answers.answer import AnswerVerdict, Citation, Finding, Line, found
from graph.answers.inquiry import Asked, Inquiry, is_current
from graph.answers.prose import telling
from graph.answers.sorts import is_a, type_of
from graph.canon.claim_reads import ClaimList, Viewed, claim_pages, last_in_slots
from graph.canon.claims import ClaimKind
from graph.canon.entity import Entity
from graph.canon.tree import ancestries
from graph.canon.vocabulary import placement_slot
from graph.library.traits import EntityKind
from graph.paging import Page
from nlp.questions.conditions import tells_of_a_site
from nlp.questions.readings import Tense, Wanted
from nlp.questions.senses import meaning_of
from nlp.questions.words import content, content_of

MOST_PLACES = 2_000
_MOST_LEVELS = 12
# What stands for a place where an entity has none, as a faction seldom does.
_SEATED = ("based in", "lives in", "present in")
_TRACTS = content_of("district quarter ward neighbourhood village town city region province country continent")


def chain(inquiry: Inquiry, entity: Entity) -> list[Viewed]:
    """The placements above an entity, nearest first."""
    (above,) = ancestries(inquiry.database, [(inquiry.view, entity.uid)])
    slots = [(inquiry.view, placement_slot(uid)) for uid in [entity.uid, *above.ancestors][:-1]]
    return [each for each in last_in_slots(inquiry.database, slots) if each]


def where(inquiry: Inquiry, asked: Asked) -> Finding | None:
    entity, above = asked.entity, chain(inquiry, asked.entity)
    if asked.reading.noun:
        places = inquiry.entities(each.claim.object for each in above)
        reached = [at for at, each in enumerate(above) if is_a(places[each.claim.object], asked.reading.noun)]
        if reached and asked.tense is Tense.PRESENT:
            return found(_joined(inquiry, above[: reached[0] + 1]))
        if above and asked.tense is Tense.PRESENT and content(asked.reading.noun) <= _TRACTS:
            inquiry.notes.append(f"Canon calls none of these a {' '.join(asked.reading.noun)}.")
            return found(_joined(inquiry, above))
        inquiry.near += above
        return ties.objects(inquiry, _meaning(asked, "member of"))
    earlier = [each for each in inquiry.own(entity, ClaimKind.PLACEMENT, tense=Tense.FORMER) if each.claim.object]
    earlier.sort(key=lambda each: str(each.claim.sequence), reverse=True)
    if asked.tense is not Tense.PRESENT and (earlier or asked.tense is Tense.FORMER):
        return found(inquiry.lines([*earlier, *above[: asked.tense is Tense.PAST]], dated=True))
    inquiry.near += earlier[:1]
    if above:
        return found(_joined(inquiry, above))
    seats = (ties.ties_of(inquiry, entity, meaning_of(each), asked.tense) for each in _SEATED)
    return (
        found(inquiry.lines(states.under(inquiry, entity, "location", asked.tense)))
        or found(inquiry.lines(next(filter(None, seats), [])))
        or found(telling(inquiry, entity, tells_of_a_site))
    )


def is_in(inquiry: Inquiry, asked: Asked) -> Finding | None:
    """No, only if both are placed in one tree, and on different branches of it."""
    one, other = asked.entities
    above = chain(inquiry, one)
    uids = [each.claim.object for each in above]
    if other.uid in uids and asked.tense is not Tense.FORMER:
        return found(_joined(inquiry, above[: uids.index(other.uid) + 1]), AnswerVerdict.YES)
    for phrase in ("member of",) if other.kind == EntityKind.FACTION else ("based in", "present in"):
        if tied := ties.is_tied(inquiry, _meaning(asked, phrase)):
            return tied
    inquiry.near += above[:1]
    if asked.tense is not Tense.PRESENT:
        earlier = inquiry.own(one, ClaimKind.PLACEMENT, tense=Tense.FORMER)
        return found(inquiry.lines([each for each in earlier if each.claim.object == other.uid]), AnswerVerdict.YES)
    theirs = chain(inquiry, other)
    around = [each.claim.object for each in theirs]
    if one.uid in around:
        return found(_joined(inquiry, theirs[: around.index(one.uid) + 1]), AnswerVerdict.NO)
    # Someone who is only known to be in the town may be in any house of it, but two of its streets are apart.
    may_be_within = uids[:1] and uids[0] in around and not (one.kind == other.kind and uids[0] == around[0])
    is_apart = one.uid != other.uid and one.kind != EntityKind.FACTION and set(uids) & set(around) and not may_be_within
    return found(inquiry.lines(above[:1]), AnswerVerdict.NO) if is_apart else None


def contents(inquiry: Inquiry, asked: Asked) -> Finding | None:
    entity, noun = asked.entity, asked.reading.noun
    if entity.kind == EntityKind.FACTION:
        return ties.subjects(inquiry, _meaning(asked, "member of"))
    wanted = noun or (("character",) if asked.question.wanted is Wanted.WHO else ())
    if asked.tense is Tense.PRESENT:
        placed = _beneath(inquiry, entity, _MOST_LEVELS if wanted else 1)
    else:
        every = inquiry.claims(entity, ClaimKind.PLACEMENT, tense=asked.tense)
        placed = [each for each in every if each.claim.object == entity.uid]
    if noun:
        seated = (
            tie for each in _SEATED for tie in ties.ties_of(inquiry, entity, meaning_of(each).turned, asked.tense)
        )
        placed += [each for each in seated if each.claim.object == entity.uid]
    inside = inquiry.entities(str(each.claim.subject) for each in placed)
    once: dict[str, Viewed] = {}
    for each in placed:
        if is_a(inside[str(each.claim.subject)], wanted):
            once.setdefault(str(each.claim.subject), each)
    verdict = AnswerVerdict.YES if asked.question.wanted is Wanted.WHETHER else AnswerVerdict.ANSWERED
    return found(inquiry.lines(list(once.values())), verdict, is_list=True)


def capital(inquiry: Inquiry, asked: Asked) -> Finding | None:
    """The place of that type directly inside another."""
    if asked.phrase != "capital":
        return None
    placed = _beneath(inquiry, asked.entity, 1)
    inside = inquiry.entities(str(each.claim.subject) for each in placed)
    capitals = [each for each in placed if (type_of(inside[str(each.claim.subject)]) or "").lower() == "capital"]
    return found(
        [
            Line(
                f"{line.text.removesuffix('.')}, and its type is capital.",
                (*line.citations, Citation(place.name, entity=place)),
            )
            for line, place in zip(
                inquiry.lines(capitals), (inside[str(each.claim.subject)] for each in capitals), strict=True
            )
        ]
    )


def _joined(inquiry: Inquiry, above: list[Viewed]) -> list[Line]:
    """A chain of placements as one sentence."""
    lines, places = inquiry.lines(above), inquiry.entities(each.claim.object for each in above)
    text = ", in ".join([lines[0].text.removesuffix("."), *(places[each.claim.object].name for each in above[1:])])
    return [Line(f"{text}.", tuple(each for line in lines for each in line.citations))]


def _beneath(inquiry: Inquiry, entity: Entity, levels: int) -> list[Viewed]:
    """The placements under an entity, level by level."""
    placed: list[Viewed] = []
    level, reached = [entity.uid], {entity.uid}
    for _ in range(levels):
        lists = [(ClaimList(inquiry.view, uid, (ClaimKind.PLACEMENT,)), Page(MOST_PLACES + 1)) for uid in level]
        pages = claim_pages(inquiry.database, lists)
        new = [each for page in pages for each in reversed(page.items) if each.claim.subject not in reached]
        placed += filter(is_current, new)
        if len(placed) > MOST_PLACES:
            inquiry.notes.append(f"Only {MOST_PLACES:,} of the entities in {entity.name} were looked at.")
            break
        reached.update(level := [str(each.claim.subject) for each in new])
    return placed[:MOST_PLACES]


def _meaning(asked: Asked, phrase: str) -> Asked:
    return replace(asked, reading=replace(asked.reading, phrase=tuple(phrase.split())))
