"""A game's summary: as somebody wrote it, or as the game master recalled it, or else put together from its items."""

from collections.abc import Iterator, Sequence

from graph.canon.entity import Entity
from graph.canon.view import View
from graph.library.traits import EntityKind
from graph.ranges.reads import EVERY_RANGE, last_ranges
from graph.store.database import Database
from nlp.recapping import cues
from nlp.recapping.accounts import at_the_end
from nlp.recapping.beats import joined
from nlp.recapping.lines import Line, Voice, sentences_of
from nlp.recapping.openings import retold
from nlp.recapping.tidying import pattern
from play.copilot.grounds import Ground, GroundKind
from play.copilot.recaps.transcripts import Transcript, grounds_of
from play.copilot.recaps.values import Item, RecapTopic

_MOST_NAMED, _FEWEST_BEATS = 6, 2
_THEY = pattern(r"\b(?:you|we|the party)\b")


def summary_of(
    database: Database, view: View, transcript: Transcript, sequel: Transcript | None, items: Sequence[Item]
) -> list[Item]:
    written = list(_written(database, view, transcript))
    if not written and sequel and (recalled := _recalled(transcript, sequel)):
        return recalled
    account = [each for each in items if each.topic is RecapTopic.SUMMARY]
    if not written and len(account) >= _FEWEST_BEATS:
        return account
    events = [each for each in items if each.topic is RecapTopic.EVENTS]
    ending = [Item(RecapTopic.SUMMARY, at_the_end(each.text), each.grounds) for each in events[3:][-1:]]
    return [*_overview(transcript, items), *(written or ending)]


def _written(database: Database, view: View, transcript: Transcript) -> Iterator[Item]:
    """By a keeper or a model. One that covers a retconned claim may still tell it, and is passed over."""
    for scene in transcript.scenes:
        turns, ground = transcript.turns[scene.uid], Ground(GroundKind.SCENE, scene.uid, scene.title)
        texts = [(str(scene.summary), turns)] if scene.summary else []
        for each in () if texts else last_ranges(database, view, scene.story, EVERY_RANGE, scene.uid):
            if each.summary and (each.summary.model or each.summary.author):
                its = [turn for turn in turns if each.sealed.start <= turn.position < each.sealed.stop]
                texts.append((each.summary.text, its))
        for text, its in texts:
            if transcript.struck.keys().isdisjoint(covered := tuple(turn.uid for turn in its)):
                for at, told in enumerate(sentences_of([Line(scene.uid, text, Voice.ENGINE)])):
                    if not transcript.repeats_a_retcon(told):
                        yield Item(RecapTopic.SUMMARY, told.text, (ground,), -at, turns=covered)


def _recalled(transcript: Transcript, sequel: Transcript) -> list[Item]:
    recalled = [each for each in sequel.recalled if not transcript.repeats_a_retcon(each)]
    return [
        Item(RecapTopic.SUMMARY, each.text, grounds_of([each.source]), each.weight)
        for each in retold(recalled, transcript.sentences)
    ]


def _overview(transcript: Transcript, items: Sequence[Item]) -> Iterator[Item]:
    speakers = {turn.entity for its in transcript.turns.values() for turn in its}
    present = speakers | {uid for scene in transcript.scenes for uid in scene.participants}
    party = {
        each.uid: each for uid, each in transcript.entities.items() if uid in present and each.uid in transcript.party
    }
    places = list({each.uid: each for each in _places(transcript)}.values())[:_MOST_NAMED]
    people = sorted((each for each in items if each.topic is RecapTopic.PEOPLE), key=lambda each: -each.weight)[:4]
    who, one = joined(sorted(each.name for each in party.values())) or "The party", len(party) == 1
    deeds = [f"{'was' if one else 'were'} in {joined([each.name for each in places])}"] * bool(places)
    deeds += [f"met {joined([each.text for each in people])}"] * bool(people)
    named = [*party.values(), *places]
    grounds = [Ground(GroundKind.ENTITY, each.uid, each.name) for each in places] + [each.grounds[0] for each in people]
    if deeds:
        names = tuple(each.names[0].uid for each in named)
        yield Item(RecapTopic.SUMMARY, f"{who} {', and '.join(deeds)}.", tuple(grounds), 1, claims=names)
    elif party:
        scenes = tuple(Ground(GroundKind.SCENE, each.uid, each.title) for each in transcript.scenes[:_MOST_NAMED])
        yield Item(RecapTopic.SUMMARY, f"{who} played {joined([f'“{each.text}”' for each in scenes])}.", scenes, 1)


def _places(transcript: Transcript) -> Iterator[Entity]:
    """Where its scenes are set, and where the narrator says that the party comes."""
    yield from filter(None, (transcript.entities.get(each.location or "") for each in transcript.scenes))
    places = {name: each for name, each in transcript.named.items() if each.kind == EntityKind.LOCATION}
    told = [each.text for each in transcript.sentences if each.voice is Voice.NARRATOR]
    for text in told:
        if (found := cues.ARRIVAL.search(text) or cues.OPENS.search(text)) and _THEY.search(text):
            yield from (place for name, place in places.items() if name in text[found.end() :])
