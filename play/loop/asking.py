"""Answers a player's question from what their character knows, where that needs no narrator."""

import regex

from graph.answers.answer import AnswerVerdict
from graph.answers.answering import ask
from graph.errors import RefusedError
from nlp.deeds import addressees, is_speech
from play.loop.outlooks import Outlook
from play.loop.seats import Seat
from play.loop.wording import staged_lines

_RECALLING = regex.compile(r"what do (?:i|we) (?:know|remember|recall) (?:about|of) (.{1,200}?)\W*+", regex.I)
_OF_THE_WORLD = regex.compile(r"(?:who|what|where|when|which|whose)\b[^.!\n]{1,200}\?", regex.I)
_OF_THE_SCENE = regex.compile(
    r"\b(?:see|hear|smell|notice|look\w*|around|here|room|nearby|happens|now|i|me|we|you\w*|this|that)\b", regex.I
)


def recalled(seat: Seat, text: str) -> list[str]:
    """The answer to a question about the world, if canon has one. A question about the scene is the narrator's."""
    about = _RECALLING.fullmatch(text)
    if (
        not (about or (_OF_THE_WORLD.fullmatch(text) and not _OF_THE_SCENE.search(text)))
        or is_speech(text)
        or addressees(text)
    ):
        return []
    outlook = Outlook.of(seat)
    if outlook.world.stage.standing.partner and not about:
        return []
    try:
        if about:
            return outlook.facts(outlook.find(about[1]))
        answer = ask(seat.store, outlook.view, text)
    except RefusedError:
        return []
    if answer.verdict in (AnswerVerdict.NOT_SAID, AnswerVerdict.UNCONFIRMED, AnswerVerdict.AMBIGUOUS):
        return []
    staged = staged_lines(outlook.world)
    newer = [
        [staged[slot] for each in line.citations if each.claim and (slot := each.claim.claim.slot) in staged]
        for line in answer.lines
    ]
    return list(
        dict.fromkeys(text for line, its in zip(answer.lines, newer, strict=True) for text in its or [line.text])
    )
