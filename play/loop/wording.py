"""The stage and the transcript in words, by the names that one view has."""

from collections.abc import Iterator, Sequence

from graph.library.traits import EntityKind, a_kind
from graph.stage.rulings import Deed, Effect, ruling_of
from graph.stage.world import StagedWorld
from graph.stories.models import Speaker, Turn
from nlp.summaries import Said
from play.drivers.contract import Line

MOST_STAGED = 40
STRANGER = "Someone"


def the(name: str) -> str:
    return f"the {name}" if name[:1].islower() and not name.startswith("the ") else name


def capital(sentence: str) -> str:
    return sentence[:1].upper() + sentence[1:]


def staged_lines(world: StagedWorld, about: str | None = None, but: frozenset[str] = frozenset()) -> dict[str, str]:
    """By slot, oldest first, the latest of what holds on the stage. One that refers to a hidden entity is left out."""
    stage = world.stage
    held = [
        (slot, each)
        for slot, each in stage.holding(world.view)
        if slot not in but and (about is None or about in map(stage.id_of, each.things))
    ]
    spoken_of = {thing.uid for _, each in held if each.deed is not Deed.MINT for thing in each.things}
    held = [pair for pair in held if pair[1].deed is not Deed.MINT or pair[1].things[0].uid not in spoken_of][
        :MOST_STAGED
    ]
    world.load(stage.id_of(thing) for _, each in held for thing in each.things)
    return {slot: capital(line) for slot, each in reversed(held) if (line := _sentence(world, each))}


def _sentence(world: StagedWorld, effect: Effect) -> str | None:
    entities = [entity for thing in effect.things if (entity := world.with_id(thing.uid))]
    if len(entities) < len(effect.things):
        return None
    subject = the(entities[0].name) if effect.subject else "the world"
    if effect.deed is Deed.MINT:
        return f"{subject} is {a_kind(entities[0].kind)}."
    if effect.deed is not Deed.MOVE:
        return f"{subject}'s {effect.key.replace('_', ' ')} is {effect.text}." + " (secret)" * effect.is_hidden
    if not effect.others:
        return f"{subject} has been put down."
    return f"{subject} is {'carried by' if entities[1].kind == EntityKind.CHARACTER else 'in'} {the(entities[1].name)}."


def speaker_of(world: StagedWorld, turn: Turn) -> tuple[str | None, str | None]:
    """The id and the name of who in the world speaks."""
    extra = ruling.speaker if turn.entity is None and (ruling := ruling_of(turn)) else None
    if extra:
        return world.stage.id_of(extra), extra.name
    entity = world.with_id(turn.entity) if turn.entity else None
    return (entity.uid, entity.name) if entity else (turn.entity, STRANGER if turn.entity else None)


def lines_of(world: StagedWorld, turns: Sequence[Turn], reader: str | None = None) -> list[Line]:
    """A reader gets their own view of a turn, where it has one."""
    world.load(each.entity for each in turns)

    def line(turn: Turn) -> Line:
        (uid, name), rulings = speaker_of(world, turn), (turn.ruling or {}).get("lines", [])
        # A turn that the engine wrote is its rulings and nothing more.
        text = "" if turn.text == " ".join(rulings) else (turn.views or {}).get(reader, turn.text)
        return Line(text, name, turn.speaker == Speaker.GM, reader is not None and uid == reader, rulings)

    return list(map(line, turns))


def said_in(lines: Sequence[Line]) -> list[Said]:
    def parts(line: Line) -> Iterator[Said]:
        yield from [Said(line.text, line.speaker)] * bool(line.text)
        yield from (Said(each, is_ruling=True) for each in line.rulings)

    return [each for line in lines for each in parts(line)]
