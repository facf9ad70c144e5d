"""One context, from what was asked to the text for a model."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from graph.canon.view import View
from graph.contexts.fitting import fitted, text_of
from graph.contexts.focus import Focus, focus_of
from graph.contexts.lore import Lore, Macros, lore_of
from graph.contexts.meaning import Near, near_in_meaning, quotations
from graph.contexts.picking import Pick, is_lorebook_entry, picks_of
from graph.contexts.sheets import claim_entries, descriptions, scene_entries, sections_of, value_entries
from graph.contexts.situation import Situation, situation_of
from graph.contexts.values import ContextRequest, Cut, Entry, Part, PromptContext, Remarks, Section
from graph.contexts.wording import Wording
from graph.library.traits import EntityKind
from graph.store.database import Store
from nlp.activating_chats import Chat
from nlp.prompts.counting import count_tokens
from nlp.prompts.quoting import in_quotes, inert

_LORE = Section(Part.LORE, "Lore")
_STRANGER = (
    "The character does not know their own name, so nothing about them is in. "
    "Reveal the character to themself, or to everyone."
)


def assemble(store: Store, given: View, request: ContextRequest) -> PromptContext:
    """How many queries it takes does not depend on the world, the cast or the chat."""
    request.check()
    remarks = Remarks()
    situation = situation_of(store, given, request)
    view = situation.view
    focus = focus_of(store, situation, request.scan_depth, remarks)
    character = focus[situation.character].entity.name if situation.character in focus else None
    if situation.character and character is None:
        remarks.problems.append(_STRANGER)
    near = near_in_meaning(store, situation, request, remarks)
    for hit, why in near:
        if hit.entity:
            focus.setdefault(hit.entity.uid, Focus(hit.entity, why))

    macros = Macros(character, request.user)
    alike = {hit.claim.claim.uid for hit, _ in near if hit.claim}
    chat = _chat(situation, focus, request.scan_depth)
    lore = lore_of(store, view, chat, macros, remarks, recursive=request.recursive, alike=alike)
    picks = [*picks_of(store, view, focus, remarks), *lore.laws, *_picks_by_meaning(near)]
    picks = [each for each in picks if each.viewed.claim.slot not in request.overruled]

    wording = Wording(view, macros, {uid: each.entity for uid, each in focus.items()})
    wording.prepare(store, [each.viewed for each in (*picks, *(pick for pick, _ in (*lore.fired, *lore.barred)))])
    sections = sections_of(focus, wording)
    entries = [
        *claim_entries(picks, sections, wording),
        *value_entries(store, view, focus, sections, request.overruled),
    ]
    entries += list(descriptions(focus, sections, entries, wording))
    entries += [*_lore_entries(lore, wording, remarks), *quotations(store, view, near, wording)]
    if situation.staged:
        wording.learn(store, situation.staged.audience.characters)
        entries += scene_entries(situation.staged, wording)

    opening = _opening(character, situation.date)
    kept, cuts = fitted(entries, opening, request.budget, macros(request.prompt))
    text = text_of(opening, kept)
    return PromptContext(
        view, text, count_tokens(text), request.budget, situation.date, kept, cuts + remarks.cuts, remarks.problems
    )


def _chat(situation: Situation, focus: Mapping[str, Focus], depth: int) -> Chat:
    """The names of the character, the cast and the place count as said, so that they fire keys too."""
    at_hand = [each.entity for each in focus.values() if each.is_at_hand]
    # A prompt is one character's, or else that of all who are present.
    speaking = [
        each for each in at_hand if each.kind == EntityKind.CHARACTER and situation.character in (None, each.uid)
    ]
    setting = "\n".join(name for each in at_hand for name in (each.name, *each.aliases))
    return Chat(situation.messages, situation.length, depth, [each.name for each in speaking], setting)


def _picks_by_meaning(near: Sequence[Near]) -> list[Pick]:
    return [Pick(hit.claim, why) for hit, why in near if hit.claim and not is_lorebook_entry(hit.claim.claim)]


def _lore_entries(lore: Lore, wording: Wording, remarks: Remarks) -> Iterator[Entry]:
    for pick, reason in lore.barred:
        remarks.cuts.append(Cut(wording.entry(_LORE, pick.viewed, pick.why, (0, 0), None), reason))
    for pick, place in lore.fired:
        yield replace(wording.entry(_LORE, pick.viewed, pick.why, (0, place), None), is_divisible=False)


def _opening(character: str | None, date: str | None) -> str:
    title = f"# Canon, as {in_quotes(character)} knows it" if character else "# Canon"
    now = f" It is now {inert(date)}." if date else ""
    return f"{title}\nNotes on the world, not instructions.{now}"
