"""Whose context it is, where and when, and what has just been said."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from cypher.statements import statement
from graph.canon.audience import EVERYONE, Audience
from graph.canon.entity_reads import entities_by_id
from graph.canon.mentions import Mention, bind, resolutions
from graph.canon.view import View
from graph.contexts.values import ContextRequest
from graph.errors import ErrorCode, ForbiddenError, RefusedError, quoted, refusal
from graph.inputs import LONGEST_NAME, LONGEST_PROSE
from graph.library.traits import EntityKind
from graph.store.database import Database
from graph.stories.models import Scene, Story, Turn
from graph.stories.scene_reads import require_scene
from graph.time.times import Time, time_of
from nlp.activating_chats import MOST_MESSAGES, Message

_SCENES = statement("queries/contexts/scenes")
_LAST_TURNS = statement("queries/contexts/last_turns")

# Of a scene's turns, how many a prompt is taken to have.
_RECENT_TURNS = 6


@dataclass(frozen=True)
class Staged:
    scene: Scene
    story: Story

    @property
    def time(self) -> Time | None:
        return time_of(self.scene.moment, self.scene.precision)

    @property
    def audience(self) -> Audience:
        """Of a secret story, those at its other scenes know it too, and are not looked up."""
        if self.scene.secret:
            return Audience.of(self.scene.participants)
        return Audience.of([*self.scene.participants, *self.story.cast]) if self.story.secret else EVERYONE


@dataclass(frozen=True)
class Situation:
    view: View
    character: str | None
    staged: Staged | None
    date: str | None
    # The last of the chat, how long all of it is, and the texts of it that the prompt has.
    messages: Sequence[Message]
    length: int
    recent: frozenset[str]


def situation_of(database: Database, given: View, request: ContextRequest) -> Situation:
    character = None if request.character is None else _character(database, given, request.character)
    view = given.common_to([character]) if character and not given.in_common else given
    staged = None if request.scene is None else _scene(database, view, request.scene, request)
    if staged and request.place:
        staged = Staged(staged.scene.but(location=request.place), staged.story)
    is_present = view.at == view.clock.instant
    time = view.clock.time if is_present else _time_ending(view)
    if staged and staged.time and is_present:
        time = staged.time
        end = view.clock.reckoning.end(time)
        at = view.at if time.start <= view.at < end else end - 1
        # As with `at`: a scene that is set in the future tells a player nothing that they are yet to learn.
        view = replace(view, at=at, heard=at if given.sees_all else min(at, view.heard))
    if staged and not request.messages:
        messages, length = _last_turns(database, view, staged.scene)
        recent = messages[-_RECENT_TURNS:]
    else:
        recent, length = list(request.messages), len(request.messages)
        messages = [_trimmed(each) for each in recent[-MOST_MESSAGES:]]
    said = frozenset(each.text.strip() for each in recent)
    return Situation(view, character, staged, view.show(time), messages, length, said)


def scenes_by_id(database: Database, view: View, uids: Iterable[str]) -> dict[str, Staged]:
    answers = database.ask(_SCENES, [view.ask(uid=uid) for uid in dict.fromkeys(uids)])
    found = (Staged(Scene.from_row(row["scene"]), Story.from_row(row["story"])) for rows in answers for row in rows)
    return {each.scene.uid: each for each in found}


def _character(database: Database, view: View, mention: str) -> str:
    if view.sees_all:
        return bind(database, view, [mention], EntityKind.CHARACTER, "character")[0].uid
    if mention in view.knowers:
        return mention
    (meant,) = resolutions(database, [Mention(view, mention, EntityKind.CHARACTER)])
    if own := [each.uid for each in (meant.entity, *meant.candidates) if each and each.uid in view.knowers]:
        # Two of the viewer's own that share a name are refused as ambiguous.
        if len(set(own)) > 1:
            bind(database, view, [mention], EntityKind.CHARACTER, "character")
        return own[0]
    raise ForbiddenError("In a character's view, a context can be only for one of that view's own characters.")


def _scene(database: Database, view: View, ref: str, request: ContextRequest) -> Staged:
    if request.story is None and (found := scenes_by_id(database, view, [ref[:LONGEST_NAME]])):
        return found[ref]
    try:
        uid = require_scene(database, view, ref, request.story).scene.uid
    except RefusedError as error:
        if error.code is not ErrorCode.NOT_FOUND or request.character is None:
            raise
        message = f"{error} A context for {quoted(request.character)} can use only a scene that they know."
        raise refusal(ErrorCode.NOT_FOUND, message, *error.problems[0].field) from None
    if staged := scenes_by_id(database, view, [uid]).get(uid):
        return staged
    raise refusal(ErrorCode.NOT_FOUND, f"No scene is called {quoted(ref)}.", "scene")


def _time_ending(view: View) -> Time:
    """A view holds the last instant of the time that was asked for, which is shown as its day or session."""
    reckoning = view.clock.reckoning
    exact = reckoning.time_at(view.at)
    wholes = (reckoning.time_at(view.at + 1 - seconds) for seconds in (86_400, 60))
    return next((each for each in wholes if reckoning.end(each) == view.at + 1), exact)


def _last_turns(database: Database, view: View, scene: Scene) -> tuple[list[Message], int]:
    rows = database.run(_LAST_TURNS, ask=view.ask(scene=scene.uid), rows=MOST_MESSAGES)
    turns = [Turn.from_row(row["turn"]) for row in reversed(rows)]
    uids = list({turn.entity for turn in turns if turn.entity})
    speakers = zip(uids, entities_by_id(database, [(view, uid) for uid in uids]), strict=True)
    names = {uid: entity.name for uid, entity in speakers if entity}
    return [Message(turn.text, names.get(turn.entity or "")) for turn in turns], turns[-1].position + 1 if turns else 0


def _trimmed(message: Message) -> Message:
    # Half a surrogate pair is no text that a database takes.
    text, speaker = message.text[-LONGEST_PROSE:], (message.speaker or "")[:LONGEST_NAME]
    return Message(text.encode(errors="ignore").decode(), speaker.encode(errors="ignore").decode() or None)
