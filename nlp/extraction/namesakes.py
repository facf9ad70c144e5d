"""Two who bear one name are one entity. What is said of the lesser must not go to the other."""

from __future__ import annotations

from collections.abc import Iterable

from nlp.extraction.entities import Named
from nlp.extraction.nouns import ANIMALS, is_trade
from nlp.extraction.statements import Statement

# In passages: a silence that parts someone who had only a given name from the one who comes with a surname.
_SILENCE = 20


def first_sure_passage(named: Named) -> int:
    """Before this passage, plain "Tam" may be someone other than the Tam Roe whom the story has yet to meet."""
    words = named.entity.name.lower().split()
    if named.entity.kind != "CHARACTER" or len(words) < 2 or any(each.known for each in named.mentions):
        return 0
    full = min((each.paragraph.index for each in named.mentions if each.key != words[0]), default=0)
    early = [each.paragraph.index for each in named.mentions if each.paragraph.index < full]
    return full if early and full - max(early) > _SILENCE else 0


def named_after_people(statements: Iterable[Statement]) -> set[tuple[int, str]]:
    """The descriptions that make an animal of someone with a trade: the dog is called after the general."""
    called = {each.calls for each in statements if each.calls is not None}
    traders = {entity for entity, noun in called if is_trade(noun)}
    return {(entity, noun) for entity, noun in called if entity in traders and noun in ANIMALS}
