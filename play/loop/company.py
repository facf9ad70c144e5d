"""Who is in a scene, and where. All who are at a scene can read all of it, so when its company changes, it ends."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from graph.canon.entity import Entity
from graph.contexts.naming import named_in
from graph.errors import ErrorCode, listed, refusal
from graph.inputs import LONGEST_NAME
from graph.library.models import unique_key
from graph.library.traits import EntityKind
from graph.stage.rulings import Deed, Effect, Thing
from graph.stage.sittings import latest_scenes, sitting_at
from graph.stage.world import StagedWorld
from graph.stories.lifecycle import must_take_scenes
from graph.stories.models import Scene, SceneStatus
from graph.stories.scenes import end_scene, open_scene, save_scene
from graph.stories.writing import MOST_CHARACTERS, Writing
from nlp.activating_chats import Message
from nlp.deeds import bare, readings
from nlp.extraction.cues import kind_of_noun, word_set
from nlp.extraction.nouns import ANIMALS, is_person
from nlp.names import is_proper_name
from play.loop.referee import Referee
from play.loop.seats import Seat, todays
from play.loop.wording import capital

MOST_MET = 12
_FOES = word_set("skeleton zombie ogre kobold spider monster thug cultist raider ghoul wraith golem snake boar barkeep")
_MOST_ACTIVE = 100
_UNTITLED = "Somewhere"


@dataclass(frozen=True)
class Parting:
    """The company that a scene goes on with, and where."""

    company: Sequence[str]
    place: Thing | None
    # What its first turn says, and of whom.
    about: Sequence[str]
    line: str
    # Those who have just moved there, which the others there now see.
    movers: Sequence[str] = ()
    # The scene in play there, which ends too.
    joins: Referee | None = None


def part(referee: Referee, partings: Sequence[Parting]) -> Referee:
    """End its scene and open the next ones. Gives the referee of the last, whose first turn is still to be recorded."""
    scene, following = referee.sitting.scene, referee
    if any(len(each.company) > MOST_CHARACTERS for each in partings):
        raise refusal(ErrorCode.TOO_LARGE, f"A scene has at most {MOST_CHARACTERS} participants.")
    for ending in filter(None, [referee, *(each.joins for each in partings)]):
        end_scene(referee.writing, ending.sitting.scene)
    for each in partings:
        if following is not referee:
            following.record()
        is_secret = scene.secret or bool(each.joins and each.joins.sitting.scene.secret)
        opened = _opened(referee.seat, referee.writing, each.company, is_secret)
        following = _set(referee.moved_to(opened), each.place, None)
        if before := each.joins or (referee if each.place == referee.place else None):
            following.stand(
                extras=tuple(its for its in before.standing.extras if before.stage.id_of(its) not in each.company)
            )
        for uid in each.movers:
            following.effect(Effect(deed=Deed.MOVE, subject=Thing(uid=uid), others=(each.place,) if each.place else ()))
        following.say(f"{listed(map(following.name, each.about), MOST_MET)} {each.line}")
    return following


def begin_scene(seat: Seat, writing: Writing, title: str | None) -> Referee:
    """With those of the party who are at no other, where the first of them is, and with whoever is there."""
    database, whole = writing.transaction, writing.view.as_keeper()
    must_take_scenes(seat.story)
    active = latest_scenes(database, whole, seat.story.uid, _MOST_ACTIVE, SceneStatus.ACTIVE)
    busy = todays(database, whole, [uid for each in active for uid in each.participants])
    party = [uid for uid in seat.party if uid not in busy]
    if seat.character and seat.character not in seat.party:
        message = "That character is at no scene in play, and not of the cast. The game master can /enter them."
        raise refusal(ErrorCode.CONFLICT, message, "input", "character")
    if seat.character not in party and not (party and seat.viewer.sees_all):
        message = "Nobody of the story's cast is free to begin a scene. A keeper can add to the cast."
        raise refusal(ErrorCode.CONFLICT, message, "story")
    last = next(iter(latest_scenes(database, whole, seat.story.uid, present=party)), None)
    scene = _opened(seat, writing, party, last.secret if last else True)
    referee = Referee.at(seat, writing, sitting_at(database, seat.universe, scene.uid))
    places = {uid: at for uid in party if (at := referee.truth.parent_of(uid))}
    where = next(iter(places.values()), last and last.location)
    entity = referee.truth.with_id(where) if where else None
    place = referee.thing(entity) if entity and entity.kind == EntityKind.LOCATION else None
    if place and (met := met_at(referee, place, party)):
        referee = referee.moved_to(save_scene(writing, scene.but(participants=[*party, *met][:MOST_CHARACTERS])))
    for uid in (uid for uid, at in places.items() if place and at != where):
        referee.effect(Effect(deed=Deed.MOVE, subject=Thing(uid=uid), others=(place,) if place else ()))
    return _set(referee, place, title)


def announce(referee: Referee) -> None:
    where = referee.place and referee.place_name(referee.place)
    referee.say(f"A scene begins at {where}." if where else "A scene begins.")
    referee.record()


def scene_at(referee: Referee, place: Thing) -> Referee | None:
    """That of others of the party who are playing at a place, unless they are in a fight."""
    away = [uid for uid in referee.seat.party if uid not in referee.present]
    story, whole = referee.sitting.story.uid, referee.truth.view
    scenes = latest_scenes(referee.database, whole, story, len(away), SceneStatus.ACTIVE, away) if away else []
    others = map(referee.moved_to, scenes)
    return next(
        (each for each in others if each.place and each.place.uid == place.uid and not each.standing.fight), None
    )


def someone(referee: Referee, phrase: str, *, is_told: bool = False) -> Thing | None:
    """Who is here or has just been told of. One whom narration only named is minted."""
    near = [each.uid for each in referee.mind.contents([referee.place.uid])[0]] if referee.place else []
    found = [(each, referee.resolve(each, EntityKind.CHARACTER, near)) for each in readings(phrase)]
    for said, resolution in found:
        if entity := resolution.entity or _known_in_part(referee, said):
            # Another player's character is only ever where their player has them.
            is_free = entity.uid not in referee.seat.party
            is_here = entity.uid in referee.company or (is_free and (entity.uid in near or referee.was_told_of(said)))
            return referee.thing(entity) if is_here or (is_told and referee.seat.viewer.sees_all) else None
    if not found:
        return None
    said, resolution = found[-1]
    head = bare(said).lower().rpartition(" ")[2]
    is_a_person = is_person(head) or head in ANIMALS | _FOES or (is_proper_name(said) and not kind_of_noun(head))
    is_there = referee.was_told_of(said) or (is_told and referee.seat.viewer.sees_all)
    return referee.mint(resolution, EntityKind.CHARACTER, said) if is_there and (is_a_person or is_told) else None


def bring_in(referee: Referee, thing: Thing) -> None:
    if referee.stage.id_of(thing) not in referee.company:
        referee.stand(extras=(*referee.standing.extras, thing))


def _known_in_part(referee: Referee, said: str) -> Entity | None:
    """The one character whose first or last name it is, wherever they are, of whom it must not mint a twin."""
    named = named_in(referee.database, referee.mind.view, [Message(said)]) if said.istitle() and " " not in said else []
    return next((entity for entity, _ in named if entity.kind == EntityKind.CHARACTER), None)


def met_at(referee: Referee, place: Thing, movers: Sequence[str]) -> list[str]:
    """The living whom the movers expect there and who are there. Other players' characters come by their own scenes."""

    def is_there(entity: Entity) -> bool:
        is_free = entity.uid not in (*movers, *referee.seat.party) and not referee.truth.minted(entity.uid)
        return entity.kind == EntityKind.CHARACTER and is_free and referee.truth.parent_of(entity.uid) == place.uid

    # The game master's own mind would bring whoever hides there into the open.
    mind = (
        referee.mind
        if referee.actor
        else StagedWorld(referee.database, referee.truth.view.common_to(movers), referee.stage)
    )
    there = [each.uid for each in mind.contents([place.uid])[0] if is_there(each)][:MOST_MET]
    return [uid for uid, sheet in referee.sheets(there).items() if not sheet.is_dead]


def _opened(seat: Seat, writing: Writing, company: Sequence[str], secret: bool) -> Scene:
    titled = {"title": _UNTITLED, "key": unique_key(_UNTITLED)}
    return open_scene(
        writing, seat.story, participants=list(company), status=SceneStatus.ACTIVE, secret=secret, **titled
    )


def _set(referee: Referee, place: Thing | None, title: str | None) -> Referee:
    """Give a new scene its place, and a title that tells none of its company anything."""
    if place and place.name:
        referee.effect(Effect(deed=Deed.MINT, subject=place))
        referee.stand(place=place)
    title = title or capital((place and referee.place_name(place)) or _UNTITLED)[:LONGEST_NAME]
    located = {"location": place.uid if place and not place.name else None, "title": title, "key": unique_key(title)}
    referee.sitting = replace(referee.sitting, scene=save_scene(referee.writing, referee.sitting.scene.but(**located)))
    return referee
