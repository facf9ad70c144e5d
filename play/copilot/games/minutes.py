"""Writes what was said as a game's scenes, turns and annotations."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from itertools import groupby

import regex

from graph.canon.entity import Entity
from graph.canon.entity_reads import entities_by_name
from graph.errors import ErrorCode, quoted, refusal
from graph.games.models import Annotation, AnnotationKind, Game
from graph.games.writing import NewAnnotation, NewTurn, add_annotations, add_turns, last_scene, next_scene, save_game
from graph.inputs import LONGEST_NAME
from graph.library.traits import EntityKind
from graph.stage.sittings import sitting_at
from graph.stories.models import Scene, Speaker, Turn, TurnKind
from graph.stories.writing import Writing
from nlp.names import is_malformed, name_key
from nlp.readers.transcripts.records import Said, Sort, is_emphasis, named_by
from nlp.readers.utterances import Voice
from play.copilot.games.speakers import Seating

_SEVERAL = regex.compile(r"all|both|everyone|ooc|.* (?:and|&) .*", regex.I)
_DEED = regex.compile(
    r"(?:\(.*?\) )?(?:I|We)(?:['’](?:ll|m going to|re going to))? (?!(?:am|was|have|do|don|think|mean|know)\b)\p{Ll}|\*"
)


@dataclass
class Minutes:
    game: Game
    turns: list[Turn] = field(default_factory=list)
    annotations: list[Annotation] = field(default_factory=list)
    # The speakers of these turns whom the map lacks.
    unmapped: list[str] = field(default_factory=list)


def with_voices(said: Sequence[Said], seating: Seating) -> list[Said]:
    """The map overrules what a file says of who runs the game."""
    voices: dict[str, Voice] = {key: "PLAYER" if each else "GM" for key, each in seating.seats.items()}
    return [replace(each, voice=voices.get(name_key(each.speaker or ""), each.voice)) for each in said]


def take_minutes(writing: Writing, game: Game, author: str, said: Sequence[Said]) -> Minutes:
    others = _others(writing, game, said)
    unmapped = [name for name, entity in others.items() if entity is None and not _SEVERAL.fullmatch(name)]
    game = game.but(unmapped=list(dict.fromkeys([*game.unmapped, *unmapped])))
    seating = Seating.of(writing.transaction, writing.view, game.speakers, game.unmapped)
    minutes, scene = Minutes(game, unmapped=unmapped), last_scene(writing, game)
    asides: list[NewAnnotation] = []
    # One for a scene's turns, or their times would show a player where a whisper or a note came between.
    now = datetime.now(UTC)
    for sort, its in groupby(said, key=lambda each: Sort.SPEECH if each.sort is Sort.TABLE_TALK else each.sort):
        if sort is Sort.SPEECH:
            minutes.turns += add_turns(writing, scene, author, [_turn(each, seating, others) for each in its], now)
        elif sort is Sort.SCENE:
            for each in its:
                scene = next_scene(writing, game, " ".join(each.text.split()), scene.participants)
            now = datetime.now(UTC)
        else:
            turn = minutes.turns[-1].uid if minutes.turns else last_turn(writing, scene)
            asides += [annotation_of(each.text, turn) for each in its]
    # A fork may have fewer turns than had been read.
    starts = {each.source: each.position for each in reversed(minutes.turns)}
    read = {uid: min(count, starts.get(uid, count)) for uid, count in game.read.items()}
    minutes.game = save_game(writing.transaction, game.but(read=read))
    minutes.annotations = add_annotations(writing, game, asides)
    return minutes


def last_turn(writing: Writing, scene: Scene) -> str | None:
    sitting = sitting_at(writing.transaction, scene.universe, scene.uid)
    return next((each.uid for each in sitting.turns(writing.transaction, sitting.length - 1)), None)


def annotation_of(text: str, turn: str | None) -> NewAnnotation:
    if named := named_by(text):
        if is_malformed(named[1]) or len(named[1]) > LONGEST_NAME:
            raise refusal(ErrorCode.INVALID, f"{quoted(named[1])} cannot be a name.", "text")
        return NewAnnotation(text, AnnotationKind.NAME, turn)
    if is_emphasis(text):
        return NewAnnotation(text.lstrip("! ") or "This is important.", AnnotationKind.IMPORTANT, turn)
    return NewAnnotation(text, AnnotationKind.NOTE, turn)


def _others(writing: Writing, game: Game, said: Sequence[Said]) -> dict[str, Entity | None]:
    """The speakers who have no seat, each with the one character in canon who has that name."""
    seats = Seating.of(writing.transaction, writing.view, game.speakers).seats
    speakers = (each.speaker for each in said if each.speaker and each.voice not in ("GM", "SYSTEM"))
    names = [each for each in dict.fromkeys(speakers) if name_key(each) not in seats]
    found = entities_by_name(writing.transaction, [(writing.view, name_key(each)) for each in names])
    characters = ([each for each in its if each.kind == EntityKind.CHARACTER] for its in found)
    return {name: its[0] if len(its) == 1 else None for name, its in zip(names, characters, strict=True)}


def _turn(said: Said, seating: Seating, others: dict[str, Entity | None]) -> NewTurn:
    key = name_key(said.speaker or "")
    entity = seating.seats.get(key) or others.get(said.speaker or "")
    if entity:
        speaker = Speaker.PLAYER if key in seating.seats else Speaker.CHARACTER
    elif said.speaker is None or key in seating.seats:
        speaker = Speaker.GM
    else:
        speaker = Speaker(said.voice or Speaker.PLAYER)
    if said.sort is Sort.TABLE_TALK or seating.table.is_talk(said.text):
        kind = TurnKind.TABLE_TALK
    elif speaker is Speaker.GM:
        kind = TurnKind.NARRATION
    else:
        kind = TurnKind.ACTION if speaker is Speaker.PLAYER and _DEED.match(said.text) else TurnKind.DIALOGUE
    return NewTurn(said.text, speaker, kind, entity.uid if entity else None, said.speaker, said.at)
