"""Some scenes as one view has them: their turns, with canon's claims among them and what was retconned struck out."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

from graph.canon.claim_reads import claims_by_id
from graph.canon.claims import Claim, ClaimKind
from graph.canon.entity import Entity
from graph.canon.entity_reads import entities_by_id, entities_by_name
from graph.canon.view import View
from graph.games.reads import recorded_games
from graph.library.traits import EntityKind
from graph.paging import END
from graph.recaps.material import Spoken, claims_citing, sentences_for, spoken_in
from graph.stage.rulings import Ruling
from graph.store.database import Database
from graph.stories.models import Scene, Speaker, Story, TurnKind
from nlp.articles import in_passing
from nlp.names import name_key
from nlp.questions.words import content_of
from nlp.recapping.addressing import done_alone, with_addressees
from nlp.recapping.beats import Cast, Pick
from nlp.recapping.lines import Line, Sentence, Voice, names_in, sentences_of
from nlp.recapping.openings import OPENING, parted
from play.copilot.grounds import Ground, GroundKind
from play.copilot.recaps.values import Item, RecapTopic

_MOST_NAMES, _LONGEST_GROUND = 1_000, 600
_NEWS = (ClaimKind.EVENT, ClaimKind.STATE, ClaimKind.RELATIONSHIP, ClaimKind.PLACEMENT, ClaimKind.FACT)
_VOICES = {Speaker.GM: Voice.NARRATOR, Speaker.PLAYER: Voice.PLAYER, Speaker.SYSTEM: Voice.ENGINE}


class Transcript:
    def __init__(
        self, database: Database, view: View, story: Story, scenes: Sequence[Scene], *, opening: bool = False
    ) -> None:
        """With `opening`, only as much as may recall the game before."""
        self._database, self._view, self.scenes = database, view, scenes
        ids = [each.uid for each in scenes]
        self.turns = dict(zip(ids, spoken_in(database, view, ids, 4 * OPENING if opening else END), strict=True))
        turns = [turn for each in self.turns.values() for turn in each]
        self._read_claims({each.uid for each in turns})
        spoken_as = (each.entity for each in turns if each.speaker == Speaker.PLAYER)
        played = [*story.cast, *spoken_as, *_seated(database, story, scenes)]
        present = (uid for each in scenes for uid in (*each.participants, each.location))
        about = (uid for each in self.claims.values() for uid in each.entities)
        uids = [uid for uid in dict.fromkeys((*played, *present, *about, *(each.entity for each in turns))) if uid]
        found = zip(uids, entities_by_id(database, [(view, uid) for uid in uids]), strict=True)
        self.entities = {uid: entity for uid, entity in found if entity}
        self.party = {each.uid: each for uid in played if uid and (each := self.entities.get(uid))}
        lines = [line for scene in scenes for line in self._scene_lines(scene)]
        self.recalled, own = parted([each for each in sentences_of(lines) if not self.repeats_a_retcon(each)])
        self._party_by_name = {name: each.name for each in self.party.values() for name in (each.name, *each.aliases)}
        self.sentences = with_addressees(own, self._party_by_name)

    def _read_claims(self, turns: set[str]) -> None:
        cited = claims_citing(self._database, self._view, turns)
        self.retconned = [each for each in cited if each.retconned]
        places = {each.uid: each.passages for each in cited if not each.retconned}
        places |= {each.replaced_by: each.passages for each in self.retconned if each.replaced_by}
        asks = [(self._view, each.replaced_by) for each in self.retconned if each.replaced_by]
        every = (*cited, *(each.claim for each in claims_by_id(self._database, asks) if each))
        self.claims = {each.uid: each for each in every if not each.retconned and each.kind in _NEWS}
        worded = [*self.claims.values(), *self.retconned]
        self.texts = dict(
            zip((each.uid for each in worded), sentences_for(self._database, self._view, worded), strict=True)
        )
        self._never = [content_of(self.texts[each.uid]) for each in self.retconned if each.kind in _NEWS]
        self._never += [
            its for each in self.retconned if each.kind in _NEWS for its in map(content_of, each.quotes) if len(its) > 2
        ]
        self._standing: defaultdict[str, list[Claim]] = defaultdict(list)
        for claim in self.claims.values():
            self._standing[next(uid for uid in places[claim.uid] if uid in turns)].append(claim)
        self.struck: defaultdict[str, list[str]] = defaultdict(list)
        for claim in self.retconned:
            for uid, quote in zip(claim.passages, claim.quotes, strict=True):
                self.struck[uid].append(quote)

    def repeats_a_retcon(self, sentence: Sentence) -> bool:
        """A claim quotes one turn, and others may have said the same."""
        return sentence.voice is not Voice.CANON and any(len(its) > 1 and its <= sentence.words for its in self._never)

    def _scene_lines(self, scene: Scene) -> Iterator[Line]:
        turns = self.turns[scene.uid]
        there = map(self.entities.get, {*scene.participants, *(each.entity or "" for each in turns)})
        names = {each.name for each in there if each and each.uid in self.party}
        # A scene that lists nobody may have had them all, of whom one spoke.
        alone = names.pop() if len(names) == 1 and (scene.participants or len(self.party) == 1) else None
        return (line for turn in turns for line in self._lines(turn, alone))

    def _lines(self, turn: Spoken, alone: str | None) -> Iterator[Line]:
        ruling = Ruling.model_validate_json(turn.ruling) if turn.ruling else Ruling()
        entity, struck = self.entities.get(turn.entity or ""), tuple(self.struck.get(turn.uid, ()))
        speaker = entity.name if entity else ruling.speaker and ruling.speaker.name
        voice = Voice.PLAYER if entity and entity.uid in self.party else _VOICES.get(Speaker(turn.speaker), Voice.OTHER)
        if turn.kind == TurnKind.RULING:
            voice, speaker = Voice.ENGINE, None
        elif ruling.lines and not struck:
            yield Line(turn.uid, "\n".join(ruling.lines), Voice.ENGINE)
        yield Line(turn.uid, turn.text, voice, speaker or None, struck, alone=alone)
        for claim in self._standing.get(turn.uid, ()):
            quotes = tuple(zip(claim.passages, claim.quotes, strict=True))
            yield Line(claim.uid, self.texts[claim.uid], Voice.CANON, happened=claim.kind in _NEWS[:2], quotes=quotes)

    @cached_property
    def party_names(self) -> list[str]:
        return [name for each in self.party.values() for name in (each.name, *each.aliases)]

    @cached_property
    def named(self) -> dict[str, Entity]:
        """The entities of the view that the narrator names, by each spelling."""
        told = (each.text for each in self.sentences if each.line.voice is Voice.NARRATOR)
        names = [name for name, _ in Counter(name for text in told for name in names_in(text)).most_common(_MOST_NAMES)]
        found = entities_by_name(self._database, [(self._view, name_key(name)) for name in names])
        return {name: its[0] for name, its in zip(names, found, strict=True) if len(its) == 1}

    @cached_property
    def cast(self) -> Cast:
        named = {each.name: each for each in self.entities.values()} | self.named
        others = {name: each for name, each in named.items() if each.uid not in self.party and name[:4] != "The "}
        return Cast(
            self._party_by_name,
            {name: each.name for name, each in others.items() if each.kind == EntityKind.CHARACTER},
            {name: each.name for name, each in others.items() if each.kind == EntityKind.LOCATION},
        )

    def item(self, topic: RecapTopic, pick: Pick) -> Item:
        """A composed sentence has canon's names, and so rests on the claims that give them."""
        known = (*self.party.values(), *self.named.values()) if pick.beat else ()
        alone = pick.source.line.alone
        text = done_alone(alone, pick.text) if alone and pick.beat else pick.text
        known = (*known, *(each for each in self.party.values() if each.name in (alone, pick.source.to_one)))
        names = tuple(dict.fromkeys(it.names[0].uid for it in known if it.name in text or in_passing(it.name) in text))
        return Item(topic, text, tuple(dict.fromkeys(grounds_of([pick.source, *pick.also]))), pick.weight, names)


def _seated(database: Database, story: Story, scenes: Sequence[Scene]) -> list[str]:
    """The players' characters who were there, since a game master's notes may have none of them speak."""
    games = {each.game for each in scenes if each.game}
    recorded = recorded_games(database, story.universe, story.uid) if games else ()
    seats = {uid for each in recorded if each.uid in games for uid in each.speakers.values()}
    return [uid for each in scenes for uid in each.participants if uid in seats]


def grounds_of(sentences: Iterable[Sentence]) -> tuple[Ground, ...]:
    return tuple(
        Ground(
            GroundKind.CLAIM if each.voice is Voice.CANON else GroundKind.TURN,
            each.line.uid,
            each.text[:_LONGEST_GROUND],
        )
        for each in sentences
    )
