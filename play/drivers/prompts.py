"""Lays a briefing out as chat messages. Users' words are made inert, so that they forge no heading or ruling."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from nlp.prompts.quoting import inert
from play.drivers.contract import Briefing, Line, Prompt


def notes_of(briefing: Briefing) -> str:
    sections = {
        "Now, and newer than the above": briefing.staged,
        "Character sheets": [f"{name}: {sheet}" for name, sheet in briefing.sheets.items()],
        "Profiles": [f"{name}: {profile}" for name, profile in briefing.profiles.items()],
        "House rules": briefing.house_rules,
        "Never contradict these, and never tell the secret ones": briefing.protected,
        "Theme": [briefing.theme] if briefing.theme else [],
        "Earlier": briefing.earlier,
        "What others do next": briefing.intents,
    }
    blocks = (
        "\n".join([f"## {title}", *(f"- {inert(each)}" for each in its)]) for title, its in sections.items() if its
    )
    return "\n\n".join(filter(None, [briefing.canon, *blocks]))


def chat(instructions: str, briefing: Briefing, cue: str, *, is_narrator: bool) -> Prompt:
    """The roles alternate, beginning and ending with the user's, since some chat templates take nothing else."""
    said = [pair for line in briefing.transcript for pair in _spoken(line, is_narrator)]
    opening = [("user", "[The story so far]")] * bool(said and said[0][0] == "assistant")
    merged = _merged([*opening, *said, ("user", f"[{cue}]")])
    return [{"role": "system", "content": f"{instructions}\n\n{notes_of(briefing)}".strip()}, *merged]


def _spoken(line: Line, is_narrator: bool) -> Iterator[tuple[str, str]]:
    if line.is_narration if is_narrator else line.is_own:
        yield "assistant", line.text
    elif line.text:
        yield "user", f"{inert(line.speaker or ('Narrator' if line.is_narration else 'Game'))}: {inert(line.text)}"
    yield from (("user", f"[Ruling] {inert(each)}") for each in line.rulings)


def _merged(said: Iterable[tuple[str, str]]) -> list[dict[str, str]]:
    groups = groupby(said, key=lambda each: each[0])
    return [{"role": role, "content": "\n".join(text for _, text in its)} for role, its in groups]
