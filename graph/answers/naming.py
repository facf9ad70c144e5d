"""Which entities a question's words name. Only the view's names are read, so a secret one is as an absent one."""

from collections.abc import Iterable
from dataclasses import dataclass

from cypher.statements import statement
from graph.answers.inquiry import Inquiry
from graph.canon.entity import Entity
from graph.canon.mentions import Mention, near_spellings, resolutions
from graph.library.traits import EntityKind
from nlp.names import matches_in_prose, name_key
from nlp.questions.readings import Question, Span
from nlp.questions.words import GRAMMAR

_NEIGHBOURS = statement("queries/entities/neighbouring_names")
_REACH = 8
_LONGEST_PART = 3


@dataclass(frozen=True)
class Names:
    """Each span with the entities that it may stand for."""

    meant: dict[Span, tuple[Entity, ...]]

    def stands(self, span: Span) -> bool:
        """ "The Reeve" in "the Reeve's House" is no mention of her."""
        return span in self.meant and not any(
            other.start <= span.start and span.end <= other.end and _uids(its) != _uids(self.meant[span])
            for other, its in self.meant.items()
        )

    @property
    def longest(self) -> dict[Span, tuple[Entity, ...]]:
        """Those that do not overlap, in the order of the question."""
        kept: list[Span] = []
        for span in sorted(self.meant, key=lambda each: (each.start - each.end, each.start)):
            if not any(_overlap(span, other) for other in kept):
                kept.append(span)
        return {span: self.meant[span] for span in sorted(kept)}


def whole_names(inquiry: Inquiry, question: Question) -> Names:
    resolved = resolutions(inquiry.database, [Mention(inquiry.view, span.text) for span in question.spans])
    meant = ((each.entity,) if each.entity else each.candidates for each in resolved)
    return Names({span: its for span, its in zip(question.spans, meant, strict=True) if its})


def with_parts(inquiry: Inquiry, question: Question, whole: Names) -> Names:
    """Also "Tamsin" for Tamsin Rook and "the bell" for the Great Bell."""
    spans = [each for each in _unclaimed(question, whole) if _may_be_a_part(question, each)]
    keys = [name_key(span.text) for span in spans]
    asks = [inquiry.view.ask(key=key, backwards=key[::-1]) for key in keys]
    near = [
        [row["uid"] for row in rows if row["key"].startswith(f"{key} ") or row["key"].endswith(f" {key}")]
        for key, rows in zip(keys, inquiry.database.ask(_NEIGHBOURS, asks, reach=_REACH), strict=True)
    ]
    inquiry.entities(uid for uids in near for uid in uids)
    meant = {}
    for span, uids in zip(spans, near, strict=True):
        fitting = [each for each in inquiry.entities(uids).values() if _is_part(span, each)]
        if fitting:
            meant[span] = tuple(sorted(fitting, key=lambda each: (each.names[0].sort, each.names[0].order)))
    return Names(whole.meant | meant)


def misspelt(inquiry: Inquiry, question: Question, names: Names) -> list[Entity]:
    """What the capitalised words that name nothing may have been meant for."""
    spans = [
        span
        for span in question.spans
        if span.start
        and not any(other.start <= span.start and span.end <= other.end for other in names.meant)
        and span.end - span.start <= _LONGEST_PART
        and all(each.is_capitalised for each in question.tokens[span.start : span.end])
    ]
    near = near_spellings(inquiry.database, [Mention(inquiry.view, span.text) for span in spans])
    named = _uids(each for its in names.meant.values() for each in its)
    return list({each.uid: each for its in near for each in its if each.uid not in named}.values())[:5]


def _unclaimed(question: Question, names: Names) -> list[Span]:
    return [span for span in question.spans if not any(_overlap(span, other) for other in names.meant)]


def _may_be_a_part(question: Question, span: Span) -> bool:
    tokens = question.tokens[span.start : span.end]
    words = tokens[1:] if tokens[0].word == "the" else tokens
    if not 0 < len(words) <= _LONGEST_PART or any(each.word in GRAMMAR for each in words):
        return False
    # Half of "Tamsin Crow" is not Tamsin Rook.
    beside = (*question.tokens[max(span.start - 1, 1) : span.start], *question.tokens[span.end : span.end + 1])
    if words[0].is_capitalised and any(each.is_capitalised and each.word not in GRAMMAR for each in beside):
        return False
    is_uncased = not any(each.is_capitalised for each in question.tokens[1:])
    return tokens[0].word == "the" or words[0].is_capitalised or is_uncased


def _is_part(span: Span, entity: Entity) -> bool:
    """A person goes by either end of a name. Anything else goes by the last words, after "the"."""
    key, is_common = name_key(span.text), span.text.lower().startswith("the ")
    is_person = entity.kind == EntityKind.CHARACTER
    return any(
        (name.key.startswith(f"{key} ") and is_person and (not is_common or span.text[4].isupper()))
        or (name.key.endswith(f" {key}") and (is_person or is_common) and matches_in_prose(span.text, str(name.text)))
        for name in entity.names_in_use
    )


def _overlap(one: Span, other: Span) -> bool:
    return one.start < other.end and other.start < one.end


def _uids(entities: Iterable[Entity]) -> set[str]:
    return {each.uid for each in entities}
