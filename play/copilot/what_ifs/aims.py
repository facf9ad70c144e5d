"""The goals, threads and endings that are met or broken."""

from collections.abc import Iterator

from graph.canon.claims import Fact
from graph.errors import quoted
from graph.goals.goal import Goal, GoalAim
from graph.paging import LARGEST_PAGE, Page
from graph.state.endings import prospects
from graph.store.database import Database
from graph.stories.reads import StoryList, story_pages
from graph.threads.models import ThreadOrigin
from play.copilot.grounds import Ground, GroundKind
from play.copilot.threads.reads import open_threads
from play.copilot.what_ifs.contrasts import Contrast
from play.copilot.what_ifs.reports import Consequence
from play.copilot.what_ifs.reports import ConsequenceKind as Kind
from play.copilot.what_ifs.reports import ConsequenceTerm as Term
from play.copilot.what_ifs.ties import HOSTILE, SERVING


def goals(both: Contrast) -> Iterator[Consequence]:
    for fact in both.before.goals:
        if both.counted(fact.subject) and (fate := _fate(both, fact)):
            term, verdict = fate
            yield both.follows(term, Kind.GOAL, f"{verdict}: {both.said(fact)}", fact)


def _fate(both: Contrast, fact: Fact) -> tuple[Term, str] | None:
    party, aim = str(fact.subject), Goal.from_stored(str(fact.goal)).aim
    if party in both.lost:
        return Term.IMMEDIATE, f"A goal ends with {both.name(party)}"
    if lost := [uid for uid in fact.involves if uid in both.lost]:
        if aim is None:
            return Term.SHORT, f"A goal is in doubt without {both.names(lost)}"
        in_part = "" if len(lost) == len(fact.involves) else " in part"
        outcome = "is met" if aim in (GoalAim.DESTROY, GoalAim.OPPOSE) else "fails"
        return Term.IMMEDIATE, f"A goal {outcome}{in_part} with the end of {both.names(lost)}"
    if fate := next(filter(None, (_by_holder(both, party, aim, target) for target in fact.involves)), None):
        return fate
    if fact.uid not in both.after.claims:
        has_lapsed = fact.ends is not None and fact.ends <= both.after.view.at
        return (
            (both.term_of(fact.ends), "A goal runs out of time")
            if has_lapsed
            else (Term.IMMEDIATE, "A goal is given up")
        )
    if party in both.leaderless:
        return Term.SHORT, "A goal stalls for want of a leader"
    return None


def _by_holder(both: Contrast, party: str, aim: GoalAim | None, target: str) -> tuple[Term, str] | None:
    was, name = both.before.holders(target), both.name(target)
    come = [uid for uid in both.after.holders(target) if uid not in was]
    side = {party, *both.after.towards(party, SERVING)}
    if own := [uid for uid in come if uid in side]:
        if aim is GoalAim.GAIN:
            return Term.IMMEDIATE, f"A goal is met, with {name} in the hands of {both.names(own)}"
        if aim is GoalAim.DESTROY:
            return Term.SHORT, f"A goal is within reach, with {name} in the hands of {both.names(own)}"
    elif come and aim is GoalAim.GAIN:
        return Term.SHORT, f"A goal now means getting {name} from {both.names(come)}"
    elif aim is GoalAim.PROTECT and (threats := [uid for uid in come if _threatens(both, uid, party, target)]):
        return Term.SHORT, f"A goal is in danger, with {name} in the hands of {both.names(threats)}"
    return None


def _threatens(both: Contrast, holder: str, party: str, target: str) -> bool:
    designs = (each for each in both.after.goals if each.subject == holder and target in each.involves)
    aims = {Goal.from_stored(str(each.goal)).aim for each in designs}
    return bool(aims & {GoalAim.DESTROY, GoalAim.OPPOSE} or both.after.between(holder, party, HOSTILE))


def threads(database: Database, both: Contrast) -> Iterator[Consequence]:
    view, undone = both.before.view, both.before.claims.keys() - both.after.claims.keys()
    # The threads that are found in these would only repeat what is said of them.
    told = {*both.before.plans, *(each.uid for each in both.before.goals)}
    ((stories, _),) = story_pages(database, [(StoryList(view), Page(LARGEST_PAGE))])
    for story in stories.items if both.lost or undone else ():
        for thread in open_threads(database, view, story):
            if any(each.uid in told for each in thread.grounds) and thread.origin is not ThreadOrigin.KEEPER:
                continue
            ground = Ground(GroundKind.THREAD, thread.uid, thread.title)
            if lost := [uid for uid in both.lost if uid in thread.entities]:
                text = f"In {quoted(story.title)}, {thread.mention} breaks without {both.names(lost)}."
                yield both.follows(Term.SHORT, Kind.THREAD, text, ground, *lost)
            elif claims := [both.before.claims[uid] for uid in thread.claims if uid in undone]:
                text = f"In {quoted(story.title)}, {thread.mention} rests on what would no longer hold."
                yield both.follows(Term.SHORT, Kind.THREAD, text, ground, *claims)


def endings(database: Database, both: Contrast) -> Iterator[Consequence]:
    before, after = prospects(database, [both.before.view, both.after.view])
    was = {each.declaration.uid: each.is_eligible for each in before}
    for each in after:
        if bool(was.get(each.declaration.uid)) != bool(each.is_eligible):
            declared = each.declaration
            text = f"The ending “{declared.title}” {'comes within' if each.is_eligible else 'goes out of'} reach."
            condition = f"“{declared.title}” needs: {declared.declared.when or 'nothing'}"
            yield both.follows(Term.LONG, Kind.ENDING, text, Ground(GroundKind.PLAN, declared.uid, condition))
