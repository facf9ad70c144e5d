"""Reads the sample world from the files beside this one.

`world.toml` names the sources in `prose/`, the commits in `history/` and the open review. In those last two, each
key is a field of `ChangeInput` and holds that field's inputs. Where the API takes ids, which exist only once the
world is loaded, the files give words: a quotation for `evidence`, and a claim's text for `claim` and `dependsOn`.
The `yaml` of `declareState` is the name of a file.

`story/story.toml` has the story in progress and its keeper's plans, as the API's inputs, with a claim's text for a
mystery's `restsOn` and a clue's `secret`. It names a file for each game. There every scene opens with a line of table
`talk`, and has a line for each of its `turns`.
"""

import tomllib
from dataclasses import dataclass
from importlib.resources import files
from typing import Any

Json = dict[str, Any]


@dataclass(frozen=True)
class Source:
    title: str
    visibility: str
    passages: list[str]


@dataclass(frozen=True)
class Proposal:
    title: str
    changes: list[Json]


@dataclass(frozen=True)
class Scene:
    input: Json
    # As a keeper would type them while recording: its title, its table talk, and perhaps an annotation.
    notes: str
    turns: list[Json]


@dataclass(frozen=True)
class Game:
    title: str
    scenes: list[Scene]


@dataclass(frozen=True)
class Story:
    input: Json
    setup: Json
    speakers: list[Json]
    games: list[Game]
    commits: list[Proposal]
    threads: list[Json]
    resolutions: list[Json]
    recaps: list[Json]
    outlines: list[Json]
    mysteries: list[Json]
    what_ifs: list[Json]

    @property
    def title(self) -> str:
        return str(self.input["title"])


@dataclass(frozen=True)
class Sample:
    universe: Json
    multiverse: Json
    archetypes: list[Json]
    sources: list[Source]
    commits: list[Proposal]
    story: Story
    review: Proposal


def read_sample() -> Sample:
    world = tomllib.loads(_text("world.toml"))
    return Sample(
        universe=world["universe"],
        multiverse=world["multiverse"],
        archetypes=world["archetypes"],
        sources=[_source(each["file"], each["visibility"]) for each in world["sources"]],
        commits=[_proposal(name) for name in world["commits"]],
        story=_story(),
        review=_proposal(world["review"]),
    )


def _text(*path: str) -> str:
    return files("api.sample").joinpath(*path).read_text(encoding="utf-8")


def _source(name: str, visibility: str) -> Source:
    title, *passages = (" ".join(block.split()) for block in _text("prose", name).strip().split("\n\n"))
    return Source(title.removeprefix("# "), visibility, passages)


def _proposal(name: str) -> Proposal:
    fields = tomllib.loads(_text("history", name))
    title = fields.pop("title")
    for declaration in fields.get("declareState", ()):
        declaration["yaml"] = _text(declaration["yaml"])
    return Proposal(title, [{field: each} for field, inputs in fields.items() for each in inputs])


def _story() -> Story:
    fields = tomllib.loads(_text("story", "story.toml"))
    story = fields.pop("story")
    return Story(
        input=story,
        games=[_game(name, story["cast"]) for name in fields.pop("games")],
        commits=[_proposal(name) for name in fields.pop("commits")],
        what_ifs=fields.pop("whatIfs"),
        **fields,
    )


def _game(name: str, cast: list[str]) -> Game:
    game = tomllib.loads(_text("story", name))
    return Game(game["title"], [_scene(each, cast) for each in game["scenes"]])


def _scene(fields: Json, cast: list[str]) -> Scene:
    notes = [f"/scene {fields['title']}", fields.pop("talk")]
    if note := fields.pop("note", None):
        notes.append(f"/note {note}")
    turns = [_turn(line, cast) for line in fields.pop("turns").splitlines()]
    return Scene(fields, "\n".join(notes), turns)


def _turn(line: str, cast: list[str]) -> Json:
    name, _, text = line.partition(": ")
    if name == "GM":
        return {"text": text, "speaker": "GM"}
    return {"text": text, "speaker": "PLAYER" if name in cast else "CHARACTER", "entity": name}
