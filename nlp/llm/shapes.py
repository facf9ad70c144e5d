"""What is read of a chat completion, or of one chunk of it."""

from typing import Annotated, Any

from pydantic import BaseModel, Field

_Tokens = Annotated[int, Field(ge=0, lt=10**8)]


class Message(BaseModel):
    content: str | None = None
    refusal: str | None = None
    # These only count towards an estimate of tokens.
    reasoning: Any = None
    reasoning_content: Any = None
    tool_calls: list[dict[str, Any]] | None = None

    def written(self) -> str:
        functions = [each.get("function") for each in self.tool_calls or ()]
        arguments = [each.get("arguments") for each in functions if isinstance(each, dict)]
        texts = (self.content, self.refusal, self.reasoning or self.reasoning_content, *arguments)
        return "".join(each for each in texts if isinstance(each, str))


class Choice(BaseModel):
    index: int | None = None
    message: Message | None = None
    delta: Message | None = None
    finish_reason: str | None = None

    @property
    def said(self) -> Message:
        return self.delta or self.message or Message()


class Counted(BaseModel):
    prompt_tokens: _Tokens | None = None
    completion_tokens: _Tokens | None = None


class Chunk(BaseModel):
    choices: list[Choice] | None = None
    usage: Counted | None = None

    @property
    def is_completion(self) -> bool:
        return bool(self.choices) and all(each.message for each in self.choices or ())
