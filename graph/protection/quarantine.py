"""Keeps narration that breached a protected claim, until a keeper lets it through or throws it away."""

from datetime import UTC, datetime

from cypher.statements import statement
from graph.access.viewer import Viewer
from graph.canon.entity_reads import entities_by_id
from graph.canon.view import View
from graph.errors import ErrorCode, quoted, refusal
from graph.ids import new_id
from graph.protection.models import Quarantined
from graph.protection.screens import screen_for
from graph.stage.sittings import Sitting, sitting_at
from graph.store.database import Database, Store
from graph.stories import transcripts
from graph.stories.lifecycle import must_take_turns
from graph.stories.models import Speaker, Turn, TurnKind
from graph.stories.writing import Writing, write
from nlp.screening import Breach, Screen

_ALL = statement("queries/stage/quarantine")
_SAVE = statement("queries/stage/save_quarantined")
_DELETE = statement("queries/stage/delete_quarantined")

# It does not say how, or players would learn which it was.
QUARANTINED = "That narration touched on something that the keeper has protected, so it is held for them to look at."
# Of one story. The oldest makes room.
MOST_HELD = 100


def screen_at(database: Database, view: View, sitting: Sitting, speaker: str | None) -> Screen:
    """For what is told to all who can read a scene."""
    keepers = view.as_keeper()
    readers = entities_by_id(database, [(keepers, uid) for uid in sitting.audience.characters])
    hearers = [each.uid for each in readers if each]
    return screen_for(database, keepers, hearers, is_speech=speaker is not None, speaker=speaker)


def is_quarantined(writing: Writing, sitting: Sitting, text: str, entity: str | None) -> bool:
    """Screen a whole text, and hold it if it fails."""
    must_take_turns(sitting.story, sitting.scene)
    breach = screen_at(writing.transaction, writing.view, sitting, entity).check(text)
    if breach:
        hold(writing, sitting, text, entity, breach)
    return breach is not None


def hold(writing: Writing, sitting: Sitting, text: str, entity: str | None, breach: Breach) -> None:
    transaction, scene = writing.transaction, sitting.scene
    earlier = [row["held"]["uid"] for row in transaction.run(_ALL, universe=scene.universe, story=scene.story)]
    transaction.run(_DELETE, universe=scene.universe, uids=earlier[: 1 - MOST_HELD])
    held = Quarantined(
        universe=scene.universe,
        uid=new_id("qua"),
        story=scene.story,
        scene=scene.uid,
        position=sitting.length,
        entity=entity,
        text=text,
        claim=breach.claim,
        offence=str(breach.offence),
        sentence=breach.sentence,
        created_at=datetime.now(UTC),
    )
    transaction.run(_SAVE, held=held.to_row())


def quarantine_of(database: Database, viewer: Viewer, universe: str, story: str | None) -> list[Quarantined]:
    viewer.must_keep("see quarantined narration")
    return [Quarantined.from_row(row["held"]) for row in database.run(_ALL, universe=universe, story=story)]


def settle_quarantined(store: Store, viewer: Viewer, universe: str, uid: str, *, release: bool) -> Turn | None:
    """What is released becomes the last turn of its scene."""
    viewer.must_keep("release or discard quarantined narration")

    def settle(writing: Writing) -> Turn | None:
        transaction = writing.transaction
        held = next(
            (each for each in quarantine_of(transaction, viewer, writing.view.universe, None) if each.uid == uid), None
        )
        if held is None:
            raise refusal(ErrorCode.NOT_FOUND, f"No quarantined narration has the id {quoted(uid)}.", "narration")
        transaction.run(_DELETE, universe=held.universe, uids=[uid])
        if not release:
            return None
        speaker, kind = (Speaker.CHARACTER, TurnKind.DIALOGUE) if held.entity else (Speaker.GM, TurnKind.NARRATION)
        sitting = sitting_at(transaction, held.universe, held.scene)
        return transcripts.append(
            writing, sitting, viewer.name, held.text, speaker=speaker, entity=held.entity, kind=kind
        )[0]

    return write(store, viewer, universe, settle)
