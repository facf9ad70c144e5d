"""The pairs of entities whose names are alike. They meet under shared keys, so no two others are ever compared."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass
from enum import IntEnum
from itertools import combinations
from typing import NamedTuple

from graph.canon.claims import Name
from graph.canon.entity import Entity
from graph.reconciling.forms import Form, differ, form_of, is_misspelt, is_shortened, short_forms, skeleton, slips
from graph.reconciling.survey import Survey

# A key that more have is a pattern, such as "Guard 1" to "Guard 90", and no sign of a duplicate.
_CROWD = 12


class Sign(IntEnum):
    """The surest first."""

    SHARED = 0
    REWORDED = 1
    TITLED = 2
    SHORTENED = 3
    MISSPELT = 4


class Called(NamedTuple):
    entity: Entity
    name: Name
    form: Form

    @property
    def is_chief(self) -> bool:
        return self.name.key == self.entity.names[0].key


@dataclass(frozen=True)
class Likeness:
    sign: Sign
    # Where one name says less than the other, it is this one.
    lesser: Called
    fuller: Called


def likenesses(survey: Survey) -> list[Likeness]:
    names = [
        Called(entity, name, form_of(str(name.text), entity.kind))
        for entity in survey.entities.values()
        for name in {each.key: each for each in reversed(survey.open_names(entity))}.values()
    ]
    chiefs = [each for each in names if each.is_chief]
    # Whom each short form could mean, whether or not it will be proposed.
    meanings = _blocks(
        ((each.entity.kind, words), each)
        for each in names
        for words in {each.form.words, *short_forms(each.form, each.entity.kind)}
    )
    found = [*_shared(names, meanings), *_reworded(chiefs), *_shortened(chiefs, meanings), *_misspelt(chiefs)]
    return sorted(found, key=lambda each: each.sign)


def _blocks(keyed: Iterable[tuple[Hashable, Called]]) -> dict[Hashable, list[Called]]:
    blocks: defaultdict[Hashable, list[Called]] = defaultdict(list)
    for key, called in keyed:
        blocks[key].append(called)
    return {key: block for key, block in blocks.items() if 1 < len(block) <= _CROWD}


def _chief_form(called: Called) -> Form:
    return form_of(called.entity.name, called.entity.kind)


def _shared(names: list[Called], meanings: dict[Hashable, list[Called]]) -> Iterator[Likeness]:
    for block in _blocks(((each.entity.kind, each.name.key), each) for each in names).values():
        one, other, *more = sorted(block, key=lambda each: not each.is_chief)
        form, kind = one.form, one.entity.kind
        meant = {each.entity.uid for each in meanings.get((kind, form.words), ()) if each.form.titles >= form.titles}
        if more or len(meant) != 2 or other.is_chief:
            continue
        # Ansa Roe and Tam Roe may both be called Roe, and any two officers the Captain.
        is_part = [form.words in short_forms(_chief_form(each), kind) for each in (one, other)]
        is_apart = not one.is_chief and (all(is_part) or form.is_common)
        own, others = _chief_form(one), _chief_form(other)
        # Old Tom may be an alias of Captain Voss, but no alias makes Aegon II Aegon III.
        is_apart |= differ(own, others) and not (one.is_chief and set(own.core).isdisjoint(others.core))
        if not is_apart:
            yield Likeness(Sign.SHARED, one, other)


def _reworded(chiefs: list[Called]) -> Iterator[Likeness]:
    keyed = (((each.entity.kind, skeleton(each.form, each.entity.kind)), each) for each in chiefs)
    for block in _blocks(keyed).values():
        for one, other in combinations(block, 2):
            is_respelt = one.form.titles == other.form.titles and one.name.key != other.name.key
            if is_respelt and not differ(one.form, other.form):
                yield Likeness(Sign.REWORDED, other, one)


def _shortened(chiefs: list[Called], meanings: dict[Hashable, list[Called]]) -> Iterator[Likeness]:
    for short in chiefs:
        others = [
            each
            for each in meanings.get((short.entity.kind, short.form.words), ())
            if each.entity is not short.entity and not (short.form.titles and each.form.titles and _clash(short, each))
        ]
        fullest = max(others, key=_fullness, default=None)
        if fullest is None or _fullness(fullest) <= _fullness(short):
            continue
        # With Ansa Roe and Tam Roe about, "Roe" could be either.
        forms = {fullest.form.words, *short_forms(fullest.form, short.entity.kind)}
        rivals = [each for each in others if each.entity is not fullest.entity]
        if any(
            each.form.words not in forms or _clash(each, fullest) or _is_namesake(each, short, fullest)
            for each in rivals
        ):
            continue
        if _clash(short, fullest) or differ(short.form, _chief_form(fullest)):
            continue
        if short.form.words == fullest.form.words:
            yield Likeness(Sign.TITLED, short, fullest)
        elif is_shortened(short.form, fullest.form):
            yield Likeness(Sign.SHORTENED, short, fullest)


def _clash(one: Called, other: Called) -> bool:
    return differ(one.form, other.form)


def _is_namesake(called: Called, *others: Called) -> bool:
    return any(called.name.key == other.name.key for other in others)


def _fullness(called: Called) -> tuple[int, int]:
    return len(called.form.words), len(called.form.titles)


def _misspelt(chiefs: list[Called]) -> Iterator[Likeness]:
    keyed = (((each.entity.kind, slip), each) for each in chiefs for slip in sorted(slips(each.form)))
    for block in _blocks(keyed).values():
        for one, other in combinations(block, 2):
            if not differ(one.form, other.form) and is_misspelt(one.form, other.form):
                yield Likeness(Sign.MISSPELT, other, one)
