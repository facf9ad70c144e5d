"""Adds canon to a client's prompt, within the model's context."""

from collections.abc import Sequence
from dataclasses import replace

from graph.canon.entity_reads import entities_by_id
from graph.contexts.assembling import assemble
from graph.contexts.values import LONGEST_PROMPT, ContextRequest
from graph.stage.rulings import Thing
from graph.stage.sittings import Sitting
from nlp.activating_chats import Message
from nlp.llm.usage import cut_to, tokens_in
from nlp.prompts.quoting import in_quotes, inert
from play.chats.histories import INSTRUCTING, START, History, Raw, history_start, text_of
from play.chats.partners import Partners
from play.drivers.contract import Task
from play.drivers.prompts import notes_of
from play.loop.briefing import Client, brief, moment_at

# Of the context: the most that the parts of a briefing come to, and the least that is cleared for them.
_BRIEFING, _LEAST = 0.6, 0.2
# In tokens: what a chat template adds to a message, and the line that says who answers.
_FRAME, _CASTING = 4, 60


def with_canon(
    partners: Partners,
    sitting: Sitting | None,
    messages: Sequence[Raw],
    history: History,
    context: int,
    reply: int,
    *,
    rerolls: bool,
) -> list[Raw]:
    whole = context - min(reply, context // 2) - _CASTING
    messages = _shortened(messages, whole - int(context * _LEAST))
    room = whole - sum(map(_cost, messages))
    prompt = "\n".join(map(text_of, messages))
    seat, character = partners.seat, partners.character
    (user,) = entities_by_id(seat.store, [(seat.view.common_to(partners.company), partners.user)])
    names = {True: user.name if user else None, False: character.name if character else None}
    shown = history.said[-sum(each["role"] in ("user", "assistant") for each in messages) :]
    said = [Message(each.text, each.member or names[each.is_user]) for each in shown]
    client = Client(prompt[:LONGEST_PROMPT], said, None if seat.viewer.sees_all else partners.user)
    notes = _notes(partners, sitting, client, min(context, int(room / _BRIEFING)), rerolls) if room > 0 else ""
    if character:
        # A context that is for two does not know which of them the macro means.
        notes = notes.replace("{{char}}", inert(character.name))
    if tokens_in(notes) > room > 0:
        notes = cut_to(notes, room).rpartition("\n")[0]
    if messages[0]["role"] in INSTRUCTING:
        return [_extended(messages[0], notes), *messages[1:]] if notes else list(messages)
    part = f"You are {in_quotes(character.name)}, a character in a story." if character else "You narrate a story."
    part += f" The user plays {in_quotes(user.name)}." if user else ""
    return [{"role": "system", "content": f"{part}\n\n{notes}".strip()}, *messages]


def _notes(partners: Partners, sitting: Sitting | None, client: Client, context: int, rerolls: bool) -> str:
    seat, character = partners.seat, partners.character
    if sitting is None:
        view = seat.view.common_to(partners.company if client.asker else partners.company[-1:])
        own = None if view.in_common else partners.company[-1]
        request = ContextRequest(own, messages=client.messages, budget=context // 4, prompt=client.prompt)
        return assemble(seat.store, view, request).text
    moment = replace(moment_at(seat, sitting.scene.uid, without=rerolls), client=client)
    if character:
        return notes_of(brief(moment, Task.SPEAK, Thing(uid=character.uid), context))
    return notes_of(brief(moment, Task.REPLY, None, context))


def _cost(message: Raw) -> int:
    return tokens_in(text_of(message) + str(message.get("tool_calls") or "")) + _FRAME


def _shortened(messages: Sequence[Raw], tokens: int) -> list[Raw]:
    """Without the oldest exchanges, as the client would have it with a smaller context. The last always stays."""
    over, start = sum(map(_cost, messages)) - tokens, history_start(messages)
    talk = [at for at, each in enumerate(messages) if at > (-1 if start is None else start)]
    talk = [at for at in talk if messages[at]["role"] not in INSTRUCTING]
    # It resumes at a user's message, so that roles still alternate and no tool's result loses its call.
    resumes = [place for place, at in enumerate(talk) if messages[at]["role"] == "user"]
    cut = 0
    for place in resumes:
        if over <= 0:
            break
        over, cut = over - sum(_cost(messages[at]) for at in talk[cut:place]), place
    gone = set(talk[:cut])
    return [each for at, each in enumerate(messages) if at not in gone]


def _extended(first: Raw, notes: str) -> Raw:
    """Some chat templates take only one system message, so the notes join the first."""
    content = first.get("content") or ""
    if isinstance(content, list):
        return {**first, "content": [*content, {"type": "text", "text": notes}]}
    at = marker.start() if (marker := START.search(content)) else len(content)
    return {**first, "content": "\n\n".join(filter(None, [content[:at].rstrip(), notes, content[at:]]))}
