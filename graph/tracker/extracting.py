"""Reads turns with no language model, by the rules that imports use."""

from collections.abc import Iterator, Sequence
from typing import Literal, cast

from graph.canon.view import View
from graph.contexts.naming import entities_of, named_in
from graph.store.database import Store
from graph.stories.models import Speaker, Turn
from graph.tracker.changes import declared_keys, is_declared
from graph.tracker.material import Material
from graph.tracker.proposing import Found
from nlp.activating_chats import Message
from nlp.extraction import Extraction, Kind, KnownEntity, extract
from nlp.parser import load_parser
from nlp.readers.passages import Passage
from nlp.tracking.values import Finding, Shape

_SHAPES = {"FACT": Shape.FACT, "STATE": Shape.STATE, "PLACEMENT": Shape.MOVE, "RELATIONSHIP": Shape.RELATIONSHIP}
_NARRATOR = "Narrator"
_RATIONALE = "Read by rule, with no model."


def extracted(store: Store, view: View, material: Material, turns: Sequence[Turn]) -> list[Found]:
    """It is told only the names that all the scene's readers know."""
    turns = [each for each in turns if each.speaker != Speaker.SYSTEM]
    if not turns:
        return []
    readers = view.common_to(material.audience.characters)
    there = entities_of(store, readers, [*material.present, *(each.entity for each in turns)])
    named = [entity for each in turns for entity, _ in named_in(store, readers, [Message(each.text)])]
    at_hand = {each.uid: each for each in (*there.values(), *named)}.values()
    known = [KnownEntity(cast(Kind, each.kind), (each.name, *each.aliases)) for each in at_hand]

    def passage(turn: Turn) -> Passage:
        speaker = there.get(turn.entity or "")
        voice: Literal["GM", "PLAYER"] = "GM" if turn.speaker == Speaker.GM else "PLAYER"
        return Passage(turn.text, turn.locator, speaker=speaker.name if speaker else _NARRATOR, voice=voice)

    found = extract(
        list(map(passage, turns)), load_parser(store.settings.spacy_model, store.settings.cache), known=known
    )
    declared = declared_keys(store, view)
    findings = (
        each
        for each in _findings(found, turns)
        if each.shape is not Shape.STATE or not is_declared(each.label, declared)
    )
    return [Found(each, material.audience, _RATIONALE) for each in findings]


def _findings(found: Extraction, turns: Sequence[Turn]) -> Iterator[Finding]:
    def at(
        shape: Shape, index: int, quote: str, confidence: float, *about: str, label: str = "", text: str = ""
    ) -> Finding:
        turn = turns[index]
        return Finding(shape, turn.uid, quote, (turn.position, turn.text.find(quote)), confidence, about, label, text)

    for entity in found.entities:
        # A speaker is among the entities found, though no turn's text need name them.
        if entity.quote in turns[entity.passage].text:
            yield at(Shape.ENTITY, entity.passage, entity.quote, entity.confidence, entity.name, label=entity.kind)
    for fact in found.facts:
        about = [found.entities[each].name for each in (fact.subject, *fact.others)]
        text = fact.value if fact.shape == "STATE" else fact.text
        yield at(_SHAPES[fact.shape], fact.passage, fact.quote, fact.confidence, *about, label=fact.label, text=text)
