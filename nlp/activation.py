"""When a piece of context belongs in a prompt: the settings of a lorebook's entry."""

import json
from enum import StrEnum
from typing import Annotated, Any, Self

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, StringConstraints, ValidationInfo, field_validator
from pydantic.alias_generators import to_camel

LONGEST_KEY = 1_000
MOST_KEYS = 500
LARGEST_EXTENSIONS = 20_000


# The members of these three are in the order of SillyTavern's numbers.
class SecondaryLogic(StrEnum):
    AND_ANY = "AND_ANY"
    NOT_ALL = "NOT_ALL"
    NOT_ANY = "NOT_ANY"
    AND_ALL = "AND_ALL"


class PromptPosition(StrEnum):
    BEFORE_CHARACTER = "BEFORE_CHARACTER"
    AFTER_CHARACTER = "AFTER_CHARACTER"
    NOTE_TOP = "NOTE_TOP"
    NOTE_BOTTOM = "NOTE_BOTTOM"
    AT_DEPTH = "AT_DEPTH"
    BEFORE_EXAMPLES = "BEFORE_EXAMPLES"
    AFTER_EXAMPLES = "AFTER_EXAMPLES"
    OUTLET = "OUTLET"


class PromptRole(StrEnum):
    SYSTEM = "SYSTEM"
    USER = "USER"
    ASSISTANT = "ASSISTANT"


def _storable(extensions: dict[str, Any]) -> dict[str, Any]:
    try:
        size = len(json.dumps(extensions, ensure_ascii=False, allow_nan=False).encode())
    except (TypeError, ValueError, RecursionError):
        raise ValueError("is not plain JSON") from None
    if size > LARGEST_EXTENSIONS:
        raise ValueError(f"has {size:,} bytes; the limit is {LARGEST_EXTENSIONS:,}")
    return extensions


_Key = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=LONGEST_KEY)]
_Keys = Annotated[list[_Key], Field(max_length=MOST_KEYS)]
_Words = Annotated[str, StringConstraints(max_length=2_000)]
_Count = Annotated[int, Field(ge=0, lt=2**31)]
_Decorator = Annotated[str, StringConstraints(max_length=LONGEST_KEY, pattern=r"^@@[^\r\n]*$")]


class Activation(BaseModel):
    """Read from the API's spelling. Null means the default, which is what a new entry has in SillyTavern."""

    model_config = ConfigDict(
        alias_generator=to_camel, extra="forbid", frozen=True, allow_inf_nan=False, defer_build=True
    )

    title: _Words = ""
    keys: _Keys = []
    secondary_keys: _Keys = []
    selective: bool = True
    logic: SecondaryLogic = SecondaryLogic.AND_ANY
    constant: bool = False
    enabled: bool = True
    vectorized: bool = False
    case_sensitive: bool | None = None
    whole_words: bool | None = None
    scan_depth: _Count | None = None
    order: float = 100.0
    position: PromptPosition = PromptPosition.BEFORE_CHARACTER
    depth: _Count = 4
    role: PromptRole | None = None
    probability: Annotated[float, Field(ge=0, le=100)] = 100.0
    use_probability: bool = True
    group: _Words = ""
    group_override: bool = False
    group_weight: Annotated[float, Field(ge=0)] = 100.0
    use_group_scoring: bool | None = None
    sticky: _Count = 0
    cooldown: _Count = 0
    delay: _Count = 0
    exclude_recursion: bool = False
    prevent_recursion: bool = False
    delay_until_recursion: _Count = 0
    decorators: Annotated[list[_Decorator], Field(max_length=50)] = []
    extensions: Annotated[dict[str, Any], AfterValidator(_storable)] = {}

    @field_validator("*", mode="before")
    @classmethod
    def _default_for_null(cls, value: Any, info: ValidationInfo) -> Any:
        return cls.model_fields[str(info.field_name)].default if value is None else value

    @classmethod
    def from_stored(cls, text: str) -> Self:
        return cls.model_validate(json.loads(text))

    def spelt(self) -> dict[str, Any]:
        """As the API's input, without what goes without saying."""
        return self.model_dump(mode="json", by_alias=True, exclude_defaults=True)

    def stored(self) -> str:
        """Equal for equal settings."""
        return json.dumps(self.spelt(), sort_keys=True, ensure_ascii=False)

    def amended(self, given: "Activation") -> Self:
        return self.model_copy(update={name: getattr(given, name) for name in given.model_fields_set})
