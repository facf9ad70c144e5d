"""Previews a turn of the factions, or stages it as a review."""

import secrets
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Annotated, Any

from pydantic import Field

from graph.access.viewer import Viewer
from graph.access.views import open_view
from graph.canon.arrangements import arrangements
from graph.canon.mentions import bind
from graph.canon.view import View
from graph.errors import ErrorCode, quoted, refusal
from graph.gate.models import Review
from graph.gate.staging import open_review
from graph.inputs import Input, Label, Title
from graph.library.traits import EntityKind
from graph.state.values import values_of
from graph.store.database import Store
from graph.stories.models import Story
from graph.stories.reads import require_story
from graph.tensions.reads import efforts_of, read_climate
from graph.tensions.vetting import objections
from graph.time.plans import Deadline, DeadlineStatus
from graph.universes.universes import require_universe
from play.copilot.factions.board import Board
from play.copilot.factions.moves import FactionTurn, Move, Wait
from play.copilot.factions.playing import Turn
from play.copilot.hooks.phrasing import opening
from play.copilot.hooks.reads import must_advise
from play.copilot.polishing import Draft, polished

MOST_FACTIONS = 100
_WANTED = "one vivid sentence in the past tense, which keeps who did it, the means and how it came out"


class _Asked(Input):
    seed: Label | None = None
    factions: Annotated[list[Title], Field(max_length=MOST_FACTIONS)] | None = None
    connection: Title | None = None
    head: int | None = None


def faction_turn(store: Store, viewer: Viewer, view: View, story: Story, raw: Mapping[str, Any]) -> FactionTurn:
    """It writes nothing. `raw` may have a `seed`, the `factions` that move, and a `connection` to reword the events."""
    must_advise(viewer, view, "play the factions' turn")
    asked = _Asked.read(raw)
    if asked.head not in (None, view.head):
        message = "Canon has changed since that turn was previewed, so it might go otherwise. Preview it again."
        raise refusal(ErrorCode.STALE, message, "head")
    named = [each.uid for each in bind(store, view, asked.factions or (), EntityKind.FACTION, "factions")]
    board, movers = _set_up(store, view, story, named)
    turn = Turn(board, seed := asked.seed or secrets.token_hex(3))
    for faction in movers:
        turn.play(faction)
    moves, waits = _vetted(store, viewer, view, board, turn.moves)
    played = FactionTurn(seed, view.head, moves, [*turn.waits, *waits])
    return _reworded(store, viewer, view, played, asked.connection)


def stage_faction_turn(
    store: Store, viewer: Viewer, universe: str, story: str, raw: Mapping[str, Any]
) -> tuple[View, FactionTurn, Review]:
    """With a `head`, it is refused unless canon is still at that commit."""
    viewer.must_keep("play the factions' turn")
    view = open_view(store, viewer, require_universe(store, viewer, universe))
    turn = faction_turn(store, viewer, view, require_story(store, view, story), raw)
    if not turn.moves:
        why = turn.waits[0].text if turn.waits else "Give one a goal with an aim and a target."
        raise refusal(ErrorCode.INVALID, f"No faction has a move to make. {why}", "factions")
    changes = [change for move in turn.moves for change in move.changes]
    return view, turn, open_review(store, viewer, view.universe, "The factions move", changes)


def _set_up(store: Store, view: View, story: Story, named: Sequence[str]) -> tuple[Board, list[str]]:
    climate = read_climate(store, view, story.cast, named)
    situation = climate.situation
    for uid in named:
        if uid in climate.party or uid in climate.gone:
            why = "is the players' own, and does not move off-screen" if uid in climate.party else "is no more"
            raise refusal(ErrorCode.INVALID, f"{quoted(situation.name(uid))} {why}.", "factions")
    wanting = [uid for uid in situation.goals if situation.is_a(uid, EntityKind.FACTION) and uid not in climate.party]
    movers = climate.in_order(set(named or wanting))
    if len(movers) > MOST_FACTIONS:
        message = f"{len(movers):,} factions have goals, and {MOST_FACTIONS} can move in a turn. Name those that do."
        raise refusal(ErrorCode.TOO_LARGE, message, "factions")
    sides = list({*movers, *(uid for each in climate.analysis.conflicts for uid in each.parties)})
    values = values_of(store, [(view, uid, situation.entities[uid].kind) for uid in sides])
    (plans,) = arrangements(store, [(view, Deadline.KIND)])
    pending = (each for each in plans if isinstance(each, Deadline) and each.status(view.at) is DeadlineStatus.PENDING)
    awaited = frozenset(uid for each in pending for uid in each.entities)
    return Board(climate, efforts_of(store, view, sides), dict(zip(sides, values, strict=True)), awaited), movers


def _vetted(store: Store, viewer: Viewer, view: View, board: Board, moves: list[Move]) -> tuple[list[Move], list[Wait]]:
    """Without those that the gate would refuse, or that would contradict canon, as by breaking an axiom."""
    waits: list[Wait] = []
    while moves and (faults := objections(store, viewer, view, [each.changes for each in moves])):
        for at, why in faults.items():
            text = f"{board.say.whose(moves[at].faction)} move is left out, since canon forbids it: {why}"
            waits.append(Wait(moves[at].faction, opening(text)))
        moves = [each for at, each in enumerate(moves) if at not in faults]
    return moves, waits


def _reworded(store: Store, viewer: Viewer, view: View, turn: FactionTurn, connection: str | None) -> FactionTurn:
    """Public events and secret ones go in separate calls, so that a secret cannot stray into a public sentence."""
    for is_secret in (False, True) if connection else ():
        places = [at for at, each in enumerate(turn.moves) if each.is_secret is is_secret]
        prose = polished(
            store, viewer, view.universe, connection, _WANTED, [Draft(turn.moves[at].text) for at in places]
        )
        moves = list(turn.moves)
        for at, text in zip(places, prose.texts, strict=True):
            event, *rest = moves[at].changes
            moves[at] = replace(moves[at], text=text, changes=({"addClaim": event["addClaim"] | {"text": text}}, *rest))
        if prose.model and objections(store, viewer, view, [each.changes for each in moves]):
            turn = replace(turn, problem="It is in Canonry's own words, since the model's would contradict canon.")
        else:
            turn = replace(turn, moves=moves, model=turn.model or prose.model, problem=turn.problem or prose.problem)
    return turn
