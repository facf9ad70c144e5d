"""Play with no screen to redraw: a line in, and what came of it out."""

import sys
from collections.abc import Iterator, Sequence

from api.cli.failures import CommandError, report
from api.cli.output import ask, is_at_terminal, print_json
from api.cli.playing.games import Game
from api.cli.playing.transcript import Transcript


def play_lines(transcript: Transcript) -> None:
    """A line that is refused is reported, and the game goes on."""
    for text in _typed():
        try:
            played = transcript.game.play(text)
            transcript.show_played(played, transcript.read())
        except CommandError as error:
            report(error)
            continue
        sys.stdout.flush()
        if played["pauses"]:
            return


def play_json_lines(game: Game) -> None:
    """Every line gets one line back, so that a program can hold a conversation."""
    for text in _typed(asks=False):
        try:
            played = game.play(text)
        except CommandError as error:
            played = {"error": str(error)}
        print_json(played, indent=None)
        sys.stdout.flush()
        if played.get("pauses"):
            return


def play_texts(game: Game, texts: Sequence[str], as_json: bool) -> None:
    """It stops at the first that is refused, since the rest were written to follow it."""
    transcript, results = Transcript(game), []
    try:
        for text in texts:
            results.append(played := game.play(text))
            if not as_json:
                transcript.show_played(played, transcript.read())
    finally:
        if as_json:
            print_json(results)


def _typed(*, asks: bool = True) -> Iterator[str]:
    lines = iter(lambda: ask(">"), None) if asks and is_at_terminal() else sys.stdin
    return filter(None, (line.removeprefix("\ufeff").strip() for line in lines))
