"""What a piece of advice rests on."""

from dataclasses import dataclass
from enum import StrEnum


class GroundKind(StrEnum):
    CLAIM = "CLAIM"
    ENTITY = "ENTITY"
    TURN = "TURN"
    SCENE = "SCENE"
    THREAD = "THREAD"
    # A deadline, a scheduled event or a contract.
    PLAN = "PLAN"


@dataclass(frozen=True)
class Ground:
    kind: GroundKind
    uid: str
    # A claim's sentence, a turn's words, or a name or title, as the reader's view has it.
    text: str
