"""Fills a budget, and writes the text."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from graph.canon.claim_reads import ClaimStatus
from graph.canon.claims import ClaimKind
from graph.contexts.values import Cut, CutReason, Entry, Part, Section
from nlp.prompts.counting import count_tokens, shortened
from nlp.prompts.repeats import Said

# Until every entry has had its turn, no piece of prose takes more than this share, or this many tokens if that is more.
_SHARE, _FEWEST_TOKENS = 0.12, 80
_PARTS = list(Part)


def fitted(entries: Sequence[Entry], opening: str, budget: int, prompt: str) -> tuple[list[Entry], list[Cut]]:
    """Those that are in, in the order of the text, and the others, the most wanted first."""
    said, lines = Said(prompt), set(prompt.splitlines())
    # By subject, since two guards may be described alike.
    included: dict[str | None, Said] = defaultdict(Said)
    left = budget - count_tokens(opening)
    share = max(_FEWEST_TOKENS, int(budget * _SHARE))
    opened: set[Section] = set()
    kept: list[tuple[Entry, Entry]] = []
    cuts: list[Cut] = []
    is_lore_over = False
    for entry in sorted(entries, key=lambda each: (each.why.rank, _in_text(each))):
        if not entry.text:
            continue
        if entry.line in lines or said.has(entry.stored):
            cuts.append(Cut(entry, CutReason.IN_PROMPT))
            continue
        if _is_plain(entry) and included[_subject(entry)].has(entry.stored):
            cuts.append(Cut(entry, CutReason.REPEATED))
            continue
        is_lore = entry.section.part is Part.LORE
        heading = 0 if entry.section in opened else count_tokens(f"\n\n{entry.section.heading}")
        short = _within(entry, min(share, left - heading)) or _within(entry, left - heading)
        if short is None or (is_lore and is_lore_over):
            # As in SillyTavern, the first lorebook entry that does not fit shuts out the rest.
            is_lore_over |= is_lore
            cuts.append(Cut(entry, CutReason.BUDGET))
            continue
        left -= heading + _cost(short)
        opened.add(entry.section)
        kept.append((entry, short))
        if _is_plain(entry):
            included[_subject(entry)].add(short.text)
    final = []
    for whole, short in kept:
        final.append(_within(whole, left + _cost(short)) or short if short.is_shortened else short)
        left -= _cost(final[-1]) - _cost(short)
    return sorted(final, key=_in_text), cuts


def text_of(opening: str, entries: Sequence[Entry]) -> str:
    """Empty if there are no entries."""
    sections = groupby(entries, key=lambda each: each.section)
    blocks = ["\n".join([section.heading, *(each.line for each in its)]) for section, its in sections]
    return "\n\n".join([opening, *blocks]) if blocks else ""


def _cost(entry: Entry) -> int:
    return count_tokens(f"\n{entry.line}")


def _within(entry: Entry, tokens: int) -> Entry | None:
    if (cost := _cost(entry)) <= tokens:
        return entry
    text = shortened(entry.text, count_tokens(entry.text) - (cost - tokens) - 1) if entry.is_divisible else ""
    return replace(entry, text=text, is_shortened=True) if text else None


def _is_plain(entry: Entry) -> bool:
    """Whether it is prose that holds as it stands. The same words mean something else as a memory or an event."""
    if entry.claim is None:
        return bool(entry.stored) and not entry.labels
    is_background = entry.claim.claim.kind in (ClaimKind.CONTEXT, ClaimKind.FACT)
    return is_background and entry.claim.status is ClaimStatus.CURRENT


def _subject(entry: Entry) -> str | None:
    if entry.claim:
        return entry.claim.claim.subject or None
    return entry.entity.uid if entry.entity else None


def _in_text(entry: Entry) -> tuple[int, int, tuple[int, int]]:
    return _PARTS.index(entry.section.part), entry.section.place, entry.place
