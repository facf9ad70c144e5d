"""Summarises turns for all who know their scene, and so from nothing but the turns and the names that they all know."""

from collections.abc import Sequence
from dataclasses import dataclass

from graph.access.viewer import Viewer
from graph.canon.view import View
from graph.connections.consulting import Purpose, consult_through
from graph.connections.models import ModelConnection
from graph.errors import UnavailableError
from graph.stage.sittings import Sitting
from graph.stage.stage import Stage
from graph.stage.world import StagedWorld
from graph.store.database import Store
from graph.stories.models import Turn, is_table_talk
from nlp.llm.errors import CallError
from nlp.prompts.counting import count_tokens, shortened
from nlp.summaries import Said, own_summary, summary_prompt
from play.drivers.contract import NonsenseError
from play.drivers.registry import uses_model
from play.loop.nonsense import as_turn
from play.loop.seats import todays
from play.loop.setting_up import connection_of
from play.loop.wording import lines_of, said_in

_WORDS, _TOKENS, _LONGEST = 120, 200, 300


@dataclass(frozen=True)
class Summarised:
    text: str
    model: str | None = None
    # Why no model wrote it, though there is one.
    problem: str | None = None


def helping_model(store: Store, sitting: Sitting) -> ModelConnection | None:
    """A table that a person runs uses one only if it was named, and so does one whose driver is gone."""
    return connection_of(store, sitting.story, usual=uses_model(str(sitting.story.driver)))


def said_to_all(store: Store, view: View, sitting: Sitting, turns: Sequence[Turn]) -> list[Said]:
    readers = view.common_to(todays(store, view, sorted(sitting.audience.characters)))
    return said_in(lines_of(StagedWorld(store, readers, Stage()), [each for each in turns if not is_table_talk(each)]))


def summarise(
    store: Store, viewer: Viewer, universe: str, said: Sequence[Said], connection: ModelConnection | None
) -> Summarised:
    own = own_summary(said, _TOKENS) or "Nothing of note happened."
    if connection is None:
        return Summarised(own)
    try:
        with consult_through(store, viewer, universe, Purpose.SUMMARY, connection) as consultation:
            exchange = consultation.exchange(3 * _TOKENS)
            prompt = summary_prompt(said, min(connection.context_tokens * 2 // 3, 20_000), _WORDS)
            try:
                text = as_turn("".join(consultation.model.stream(prompt, exchange.reply_tokens, exchange.usage)))
            except NonsenseError as error:
                raise CallError(f"The model's reply {error}.") from None
    except UnavailableError as error:
        return Summarised(own, problem=str(error))
    return Summarised(text if count_tokens(text) <= _LONGEST else shortened(text, _LONGEST) or own, connection.model)
