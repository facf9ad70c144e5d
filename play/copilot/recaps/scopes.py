"""Which scenes a recap is of, and in whose view."""

from collections.abc import Sequence
from dataclasses import dataclass

from graph.access.viewer import Viewer
from graph.canon.entity_reads import entities_by_id
from graph.canon.mentions import bind
from graph.canon.view import View
from graph.errors import ErrorCode, ForbiddenError, listed, quoted, refusal
from graph.games.reads import game_meant, games_of
from graph.library.traits import EntityKind
from graph.recaps.material import party_of
from graph.store.database import Database
from graph.stories.models import Scene, Story
from graph.stories.reads import find_stories
from graph.stories.scene_reads import require_scene
from graph.stories.writing import MOST_CHARACTERS
from play.copilot.recaps.values import RecapScope

MOST_TURNS = 50_000


@dataclass(frozen=True)
class Wanted:
    """With nothing set, the last game, for whoever's view it is."""

    scene: str | None = None
    game: str | None = None
    whole: bool = False
    # Empty for the story's own party.
    party: Sequence[str] | None = None
    connection: str | None = None


@dataclass(frozen=True)
class Scope:
    kind: RecapScope
    title: str
    # One for each game.
    stretches: list[list[Scene]]
    # The first scenes of the game after the last of them.
    sequel: Sequence[Scene] = ()

    @property
    def scenes(self) -> list[Scene]:
        return [scene for each in self.stretches for scene in each]


def party_view(database: Database, viewer: Viewer, view: View, story: Story, named: Sequence[str]) -> View:
    # What is left out of it would tell a player what the others do not know.
    viewer.must_keep("make a recap for the whole party")
    if not view.sees_all:
        raise ForbiddenError("A recap is for the party or for one character. Ask without knownTo.")
    if len(named) > MOST_CHARACTERS:
        raise refusal(ErrorCode.TOO_LARGE, f"A party has at most {MOST_CHARACTERS} characters.", "party")
    party = [each.uid for each in bind(database, view, named, EntityKind.CHARACTER, "party")]
    common = view.common_to(party or party_of(database, view, story))
    if find_stories(database, [(common, story.uid)]) == [None]:
        message = f"{quoted(story.title)} is not known to the whole party. Name the characters, or give it a cast."
        raise refusal(ErrorCode.NOT_FOUND, message, "party")
    return common


def absences(database: Database, whole: View, common: View, story: Story, wanted: Wanted, scope: Scope) -> str | None:
    """For the keeper alone, why a party's recap may have less than they expect. It is never kept or handed out."""
    if wanted.party or scope.kind is RecapScope.SCENE:
        return None
    games, told = games_of(database, whole, story.uid), {each.uid for each in scope.scenes}
    own = [at for at, game in enumerate(games) if any(each.uid in told for each in game.scenes)]
    if own and not wanted.whole:
        # The last game that they all know of may not be the last that was played.
        games = games[own[0] : None if wanted.game is None else own[-1] + 1]
    scenes = (scene for game in games for scene in game.scenes if scene.secret and scene.uid not in told)
    present = [
        {each.uid for each in entities_by_id(database, [(whole, uid) for uid in its]) if each}
        for its in {frozenset(scene.participants) for scene in scenes}
    ]
    away = sorted({uid for its in present for uid in common.knowers if uid not in its})
    names = sorted(each.name for each in entities_by_id(database, [(whole, uid) for uid in away]) if each)
    if not names:
        return None
    return f"It passes over the scenes that were missed by {listed(names)}. To have them, name a party of the others."


def scope_of(database: Database, view: View, story: Story, wanted: Wanted) -> Scope | None:
    """None if nothing that the view knows has been played."""
    if (wanted.scene is not None) + (wanted.game is not None) + wanted.whole > 1:
        raise refusal(ErrorCode.INVALID, "A recap is of a scene, a game or the whole story. Ask for one.", "scene")
    if wanted.scene is not None:
        found = require_scene(database, view, wanted.scene, story.uid)
        _check_length(found.turn_count)
        return Scope(RecapScope.SCENE, f"{story.title}: {found.scene.title}", [[found.scene]])
    games = games_of(database, view, story.uid)
    played = [each for each in games if each.turn_count or any(scene.summary for scene in each.scenes)]
    if wanted.game is None and not played:
        return None
    if wanted.whole:
        _check_length(sum(each.turn_count for each in played))
        return Scope(RecapScope.STORY, story.title, [each.scenes for each in played])
    game = played[-1] if wanted.game is None else game_meant(games, wanted.game, view)
    if game is None:
        known = "" if wanted.party is None else " that the whole party knows of"
        raise refusal(ErrorCode.NOT_FOUND, f"No game{known} is called {quoted(wanted.game or '')}.", "game")
    _check_length(game.turn_count)
    sequel = [scene for each in games[game.number : game.number + 1] for scene in each.scenes[:2]]
    return Scope(RecapScope.GAME, f"{story.title}: {game.title}", [game.scenes], sequel)


def _check_length(turns: int) -> None:
    if turns > MOST_TURNS:
        message = f"A recap reads at most {MOST_TURNS:,} turns, and this has {turns:,}. Ask for a game or a scene."
        raise refusal(ErrorCode.TOO_LARGE, message, "whole")
