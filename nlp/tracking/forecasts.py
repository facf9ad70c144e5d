"""What reading some windows is likely to take, and the most that it should."""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from nlp.llm.asking import schema_of
from nlp.llm.usage import Usage, tokens_in
from nlp.tracking.answers import Tracked
from nlp.tracking.prompts import request_for
from nlp.tracking.reading import MOST_CALLS
from nlp.tracking.values import Briefing, Window
from nlp.tracking.windows import Room

_SAMPLES = 5
_EMPTY_ANSWER_TOKENS = 40


@dataclass(frozen=True)
class Forecast:
    likely: Usage
    most: Usage


def forecast(windows: Sequence[Window], room: Room, brief: Callable[[Window], Briefing]) -> Forecast:
    """Likely: no repair, and answers half as long as their text. Most: both repairs, and every limit reached."""
    count = len(windows)
    bare = [request_for(window, Briefing(), room).tokens for window in windows]
    sampled = range(0, count, count // _SAMPLES + 1)
    canon = sum(request_for(windows[at], brief(windows[at]), room).tokens - bare[at] for at in sampled)
    texts = (sum(tokens_in(each.text) for each in window.messages) for window in windows)
    answers = sum(min(_EMPTY_ANSWER_TOKENS + text // 2, room.reply) for text in texts)
    likely = Usage(count, 0, sum(bare) + canon * count // max(len(sampled), 1), answers)
    # Some endpoints charge for the schema as input.
    beside = room.canon + 2 * room.repair + tokens_in(json.dumps(schema_of(Tracked)))
    calls = MOST_CALLS * count
    return Forecast(likely, Usage(calls, 0, MOST_CALLS * sum(bare) + calls * beside, calls * room.reply))
