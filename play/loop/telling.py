"""Has a model tell what follows. It writes only a turn, and if it fails, what was played is saved already."""

import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from functools import partial
from typing import TypeVar

from graph.connections.consulting import Consultation, Purpose, consult_through
from graph.errors import ErrorCode, RefusedError, UnavailableError, refusal
from graph.inputs import LONGEST_PROSE
from graph.protection.quarantine import QUARANTINED, hold, screen_at
from graph.protection.screens import screen_for
from graph.stage.rulings import Ruling, Thing
from graph.stage.sittings import sitting_at
from graph.stage.tellings import telling
from graph.stories import transcripts
from graph.stories.models import Speaker, Turn, TurnKind
from graph.stories.writing import Writing, write
from nlp.llm.errors import CallError
from nlp.screening import Breach, Screen
from play.drivers.contract import Briefing, NonsenseError, Task
from play.loop.agents import let_agents_act
from play.loop.briefing import Moment, brief, moment_at
from play.loop.nonsense import as_turn, must_not_recite
from play.loop.outcomes import Cue, Played
from play.loop.seats import Seat
from play.loop.setting_up import NO_MODEL, connection_of

T = TypeVar("T")

MOST_VIEWS = 8
_KINDS = {Task.SPEAK: TurnKind.DIALOGUE, Task.CLOSE: TurnKind.CLOSING}
_SAVED = "All that was played is saved."
_log = logging.getLogger("canonry")


def tell(seat: Seat, cue: Cue, played: Played) -> None:
    if not seat.driver.uses_model:
        return
    again = "" if cue.task is Task.CLOSE else f" /{'swipe' if cue.is_swipe else 'continue'} tries again."
    try:
        connection = connection_of(seat.store, seat.story)
        if connection is None:
            played.failure = f"{_SAVED} {NO_MODEL}"
            return
        if cue.task in (Task.REPLY, Task.SPEAK) and not cue.is_swipe:
            let_agents_act(seat, cue.scene, connection)
        moment = moment_at(seat, cue.scene, without=cue.is_swipe)
        with consult_through(seat.store, seat.viewer, seat.universe, Purpose.NARRATION, connection) as consultation:
            turn = _told(seat, cue, moment, consultation)
            if turn and seat.driver.has_views and cue.speaker is None:
                turn = _with_views(seat, moment, turn, consultation)
    except (UnavailableError, RefusedError) as error:
        played.failure = f"{str(error).rstrip('.')}. {_SAVED}{again}"
        return
    played.turns += filter(None, [turn])
    if turn is None:
        played.failure, played.is_quarantined = f"{QUARANTINED} {_SAVED}{again}", True


def _told(seat: Seat, cue: Cue, moment: Moment, consultation: Consultation) -> Turn | None:
    briefing = brief(moment, cue.task, cue.speaker, consultation.connection.context_tokens)
    uid = moment.stage.id_of(cue.speaker) if cue.speaker else None
    screen = screen_at(seat.store, moment.view, moment.sitting, uid)
    entity, position = uid if uid in moment.present else None, moment.sitting.length - cue.is_swipe
    with telling(seat.store, moment.sitting.scene, position, entity) as show:
        try:
            text = _streamed(seat, briefing, consultation, screen, show)
        except NonsenseError as error:
            raise CallError(f"The model's reply {error}, so it was thrown away.") from None
        breach = screen.check(text)
        return write(seat.store, seat.viewer, seat.universe, partial(_save, seat, cue, moment, text, entity, breach))


def _streamed(
    seat: Seat, briefing: Briefing, consultation: Consultation, screen: Screen, show: Callable[[str], None]
) -> str:
    driver, reply, shown = seat.driver, "", ""
    exchange = consultation.exchange(driver.reply_tokens)
    prompt = _by_the_driver(driver.prompt, briefing)
    with closing(consultation.model.stream(prompt, exchange.reply_tokens, exchange.usage)) as pieces:
        for piece in pieces:
            must_not_recite(reply := reply + piece)
            if driver.streams:
                show((shown := shown + screen.feed(piece)).lstrip()[:LONGEST_PROSE])
    return as_turn(_by_the_driver(driver.parse, briefing, reply))


def _by_the_driver(step: Callable[..., T], *given: object) -> T:
    try:
        return step(*given)
    except NonsenseError:
        raise
    except Exception as error:  # It may be another package's code, and its words may have the prompt's secrets.
        _log.exception("A driver failed")
        raise CallError(f"The story's driver failed with {type(error).__name__}. The log has more.") from None


def _save(
    seat: Seat, cue: Cue, moment: Moment, text: str, entity: str | None, breach: Breach | None, writing: Writing
) -> Turn | None:
    sitting = sitting_at(writing.transaction, seat.universe, cue.scene)
    answered, seen = moment.turns[-1:], moment.sitting.length
    now = sitting.turns(writing.transaction, seen - cue.is_swipe - len(answered), seen)
    if [each.text for each in now] != [each.text for each in answered] + [moment.unwanted] * cue.is_swipe:
        raise refusal(ErrorCode.CONFLICT, "The last turn changed while its answer was being written.")
    if breach:
        hold(writing, sitting, text, entity, breach)
        return None
    if cue.is_swipe:
        return transcripts.add_swipe(writing, sitting, now[-1], text)
    extra = Ruling(speaker=cue.speaker, standing=moment.stage.standing) if cue.speaker and not entity else None
    return transcripts.append(
        writing,
        sitting,
        str(seat.story.driver),
        text,
        speaker=Speaker.CHARACTER if cue.speaker else Speaker.GM,
        entity=entity,
        kind=_KINDS.get(cue.task, TurnKind.NARRATION),
        ruling=extra and extra.to_json(),
    )[0]


def _with_views(seat: Seat, moment: Moment, turn: Turn, consultation: Consultation) -> Turn:
    """Whoever gets none, for whatever reason, reads the canonical account."""
    connection, driver = consultation.connection, seat.driver

    def view_for(uid: str) -> str | None:
        briefing = brief(moment, Task.REPLY, Thing(uid=uid), connection.context_tokens)
        exchange = consultation.exchange(driver.reply_tokens)
        try:
            prompt = _by_the_driver(driver.view_prompt, briefing, turn.text)
            reply = "".join(consultation.model.stream(prompt, exchange.reply_tokens, exchange.usage))
            text = as_turn(_by_the_driver(driver.parse, briefing, reply))
        except (CallError, NonsenseError) as error:
            _log.warning("A participant's view was not written: %s", error)
            return None
        return None if screen_for(seat.store, moment.view, [uid], is_speech=True).check(text) else text

    readers = list(dict.fromkeys([*moment.players, *moment.present]))[:MOST_VIEWS]
    with ThreadPoolExecutor(connection.parallel_calls) as pool:
        views = {uid: text for uid, text in zip(readers, pool.map(view_for, readers), strict=True) if text}

    def save(writing: Writing) -> Turn:
        sitting = sitting_at(writing.transaction, seat.universe, turn.source)
        same = [
            each
            for each in sitting.turns(writing.transaction, turn.position, turn.position + 1)
            if each.serial == turn.serial
        ]
        return transcripts.give_views(writing, same[0], views) if same else turn

    with suppress(RefusedError):
        return write(seat.store, seat.viewer, seat.universe, save) if views else turn
    return turn
