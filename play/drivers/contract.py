"""What a driver is given, and what it gives back. docs/drivers.md shows how to write one."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import ClassVar

from pydantic import BaseModel, ConfigDict

Prompt = Sequence[Mapping[str, str]]


class NonsenseError(Exception):
    """Raised by `parse` for a reply that is no use. Its message finishes "The model's reply …"."""


class Task(StrEnum):
    OPEN = "OPEN"
    REPLY = "REPLY"
    CLOSE = "CLOSE"
    # As the briefing's character.
    SPEAK = "SPEAK"


@dataclass(frozen=True)
class Line:
    """A turn. With no speaker, it is narration or the game's own word."""

    text: str
    speaker: str | None = None
    is_narration: bool = False
    # The briefing's character said it.
    is_own: bool = False
    rulings: Sequence[str] = ()


@dataclass(frozen=True)
class Briefing:
    """All that one reader may know, already cut to fit the model. Only `canon` is safe to put in a prompt as it is."""

    task: Task
    # Whose knowledge it is. With none, the narrator's.
    character: str | None
    # The players' characters who are present.
    players: Sequence[str]
    canon: str
    # What holds in the scene and is newer than canon.
    staged: Sequence[str]
    # Summaries of what came before the transcript, oldest first.
    earlier: Sequence[str]
    transcript: Sequence[Line]
    # By name.
    sheets: Mapping[str, str]
    profiles: Mapping[str, str]
    house_rules: Sequence[str]
    # Claims to keep to and, if they are secret, to keep quiet.
    protected: Sequence[str]
    # What the story's agents mean to do now.
    intents: Sequence[str]
    theme: str | None


class DriverSettings(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class Driver:
    """It keeps no state: one is made for each turn, and Canonry stores whatever comes of it."""

    uses_model: ClassVar[bool] = True
    # Whether the reply is prose that players may watch being written.
    streams: ClassVar[bool] = True
    Settings: ClassVar[type[DriverSettings]] = DriverSettings

    def __init__(self, settings: DriverSettings) -> None:
        self.settings = settings

    @property
    def reply_tokens(self) -> int:
        return 600

    def prompt(self, briefing: Briefing) -> Prompt:
        raise NotImplementedError

    def parse(self, briefing: Briefing, reply: str) -> str:
        """The text of the turn, or of a view."""
        return reply.strip()

    @property
    def has_views(self) -> bool:
        return type(self).view_prompt is not Driver.view_prompt

    def view_prompt(self, briefing: Briefing, account: str) -> Prompt:
        """Asks how one participant, whose briefing it is, is to be told a piece of narration."""
        raise NotImplementedError
