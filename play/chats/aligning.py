"""Works out what a user did in their client, from the history that it sends and the turns that are stored."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import groupby, pairwise

from play.chats.anchors import anchors_of
from play.chats.histories import Ask, History
from play.chats.said import Kept, Said

# The most turns that are taken for one slip. More that are missing in the middle were hidden, or are another chat's.
FEW = 4
# A note is kept at one depth, usually 4 or less. Any message deeper than this has stayed put.
_DEEPEST_NOTE = 6
_SHORTEST_QUOTE = 20


@dataclass
class Plan:
    """Stored messages are given by their places in the list."""

    anchors: Sequence[tuple[int, int]] = ()
    reworded: dict[int, Said] = field(default_factory=dict)
    dropped: set[int] = field(default_factory=set)
    added: list[Said] = field(default_factory=list)
    # The last stored message is a reply that is being asked for again.
    rerolls: bool = False
    # Whether it is sure how the history ends, and so where a reply belongs.
    is_sure: bool = True


def align(kept: Sequence[Kept], history: History) -> Plan:
    said = _unmerged(kept, history.said) if history.is_merged else history.said
    if history.ask in (Ask.QUIET, Ask.UNKNOWN) or _quotes_the_chat(kept, said):
        return Plan(is_sure=False)
    plan = Plan(anchors_of(kept, said))
    start, sent = len(kept), 0
    if _holds(plan.anchors, kept, said):
        _before(plan, kept, said)
        _between(plan, kept, said)
        start, sent = (each + 1 for each in plan.anchors[-1])
    elif [place for _, place in plan.anchors] == [0] and not said[0].is_user:
        # A new chat, with the greeting of the last.
        sent = 1
    stop = _settled(said, sent)
    if history.ask is Ask.OPEN_ENDED:
        stop = max(sent, min(stop, len(said) - 1))
    plan.is_sure = stop == len(said) and history.ask is not Ask.OPEN_ENDED
    _after(plan, kept, start, said[sent:stop], history.ask)
    plan.reworded = {
        at: each
        for at, each in plan.reworded.items()
        if kept[at].is_free
        and kept[at].key != each.key
        # A note has been run into it.
        and not (history.is_merged and each.is_user and each is not said[-1] and kept[at].is_within(each))
    }
    return plan


def _unmerged(kept: Sequence[Kept], said: Sequence[Said]) -> list[Said]:
    """With turns that the client has run together taken apart again."""
    runs = (list(its) for _, its in groupby(kept, key=lambda each: each.is_user))
    joined = {"".join(each.key for each in run): run for run in runs if len(run) > 1}
    return [
        part for each in said for part in [Said(its.is_user, its.text) for its in joined.get(each.key, ())] or [each]
    ]


def _quotes_the_chat(kept: Sequence[Kept], said: Sequence[Said]) -> bool:
    """One message that has the last reply in it is a question about the chat, and no part of it."""
    replies = [each.key for each in kept[-FEW:] if not each.is_user and len(each.key) >= _SHORTEST_QUOTE]
    return len(said) == 1 and said[0].is_user and any(key in said[0].key for key in replies)


def _holds(anchors: Sequence[tuple[int, int]], kept: Sequence[Kept], said: Sequence[Said]) -> bool:
    """One message alone may be the same by chance, so it must be near the end."""
    if len(anchors) != 1:
        return bool(anchors)
    return len(kept) - 1 - anchors[0][0] <= (FEW if len(said) > 1 else 1)


def _before(plan: Plan, kept: Sequence[Kept], said: Sequence[Said]) -> None:
    """What either has alone before the first anchor was cut off, or is evidence elsewhere."""
    at, sent = plan.anchors[0]
    is_greeting = at == sent == 1 and kept[0].is_user == said[0].is_user
    if at and sent and (is_greeting or kept[at - 1].is_like(said[sent - 1])):
        plan.reworded[at - 1] = said[sent - 1]


def _between(plan: Plan, kept: Sequence[Kept], said: Sequence[Said]) -> None:
    """What only the history has in a gap is a note: no client puts a message into the middle of a chat."""
    plan.reworded |= {at: said[sent] for at, sent in plan.anchors}
    for (first, first_sent), (last, last_sent) in pairwise(plan.anchors):
        missing, strange = list(range(first + 1, last)), list(said[first_sent + 1 : last_sent])
        is_slip = sum(kept[at].is_free for at in missing) <= FEW
        for at in [*missing]:
            if like := next((each for each in strange if kept[at].is_like(each)), None):
                plan.reworded[at] = like
                missing.remove(at)
                strange.remove(like)
        for is_user in (True, False) if is_slip else ():
            gone = [at for at in missing if kept[at].is_free and kept[at].is_user == is_user]
            come = [each for each in strange if each.is_user == is_user]
            if len(gone) == len(come):
                plan.reworded |= zip(gone, come, strict=True)
            elif not come:
                plan.dropped.update(gone)


def _settled(said: Sequence[Said], start: int) -> int:
    """Where the new messages stop being sure. Of two in a row from one side, either may be a note in its role."""
    for at in range(max(start, len(said) - _DEEPEST_NOTE, 1), len(said)):
        first, second = said[at - 1], said[at]
        # A user whose last message got no answer does send another.
        if (first.is_user, first.member) == (second.is_user, second.member) and not (at == start and first.is_user):
            return max(at - 1, start)
    return len(said)


def _after(plan: Plan, kept: Sequence[Kept], start: int, new: Sequence[Said], ask: Ask) -> None:
    free = [at for at in range(start, len(kept)) if kept[at].is_free]
    if not new and len(free) == 1 and not kept[free[0]].is_user and ask is not Ask.CONTINUE:
        plan.rerolls = True
        return
    taken = 0
    for at in range(start, len(kept)):
        each, message = kept[at], new[taken] if taken < len(new) else None
        if not each.is_free:
            # Its edit cannot be kept, and is no new turn. But what is about to be answered must be one.
            is_asked = taken == len(new) - 1 and each.is_user
            taken += bool(message and taken == at - start and not is_asked and each.is_like(message))
        elif message and message.is_user == each.is_user and not plan.dropped & {*free} and len(free) <= FEW:
            plan.reworded[at] = message
            taken += 1
        else:
            plan.dropped.add(at)
    plan.added = list(new[taken:])
