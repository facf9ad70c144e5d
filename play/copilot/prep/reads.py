"""Draws the co-pilot's features together. It writes nothing."""

from graph.access.viewer import Viewer
from graph.canon.view import View
from graph.store.database import Store
from graph.stories.models import Story
from play.copilot.agency.reads import agency_of
from play.copilot.factions.turns import faction_turn
from play.copilot.hooks.hook import Hook
from play.copilot.hooks.reads import every_hook, must_advise
from play.copilot.mysteries.checking import checked_mysteries
from play.copilot.outlines.checking import checked_outlines
from play.copilot.prep.looking_back import last_game_items, opening_items, reword_opening
from play.copilot.prep.people import people_items
from play.copilot.prep.plans import mystery_items, outline_items
from play.copilot.prep.pressures import agency_items, due_items, faction_items, hook_items, thread_items
from play.copilot.prep.sheet import Layout, PrepTopic, Sheet
from play.copilot.prep.standing import standing_items, standing_of, waiting_items
from play.copilot.recaps.reads import recap_of
from play.copilot.threads.keeping import keys_taken
from play.copilot.threads.reads import open_threads


def prep_sheet(store: Store, viewer: Viewer, view: View, story: Story, connection: str | None = None) -> Sheet:
    """Sections are filled in the order of their claim on a matter, which is not their order on the page."""
    must_advise(viewer, view, "read the prep sheet")
    layout, standing = Layout(), standing_of(store, view, story)
    # The same until canon changes, so that what was printed can be staged.
    seed = f"prep{view.head}"
    hooks: list[Hook] = []
    layout.put(PrepTopic.STANDING, standing_items(view, standing))
    with layout.trying("an opening"):
        layout.put(PrepTopic.OPENING, opening_items(store, viewer, view, story, layout.notes))
    with layout.trying("hooks and what falls due"):
        hooks = every_hook(store, view, story)
        layout.put(PrepTopic.DUE, due_items(store, view, hooks))
    with layout.trying("threads"):
        layout.put(PrepTopic.THREADS, thread_items(open_threads(store, view, story)))
    with layout.trying("clues"):
        at_hand = {
            uid for it in (standing.last, standing.planned) if it for uid in (it.location, *it.participants) if uid
        }
        layout.put(PrepTopic.MYSTERIES, mystery_items(checked_mysteries(store, viewer, view, story), at_hand))
    layout.put(PrepTopic.HOOKS, hook_items(hooks, keys_taken(store, view.universe, story.uid)))
    with layout.trying("outlines"):
        layout.put(PrepTopic.OUTLINES, outline_items(checked_outlines(store, viewer, view, story)))
    with layout.trying("the factions' moves"):
        named = {uid for each in layout.items for uid in each.entities}
        layout.put(PrepTopic.FACTIONS, faction_items(faction_turn(store, viewer, view, story, {"seed": seed}), named))
    with layout.trying("who is likely to appear"):
        layout.put(PrepTopic.PEOPLE, people_items(store, view, story, standing, layout))
    with layout.trying("the last game"):
        layout.put(PrepTopic.LAST_GAME, last_game_items(recap_of(store, viewer, view, story), layout))
    with layout.trying("agency"):
        layout.put(PrepTopic.AGENCY, agency_items(agency_of(store, view, story)))
    with layout.trying("what waits for you"):
        layout.put(PrepTopic.WAITING, waiting_items(store, viewer, view, story))
    model = reword_opening(store, viewer, view, connection, layout)
    return Sheet(f"Prep: {story.title}", layout.fitted(), tuple(layout.notes), seed, model)
