"""Finds which of a history's messages are stored ones."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from play.chats.said import Kept, Said

# How many messages are compared: of the history, up to the last that looks stored, and after it.
_BEFORE, _AFTER = 80, 20
# A short message is often repeated, so it is not worth leaping a long gap for. Any other is.
_SHORT, _FOR_SHORT, _FOR_LONG = 20, 60, 100
_FOR_A_GAP, _FOR_A_LEAP = 20, 80
_NEAR = _FOR_A_LEAP // _FOR_A_GAP


@dataclass(frozen=True)
class _Chain:
    score: int = 0
    link: tuple[int, int] | None = None
    before: "_Chain | None" = None


def anchors_of(kept: Sequence[Kept], said: Sequence[Said]) -> list[tuple[int, int]]:
    """Pairs of places in both, in order: the best local alignment, and of equals the one that ends latest."""
    places: dict[tuple[bool, str], list[int]] = {}
    for at, each in enumerate(kept):
        for key in each.keys:
            places.setdefault((each.is_user, key), []).append(at)
    chains: dict[tuple[int, int], _Chain] = {}
    # For each stored message, the best chain that ends before it in the history so far.
    best = [_Chain()] * (len(kept) + 1)
    for sent in _window(kept, said):
        message = said[sent]
        found = places.get((message.is_user, message.key), [])
        for at in found:
            ways = [(0, _Chain()), (best[at].score - _FOR_A_LEAP, best[at])]
            near = ((down, back) for down in reversed(range(_NEAR)) for back in reversed(range(_NEAR)))
            for down, back in near:
                if chain := chains.get((at - 1 - down, sent - 1 - back)):
                    ways.append((chain.score - _FOR_A_GAP * max(down, back), chain))
            score, before = max(reversed(ways), key=lambda way: way[0])
            worth = _FOR_SHORT if len(message.key) < _SHORT else _FOR_LONG
            chains[at, sent] = _Chain(score + worth, (at, sent), before)
        for at in range(len(kept)) if found else ():
            best[at + 1] = max(chains.get((at, sent), best[0]), best[at + 1], best[at], key=lambda each: each.score)
    # What would be left over at the end of the transcript counts a little against it.
    end = max(chains, key=lambda link: (chains[link].score + 2 * link[0], link), default=None)
    links, last = [], chains[end] if end else None
    while last and last.link:
        links.append(last.link)
        last = last.before
    return links[::-1]


def _window(kept: Sequence[Kept], said: Sequence[Said]) -> range:
    pairs = {(first.key, second.key) for first, second in pairwise(kept)}
    keys = {key for each in kept for key in each.keys}
    last = next((at for at in reversed(range(1, len(said))) if (said[at - 1].key, said[at].key) in pairs), None)
    if last is None:
        last = next((at for at in reversed(range(len(said))) if said[at].key in keys), -1)
    return range(max(last + 1 - _BEFORE, 0), min(last + 1 + _AFTER, len(said)))
