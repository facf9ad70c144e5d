"""Answers one request of a chat client: records its history, adds canon, relays the reply and records that."""

from collections.abc import Callable, Generator, Mapping
from contextlib import closing, suppress
from typing import Annotated, Any, Literal, TypeVar

from pydantic import ConfigDict, Field, StrictBool, StrictInt

from graph.access.viewer import Viewer
from graph.connections.consulting import Purpose, consult_through
from graph.contexts.values import LONGEST_CHAT
from graph.errors import CanonryError, UnavailableError
from graph.inputs import Input
from graph.protection.quarantine import QUARANTINED, hold, screen_at
from graph.protection.screens import screen_for
from graph.stage.sittings import Sitting, sitting_at
from graph.store.database import Store
from graph.store.latches import latched
from graph.stories.writing import Writing, write
from nlp.names import name_key
from nlp.screening import Screen
from play.chats.addresses import must_name_no_host
from play.chats.histories import Ask, History, Names, history_of
from play.chats.partners import Partners, partners_for
from play.chats.places import begin_sitting, find_sitting
from play.chats.prompting import with_canon
from play.chats.recording import Opening, Recorder
from play.chats.replies import Chunk, Reply
from play.chats.said import LABEL, Said, tidied
from play.drivers.contract import NonsenseError
from play.loop.nonsense import as_turn
from play.loop.setting_up import NO_MODEL, connection_of

T = TypeVar("T")


class QuarantinedError(CanonryError):
    code = "QUARANTINED"


class _Open(Input):
    """What Canonry does not read is for the model to judge."""

    model_config = ConfigDict(alias_generator=lambda name: name, extra="ignore")


class _Message(_Open):
    role: Literal["system", "developer", "user", "assistant", "tool", "function"]
    content: str | list[dict[str, Any]] | None = None


class _Request(_Open):
    model: Annotated[str, Field(min_length=1, max_length=1_000)]
    messages: Annotated[list[_Message], Field(min_length=1, max_length=LONGEST_CHAT)]
    stream: StrictBool | None = None
    max_tokens: StrictInt | None = None
    max_completion_tokens: StrictInt | None = None


def chat(store: Store, viewer: Viewer, raw: Mapping[str, Any]) -> Generator[Chunk, None, None]:
    """The chunks, or the one completion. It holds no lock between them, so any thread may take the next or close it."""
    given = _Request.read(raw)
    partners = partners_for(store, viewer, given.model)
    seat, names = partners.seat, partners.names()
    history = history_of(raw["messages"], names, continues=raw.get("continue_final_message") is True)
    must_name_no_host(viewer, raw)
    sitting, opening = _begin(partners, history)
    connection = connection_of(store, seat.story)
    if connection is None:
        raise UnavailableError(NO_MODEL)
    wanted = max(given.max_completion_tokens or given.max_tokens or 0, 0) or connection.reply_tokens
    rerolls = bool(opening and opening.rerolls)
    prompt = with_canon(partners, sitting, raw["messages"], history, connection.context_tokens, wanted, rerolls=rerolls)
    speaker = partners.character.uid if partners.character and not history.member else None
    reply = Reply(_screen(partners, sitting, history, speaker), given.model)
    with consult_through(store, viewer, seat.universe, Purpose.CHAT, connection) as consultation:
        relayed = consultation.model.relay({**raw, "messages": prompt}, consultation.exchange(wanted).usage)
        with closing(relayed):
            for chunk in relayed:
                yield from reply.feed(chunk)
    ending = reply.close()
    if breach := reply.breach:
        text, why = breach
        _latched(partners, lambda writing: hold(writing, _now(writing, partners, sitting), tidied(text), speaker, why))
        raise QuarantinedError(QUARANTINED)
    if opening and not reply.calls_tools and (said := _said(reply.text, history, opening, names)):
        _latched(partners, lambda its: Recorder(partners, its, _now(its, partners, sitting)).reply(opening, said))
    yield from ending


def _latched(partners: Partners, work: Callable[[Writing], T]) -> T:
    """So that no turn lands between a player's and the narrator's answer to it."""
    seat = partners.seat
    with latched(seat.store, f"play/{seat.universe}/{seat.story.uid}"):
        return write(seat.store, seat.viewer, seat.universe, work)


def _begin(partners: Partners, history: History) -> tuple[Sitting | None, Opening | None]:
    if history.ask in (Ask.QUIET, Ask.UNKNOWN):
        return find_sitting(partners.seat.store, partners), None

    def take(writing: Writing) -> tuple[Sitting, Opening | None]:
        sitting = find_sitting(writing.transaction, partners) or begin_sitting(writing, partners)
        return sitting, Recorder(partners, writing, sitting).take(history)

    return _latched(partners, take)


def _now(writing: Writing, partners: Partners, sitting: Sitting | None) -> Sitting:
    if sitting is None:
        return begin_sitting(writing, partners)
    return sitting_at(writing.transaction, sitting.scene.universe, sitting.scene.uid)


def _screen(partners: Partners, sitting: Sitting | None, history: History, speaker: str | None) -> Screen:
    seat = partners.seat
    if history.ask is Ask.QUIET:
        return Screen()
    if sitting:
        return screen_at(seat.store, seat.view, sitting, speaker)
    return screen_for(seat.store, seat.view.as_keeper(), partners.company, is_speech=bool(speaker), speaker=speaker)


def _said(reply: str, history: History, opening: Opening, names: Names) -> Said | None:
    """As a client would keep it. Where it keeps something else, its next history says so."""
    text, member = tidied(reply), history.member
    if (label := LABEL.match(text)) and name_key(label[1]) in (*names.character, name_key(member or "")):
        text = text[label.end() :]
    if opening.continues and opening.last:
        gap = reply[: len(reply) - len(reply.lstrip())] or " " * (not text.startswith(tuple(",.;:!?")))
        text, member = f"{opening.last.text}{gap}{text}", history.said[-1].member
    elif member:
        text = f"{member}: {text}"
    with suppress(NonsenseError):
        return Said(False, as_turn(text), member)
    return None
