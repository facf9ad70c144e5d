"""The steps that change a scene's transcript, under the lock. Their callers decide who may take them."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from cypher.statements import statement
from graph.access.viewer import ADMIN
from graph.errors import ErrorCode, refusal
from graph.gate.docket import docket_of, require_review
from graph.ids import new_id
from graph.ranges import sealing
from graph.stage.folding import forget_stage
from graph.stage.sittings import Sitting
from graph.stories.lifecycle import must_not_be_archived, must_take_turns
from graph.stories.models import TURN, WITHDRAWN, Speaker, Turn
from graph.stories.writing import Writing
from graph.universes.lock import take_lock

_SAVE = statement("queries/stories/save_turn")
_DELETE = statement("queries/stories/delete_turns")
_CITED = statement("queries/stories/cited")

NOBODY_IN_THE_WORLD = (Speaker.GM, Speaker.SYSTEM)
MOST_SWIPES = 50


def append(writing: Writing, sitting: Sitting, author: str, text: str, **values: Any) -> tuple[Turn, Sitting]:
    """And seal what is then due."""
    scene, position = sitting.scene, sitting.length
    must_take_turns(sitting.story, scene)
    sitting = sealing.seal_before(writing, sitting, position, text)
    turn = Turn(
        universe=scene.universe,
        uid=new_id(TURN),
        story=scene.story,
        source=scene.uid,
        position=position,
        locator=f"turn {position + 1}",
        text=text,
        author=author,
        created_at=sealing.now(),
        timeline=sitting.timeline and sitting.timeline.uid,
        **values,
    )
    turn = save_turn(writing, turn)
    longer = replace(sitting, length=position + 1, unsealed_since=sitting.unsealed_since or turn.created_at)
    return turn, sealing.seal_if_long(writing, longer)


def rewrite(writing: Writing, sitting: Sitting, turn: Turn, **values: Any) -> Turn:
    """Its views, the engine's effects and whatever else was proposed from it all rested on what it said before."""
    release(writing, sitting, [turn])
    # Whose words they are is no effect of them.
    ruling = turn.ruling or {}
    kept = {name: ruling[name] for name in ("speaker", "standing") if name in ruling} if "speaker" in ruling else None
    edited = turn.but(**{"views": None, "ruling": kept, "edited_at": sealing.now()} | values)
    if edited.swipes:
        edited.swipes = [*edited.swipes]
        edited.swipes[edited.swipe] = {"text": edited.text, "views": edited.views}
    sealing.seal_before(writing, sitting, turn.position, edited.text)
    return save_turn(writing, edited)


def add_swipe(writing: Writing, sitting: Sitting, turn: Turn, text: str) -> Turn:
    swipes = [*(turn.swipes or [{"text": turn.text, "views": turn.views}]), {"text": text}]
    must_take_swipes(turn)
    return rewrite(writing, sitting, turn, text=text, swipes=swipes, swipe=len(swipes) - 1, edited_at=None)


def must_take_swipes(turn: Turn) -> None:
    if len(turn.swipes or ()) >= MOST_SWIPES:
        raise refusal(ErrorCode.TOO_LARGE, f"A turn has at most {MOST_SWIPES} swipes. Choose one, or undo it.", "turn")


def choose_swipe(writing: Writing, sitting: Sitting, turn: Turn, swipe: int) -> Turn:
    """Counted from 0."""
    if not 0 <= swipe < (count := len(turn.swipes or [turn])):
        raise refusal(ErrorCode.NOT_FOUND, f"This turn has {count} swipe{'s' * (count > 1)}.", "swipe")
    if swipe == (turn.swipe or 0):
        return turn
    chosen = turn.swipes[swipe]
    return rewrite(writing, sitting, turn, text=chosen["text"], views=chosen.get("views"), swipe=swipe, edited_at=None)


def give_views(writing: Writing, turn: Turn, views: dict[str, str]) -> Turn:
    swipes = [each | {"views": views} if at == turn.swipe else each for at, each in enumerate(turn.swipes or ())]
    return save_turn(writing, turn.but(views=views, swipes=swipes or None))


def take_back(writing: Writing, sitting: Sitting, position: int) -> list[Turn]:
    """Delete the turns from a position on."""
    turns = sitting.turns(writing.transaction, position)
    release(writing, sitting, turns)
    writing.transaction.run(_DELETE, universe=sitting.scene.universe, uids=[each.uid for each in turns])
    return turns


def must_be_free(sitting: Sitting, position: int) -> None:
    must_not_be_archived("turn", sitting.story, sitting.scene)
    if position < sitting.sealed:
        message = f"Turn {position + 1} is sealed, so it can no longer change. Add a turn that corrects it."
        raise refusal(ErrorCode.CONFLICT, message, "turn")
    if position < sitting.inherited:
        message = f"Another timeline has turn {position + 1} too, so it can no longer change. Fork before it instead."
        raise refusal(ErrorCode.CONFLICT, message, "turn")


def release(writing: Writing, sitting: Sitting, turns: Sequence[Turn]) -> None:
    """Make ready to change or delete some turns."""
    if turns:
        must_be_free(sitting, turns[0].position)
        withdraw(writing, sitting, turns)


def withdraw(writing: Writing, sitting: Sitting, turns: Sequence[Turn]) -> None:
    """Reject the open changes that quote some turns, and take their effects off the stage."""
    transaction = writing.transaction
    forget_stage(transaction, sitting.scene)
    if not turns:
        return
    ask = writing.view.ask(turns=[each.uid for each in turns], written=min(each.serial for each in turns))
    (cited,) = transaction.run(_CITED, ask=ask)
    if cited["by_canon"]:
        which = "this turn, so it" if len(turns) == 1 else "one of these turns, so they"
        raise refusal(
            ErrorCode.CONFLICT, f"Canon cites {which} can no longer change. Add a turn that corrects it.", "turn"
        )
    changes = defaultdict(list)
    for review, change in cited["open"]:
        changes[review].append({"change": change, "reason": WITHDRAWN})
    for review, rejections in changes.items():
        docket = docket_of(transaction, require_review(transaction, ADMIN, review))
        docket.reject(rejections)
        docket.settle(transaction, writing.view.head)
        docket.save(transaction, take_lock(transaction, sitting.scene.universe))


def save_turn(writing: Writing, turn: Turn) -> Turn:
    if turn.entity and turn.speaker in NOBODY_IN_THE_WORLD:
        message = "The GM and the system speak as no entity. Leave it out, or make the speaker a player or a character."
        raise refusal(ErrorCode.INVALID, message, "input", "entity")
    turn = turn.but(serial=writing.serial)
    writing.transaction.run(_SAVE, turn=turn.to_row())
    return turn
