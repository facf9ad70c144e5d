"""An entry of SillyTavern's own lorebooks, to settings and back."""

from collections.abc import Callable, Mapping
from enum import StrEnum
from typing import Any

from pydantic import ValidationError

from nlp.activation import Activation, PromptPosition, PromptRole, SecondaryLogic
from nlp.readers.tavern.macros import tidy

_SAME = (
    *("selective", "constant", "vectorized", "caseSensitive", "scanDepth", "order", "position", "depth", "role"),
    *("probability", "useProbability", "group", "groupOverride", "groupWeight", "useGroupScoring"),
    *("sticky", "cooldown", "delay", "excludeRecursion", "preventRecursion", "delayUntilRecursion"),
)
# Each setting's name in a lorebook, and in the API. `disable` is the opposite of `enabled`.
_NAMES = {
    "comment": "title",
    "key": "keys",
    "keysecondary": "secondaryKeys",
    "selectiveLogic": "logic",
    "disable": "enabled",
    "matchWholeWords": "wholeWords",
} | {name: name for name in _SAME}
_NUMBERED: dict[str, list[StrEnum]] = {
    "selectiveLogic": list(SecondaryLogic),
    "position": list(PromptPosition),
    "role": list(PromptRole),
}
_SOURCES = ("PersonaDescription", "CharacterDescription", "CharacterPersonality", "CharacterDepthPrompt", "Scenario")
# The settings that Canonry only carries, as a new entry has them.
CARRIED: dict[str, Any] = {"automationId": "", "outletName": "", "triggers": [], "ignoreBudget": False} | {
    f"match{source}": False for source in (*_SOURCES, "CreatorNotes")
}
_NO_FILTER = {"isExclude": False, "names": [], "tags": []}
# An entry's place in its book and the state of its editor, which a book that is written out makes afresh.
_CLERICAL = ("uid", "displayIndex", "addMemo", "content")
SETTINGS = (*_NAMES, *CARRIED, "displayIndex", "characterFilter")


def settings_of(entry: Mapping[str, Any], complain: Callable[[str], None], **more: Any) -> Activation:
    """A setting that cannot be read takes its default, and `complain` is told."""
    given = {_NAMES[name]: _read(name, value) for name, value in entry.items() if name in _NAMES} | more
    unremarkable = CARRIED | {"characterFilter": _NO_FILTER, "extensions": {}}
    given["extensions"] = {
        name: value
        for name, value in entry.items()
        if name not in (*_NAMES, *_CLERICAL) and value not in (None, unremarkable.get(name))
    }
    try:
        return Activation.model_validate(given)
    except ValidationError as error:
        natively = {ours: theirs for theirs, ours in _NAMES.items()}
        for name, cause in {str(each["loc"][0]): each["msg"] for each in error.errors()}.items():
            cause = "It is no number that SillyTavern uses" if natively.get(name) in _NUMBERED else cause
            complain(f"`{natively.get(name, name)}` was left out. {cause.replace('Value error,', 'It')}.")
            del given[name]
        return Activation.model_validate(given)


def _read(name: str, value: Any) -> Any:
    if value in (None, ""):
        return None
    if name in ("key", "keysecondary"):
        return _keys(value)
    if name in ("comment", "group") and isinstance(value, str | int | float):
        return tidy(str(value))
    if name == "disable":
        return not is_on(value)
    if name in _NUMBERED:
        return {str(at): each for at, each in enumerate(_NUMBERED[name])}.get(str(value).removesuffix(".0"), value)
    return value


def is_on(value: object) -> bool:
    return bool(value) and str(value).lower() not in ("false", "0")


def _keys(value: Any) -> Any:
    if isinstance(value, str):
        value = [value] if value.startswith("/") else value.split(",")
    if not isinstance(value, list):
        return value
    keys = (tidy(str(each)) if isinstance(each, str | int | float) else each for each in value)
    return [key for key in keys if key not in (None, "")]


def native_entry(uid: int, settings: Activation, text: str) -> dict[str, Any]:
    """With every field, since SillyTavern stores an imported book as it comes and fills in no defaults."""
    spelt = settings.model_dump(mode="json", by_alias=True)
    entry = {name: _written(name, spelt[ours]) for name, ours in _NAMES.items()}
    content = "\n".join([*settings.decorators, text])
    own = entry | {"uid": uid, "displayIndex": uid, "addMemo": bool(settings.title), "content": content}
    return {"uid": uid} | entry | CARRIED | settings.extensions | own


def _written(name: str, value: Any) -> Any:
    if name == "disable":
        return not value
    if name in _NUMBERED and value is not None:
        return _NUMBERED[name].index(value)
    if name == "delayUntilRecursion" and value < 2:
        return bool(value)
    return int(value) if isinstance(value, float) and value.is_integer() else value
