"""Going somewhere."""

from graph.errors import listed
from graph.library.traits import EntityKind
from graph.stage.rulings import Deed, Effect, Thing
from nlp.deeds import Act, bare, readings
from nlp.extraction.cues import kind_of_noun, word_set
from nlp.names import is_proper_name
from play.loop.company import MOST_MET, Parting, met_at, scene_at
from play.loop.referee import Referee

_ROOMS = word_set(
    """kitchen cellar attic corridor hallway passage tunnel chamber study bedroom yard courtyard stable stables barn
    shop store house hut cabin camp clearing field dungeon crypt vault basement loft roof deck hold office workshop
    forge"""
)


def go(referee: Referee, act: Act, *, is_told: bool = False) -> list[Parting]:
    """Empty if it goes nowhere, or if the same company goes on in the same scene."""
    actor, here = referee.require_actor(), referee.place
    phrase, there = _destination(referee, act, is_told)
    if there is None:
        return []
    name = referee.name(there.uid, phrase)
    if here and there.uid == here.uid:
        referee.say(f"{referee.name(actor)} is already at {name}.")
        return []
    movers = list(dict.fromkeys([actor, *(referee.players if act.is_plural else ())]))
    for uid in movers:
        referee.effect(Effect(deed=Deed.MOVE, subject=Thing(uid=uid), others=(there,)))
    who, several = listed(map(referee.name, movers), MOST_MET), len(movers) > 1
    referee.say(f"{who} {'go' if several else 'goes'} to {name}.")
    joins = scene_at(referee, there)
    company = list(dict.fromkeys([*movers, *(joins.present if joins else met_at(referee, there, movers))]))
    if set(company) == set(referee.present):
        referee.stand(place=there, extras=(), partner=None)
        return []
    staying = [uid for uid in referee.present if uid not in movers]
    stay = (
        [Parting(staying, here, movers, "have left." if several else "has left.")]
        if set(staying) & set(referee.players)
        else []
    )
    return [*stay, Parting(company, there, movers, "arrive." if several else "arrives.", movers, joins)]


def _destination(referee: Referee, act: Act, is_told: bool) -> tuple[str, Thing | None]:
    mind, here = referee.mind, referee.place
    above = mind.parent_of(here.uid) if here else None
    around = [each for each in (here and here.uid, above) if each]
    near = [*around, *(each.uid for its in mind.contents(around) for each in its)]
    found = [(each, referee.resolve(each, EntityKind.LOCATION, near)) for each in readings(act.what)]
    for said, resolution in found:
        if resolution.entity:
            return said, referee.thing(resolution.entity)
    if not found:
        return act.what, None
    said, resolution = found[-1]
    head = bare(said).lower().partition(" of ")[0].rpartition(" ")[2]
    is_a_place = kind_of_noun(head) == "LOCATION" or head in _ROOMS
    is_named = is_proper_name(said) and not kind_of_noun(head) and (act.travels or said != bare(said))
    # "I go to work" is no journey.
    is_meant = is_told or is_named or (is_a_place and (said != bare(said) or is_proper_name(said)))
    return said, referee.mint(resolution, EntityKind.LOCATION, said) if is_meant else None
