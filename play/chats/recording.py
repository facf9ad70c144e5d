"""Brings a scene's turns into line with a client's history, and then adds the reply."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from graph.chats.citations import any_is_cited
from graph.chats.sightings import sightings
from graph.errors import ErrorCode, RefusedError, refusal
from graph.protection.quarantine import is_quarantined, screen_at
from graph.stage.sittings import Sitting, sitting_at
from graph.stories import timelines, transcripts
from graph.stories.lifecycle import must_take_turns
from graph.stories.models import Speaker, Turn, TurnKind
from graph.stories.writing import Writing
from play.chats.aligning import FEW, Plan, align
from play.chats.histories import Ask, History
from play.chats.partners import Partners
from play.chats.said import Kept, Said, key_of, tidied
from play.drivers.contract import NonsenseError
from play.loop.nonsense import as_turn
from play.loop.seats import todays

# In turns: how far back an edit or a deletion is noticed.
WINDOW = 60
# In messages: the most that one request records, and the most new ones that need not be looked for elsewhere.
MOST_NEW, _UNREMARKABLE = 2_000, 8


@dataclass(frozen=True)
class Opening:
    """Where a reply belongs: after the scene's last turn, in its place, or at its end."""

    last: Turn | None
    rerolls: bool
    continues: bool


