"""The game systems that there are: the templates, and those in the library."""

from dataclasses import dataclass
from functools import cache, lru_cache
from importlib.resources import files

from graph.errors import ErrorCode, RefusedError, listed, quoted, refusal
from graph.library.game_systems import find_game_systems
from graph.library.models import GameSystem, unique_key
from graph.store.database import Database
from play.rules.soundness import definition_in, sound_rules
from play.rules.systems import GameRules

DEFAULT = "simple"
TEMPLATES = ("simple", "dnd5e", "dnd35", "pf1e", "pf2e", "fate", "fae", "pbta", "bitd", "osr", "cypher", "sw")


@dataclass(frozen=True)
class System:
    """`ref` is a template's key, or an id in the library."""

    ref: str
    name: str
    definition: str

    @property
    def is_template(self) -> bool:
        return self.ref in TEMPLATES

    @property
    def rules(self) -> GameRules:
        return _parsed(self.definition)

    @classmethod
    def of(cls, stored: GameSystem) -> "System":
        return cls(stored.uid, stored.name, stored.definition)


@lru_cache(maxsize=64)
def _parsed(definition: str) -> GameRules:
    # By its text, so that an edit in another process is seen at once. An archive may have brought it, unchecked.
    return sound_rules(definition_in(definition))


@cache
def template(key: str) -> System:
    text = files("play.rules").joinpath("templates", f"{key}.json").read_text(encoding="utf-8")
    return System(key, str(definition_in(text)["name"]), text)


def template_called(ref: str) -> System | None:
    key = unique_key(ref[:1_000])
    if key in TEMPLATES:
        return template(key)
    return next((each for each in map(template, TEMPLATES) if unique_key(each.name) == key), None)


def find_system(database: Database, ref: str) -> System | None:
    """By a template's key, an id or a name. A name in the library comes before a template's."""
    if unique_key(ref[:1_000]) in TEMPLATES:
        return template_called(ref)
    (stored,) = find_game_systems(database, [ref])
    return System.of(stored) if stored else template_called(ref)


def no_such_system(ref: str) -> RefusedError:
    message = f"No game system is called {quoted(ref)}. The templates are {listed(TEMPLATES, len(TEMPLATES))}."
    return refusal(ErrorCode.NOT_FOUND, message, "system")


def require_system(database: Database, ref: str) -> System:
    if (found := find_system(database, ref)) is None:
        raise no_such_system(ref)
    return found


def rules_for(database: Database, ref: str | None) -> GameRules:
    return require_system(database, ref or DEFAULT).rules


def stored_ref(database: Database, ref: str) -> str:
    return require_system(database, ref).ref
