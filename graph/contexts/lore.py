"""The world's laws, and the lorebook entries that the chat fires."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import lru_cache

from cypher.statements import statement
from graph.canon.claim_reads import claims_by_id
from graph.canon.view import View
from graph.contexts.focus import unread
from graph.contexts.picking import THE_WORLD, Pick
from graph.contexts.values import CutReason, Reason, Remarks, Why
from graph.errors import ErrorCode, quoted, refusal
from graph.store.database import Database
from nlp.activating import Cause, Firing
from nlp.activating_chats import Chat, activate
from nlp.activation import Activation
from nlp.prompts.quoting import expanded, in_quotes

_STANDING = statement("queries/contexts/standing")

MOST_ENTRIES, MOST_LAWS = 10_000, 40
_RANK = 4.0


@dataclass(frozen=True)
class Lore:
    laws: list[Pick]
    # In the order in which they take the budget, each with its place in the text.
    fired: list[tuple[Pick, int]]
    barred: list[tuple[Pick, CutReason]]


@dataclass(frozen=True)
class Macros:
    """Who `{{char}}` and `{{user}}` stand for."""

    character: str | None
    user: str | None

    def __call__(self, text: str) -> str:
        return expanded(text, self.character, self.user)


def lore_of(
    database: Database,
    view: View,
    chat: Chat,
    macros: Macros,
    remarks: Remarks,
    *,
    recursive: bool,
    alike: Collection[str],
) -> Lore:
    """`alike` are the ids of the claims that are near the chat in meaning."""
    rows = database.run(_STANDING, ask=view.ask(), entries=MOST_ENTRIES + 1, axioms=MOST_LAWS + 1)
    rows.sort(key=lambda row: row["place"])
    laws = [row for row in rows if not row["activation"]]
    stored = [row for row in rows if row["activation"]]
    if len(stored) > MOST_ENTRIES:
        raise refusal(ErrorCode.TOO_LARGE, f"This view has more than {MOST_ENTRIES:,} lorebook entries to scan.")
    if len(laws) > MOST_LAWS:
        remarks.cuts.append(unread("Newer laws of the world", THE_WORLD))

    entries = [(_settings(row["activation"], macros), macros(row["text"])) for row in stored]
    near = {at for at, row in enumerate(stored) if row["uid"] in alike}
    outcome = activate(entries, chat, recursive=recursive, alike=near)
    remarks.problems.extend(f"The key {quoted(key)} {why}." for key, why in outcome.problems.items())

    met = [*outcome.fired, *(firing for firing, _ in outcome.barred)]
    uids = [row["uid"] for row in (*laws[:MOST_LAWS], *(stored[each.entry] for each in met))]
    claims = {each.claim.uid: each for each in claims_by_id(database, [(view, uid) for uid in uids]) if each}

    def pick(firing: Firing, at: int = 0) -> Pick:
        reason, words = _why(firing, is_sticky=firing.entry in outcome.sticky)
        return Pick(claims[stored[firing.entry]["uid"]], Why(reason, words, _RANK + at / 2))

    in_text = sorted((each.entry for each in outcome.fired), key=lambda at: (entries[at][0].order, at))
    places = {entry: place for place, entry in enumerate(in_text)}
    return Lore(
        [Pick(claims[row["uid"]], THE_WORLD.later(2 * at)) for at, row in enumerate(laws[:MOST_LAWS])],
        [(pick(each, at), places[each.entry]) for at, each in enumerate(outcome.fired)],
        [(pick(each), CutReason(bar)) for each, bar in outcome.barred],
    )


_stored = lru_cache(maxsize=MOST_ENTRIES)(Activation.from_stored)


def _settings(stored: str, macros: Macros) -> Activation:
    settings = _stored(stored)
    if "{{" not in stored and "<" not in stored:
        return settings
    keys = {name: list(map(macros, getattr(settings, name))) for name in ("keys", "secondary_keys")}
    return settings.model_copy(update=keys)


def _why(firing: Firing, *, is_sticky: bool) -> tuple[Reason, str]:
    if firing.cause is not Cause.KEY:
        return Reason.CONSTANT, "it is always in"
    if firing.key is not None:
        return Reason.KEY, f"its key {in_quotes(firing.key)} occurs{' in another entry' if firing.step else ''}"
    if is_sticky:
        return Reason.STICKY, "it is sticky, and an earlier message fired it"
    return Reason.MEANING, "it is vectorized, and near the last messages in meaning"
