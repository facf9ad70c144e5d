"""The last game: for the players to hear, and what else the keeper should remember of it."""

from collections.abc import Iterator, Sequence

from graph.access.viewer import Viewer
from graph.canon.view import View
from graph.store.database import Store
from graph.stories.models import Story
from play.copilot.polishing import Draft, polished
from play.copilot.prep.sheet import TOPICS, WIDTH, Item, Layout, PrepTopic, brief
from play.copilot.recaps import values
from play.copilot.recaps.reads import recap_of
from play.copilot.recaps.scopes import Wanted
from play.copilot.recaps.values import Recap, RecapTopic

_LONGEST_OPENING = 4 * WIDTH
_WANTED = "an opening of at most 60 words for the game master to read aloud, which reminds the players of the last game"
_LEADS = {RecapTopic.NOTES: "Your note: ", RecapTopic.DECISIONS: "Decided: "}


def opening_items(store: Store, viewer: Viewer, view: View, story: Story, notes: list[str]) -> Iterator[Item]:
    """It is read in the party's view and looks at nothing else on the sheet, so that no secret can shape it."""
    if (recap := recap_of(store, viewer, view, story, Wanted(party=()))) is None:
        return
    if recap.problem:
        notes.append("The opening passes over scenes that some of the party missed.")
    summary = recap.of(RecapTopic.SUMMARY)
    # So short a summary says only who was where, and how it ended.
    said = {each.grounds for each in summary}
    events = [] if summary[2:] else [each for each in recap.of(RecapTopic.EVENTS) if each.grounds not in said]
    offered = [*summary[:1], *events, *summary[1:]]
    chosen: list[values.Item] = []
    for each in _weightiest(summary) + _weightiest(events):
        if not chosen or sum(len(it.text) + 1 for it in (*chosen, each)) <= _LONGEST_OPENING:
            chosen.append(each)
    if told := [each for each in offered if each in chosen]:
        grounds = dict.fromkeys(ground for each in told for ground in each.grounds)
        yield Item(brief(" ".join(each.text for each in told), _LONGEST_OPENING), tuple(grounds))


def reword_opening(store: Store, viewer: Viewer, view: View, connection: str | None, layout: Layout) -> str | None:
    """The model that did."""
    if (section := layout.sections.get(PrepTopic.OPENING)) is None:
        layout.notes += ["No model was asked, since there is no opening to reword."] * bool(connection)
        return None
    (item,) = section.items
    done = polished(store, viewer, view.universe, connection, _WANTED, [Draft(item.text)])
    layout.put(PrepTopic.OPENING, [Item(brief(done.texts[0], _LONGEST_OPENING), item.grounds)])
    layout.notes += [f"The opening: {done.problem}"] * bool(done.problem)
    return done.model


def last_game_items(recap: Recap | None, layout: Layout) -> Iterator[Item]:
    """What the rest of the sheet has not said."""
    if recap is None:
        return
    read_out = layout.sections.get(PrepTopic.OPENING)
    heard = set(read_out.items[0].grounds) if read_out else set()
    important = [each for each in recap.of(RecapTopic.NOTES) if each.weight][:1]
    # The keeper's overview of who was where differs from the party's by a name or two at most.
    summary = [each for each in recap.of(RecapTopic.SUMMARY) if not (each.claims and heard.intersection(each.grounds))]
    rest = [each for topic in (RecapTopic.EVENTS, RecapTopic.DECISIONS) for each in _weightiest(recap.of(topic))]
    # A summary's last words are one of those over again, and out of their order here.
    summary = [each for each in summary if not any(each.grounds == it.grounds for it in rest)]
    unsaid: list[values.Item] = []
    for each in (*important, *_weightiest(summary), *rest):
        # A summary may end with one of the events.
        if not (layout.has_said(each.text) or any(each.text[1:] in it.text for it in unsaid)):
            unsaid.append(each)
    room = TOPICS[PrepTopic.LAST_GAME][1]
    # The weightiest, in the order in which they happened.
    chief = sorted(unsaid[:room], key=lambda each: (each not in important, recap.items.index(each)))
    for each in (*chief, *unsaid[room:]):
        yield Item(_LEADS.get(each.topic, "") + brief(each.text, 2 * WIDTH), each.grounds)


def _weightiest(items: Sequence[values.Item]) -> list[values.Item]:
    return sorted(items, key=lambda each: -each.weight)
