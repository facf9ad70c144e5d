"""The JSON that other programs export, checked against the shape that a reader expects."""

from typing import Any, TypeVar

from pydantic import BaseModel, ConfigDict, ValidationError, model_validator

from nlp.errors import ReadError
from nlp.readers.files import File

_Shape = TypeVar("_Shape", bound="Exported")


class Exported(BaseModel):
    """Unknown fields are ignored, and null stands for a field that was left out."""

    model_config = ConfigDict(frozen=True, coerce_numbers_to_str=True)

    @model_validator(mode="before")
    @classmethod
    def _without_nulls(cls, given: Any) -> Any:
        return {key: value for key, value in given.items() if value is not None} if isinstance(given, dict) else given


def json_of(file: File) -> Any:
    """None if it is not JSON."""
    if file.data[:256].removeprefix(b"\xef\xbb\xbf").lstrip()[:1] not in (b"{", b"[", b""):
        return None
    try:
        return file.json
    except ReadError:
        return None


def checked(shape: type[_Shape], given: Any, place: str) -> _Shape:
    try:
        return shape.model_validate(given)
    except ValidationError as error:
        first = error.errors()[0]
        path = "".join(f"[{step}]" if isinstance(step, int) else f".{step[:60]}" for step in first["loc"]).lstrip(".")
        fault = "it should be an object" if first["type"] == "model_type" else first["msg"].lower()
        raise ReadError(f"{place} cannot be read{f' at {path!r}' if path else ''}: {fault}.") from None
