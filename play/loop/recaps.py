"""What has happened so far, for whoever comes back to a story."""

from graph.ranges.reads import last_ranges
from graph.ranges.summaries import keep_rolling_summary, rolling_summary
from play.closing.summarising import helping_model, said_to_all, summarise
from play.loop.outlooks import Outlook

_MOST_RANGES, _MOST_TURNS = 5, 200


def recap(outlook: Outlook, *, asks_a_model: bool = False) -> list[str]:
    """The last sealed summaries that the reader knows, and then one of what is not summarised yet."""
    seat, sitting = outlook.seat, outlook.sitting
    ranges = [each for each in last_ranges(seat.store, outlook.view, seat.story.uid, _MOST_RANGES) if each.summary]
    paragraphs = [each.summary.text for each in ranges if each.summary]
    if sitting is None:
        return paragraphs
    done = max((each.sealed.stop for each in ranges if each.sealed.scene == sitting.scene.uid), default=0)
    turns = sitting.turns(seat.store, max(done, sitting.length - _MOST_TURNS))
    if not turns:
        return paragraphs
    if cached := rolling_summary(seat.store, turns):
        return [*paragraphs, cached.text]
    connection = helping_model(seat.store, sitting) if asks_a_model else None
    made = summarise(
        seat.store, seat.viewer, seat.universe, said_to_all(seat.store, seat.view, sitting, turns), connection
    )
    if made.model:
        keep_rolling_summary(seat.store, turns, made.text, made.model)
    return [*paragraphs, made.text]
