"""Claims about entities, each once, with its quotation."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from nlp.extraction.anaphora import PRONOUNS, Anaphora
from nlp.extraction.cues import TITLES
from nlp.extraction.ledger import Ledger
from nlp.extraction.moods import taken_back
from nlp.extraction.namesakes import first_sure_passage, named_after_people
from nlp.extraction.narrated import narrated
from nlp.extraction.nouns import is_person
from nlp.extraction.paragraphs import Paragraph
from nlp.extraction.referents import Referents
from nlp.extraction.scenes import Scene
from nlp.extraction.speakers import Speakers
from nlp.extraction.spoken import as_spoken, spoken
from nlp.extraction.statements import Statement
from nlp.extraction.values import CONFIDENT, FoundFact
from nlp.readers.passages import Role

if TYPE_CHECKING:
    from spacy.tokens import Span

# What a claim loses when its subject was only "she" or "the doctor".
_INFERRED = 0.9


def find_facts(paragraphs: Sequence[Paragraph], referents: Referents) -> list[FoundFact]:
    prose = [paragraph for paragraph in paragraphs if paragraph.block.role is not Role.HEADING]
    is_story, is_told_in_past = _manner(prose)
    anaphora, speakers, ledger = Anaphora(referents, is_story=is_story), Speakers(referents), Ledger()
    asserted: list[tuple[Statement, Scene, Span]] = []
    for at, paragraph in enumerate(prose):
        topic = None if is_story else referents.topic(paragraph)
        scene = Scene(paragraph, referents, anaphora.meanings(paragraph, topic), is_story, is_told_in_past)
        speaker = speakers.of(paragraph, scene.meant)
        speech = as_spoken(scene, speaker) if paragraph.dialogue.speeches else scene
        found = []
        for sentence in paragraph.doc.sents:
            if not paragraph.is_spoken(sentence[0]):
                if not is_story or any(place in scene.meant for place in range(sentence.start, sentence.end)):
                    found += [(each, scene, sentence) for each in narrated(scene, sentence, topic)]
            elif any(place in speech.meant for place in range(sentence.start, sentence.end)):
                found += [(each, speech, sentence) for each in spoken(speech, sentence, speaker)]
        untrue = taken_back(paragraph, prose[at + 1 : at + 2]) if found else set()
        found.sort(key=lambda each: max(each[0].words).i)
        asserted += [each for each in found if each[2].start not in untrue]
    for statement, told, sentence in _of_the_right_person(asserted, referents) if is_story else asserted:
        ledger.add(_fact(statement, told, sentence), statement.needs)
    return ledger.facts


def _of_the_right_person(
    asserted: Sequence[tuple[Statement, Scene, Span]], referents: Referents
) -> Iterator[tuple[Statement, Scene, Span]]:
    pets = named_after_people(statement for statement, _, _ in asserted)
    starts = {at: first_sure_passage(referents.named[at]) for at in {each.subject for each, _, _ in asserted}}
    for statement, scene, sentence in asserted:
        is_namesake = statement.calls in pets or scene.paragraph.index < starts[statement.subject]
        if not is_namesake and not _is_anyone(statement, referents):
            yield statement, scene, sentence


def _is_anyone(statement: Statement, referents: Referents) -> bool:
    """A story's doubtful "the Lady" or "the Captain" may be a different person each time."""
    entity = referents.named[statement.subject].entity
    word = entity.name.lower()
    return entity.confidence < CONFIDENT and (word in TITLES or is_person(word))


def _manner(prose: Sequence[Paragraph]) -> tuple[bool, bool]:
    """Whether the source is a story, and whether it is told in the past tense."""
    with_speech = sum(bool(paragraph.dialogue.speeches) for paragraph in prose)
    roots = (each.root for paragraph in prose for each in paragraph.doc.sents if not paragraph.is_spoken(each[0]))
    tenses = Counter(next((aux for aux in root.lefts if aux.dep_.startswith("aux")), root).tag_ for root in roots)
    past, present = tenses["VBD"], tenses["VBZ"] + tenses["VBP"]
    is_chat = any(paragraph.passage.speaker is not None for paragraph in prose)
    is_story = is_chat or with_speech >= max(5, len(prose) / 5) or past > max(2 * present, len(prose) + 20)
    return is_story, past > present * (1 if is_story else 3)


def _fact(statement: Statement, scene: Scene, sentence: Span) -> FoundFact:
    def sureness(entity: int) -> float:
        return scene.referents.named[entity].entity.confidence

    paragraph, subject = scene.paragraph, statement.subject
    ends = [] if statement.target is None else [statement.target]
    # A doubtful name among the others must not hold back a good fact.
    involved = (scene.meant[word.i] for word in statement.words if word.i in scene.meant)
    others = [
        *ends,
        *(at for at in dict.fromkeys(involved) if at not in (subject, *ends) and sureness(at) >= CONFIDENT),
    ]
    start, confidence = min(sentence.start, min(statement.words).i), statement.confidence
    if subject not in scene.referents.within(paragraph, paragraph.doc[start : sentence.end]):
        confidence *= _INFERRED
        has_pronoun = any(token.lower_ in PRONOUNS for token in sentence)
        names = [name for name, at in scene.referents.spans(paragraph) if at == subject and name.start < start]
        start = names[-1].sent.start if names and has_pronoun else start
    return FoundFact(
        subject=subject,
        others=tuple(others),
        text=statement.text,
        passage=paragraph.index,
        quote=paragraph.quote(paragraph.doc[start : sentence.end]),
        confidence=round(min(confidence, *map(sureness, (subject, *others))), 2),
        confidence_if_known=round(min([confidence, *map(sureness, others)]), 2),
        shape=statement.shape,
        label=statement.label,
        value=statement.value,
    )
