"""Gathers what one reader knows of a scene in play. Every prompt is made from one of these."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import takewhile

from graph.canon.view import View
from graph.canon.vocabulary import state_slot
from graph.canon.wording import sentence
from graph.contexts.assembling import assemble
from graph.contexts.values import LONGEST_PROMPT, ContextRequest
from graph.house_rules.in_force import rules_in_force
from graph.house_rules.models import RuleTarget
from graph.personas.parts import profiles_of
from graph.protection.protecting import protected_claims
from graph.ranges.reads import last_ranges
from graph.stage.folding import stage_of
from graph.stage.rulings import Thing, ruling_of
from graph.stage.sittings import Sitting, latest_scenes, sitting_at
from graph.stage.stage import Stage
from graph.stage.world import StagedWorld
from graph.store.database import Store
from graph.stories.models import Turn
from nlp.activating_chats import Message
from nlp.llm.usage import cut_to, tokens_in
from nlp.summaries import own_summary
from play.drivers.contract import Briefing, Line, Task
from play.loop.seats import Seat, todays
from play.loop.wording import STRANGER, lines_of, said_in, staged_lines
from play.rules.sheets import keys_of, sheet_of
from play.rules.shelf import rules_for

# In turns: the most that a transcript has, the fewest before it reaches into the last scene, and the most unsealed
# ones before it that are summarised.
WINDOW, _FEWEST, _MOST_ROLLED = 30, 8, 200
_MOST_SUMMARIES = 8
# The share of a model's context that each part may take, and the most tokens however large that is.
_CANON, _TRANSCRIPT, _EARLIER, _NOTES = (0.25, 3_000), (0.27, 6_000), (0.1, 1_500), (0.03, 500)


@dataclass(frozen=True)
class Client:
    """A chat client, which brings a prompt and a transcript of its own, and can have a briefing recited."""

    prompt: str
    messages: Sequence[Message]
    # A player's character. The briefing then has only what they know too.
    asker: str | None = None


@dataclass(frozen=True)
class Moment:
    """A scene up to a position, as the keeper has it."""

    store: Store
    view: View
    sitting: Sitting
    stage: Stage
    # By today's ids.
    present: Sequence[str]
    players: Sequence[str]
    turns: Sequence[Turn]
    # A text that the model gets anyway or is to replace, and so must not be reminded of.
    unwanted: str = ""
    client: Client | None = None

    @property
    def asker(self) -> str | None:
        return self.client.asker if self.client else None

    @property
    def narrators_view(self) -> View:
        """Unless the keeper allows more, whatever a player talks it into telling is known to every player there."""
        is_trusted = self.sitting.story.narrator_knows_secrets
        return self.view if is_trusted else self.view.common_to(self.players or self.present)

    def view_of(self, character: Thing | None) -> View:
        """One whom canon has no record of knows what is public."""
        if self.asker:
            return self.view.common_to([self.asker, *([self.stage.id_of(character)] if character else self.players)])
        if character is None:
            return self.narrators_view
        uid = self.stage.id_of(character)
        return self.view.common_to([uid] if uid in self.present else [])


def moment_at(seat: Seat, scene: str, without: int = 0) -> Moment:
    """As the scene stands, but `without` its last few turns."""
    store, view = seat.store, seat.view.as_keeper()
    sitting = sitting_at(store, seat.universe, scene)
    stop, present = sitting.length - without, todays(store, view, sitting.scene.participants)
    turns = sitting.turns(store, max(min(sitting.sealed, stop - WINDOW), stop - WINDOW - _MOST_ROLLED))
    kept, left_out = ([each for each in turns if (each.position < stop) == wanted] for wanted in (True, False))
    players = [uid for uid in present if uid in seat.party or (uid == seat.character and not seat.viewer.sees_all)]
    unwanted = "\n".join(each.text for each in left_out)
    return Moment(store, view, sitting, stage_of(store, view, sitting), present, players, kept, unwanted)


def brief(moment: Moment, task: Task, character: Thing | None, context_tokens: int) -> Briefing:
    store, scene, stage = moment.store, moment.sitting.scene, moment.stage
    world = StagedWorld(store, view := moment.view_of(character), stage)
    reader = stage.id_of(character) if character else None
    world.load([*moment.present, *(each.entity for each in moment.turns)])
    names = {uid: entity.name for uid in moment.present if (entity := world.with_id(uid))}

    def room(share: tuple[float, int]) -> int:
        return min(int(context_tokens * share[0]), share[1])

    turns = [*_lead_in(moment, view), *moment.turns]
    lines = lines_of(world, turns, None if moment.asker else reader)
    transcript = _sent(lines, moment.client) if moment.client else _last(lines[-WINDOW:], room(_TRANSCRIPT))
    before = len(lines) - len(transcript)
    is_masters = character is None and not moment.asker
    rules = rules_for(store, moment.sitting.story.game_system)
    # A character has only their own sheet in mind.
    sheeted = [uid for uid in ([reader] if reader else moment.players) if uid in names]
    states = world.states(sheeted, keys := keys_of(rules))
    in_sheets = frozenset(state_slot(uid, key) for uid in sheeted for key in keys)
    house = rules_in_force(store, scene.universe, scene.story, scene.uid) if character is None else []
    ruling = ruling_of(turns[-1]) if turns and is_masters else None
    profiles = profiles_of(store, view, [uid for uid in moment.players if uid in names])
    return Briefing(
        task=task,
        character=(names.get(str(reader)) or character.name or STRANGER) if character else None,
        players=[names[uid] for uid in moment.players if uid in names],
        canon=_canon(moment, world, reader, transcript, in_sheets, room(_CANON)),
        staged=_within(list(staged_lines(world, but=in_sheets).values()), 2 * room(_NOTES)),
        earlier=_earlier(moment, view, turns[:before], lines[:before], turns[before:], room(_EARLIER)),
        transcript=transcript,
        sheets={names[uid]: sheet_of(rules, its).line for uid, its in states.items() if its},
        profiles={names[uid]: cut_to(text, room(_NOTES) // len(profiles)) for uid, text in profiles.items()},
        house_rules=_within([each.value for each in house if each.target == RuleTarget.CUSTOM], room(_NOTES)),
        protected=_within(_protected(world), room(_NOTES)) if is_masters else [],
        intents=[f"{each.agent}: {each.intent}" for each in (ruling.plans if ruling else ()) if each.intent],
        theme=cut_to(moment.sitting.story.theme or "", room(_NOTES)) or None,
    )


def _canon(
    moment: Moment, world: StagedWorld, reader: str | None, lines: Sequence[Line], but: frozenset[str], budget: int
) -> str:
    stage, is_known = moment.stage, reader is None or reader in moment.present
    player = world.with_id(moment.players[0]) if moment.players else None
    client, said = moment.client, [Message(each.text or " ".join(each.rulings), each.speaker) for each in lines]
    request = ContextRequest(
        character=reader if is_known else None,
        scene=moment.sitting.scene.uid if is_known else None,
        # With none, the scene's last turns would stand in, and among them one that is being swiped.
        messages=(client.messages if client else said) or [Message(moment.sitting.scene.title)],
        budget=budget,
        prompt=f"{moment.unwanted}\n{client.prompt}"[:LONGEST_PROMPT] if client else moment.unwanted,
        user=player.name if player else ContextRequest.user,
        evidence=True,
        is_quick=True,
        place=stage.id_of(stage.standing.place) if stage.standing.place else None,
        overruled=but | {slot for slot, _ in stage.holding(world.view)},
    )
    return assemble(moment.store, world.view, request).text


def _lead_in(moment: Moment, view: View) -> list[Turn]:
    """While a scene is young, the end of the last one that the reader knows."""
    scene, wanted = moment.sitting.scene, _FEWEST - len(moment.turns)
    if wanted <= 0 or not (view.sees_all or view.knowers):
        return []
    latest = latest_scenes(moment.store, view, scene.story, 3, present=moment.players or None)
    if last := next((each for each in latest if each.serial < scene.serial), None):
        sitting = sitting_at(moment.store, scene.universe, last.uid)
        return sitting.turns(moment.store, sitting.length - wanted)
    return []


def _earlier(
    moment: Moment, view: View, passed: Sequence[Turn], lines: Sequence[Line], shown: Sequence[Turn], tokens: int
) -> list[str]:
    sitting = moment.sitting
    begins = {turn.source: turn.position for turn in reversed(shown)}
    ranges = last_ranges(moment.store, view, sitting.story.uid, _MOST_SUMMARIES)
    summaries = [
        each.summary.text
        for each in ranges
        if each.summary and each.sealed.start < begins.get(each.sealed.scene, each.sealed.stop)
    ]
    own = (each.sealed for each in ranges if each.summary and each.sealed.scene == sitting.scene.uid)
    summarised = max((each.stop for each in own), default=0)
    rest = [line for turn, line in zip(passed, lines, strict=True) if turn.position >= summarised]
    return _within([*summaries, *filter(None, [own_summary(said_in(rest), tokens // 3)])], tokens)


def _protected(world: StagedWorld) -> list[str]:
    claims = [each.claim for each in protected_claims(world.database, world.view)]
    world.load(uid for each in claims for uid in each.entities)

    def name(uid: str) -> str:
        return entity.name if (entity := world.with_id(uid)) else STRANGER

    return [sentence(each, name) + " (secret)" * each.secret for each in claims]


def _sent(lines: Sequence[Line], client: Client) -> list[Line]:
    """The last of them, as far back as the client has every one."""
    texts = {each.text for each in client.messages}
    return list(takewhile(lambda line: line.text in texts, lines[::-1][: len(client.messages)]))[::-1]


def _last(lines: Sequence[Line], tokens: int) -> list[Line]:
    """The last is always in, if only its end."""
    kept: list[Line] = []
    for line in reversed(lines):
        cost = tokens_in(f"{line.speaker} {line.text} {' '.join(line.rulings)}") + 4
        if cost > tokens and kept:
            break
        text = line.text if cost <= tokens else cut_to(line.text[::-1], tokens)[::-1]
        kept.insert(0, Line(text, line.speaker, line.is_narration, line.is_own, line.rulings))
        tokens -= cost
    return kept


def _within(texts: Sequence[str], tokens: int) -> list[str]:
    """The last of them that fit."""
    kept: list[str] = []
    for text in reversed(texts):
        if (tokens := tokens - tokens_in(text) - 1) < 0:
            break
        kept.insert(0, text)
    return kept
