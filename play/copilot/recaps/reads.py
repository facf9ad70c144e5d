"""Makes a recap. All that it reads, it reads in the view of those whom it is for."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

from graph.access.viewer import Viewer
from graph.canon.entity_reads import entities_by_id
from graph.canon.view import View
from graph.games.models import AnnotationKind
from graph.games.reads import annotations_of
from graph.gate.models import ChangeStatus, ReviewStatus
from graph.paging import Page
from graph.store.database import Store
from graph.stories.models import Story
from graph.stories.proposals import Proposals, citing_changes
from nlp.recapping.lines import Line, Voice, sentences_of
from play.copilot.grounds import Ground, GroundKind
from play.copilot.polishing import Draft, polished
from play.copilot.recaps.finding import found_in
from play.copilot.recaps.introducing import introduced
from play.copilot.recaps.scopes import Scope, Wanted, absences, party_view, scope_of
from play.copilot.recaps.summarising import summary_of
from play.copilot.recaps.transcripts import Transcript
from play.copilot.recaps.values import TOPICS, Item, Recap, RecapAudience, RecapScope, RecapTopic
from play.copilot.threads.reads import threads_in

_MOST_THREADS, _MOST_PROPOSALS = 8, 10
# However many games it has.
_MOST = {
    RecapTopic.SUMMARY: 24,
    RecapTopic.EVENTS: 30,
    RecapTopic.DECISIONS: 12,
    RecapTopic.PEOPLE: 30,
    RecapTopic.LOOT: 24,
}
# The review shows who would know it. In a recorded game that is the same few on every line.
_AUDIENCE = re.compile(r" \(secret: [^()]*\)$")
LAST_GAME = Wanted()


def recap_of(store: Store, viewer: Viewer, view: View, story: Story, wanted: Wanted = LAST_GAME) -> Recap | None:
    """Of a story that the view was given. None if nothing that its readers know has been played."""
    whole = view
    if wanted.party is not None:
        view = party_view(store, viewer, whole, story, wanted.party)
    if (scope := scope_of(store, view, story, wanted)) is None:
        return None
    problem = absences(store, whole, view, story, wanted, scope) if wanted.party is not None else None
    transcripts = [Transcript(store, view, story, scenes) for scenes in scope.stretches]
    sequel = Transcript(store, view, story, scope.sequel, opening=True) if scope.sequel else None
    items = [*_played(store, view, transcripts, sequel), *_threads(store, view, story, scope, transcripts)]
    if view.sees_all and viewer.keeps:
        items += [*_notes(store, view, story, scope, transcripts), *_proposals(store, viewer, view, scope)]
    once = {_sameness(each): each for each in reversed(items)}
    items = [each for topic in TOPICS for each in items if each is once[_sameness(each)] and each.topic is topic]
    items = introduced(store, view, _bounded(items))
    audience, reader = _audience(store, view, wanted)
    without = tuple(claim.uid for each in (*transcripts, sequel) if each for claim in each.retconned)
    recap = Recap(scope.title, scope.kind, audience, tuple(items), reader, view.knowers, without, problem=problem)
    return recap if wanted.connection is None else _reworded(store, viewer, view, recap, wanted.connection)


def _sameness(item: Item) -> object:
    """One may go down in two fights, and the party may go to a place in two games."""
    may_recur = item.claims and item.topic in (RecapTopic.SUMMARY, RecapTopic.EVENTS)
    return item.topic, item.text, item.grounds if may_recur else ()


def _bounded(items: list[Item]) -> list[Item]:
    """Past a topic's limit, the weightiest of each stretch of it, so that the story is still told from end to end."""
    kept = []
    for topic, group in groupby(items, lambda each: each.topic):
        its = list(group)
        most = min(len(its), _MOST.get(topic, len(its)))
        stretches = (its[n * len(its) // most : (n + 1) * len(its) // most] for n in range(most))
        kept += [max(each, key=lambda it: it.weight) for each in stretches]
    return kept


def _played(store: Store, view: View, transcripts: list[Transcript], sequel: Transcript | None) -> Iterator[Item]:
    most = max(2, _MOST[RecapTopic.EVENTS] // len(transcripts)) if transcripts[1:] else None
    for before, transcript, following in zip(
        [None, *transcripts], transcripts, [*transcripts[1:], sequel], strict=False
    ):
        items = found_in(transcript, most)
        summary = summary_of(store, view, (before, transcript, following), items)
        chief = sorted(summary, key=lambda each: -each.weight)[: max(1, most // 3) if most else 24]
        yield from (each for each in summary if each in chief)
        yield from (each for each in items if each.topic is not RecapTopic.SUMMARY)


def _threads(store: Store, view: View, story: Story, scope: Scope, transcripts: list[Transcript]) -> Iterator[Item]:
    struck = {uid for each in transcripts for uid in each.struck}
    opened, closed = threads_in(store, view, story, scope.scenes)
    left_open = [each for each in opened if each not in closed]
    for topic, threads in ((RecapTopic.THREADS_OPENED, left_open), (RecapTopic.THREADS_CLOSED, closed)):
        standing = [each for each in threads if not any(ground.uid in struck for ground in each.grounds)]
        yield from (Item(topic, each.title, each.grounds, -at) for at, each in enumerate(standing[:_MOST_THREADS]))


def _notes(store: Store, view: View, story: Story, scope: Scope, transcripts: list[Transcript]) -> Iterator[Item]:
    turns = {turn.uid: turn.text for each in transcripts for its in each.turns.values() for turn in its}
    games = {each.game for each in scope.scenes if scope.kind is not RecapScope.SCENE}
    for note in annotations_of(store, view, story.uid):
        if note.game in games or note.turn in turns:
            grounds = (Ground(GroundKind.TURN, note.turn, turns[note.turn][:300]),) if note.turn in turns else ()
            yield Item(RecapTopic.NOTES, note.text, grounds, note.kind == AnnotationKind.IMPORTANT)


def _proposals(store: Store, viewer: Viewer, view: View, scope: Scope) -> Iterator[Item]:
    asks = [(Proposals(viewer, view, each.uid, ChangeStatus.OPEN), Page(_MOST_PROPOSALS)) for each in scope.scenes]
    pages = citing_changes(store, asks)
    waiting = [
        each.viewed.preview for page, _ in pages for each in page.items if each.review.status == ReviewStatus.OPEN
    ]
    for preview in waiting[:_MOST_PROPOSALS]:
        grounds = tuple(Ground(GroundKind.TURN, uid, quote) for uid, quote in preview.evidence)
        yield Item(RecapTopic.PROPOSALS, _AUDIENCE.sub("", preview.summary), grounds)
    if len(waiting) >= _MOST_PROPOSALS and (more := sum(total for _, total in pages) - _MOST_PROPOSALS):
        yield Item(RecapTopic.PROPOSALS, f"And {more:,} more.", weight=-1)


def _audience(store: Store, view: View, wanted: Wanted) -> tuple[RecapAudience, str | None]:
    if wanted.party is not None:
        return RecapAudience.PARTY, None
    if view.sees_all or not view.knowers:
        return RecapAudience.GM if view.sees_all else RecapAudience.PUBLIC, None
    readers = entities_by_id(store, [(view, uid) for uid in view.knowers])
    return RecapAudience.CHARACTER, ", ".join(sorted(each.name for each in readers if each)) or None


def _reworded(store: Store, viewer: Viewer, view: View, recap: Recap, connection: str) -> Recap:
    drawn_on = [*recap.of(RecapTopic.SUMMARY), *recap.of(RecapTopic.EVENTS)]
    facts = [
        each.text for topic in (RecapTopic.DECISIONS, RecapTopic.PEOPLE, RecapTopic.LOOT) for each in recap.of(topic)
    ]
    draft = Draft(" ".join(each.text for each in drawn_on), facts)
    wanted = "one paragraph of at most 150 words that tells the players what happened, in order and in the past tense"
    done = polished(store, viewer, view.universe, connection, wanted, [draft] if drawn_on else [])
    if done.model is None:
        return replace(recap, problem=" ".join(filter(None, [recap.problem, done.problem])) or None)
    # Which of the model's sentences rests on what is not known, so the first has it all.
    first = Item(
        RecapTopic.SUMMARY,
        "",
        tuple(ground for each in drawn_on for ground in each.grounds),
        claims=tuple(uid for each in drawn_on for uid in each.claims),
        turns=tuple(uid for each in drawn_on for uid in each.turns),
    )
    told = sentences_of([Line("", done.texts[0], Voice.ENGINE)])
    summary = [
        Item(first.topic, each.text, weight=-at) if at else replace(first, text=each.text)
        for at, each in enumerate(told)
    ]
    others = (each for each in recap.items if each.topic is not RecapTopic.SUMMARY)
    return replace(recap, items=(*summary, *others), model=done.model)
