"""Reads turns with no language model, by the rules that imports use."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Literal, cast

from graph.canon.entity import Entity
from graph.canon.view import View
from graph.contexts.naming import entities_of, named_in
from graph.store.database import Store
from graph.stories.models import Speaker, Turn, TurnKind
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


def is_story(turn: Turn) -> bool:
    return turn.speaker != Speaker.SYSTEM and turn.kind != TurnKind.TABLE_TALK


def extracted(store: Store, view: View, material: Material, turns: Sequence[Turn]) -> list[Found]:
    """It is told only the names that all the scene's readers know."""
    turns = [each for each in turns if is_story(each)]
    if not turns:
        return []
    readers = view.common_to(material.audience.characters)
    there = entities_of(store, readers, [*material.present, *(each.entity for each in turns)])
    named = [entity for each in turns for entity, _ in named_in(store, readers, [Message(each.text)])]
    at_hand = {each.uid: each for each in (*there.values(), *named)}.values()
    passages = [passage_of(each, each.text, there) for each in turns]
    parser = load_parser(store.settings.spacy_model, store.settings.cache)
    found = extract(passages, parser, known=list(map(as_known, at_hand)))
    return found_in(store, view, material, found, turns)


def as_known(entity: Entity) -> KnownEntity:
    return KnownEntity(cast(Kind, entity.kind), (entity.name, *entity.aliases))


def passage_of(turn: Turn, text: str, speakers: Mapping[str, Entity]) -> Passage:
    speaker = speakers.get(turn.entity or "")
    voice: Literal["GM", "PLAYER"] = "GM" if turn.speaker == Speaker.GM else "PLAYER"
    return Passage(text, turn.locator, speaker=speaker.name if speaker else _NARRATOR, voice=voice)


def found_in(
    store: Store, view: View, material: Material, found: Extraction, turns: Sequence[Turn], *, aliases: bool = False
) -> list[Found]:
    """`turns` are the extraction's passages."""
    declared = declared_keys(store, view)
    # A speaker is among the entities found, though no turn's text need name them.
    findings = (
        each
        for each in _findings(found, turns, aliases)
        if each.place[1] >= 0 and (each.shape is not Shape.STATE or not is_declared(each.label, declared))
    )
    return [Found(each, material.audience, _RATIONALE) for each in findings]


def _findings(found: Extraction, turns: Sequence[Turn], aliases: bool) -> Iterator[Finding]:
    def at(
        shape: Shape, index: int, quote: str, confidence: float, *about: str, label: str = "", text: str = ""
    ) -> Finding:
        turn = turns[index]
        return Finding(shape, turn.uid, quote, (turn.position, turn.text.find(quote)), confidence, about, label, text)

    for entity in found.entities:
        yield at(Shape.ENTITY, entity.passage, entity.quote, entity.confidence, entity.name, label=entity.kind)
        for alias in entity.aliases if aliases else ():
            yield at(Shape.ALIAS, alias.passage, alias.quote, entity.confidence, entity.name, text=alias.name)
    for fact in found.facts:
        about = [found.entities[each].name for each in (fact.subject, *fact.others)]
        text = fact.value if fact.shape == "STATE" else fact.text
        yield at(_SHAPES[fact.shape], fact.passage, fact.quote, fact.confidence, *about, label=fact.label, text=text)
