"""Statements about entities, each once, with its quotation."""

from collections.abc import Sequence

from nlp.extraction.narrated import Narration
from nlp.extraction.paragraphs import Paragraph
from nlp.extraction.referents import Referents
from nlp.extraction.speakers import find_speakers
from nlp.extraction.spoken import spoken
from nlp.extraction.statements import Statement
from nlp.extraction.values import CONFIDENT, FoundFact
from nlp.readers.passages import Role


def find_facts(paragraphs: Sequence[Paragraph], referents: Referents) -> list[FoundFact]:
    prose = [paragraph for paragraph in paragraphs if paragraph.block.role is not Role.HEADING]
    speakers, is_story = find_speakers(prose, referents), _is_story(prose)
    facts: dict[tuple[int, str], FoundFact] = {}
    for paragraph in prose:
        statements = [
            *Narration(paragraph, referents, is_story=is_story).statements(),
            *spoken(paragraph, referents, speakers.get(paragraph)),
        ]
        for statement in sorted(statements, key=lambda each: each.words.start):
            facts.setdefault((statement.subject, statement.text), _fact(statement, paragraph, referents))
    return list(facts.values())


def _is_story(prose: Sequence[Paragraph]) -> bool:
    """A story is mostly passing moments, whereas every line of a note was thought worth keeping."""
    with_speech = sum(bool(paragraph.dialogue.speeches) for paragraph in prose)
    past = sum(token.tag_ == "VBD" for paragraph in prose for token in paragraph.doc)
    return with_speech >= max(5, len(prose) / 5) or past > 2 * len(prose) + 30


def _fact(statement: Statement, paragraph: Paragraph, referents: Referents) -> FoundFact:
    def sureness(entity: int) -> float:
        return referents.named[entity].entity.confidence

    involved = [*referents.within(paragraph, statement.words), statement.speaker]
    # A doubtful name among the others must not hold back a good fact.
    others = [at for at in dict.fromkeys(involved) if at is not None and sureness(at) >= CONFIDENT]
    return FoundFact(
        subject=statement.subject,
        others=tuple(at for at in others if at != statement.subject),
        text=statement.text,
        passage=paragraph.index,
        quote=paragraph.quote(statement.evidence),
        confidence=round(min(statement.confidence, *map(sureness, (statement.subject, *others))), 2),
        confidence_if_known=round(min([statement.confidence, *map(sureness, others)]), 2),
    )
