"""What the keeper has planned: the next steps of outlines, and the clues to offer."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import chain, zip_longest

from graph.errors import listed, quoted
from graph.mysteries.cases import ClueKind
from nlp.articles import in_passing
from play.copilot.hooks.phrasing import short
from play.copilot.mysteries import checking as mysteries
from play.copilot.mysteries.clues import ClueStatus, Traced
from play.copilot.mysteries.ways import WAYS_NEEDED
from play.copilot.outlines import checking as outlines
from play.copilot.outlines.checking import StepStatus
from play.copilot.prep.sheet import Item
from play.copilot.threads.values import counted


def outline_items(every: Sequence[outlines.Checked]) -> Iterator[Item]:
    yield from _in_turn(_in_turn([_next_steps(each), _problems(each)]) for each in reversed(every))


def _next_steps(outline: outlines.Checked) -> Iterator[Item]:
    if any(each.has_happened for each in outline.endings):
        return
    suggested = [each for each in (*outline.milestones, *outline.endings) if each.status is StepStatus.SUGGESTED]
    coming = [each for each in outline.milestones if each.status is StepStatus.OPEN][:1]
    for each in (*suggested, *coming):
        lead = "Canon suggests" if each in suggested else "Still to come is"
        # A step is described in the past tense, as the claim that it will become.
        ahead = each.step.description and f"Once it is reached, canon can say: “{short(each.step.description, 140)}”"
        detail = short(each.reason, 140) if each.reason else ahead
        yield Item(
            f"{outline.arc.title}: {lead} {quoted(each.step.name)}. {detail or ''}",
            (*each.grounds, *(outline.grounds if not each.grounds else ())),
            entities=tuple(it.uid for it in each.needs),
        )


def _problems(outline: outlines.Checked) -> Iterator[Item]:
    return (Item(f"{outline.arc.title}: {each.message}", tuple(each.grounds)) for each in outline.problems)


def mystery_items(every: Sequence[mysteries.Checked], at_hand: Collection[str]) -> Iterator[Item]:
    yield from _in_turn(_in_turn([_clues(each, at_hand), _shortfalls(each)]) for each in reversed(every))


def _clues(mystery: mysteries.Checked, at_hand: Collection[str]) -> Iterator[Item]:
    """One for each conclusion in turn: core ones first, and of those the ones that the players have least of."""

    def found(each: mysteries.Weighed) -> int:
        return sum(clue.counts and clue.status is ClueStatus.FOUND for clue in each.clues)

    def offers(each: mysteries.Weighed) -> Iterator[Item]:
        placed = [clue for clue in each.clues if clue.counts and clue.status is ClueStatus.PLACED]
        placed.sort(key=lambda it: (not any(by.uid in at_hand for by in it.sources), it.clue.kind is ClueKind.BONUS))
        return (_offer(clue, each.conclusion.name) for clue in placed)

    unsolved = (each for each in mystery.conclusions if found(each) < WAYS_NEEDED)
    return _in_turn(map(offers, sorted(unsolved, key=lambda each: (not each.conclusion.is_core, found(each)))))


def _offer(clue: Traced, conclusion: str) -> Item:
    where = f"From {listed((in_passing(each.name) for each in clue.sources), 2)}" if clue.sources else "Anywhere"
    return Item(
        f"{where}: {short(clue.text, 140)} It points to {quoted(conclusion, 60)}.",
        tuple(clue.grounds),
        frozenset(each.uid for each in clue.grounds),
        tuple(each.uid for each in clue.sources),
    )


def _shortfalls(mystery: mysteries.Checked) -> Iterator[Item]:
    for each in sorted((each for each in mystery.conclusions if each.short), key=lambda each: -each.short):
        advice = each.suggestions[:1]
        has = f"{quoted(each.conclusion.name, 60)} has {counted(len(each.ways), 'way')} of the three that it needs."
        clues = (ground for clue in each.clues for ground in clue.grounds)
        grounds = (*clues, *(ground for it in advice for ground in it.grounds))
        yield Item(" ".join([has, *(it.text for it in advice)]), grounds)


def _in_turn(lists: Iterable[Iterable[Item]]) -> Iterator[Item]:
    """So that one long list does not crowd out the others."""
    return filter(None, chain.from_iterable(zip_longest(*lists)))
