"""What the characters who spoke in a range will remember of it."""

from collections.abc import Iterator, Sequence

from graph.canon.audience import Audience
from graph.canon.view import View
from graph.stage.stage import Stage
from graph.stage.world import StagedWorld
from graph.store.database import Store
from graph.stories.models import Speaker, Turn
from graph.tracker.changes import ChangeInput, details_for
from nlp.summaries import own_summary
from play.loop.wording import lines_of, said_in

_TOKENS, _LONGEST_QUOTE = 130, 300
_CONFIDENCE = 0.9


def memories_of(store: Store, view: View, turns: Sequence[Turn], present: Sequence[str]) -> Iterator[ChangeInput]:
    """One for each, of their answers and of what they answered. It is in the words used, so it can say nothing else."""
    for uid in present:
        own = [at for at, each in enumerate(turns) if (each.speaker, each.entity) == (Speaker.CHARACTER, uid)]
        talk = [
            turns[at]
            for at in sorted({*own, *(at - 1 for at in own if at and turns[at - 1].speaker == Speaker.PLAYER)})
        ]
        world = StagedWorld(store, view.common_to([uid]), Stage())
        if talk and (text := own_summary(said_in(lines_of(world, talk)), _TOKENS)):
            last = turns[own[-1]]
            details = details_for(
                Audience.of([uid]), last.uid, last.text[:_LONGEST_QUOTE], _CONFIDENCE, "Said in play."
            )
            others = {each.entity for each in talk if each.entity and each.entity != uid and world.with_id(each.entity)}
            body = {"kind": "MEMORY", "subject": uid, "involves": sorted(others), "text": f"We talked. {text}"}
            yield {"addClaim": body | {"details": details}}
