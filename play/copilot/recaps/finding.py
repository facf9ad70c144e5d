"""The events, decisions, people and loot of one game or scene."""

from collections.abc import Sequence
from dataclasses import replace

from graph.canon.claims import Claim, Placement, Relationship
from graph.canon.entity import Entity
from graph.library.traits import EntityKind
from nlp.articles import in_passing
from nlp.recapping import findings
from nlp.recapping.accounts import account_of, at_the_end
from nlp.recapping.beats import Pick
from nlp.recapping.events import key_events
from nlp.recapping.lines import Sentence, Voice
from play.copilot.grounds import Ground, GroundKind
from play.copilot.recaps.transcripts import Transcript, grounds_of
from play.copilot.recaps.values import Item, RecapTopic

_MOST_LISTED, _MOST_PEOPLE = 6, 16
_FEWEST_BEFORE_THE_END = 3
_HAVING = ("OWNS", "HAS", "CARRIES", "HOLDS", "WIELDS", "POSSESSES")


def found_in(transcript: Transcript, most: int | None = None) -> list[Item]:
    """With `most`, only so many events, and fewer of the rest. Its summary is a long game's beats, or how notes end."""
    sentences, party = transcript.sentences, transcript.party_names
    listed = _MOST_LISTED if most is None else max(1, most // 3)
    gains = [
        each
        for each in sentences
        if each.voice is Voice.CANON and _is_gain(transcript, transcript.claims[each.line.uid])
    ]
    quoted = {uid for each in gains for uid in transcript.claims[each.line.uid].passages}
    loot = [Pick(each, _as_gain(transcript, each), 9) for each in gains[: listed * 3]]
    loot += [
        each
        for each in findings.loot(sentences, party, listed)
        if each.source.line.uid not in quoted and each.source not in gains
    ]
    decisions = findings.decisions(sentences, transcript.cast, listed)
    events = key_events(sentences, transcript.cast, most, besides=[*loot, *decisions])
    picked = ((RecapTopic.EVENTS, events), (RecapTopic.DECISIONS, decisions), (RecapTopic.LOOT, loot))
    items = [transcript.item(RecapTopic.SUMMARY, each) for each in account_of(events)]
    if (
        not items
        and len(events) > _FEWEST_BEFORE_THE_END
        and (last := _ending(sentences, [*events, *decisions, *loot]))
    ):
        items = [transcript.item(RecapTopic.SUMMARY, replace(last, text=at_the_end(last), weight=0))]
    items += [transcript.item(topic, each) for topic, its in picked for each in its]
    return items + _people(transcript, min(2 * (most or _MOST_PEOPLE), _MOST_PEOPLE))


def _ending(sentences: Sequence[Sentence], picks: Sequence[Pick]) -> Pick | None:
    """The last thing to be narrated, if that is in the last fifth."""
    late = sentences[len(sentences) * 4 // 5].place
    told = (each for each in picks if each.source.voice is Voice.NARRATOR and each.source.place >= late)
    return max(told, key=lambda each: each.source.place, default=None)


def _is_gain(transcript: Transcript, claim: Claim) -> bool:
    if isinstance(claim, Placement):
        thing, holder = claim.subject, claim.object
    elif isinstance(claim, Relationship) and claim.type in _HAVING:
        thing, holder = claim.object, claim.subject
    else:
        return False
    entity = transcript.entities.get(thing or "")
    return holder in transcript.party and entity is not None and entity.kind == EntityKind.ITEM


def _as_gain(transcript: Transcript, sentence: Sentence) -> str:
    """Canon words a thing that is carried as being in its bearer."""
    claim = transcript.claims[sentence.line.uid]
    if not isinstance(claim, Placement):
        return sentence.text
    thing, holder = (transcript.entities[str(uid)].name for uid in (claim.subject, claim.object))
    return f"{holder} has {in_passing(thing)}."


def _people(transcript: Transcript, most: int) -> list[Item]:
    named = {each.name: each for each in transcript.entities.values()} | transcript.named
    characters = [name for name, each in named.items() if each.kind == EntityKind.CHARACTER]
    met: dict[str, Item] = {}
    for name, pick in findings.people(transcript.sentences, characters).items():
        if entity := named.get(name):
            if entity.kind == EntityKind.CHARACTER and entity.uid not in transcript.party:
                met.setdefault(entity.name, _person(entity, grounds_of([pick.source]), pick.weight))
        elif not any(word.startswith(name) for each in transcript.party_names for word in (each, *each.split())):
            met.setdefault(name, Item(RecapTopic.PEOPLE, name, grounds_of([pick.source]), pick.weight))
    for scene in transcript.scenes:
        for entity in filter(None, map(transcript.entities.get, scene.participants)):
            if entity.uid not in transcript.party:
                met.setdefault(entity.name, _person(entity, (Ground(GroundKind.SCENE, scene.uid, scene.title),), 3))
    # "Anne" is "Anne Vane", unless canon has them as two.
    own = [
        each
        for name, each in met.items()
        if name in named
        or not any(_is_short_for(name, other) or (other in named and _is_short_for(other, name)) for other in met)
    ]
    chief = sorted(own, key=lambda each: -each.weight)[:most]
    return [each for each in own if each in chief]


def _is_short_for(name: str, other: str) -> bool:
    return set(name.split()) < set(other.split())


def _person(entity: Entity, grounds: tuple[Ground, ...], weight: float) -> Item:
    its = Ground(GroundKind.ENTITY, entity.uid, entity.name)
    return Item(RecapTopic.PEOPLE, entity.name, (its, *grounds), weight, claims=(entity.names[0].uid,))
