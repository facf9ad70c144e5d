"""A game's summary: as somebody wrote it, or as the game master recalled it, or else put together from its items."""

from collections.abc import Iterator, Sequence

from graph.canon.entity import Entity
from graph.canon.view import View
from graph.library.traits import EntityKind
from graph.ranges.reads import EVERY_RANGE, last_ranges
from graph.store.database import Database
from nlp.articles import in_passing
from nlp.recapping.beats import any_of, joined
from nlp.recapping.lines import Line, Voice, sentences_of
from nlp.recapping.openings import retold
from nlp.recapping.presence import place_reached
from nlp.recapping.tidying import pattern
from play.copilot.grounds import Ground, GroundKind
from play.copilot.recaps.transcripts import Transcript, grounds_of
from play.copilot.recaps.values import Item, RecapTopic

_MOST_NAMED, _FEWEST_BEATS = 6, 2
_THEY = pattern(r"\b(?:you|we|the party)\b")


def summary_of(
    database: Database,
    view: View,
    games: tuple[Transcript | None, Transcript, Transcript | None],
    items: Sequence[Item],
) -> list[Item]:
    """Of the second of three `games`. The first is given if it was just told, and the third may recall this one."""
    before, transcript, sequel = games
    written = list(_written(database, view, transcript))
    if not written and sequel and (recalled := _recalled(transcript, sequel)):
        return recalled
    account = [each for each in items if each.topic is RecapTopic.SUMMARY]
    if not written and len(account) >= _FEWEST_BEATS:
        return account
    return [*_overview(transcript, items, before), *(written or account)]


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


def _at_the_table(transcript: Transcript) -> dict[str, Entity]:
    speakers = {turn.entity for its in transcript.turns.values() for turn in its}
    present = speakers | {uid for scene in transcript.scenes for uid in scene.participants}
    return {
        each.uid: each for uid, each in transcript.entities.items() if uid in present and each.uid in transcript.party
    }


def _overview(transcript: Transcript, items: Sequence[Item], before: Transcript | None) -> Iterator[Item]:
    party = _at_the_table(transcript)
    places = list({each.uid: each for each in _places(transcript)}.values())[:_MOST_NAMED]
    people = sorted((each for each in items if each.topic is RecapTopic.PEOPLE), key=lambda each: -each.weight)[:4]
    who, one = joined(sorted(each.name for each in party.values())) or "The party", len(party) == 1
    if before and party:
        who = f"In the next game {'they' if not one and party.keys() == _at_the_table(before).keys() else who}"
    deeds = [f"{'was' if one else 'were'} in {joined([in_passing(each.name) for each in places])}"] * bool(places)
    deeds += [f"met {joined([in_passing(each.text) for each in people])}"] * bool(people)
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
    known = any_of(places)
    yield from (places[name] for text in told if _THEY.search(text) and (name := place_reached(text, known)))
