"""When a context belongs in a prompt."""

import strawberry
from strawberry import UNSET
from strawberry.scalars import JSON

from nlp import activation
from nlp.activation import PromptPosition, PromptRole, SecondaryLogic

strawberry.enum(SecondaryLogic, description="Of the secondary keys, any, not all, none or all must occur as well.")
strawberry.enum(PromptPosition, description="Where an entry goes in a prompt. The note is the author's note.")
strawberry.enum(PromptRole, description="In whose voice an entry is put among the messages.")


@strawberry.type(description="When a context belongs in a prompt: the settings of a lorebook's entry.")
class Activation:
    title: str = strawberry.field(description="The entry's name in an editor. It never reaches a prompt.")
    keys: list[str] = strawberry.field(
        description="Any one fires it. `/pattern/flags` is a JavaScript regular expression."
    )
    secondary_keys: list[str]
    selective: bool = strawberry.field(description="Whether the secondary keys count.")
    logic: SecondaryLogic
    constant: bool = strawberry.field(description="It fires without a key.")
    enabled: bool
    vectorized: bool = strawberry.field(description="It may fire by likeness of meaning.")
    case_sensitive: bool | None = strawberry.field(description="Null leaves it to the reader, which ignores case.")
    whole_words: bool | None = strawberry.field(description="Null leaves it to the reader, which matches whole words.")
    scan_depth: int | None = strawberry.field(description="How many of the last messages are searched.")
    order: float = strawberry.field(description="The higher, the later in the prompt, and the sooner in the budget.")
    position: PromptPosition
    depth: int = strawberry.field(description="For AT_DEPTH: how many messages from the end.")
    role: PromptRole | None = strawberry.field(description="For AT_DEPTH.")
    probability: float = strawberry.field(description="From 0 to 100.")
    use_probability: bool
    group: str = strawberry.field(description="Groups, between commas, of which one entry each is used.")
    group_override: bool
    group_weight: float
    use_group_scoring: bool | None
    sticky: int = strawberry.field(description="For how many messages it stays.")
    cooldown: int = strawberry.field(description="For how many messages it then rests.")
    delay: int = strawberry.field(description="How many messages a chat must have first.")
    exclude_recursion: bool = strawberry.field(description="Other entries cannot fire it.")
    prevent_recursion: bool = strawberry.field(description="It cannot fire other entries.")
    delay_until_recursion: int = strawberry.field(description="Above 0, only other entries fire it, at that level.")
    decorators: list[str] = strawberry.field(description="The `@@` lines that open its text in a lorebook.")
    extensions: JSON = strawberry.field(description="Any other settings, as a SillyTavern lorebook spells them.")

    @classmethod
    def of(cls, stored: str) -> "Activation":
        return cls(**vars(activation.Activation.from_stored(stored)))


@strawberry.input(description="As `Activation` describes them. Null is what a new entry has in SillyTavern.")
class ActivationInput:
    title: str | None = UNSET
    keys: list[str] | None = UNSET
    secondary_keys: list[str] | None = UNSET
    selective: bool | None = UNSET
    logic: SecondaryLogic | None = UNSET
    constant: bool | None = UNSET
    enabled: bool | None = UNSET
    vectorized: bool | None = UNSET
    case_sensitive: bool | None = UNSET
    whole_words: bool | None = UNSET
    scan_depth: int | None = UNSET
    order: float | None = UNSET
    position: PromptPosition | None = UNSET
    depth: int | None = UNSET
    role: PromptRole | None = UNSET
    probability: float | None = UNSET
    use_probability: bool | None = UNSET
    group: str | None = UNSET
    group_override: bool | None = UNSET
    group_weight: float | None = UNSET
    use_group_scoring: bool | None = UNSET
    sticky: int | None = UNSET
    cooldown: int | None = UNSET
    delay: int | None = UNSET
    exclude_recursion: bool | None = UNSET
    prevent_recursion: bool | None = UNSET
    delay_until_recursion: int | None = UNSET
    decorators: list[str] | None = UNSET
    extensions: JSON | None = UNSET
