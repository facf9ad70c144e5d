"""Whom a model's name selects, and the names that a token may use."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice
from typing import TypeVar

from graph.access.viewer import Role, Viewer
from graph.access.views import open_view
from graph.canon.entity import Entity
from graph.canon.entity_reads import EntityList, entities_by_id, entity_pages
from graph.canon.mentions import Mention, resolutions
from graph.canon.view import View
from graph.errors import ErrorCode, ForbiddenError, listed, quoted, refusal
from graph.ids import digest
from graph.library.models import unique_key
from graph.library.traits import EntityKind
from graph.paging import LARGEST_PAGE, Page, Slice
from graph.store.database import Store
from graph.stories.models import Story, StoryStatus
from graph.stories.reads import StoryList, find_stories, story_pages
from graph.universes.universes import UniverseList, find_universes, universe_pages
from nlp.names import is_deixis, is_voice
from play.chats.histories import Names
from play.loop.seats import Seat, seat_in, todays

T = TypeVar("T")

NARRATOR = "narrator"
MOST_MODELS = 5_000
_MOST_SLASHES = 12


@dataclass(frozen=True)
class Partners:
    """The seat's character is the user's. With no `character`, the narrator answers."""

    seat: Seat
    user: str
    character: Entity | None

    @property
    def company(self) -> list[str]:
        return [self.user, self.character.uid] if self.character else [self.user]

    @property
    def author(self) -> str:
        """It tells this chat's turns from any others in the scene, which it must leave alone."""
        return f"{self.seat.viewer.name} (chat {digest(*self.company)[:6]})"

    def names(self) -> Names:
        (user,) = entities_by_id(self.seat.store, [(self.seat.view, self.user)])
        return Names(*({name.key for name in each.names_in_use} if each else () for each in (user, self.character)))


def partners_for(store: Store, viewer: Viewer, model: str) -> Partners:
    found = list(_meant(store, viewer, model.split("/"))) if model.count("/") <= _MOST_SLASHES else []
    if not found:
        form = "UNIVERSE/" * viewer.is_admin + "STORY/CHARACTER"
        message = f"No model is called {quoted(model)}. Its form is {form}, and /v1/models lists them."
        raise refusal(ErrorCode.NOT_FOUND, message, "model")
    if len(found) > 1:
        ids = listed(f"{story.universe}/{story.uid}/{each.uid if each else NARRATOR}" for _, story, each in found)
        raise refusal(ErrorCode.AMBIGUOUS_ENTITY, f"{quoted(model)} could be {ids}. Use one of those.", "model")
    ((view, story, character),) = found
    seat = seat_in(store, viewer, view, story, None, None)
    seat.must_play()
    user = _user(view, story, seat.party, character.uid if character else None)
    if user is None and view.sees_all:
        message = (
            "Nobody is there for you to speak as. Give the story a persona, or a cast of one who is not answering."
        )
        raise refusal(ErrorCode.CONFLICT, message, "model")
    if user is None:
        raise ForbiddenError("A player speaks as their one character in the cast, to anyone who is not in it.")
    return Partners(replace(seat, character=user), user, character)


def _user(view: View, story: Story, party: Sequence[str], answering: str | None) -> str | None:
    if view.sees_all:
        able = [uid for uid in (party[:1] if story.persona else party) if uid != answering]
    else:
        able = [] if answering in party else [uid for uid in party if uid in view.knowers]
    return able[0] if len(able) == 1 else None


def _meant(store: Store, viewer: Viewer, parts: Sequence[str]) -> Iterator[tuple[View, Story, Entity | None]]:
    """A title may have slashes too, so each way of cutting the name is tried. A story alone is the last resort."""
    refs = [(str(viewer.universe), 0)] * (not viewer.is_admin)
    refs += [("/".join(parts[:at]), at) for at in range(1, len(parts))]
    universes = find_universes(store, [(viewer, ref) for ref, _ in refs])
    views = [(open_view(store, viewer, each), at) for each, (_, at) in zip(universes, refs, strict=True) if each]
    cuts = [(view, start, stop) for view, start in views for stop in range(start + 1, len(parts) + 1)]
    stories = find_stories(store, [(view, "/".join(parts[start:stop])) for view, start, stop in cuts])
    named: list[tuple[View, Story, Entity | None]] = []
    alone = named.copy()
    for story, (view, _, stop) in zip(stories, cuts, strict=True):
        name = "/".join(parts[stop:]).strip()
        if story and not name:
            alone.append((view, story, None))
        elif story and name.casefold() == NARRATOR:
            named.append((view, story, None))
        elif story:
            (meant,) = resolutions(store, [Mention(view, name, EntityKind.CHARACTER)])
            entities = [meant.entity] if meant.entity else meant.candidates
            named += [(view, story, each) for each in entities if each.kind == EntityKind.CHARACTER]
    yield from named or alone


def models_for(store: Store, viewer: Viewer) -> list[tuple[str, Story]]:
    """By name, or by id where the name would not do."""
    if not (viewer.sees_all or viewer.role is Role.PLAYER):
        return []
    models = list(islice(_models(store, viewer), MOST_MODELS))
    uses = Counter(unique_key(name) for name, _, _ in models)
    return [(name if uses[unique_key(name)] == 1 else ids, story) for name, ids, story in models]


def _models(store: Store, viewer: Viewer) -> Iterator[tuple[str, str, Story]]:
    for universe in _all(lambda page: universe_pages(store, [(UniverseList(viewer), page)])[0][0]):
        view = open_view(store, viewer, universe)
        stories = [each for each in _all(partial(_stories, store, view)) if each.driver]
        characters = list(islice(_all(partial(_characters, store, view)), MOST_MODELS)) if stories else []
        uses = Counter(key for each in characters for key in {name.key for name in each.names_in_use})
        names: dict[str | None, str] = {None: NARRATOR}
        for each in characters:
            is_plain = uses[each.names[0].key] == 1 and not (is_voice(each.name) or is_deixis(each.name))
            names[each.uid] = each.name if is_plain else each.uid
        for story in stories:
            party = todays(store, view, story.cast)
            for uid, name in names.items():
                model = f"{universe.name}/" * viewer.is_admin + f"{story.title}/{name}"
                ids = f"{universe.uid}/" * viewer.is_admin + f"{story.uid}/{uid or NARRATOR}"
                if _user(view, story, party, uid):
                    yield model if model.count("/") <= _MOST_SLASHES else ids, ids, story


def _stories(store: Store, view: View, page: Page) -> Slice[Story]:
    return story_pages(store, [(StoryList(view, StoryStatus.ACTIVE), page)])[0][0]


def _characters(store: Store, view: View, page: Page) -> Slice[Entity]:
    return entity_pages(store, [(EntityList(view, fields=(("kind", EntityKind.CHARACTER),)), page)])[0]


def _all(read: Callable[[Page], Slice[T]]) -> Iterator[T]:
    yield from (page := read(Page(LARGEST_PAGE))).items
    while page.has_next:
        yield from (page := read(Page(LARGEST_PAGE, page.places[-1]))).items
