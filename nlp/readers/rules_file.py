"""The shape of `canonry.yaml`."""

from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, ValidationError, model_validator
from pydantic_core import ErrorDetails

from nlp.errors import ReadError
from nlp.readers.files import File
from nlp.readers.rules import Meaning, Rules, Treatment
from nlp.readers.selectors import Marks, spaced, squashed, tag_key
from nlp.readers.yaml_values import parse_yaml

_TREATMENTS = ("character", "location", "faction", "item", "concept", "prose", "ignore")
_USES = ("placement", "alias", "state", "ignore")


def _treatment(value: Any) -> str:
    if not isinstance(value, str) or value.lower() not in _TREATMENTS:
        raise ValueError(f"must be one of {', '.join(_TREATMENTS)}")
    return value.upper()


def _named(name: str) -> str:
    if not squashed(name):
        raise ValueError("needs a letter or a digit (a tag written with # needs quotes)")
    return name


def _listed(value: Any) -> Any:
    return [value] if isinstance(value, str) else value


_Name = Annotated[str, AfterValidator(_named)]
_Treatment = Annotated[Treatment, BeforeValidator(_treatment)]
_Names = Annotated[tuple[_Name, ...], BeforeValidator(_listed)]


class _Strict(BaseModel):
    model_config = ConfigDict(extra="forbid")


class _Marks(_Strict):
    folders: Annotated[tuple[Annotated[str, Field(min_length=1)], ...], BeforeValidator(_listed)] = ()
    tags: _Names = ()
    fields: _Names = ()
    headings: _Names = ()


class _Relationship(_Strict):
    relationship: Annotated[_Name, Field(max_length=100)]
    reverse: bool = False


def _meaning(value: Any) -> Meaning:
    if isinstance(value, dict):
        said = _Relationship.model_validate(value)
        if squashed(said.relationship) != "locatedin":
            return Meaning("relationship", spaced(said.relationship).upper().replace(" ", "_"), said.reverse)
        return Meaning("placement", reverse=said.reverse)
    if not isinstance(value, str) or value.lower() not in _USES:
        raise ValueError(f"must be one of {', '.join(_USES)}, or {{relationship: TYPE}}")
    return Meaning(value.lower())  # type: ignore[arg-type]


class _RulesFile(_Strict):
    folders: dict[str, _Treatment] = {}
    tags: dict[_Name, _Treatment] = {}
    types: dict[_Name, _Treatment] = {}
    fields: dict[_Name, Annotated[Meaning, BeforeValidator(_meaning)]] = {}
    secret: _Marks = _Marks()
    public: _Marks = _Marks()
    placeholders: Literal["drop", "keep"] = "drop"

    @model_validator(mode="before")
    @classmethod
    def _without_empty_sections(cls, given: Any) -> Any:
        if not isinstance(given, dict):
            return given or {}
        return {key.lower(): value for key, value in given.items() if value or key.lower() not in cls.model_fields}


def validated(file: File) -> Rules:
    try:
        said = _RulesFile.model_validate(parse_yaml(file.name, file.text))
    except ValidationError as error:
        raise ReadError(f"{file.name}: {_complaint(error.errors()[0])}.") from None
    return Rules(
        folders=said.folders,
        tags={tag_key(tag): treatment for tag, treatment in said.tags.items()},
        types={squashed(name): treatment for name, treatment in said.types.items()},
        fields={squashed(name): meaning for name, meaning in said.fields.items()},
        secret=Marks(**said.secret.model_dump()),
        public=Marks(**said.public.model_dump()),
        keeps_placeholders=said.placeholders == "keep",
    )


def _complaint(error: ErrorDetails) -> str:
    path = [" ".join(part.split())[:60] for part in error["loc"] if isinstance(part, str) and part != "[key]"]
    key = ".".join(path) or "the file"
    match error["type"]:
        case "extra_forbidden":
            model = _RulesFile if len(path) == 1 else _Relationship if path[0] == "fields" else _Marks
            return f"{key} is not a key. The keys there are {', '.join(model.model_fields)}"
        case "dict_type" | "model_type":
            return f"{key} must hold `name: value` lines"
        case "missing":
            return f"{key} is missing"
        case "value_error":
            return f"{key} {error['ctx']['error']}"
        case _:
            return f"{key} is wrong. {error['msg']}"
