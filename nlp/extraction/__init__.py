"""Entities and facts from prose, with no language model. Each comes with an exact quotation."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from nlp.extraction.entities import find_entities
from nlp.extraction.facts import find_facts
from nlp.extraction.known import KnownNames
from nlp.extraction.mentions import find_mentions
from nlp.extraction.paragraphs import parse
from nlp.extraction.referents import Referents
from nlp.extraction.topics import find_topics
from nlp.extraction.usage import Usage
from nlp.extraction.values import CONFIDENT, Extraction, FoundAlias, FoundEntity, FoundFact, Kind, KnownEntity
from nlp.progress import Progress, silent
from nlp.readers.passages import Passage

if TYPE_CHECKING:
    from spacy.language import Language

__all__ = ["CONFIDENT", "Extraction", "FoundAlias", "FoundEntity", "FoundFact", "Kind", "KnownEntity", "extract"]


def extract(
    passages: Sequence[Passage], parser: Language, progress: Progress = silent, known: Sequence[KnownEntity] = ()
) -> Extraction:
    """Read all the passages of one source, in order. It blocks, so keep it off the event loop."""
    paragraphs = parse(passages, parser, progress)
    usage = Usage(paragraphs, parser)
    names = KnownNames(known, passages)
    mentions = names.among(paragraphs, find_mentions(paragraphs, usage), usage)
    headings, stated_kinds = find_topics(paragraphs, mentions, usage)
    named = find_entities([*mentions, *map(names.marked, headings)], stated_kinds, usage, parser)
    facts = find_facts(paragraphs, Referents(named, usage))
    return Extraction(tuple(each.entity for each in named), tuple(facts))
