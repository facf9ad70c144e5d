"""Works a scene's stage out from its own unsealed turns, and from the story's sealed ones that wait for a review."""

from collections.abc import Iterable

from cypher.statements import statement
from graph.canon.audience import Audience
from graph.canon.entity_reads import entities_by_id, entities_by_name
from graph.canon.view import View
from graph.contexts.situation import Staged
from graph.gate.models import RULING, ChangeStatus
from graph.ranges.models import SealedRange
from graph.stage.models import StageCache
from graph.stage.rulings import Deed, Effect, Standing, Thing, ruling_of
from graph.stage.sittings import Sitting, turns_between
from graph.stage.stage import Stage
from graph.store.database import Database, Transaction
from graph.stories.models import Scene, Turn
from nlp.names import name_key

_UNDECIDED = statement("queries/stage/undecided")
_LAST_RULING = statement("queries/stage/last_ruling")
_SAVE = statement("queries/stage/save_cache")
_DROP = statement("queries/stage/drop_cache")


def stage_of(database: Database, view: View, sitting: Sitting) -> Stage:
    """All of it, whatever the view. While no review or range changes, it costs no query."""
    if sitting.cache and sitting.cache.basis == sitting.basis:
        return Stage.model_validate(sitting.cache.stage)
    return _folded(database, view.as_keeper(), sitting)


def keep_stage(transaction: Transaction, sitting: Sitting, stage: Stage) -> StageCache:
    scene = sitting.scene
    cache = StageCache(universe=scene.universe, scene=scene.uid, basis=sitting.basis, stage=stage.to_json())
    transaction.run(_SAVE, cache=cache.to_row())
    return cache


def forget_stage(transaction: Transaction, scene: Scene) -> None:
    transaction.run(_DROP, universe=scene.universe, scene=scene.uid)


def net_effects(turns: Iterable[Turn]) -> dict[str, tuple[Turn, Effect]]:
    """What some turns come to, in order: their events, and the last effect in each slot. Each has a lasting key."""
    last: dict[str, tuple[str, Turn, Effect]] = {}
    for turn in turns:
        for at, effect in enumerate(ruling.effects if (ruling := ruling_of(turn)) else ()):
            key = f"{RULING}{turn.uid}:{at}"
            slot = effect.slot(effect.subject.uid if effect.subject else None) or key
            last.pop(slot, None)
            last[slot] = key, turn, effect
    return {key: (turn, effect) for key, turn, effect in last.values()}


def todays_ids(database: Database, view: View, things: Iterable[tuple[Thing, Audience]]) -> dict[str, str]:
    """Where they differ. What play minted is the one entity of its name and kind that its audience has come to know."""
    known = dict(things)
    stored, minted = [each for each in known if not each.name], [each for each in known if each.name]
    found = zip(stored, entities_by_id(database, [(view, each.uid) for each in stored]), strict=True)
    ids = {thing.uid: entity.uid for thing, entity in found if entity and entity.uid != thing.uid}
    keys = [name_key(str(each.name)) for each in minted]
    for thing, key, named in zip(minted, keys, entities_by_name(database, [(view, key) for key in keys]), strict=True):
        alike = (each for each in named if each.kind == thing.kind)
        fitting = [each for each in alike if any(name.audience.covers(known[thing]) for name in each.called(key))]
        if len(fitting) == 1:
            ids[thing.uid] = fitting[0].uid
    return ids


def _folded(database: Database, view: View, sitting: Sitting) -> Stage:
    scene, story = sitting.scene, sitting.story
    rows = database.run(_UNDECIDED, universe=scene.universe, story=story.uid, prefix=RULING)
    ranges = [SealedRange.from_row(row["sealed"]) for row in rows]
    spans = [*((each.scene, each.start, each.stop) for each in ranges), (scene.uid, sitting.sealed, sitting.length)]
    *sealed, own = map(net_effects, turns_between(database, scene.universe, spans, ruled=True))

    # Each is what waits, what is canon by now, and who saw it.
    layers: list[tuple[list[Effect], list[Effect], Audience]] = []
    for row, its_range, effects in zip(rows, ranges, sealed, strict=True):
        fates = dict.fromkeys(effects, ChangeStatus.OPEN) if its_range.waiting else dict(row["fates"])
        waiting, settled = (
            [effect for key, (_, effect) in effects.items() if fates.get(key) == status]
            for status in (ChangeStatus.OPEN, ChangeStatus.COMMITTED)
        )
        layers.append((waiting, settled, Staged(Scene.from_row(row["scene"]), story).audience))
    layers.append(([effect for _, effect in own.values()], [], sitting.audience))

    standing = _standing(database, scene)
    at_hand = [each for each in (standing.place, standing.partner, *standing.extras) if each]
    named = [(thing, its) for waiting, settled, its in layers for each in (*waiting, *settled) for thing in each.things]
    hearers = [(Thing(uid=uid), its) for _, _, its in layers for uid in its.characters]
    became = todays_ids(database, view, [*hearers, *named, *((each, sitting.audience) for each in at_hand)])
    stage = Stage(became=became, standing=standing)
    for waiting, settled, audience in layers:
        # Whatever still needs an entity that canon lacks keeps it on the stage, though its own change was rejected.
        needed = [thing for each in waiting for thing in each.things] + at_hand * (waiting is layers[-1][0])
        mints = [Effect(deed=Deed.MINT, subject=each) for each in needed if each.name and each.uid not in became]
        stage = stage.with_effects([*mints, *(each for each in waiting if each.deed != Deed.MINT)], audience, settled)
    return stage


def _standing(database: Database, scene: Scene) -> Standing:
    for row in database.run(_LAST_RULING, ask={"universe": scene.universe, "scene": scene.uid}):
        if ruling := ruling_of(Turn.from_row(row["turn"])):
            return ruling.standing
    return Standing()