@dataclass
class Recorder:
    partners: Partners
    writing: Writing
    sitting: Sitting

    def take(self, history: History) -> Opening | None:
        """None if the reply had better wait for the next history."""
        must_take_turns(self.sitting.story, self.sitting.scene)
        recent = self.sitting.turns(self.writing.transaction, self.sitting.length - WINDOW)
        turns = [each for each in recent if each.author == self.partners.author]
        # What someone else has followed is part of their game too.
        floor = max(
            [self.sitting.sealed, *(each.position + 1 for each in recent if each.author != self.partners.author)]
        )
        while True:
            plan = align([_kept(each, each.position >= floor) for each in turns], history)
            cut = self._cut(plan, turns)
            touched = [each for at, each in enumerate(turns) if at >= cut or at in _changed(plan, turns)]
            if not any_is_cited(self.writing, touched) and (
                cut == len(turns) or self._rewind(turns[cut].position, len(plan.dropped))
            ):
                break
            floor = touched[0].position + 1
        for at in sorted(at for at in plan.reworded if at < cut):
            self._reword(turns[at], plan.reworded[at])
        for at in (at for at in range(cut, len(turns)) if at not in plan.dropped):
            self._restore(turns[at], plan.reworded.get(at))
        for each in self._unseen(plan, history):
            if self._may_keep(each, holds=True):
                self._append(each)
        last = self._last()
        continues = history.ask is Ask.CONTINUE
        if not plan.is_sure or (continues and not (last and last.position >= floor and _says(last, history.said[-1]))):
            return None
        return Opening(last, plan.rerolls, continues)

    def reply(self, opening: Opening, said: Said) -> None:
        """Unless the scene has moved on meanwhile."""
        last = self._last()
        if (last and (last.uid, last.serial)) != (opening.last and (opening.last.uid, opening.last.serial)):
            return
        is_full = last is not None and len(last.swipes or ()) >= transcripts.MOST_SWIPES
        # It is refused if canon has come to cite the turn.
        with suppress(RefusedError):
            if last and (opening.continues or (opening.rerolls and is_full)):
                transcripts.rewrite(self.writing, self.sitting, last, text=said.text, **self._voice(said))
            elif last and opening.rerolls:
                transcripts.add_swipe(self.writing, self.sitting, last.but(**self._voice(said)), said.text)
            else:
                self._append(said)

    def _cut(self, plan: Plan, turns: Sequence[Turn]) -> int:
        """The first of the turns that must go, if only to be added again on a new timeline."""
        shared = (at for at in _changed(plan, turns) if turns[at].position < self.sitting.inherited)
        return min([*plan.dropped, *shared], default=len(turns))

    def _rewind(self, position: int, lost: int) -> bool:
        """A slip is undone, and more than that is kept on the timeline that is left. False if it cannot be done."""
        if (lost > FEW or position < self.sitting.inherited) and self._may_fork():
            with suppress(RefusedError):
                self.sitting = timelines.fork(self.writing, self.sitting, position)
                return True
        with suppress(RefusedError):
            transcripts.take_back(self.writing, self.sitting, position)
            self._reread()
            return True
        return False

    def _may_fork(self) -> bool:
        seat = self.partners.seat
        present = todays(self.writing.transaction, seat.view, self.sitting.scene.participants)
        return seat.viewer.sees_all or {*present} & {*seat.party} <= {*seat.view.knowers}

    def _reword(self, turn: Turn, said: Said) -> None:
        swipe = next((at for at, each in enumerate(turn.swipes or ()) if key_of(each["text"]) == said.key), None)
        # An edit is not worth failing a request for.
        with suppress(RefusedError):
            if swipe is not None:
                transcripts.choose_swipe(self.writing, self.sitting, turn.but(**self._voice(said)), swipe)
            elif self._may_keep(said, holds=False):
                transcripts.rewrite(self.writing, self.sitting, turn, text=said.text, **self._voice(said))
        self._reread()

    def _restore(self, turn: Turn, said: Said | None) -> None:
        values = {name: getattr(turn, name) for name in ("speaker", "entity", "kind", "swipes", "swipe")}
        turn, self.sitting = transcripts.append(self.writing, self.sitting, turn.author, turn.text, **values)
        if said:
            self._reword(turn, said)

    def _unseen(self, plan: Plan, history: History) -> Sequence[Said]:
        """The new messages, less those that an import, another scene or a far earlier part of this one has."""
        new = plan.added
        if len(new) > (1 if len(plan.anchors) < 2 else _UNREMARKABLE):
            seat, texts = self.partners.seat, [each.text for each in new[-WINDOW:] + new[:WINDOW]]
            for stretch in sightings(self.writing.transaction, seat.view, seat.story.uid, texts):
                there = align([Kept(*each) for each in stretch], replace(history, said=plan.added, ask=Ask.REPLY))
                is_telling = len(there.anchors) > 1 or any(not stretch[at][0] for at, _ in there.anchors)
                new = min(new, there.added, key=len) if is_telling and there.is_sure else new
        if len(new) > MOST_NEW:
            message = f"The history has {len(new):,} new messages; the limit is {MOST_NEW:,}. Use `canonry import`."
            raise refusal(ErrorCode.TOO_LARGE, message, "messages")
        return new

    def _may_keep(self, said: Said, *, holds: bool) -> bool:
        """A reply that comes back in a history is judged as it was in coming, unless a keeper vouches for it."""
        if said.is_user:
            return True
        try:
            as_turn(said.text)
        except NonsenseError:
            return False
        entity = self._voice(said)["entity"]
        if self.partners.seat.viewer.keeps:
            return True
        if holds:
            return not is_quarantined(self.writing, self.sitting, said.text, entity)
        return not screen_at(self.writing.transaction, self.writing.view, self.sitting, entity).check(said.text)

    def _append(self, said: Said) -> None:
        author, text = self.partners.author, tidied(said.text)
        _, self.sitting = transcripts.append(self.writing, self.sitting, author, text, **self._voice(said))

    def _voice(self, said: Said) -> dict[str, Any]:
        partners = self.partners
        if said.is_user:
            return {"speaker": Speaker.PLAYER, "entity": partners.user, "kind": TurnKind.DIALOGUE}
        if partners.character is None and partners.seat.viewer.sees_all:
            return {"speaker": Speaker.GM, "entity": None, "kind": TurnKind.NARRATION}
        # A player writes the narrator's prompt and can reword its replies, so they get no game master's authority.
        entity = partners.character.uid if partners.character and not said.member else None
        kind = TurnKind.DIALOGUE if partners.character else TurnKind.NARRATION
        return {"speaker": Speaker.CHARACTER, "entity": entity, "kind": kind}

    def _last(self) -> Turn | None:
        return next(iter(self.sitting.turns(self.writing.transaction, self.sitting.length - 1)), None)

    def _reread(self) -> None:
        self.sitting = sitting_at(self.writing.transaction, self.sitting.scene.universe, self.sitting.scene.uid)


def _kept(turn: Turn, is_free: bool) -> Kept:
    return Kept(turn.speaker == Speaker.PLAYER, turn.text, is_free, tuple(each["text"] for each in turn.swipes or ()))


def _changed(plan: Plan, turns: Sequence[Turn]) -> list[int]:
    return [*plan.reworded, *[len(turns) - 1] * plan.rerolls]


def _says(turn: Turn, said: Said) -> bool:
    return turn.speaker != Speaker.PLAYER and key_of(turn.text) == said.key
