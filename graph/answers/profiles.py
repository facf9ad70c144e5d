"""Questions of who or what something is, what it wants and recalls, and what the world's laws are."""

from graph.answers import places, states
from graph.answers.answer import AnswerVerdict, Citation, Finding, Line, found
from graph.answers.inquiry import Asked, Inquiry
from graph.answers.prose import telling
from graph.answers.sorts import type_of
from graph.canon.claims import ClaimKind
from graph.library.traits import a_kind
from nlp.questions.conditions import tells_of_a_wish
from nlp.questions.readings import Tense
from nlp.questions.words import content, content_of

_OF_EACH_KIND = 4


def profile(inquiry: Inquiry, asked: Asked) -> Finding | None:
    """A few claims of each kind. The entity's own page has them all."""
    entity = asked.entity
    sort = f" ({type_of(entity)})" if type_of(entity) else ""
    also = f", also called {', '.join(entity.aliases)}" if entity.aliases else ""
    text = " ".join(filter(None, (f"{entity.name} is {a_kind(entity.kind)}{sort}{also}.", entity.record.description)))
    ties = sorted(inquiry.claims(entity, ClaimKind.RELATIONSHIP), key=lambda each: each.claim.subject != entity.uid)
    groups = (
        inquiry.own(entity, ClaimKind.CONTEXT)[:1],
        inquiry.own(entity, ClaimKind.FACT, ClaimKind.AXIOM),
        places.chain(inquiry, entity)[:1],
        inquiry.own(entity, ClaimKind.STATE),
        ties,
        inquiry.claims(entity, ClaimKind.EVENT)[-_OF_EACH_KIND:],
    )
    claims = [each for group in groups for each in group[:_OF_EACH_KIND]]
    return found([Line(text, (Citation(text, entity=entity),)), *inquiry.lines(claims)])


def is_same(inquiry: Inquiry, asked: Asked) -> Finding | None:
    """Never no: two entities may yet turn out to be one."""
    one, other = asked.entities
    names = inquiry.own(one, ClaimKind.NAME, tense=Tense.PAST) if one.uid == other.uid else []
    return found(inquiry.lines([each for each in names if each.claim.text != one.name]), AnswerVerdict.YES)


def goals(inquiry: Inquiry, asked: Asked) -> Finding | None:
    entity = asked.entity
    set_out = [each for each in inquiry.own(entity, ClaimKind.FACT, tense=asked.tense) if each.claim.goal]
    if asked.tense is Tense.FORMER:
        return found(inquiry.lines(set_out))
    cited = {each.claim.uid for each in set_out}
    wishes = [line for line in telling(inquiry, entity, tells_of_a_wish) if line.citations[0].key not in cited]
    return found([*inquiry.lines(set_out), *states.noted(inquiry, entity, "goal", asked.tense), *wishes])


def memories(inquiry: Inquiry, asked: Asked) -> Finding | None:
    entity, is_of = asked.entity, asked.phrase == "remembered"
    every = inquiry.claims(entity, ClaimKind.MEMORY)
    held = [each for each in every if (each.claim.subject == entity.uid) != is_of]
    about = [each for each in held if all(other.uid in each.claim.entities for other in asked.entities[1:])]
    return found(inquiry.lines(sorted(about, key=lambda each: -each.claim.importance)))


def laws(inquiry: Inquiry, asked: Asked) -> Finding | None:
    topic = content(asked.reading.phrase)
    axioms = inquiry.claims(None, ClaimKind.AXIOM)
    subjects = inquiry.entities(each.claim.subject for each in axioms if each.claim.subject)
    return found(
        inquiry.lines(
            [
                each
                for each in axioms
                if topic <= content_of(f"{each.claim.text} {each.claim.domain or ''}")
                or (each.claim.subject and topic == content_of(subjects[each.claim.subject].name))
            ]
        )
    )
