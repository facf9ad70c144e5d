"""Reads the sample world from the files beside this one.

`world.toml` names the sources in `prose/`, the commits in `history/` and the open review. In those last two, each
key is a field of `ChangeInput` and holds that field's inputs. Where the API takes ids, which exist only once the
world is loaded, the files give words: a quotation for `evidence`, and a claim's text for `claim` and `dependsOn`.
The `yaml` of `declareState` is the name of a file.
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
class Sample:
    universe: Json
    multiverse: Json
    archetypes: list[Json]
    sources: list[Source]
    commits: list[Proposal]
    review: Proposal


def read_sample() -> Sample:
    world = tomllib.loads(_text("world.toml"))
    return Sample(
        universe=world["universe"],
        multiverse=world["multiverse"],
        archetypes=world["archetypes"],
        sources=[_source(each["file"], each["visibility"]) for each in world["sources"]],
        commits=[_proposal(name) for name in world["commits"]],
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
