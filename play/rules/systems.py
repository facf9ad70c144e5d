"""A game system, as its JSON gives it."""

from functools import cached_property
from typing import Annotated

from pydantic import Field

from graph.errors import ErrorCode, listed, quoted, refusal
from graph.inputs import Description, Label, Title
from play.rules.characters import Advancement, CharacterTemplate
from play.rules.formulas import key_of
from play.rules.mechanics import Combat, CoreMechanic
from play.rules.parts import Attribute, Condition, Derived, Name, Part, Resource, Skill, Throw, Whole

_ANYONE = CharacterTemplate(name="Character")


class GameRules(Part):
    name: Title
    description: Description = ""
    version: Label = "1.0"
    credit: Description = ""
    core_mechanic: CoreMechanic
    attributes: Annotated[tuple[Attribute, ...], Field(max_length=30)] = ()
    skills: Annotated[tuple[Skill, ...], Field(max_length=150)] = ()
    derived: Annotated[tuple[Derived, ...], Field(max_length=30)] = ()
    resources: Annotated[tuple[Resource, ...], Field(max_length=20)] = ()
    difficulties: Annotated[dict[Name, Whole], Field(max_length=30)] = Field(default_factory=dict)
    combat: Combat | None = None
    conditions: Annotated[tuple[Condition, ...], Field(max_length=60)] = ()
    custom_dice: Annotated[dict[Name, Throw], Field(max_length=30)] = Field(default_factory=dict)
    character_templates: Annotated[tuple[CharacterTemplate, ...], Field(max_length=30)] = ()
    advancement: Advancement = Advancement()

    @cached_property
    def _traits(self) -> dict[str, Attribute | Skill]:
        by_spelling = {spelling: each for each in self.attributes for spelling in each.spellings}
        return {**by_spelling, **{each.key: each for each in self.skills}}

    def trait(self, name: str | None) -> Attribute | Skill | None:
        """What can be checked under a name."""
        return self._traits.get(key_of(name[:200])) if name else None

    def require_trait(self, name: str) -> Attribute | Skill:
        if found := self.trait(name):
            return found
        names = listed((each.name for each in (*self.skills, *self.attributes)), 30) or "none"
        message = f"{self.name} has no skill or attribute called {quoted(name)}. It has {names}."
        raise refusal(ErrorCode.NOT_FOUND, message, "what")

    def attribute_of(self, trait: Attribute | Skill | None) -> Attribute | None:
        found = self.trait(trait.attribute) if isinstance(trait, Skill) else trait
        return found if isinstance(found, Attribute) else None

    def resource(self, name: str) -> Resource | None:
        return next((each for each in self.resources if key_of(name) in each.spellings), None)

    def condition(self, name: str) -> Condition | None:
        return next((each for each in self.conditions if each.key == key_of(name)), None)

    def dice_called(self, name: str) -> str | None:
        return next((dice for its, dice in self.custom_dice.items() if key_of(its) == key_of(name)), None)

    def difficulty(self, text: str) -> int | None:
        """A number, or a named one."""
        written = text.strip().replace("\N{MINUS SIGN}", "-")
        if written[written.startswith(("+", "-")) :].isdecimal() and len(written) <= 6:
            return int(written)
        return next((number for name, number in self.difficulties.items() if key_of(name) == key_of(text[:200])), None)

    @property
    def templates(self) -> tuple[CharacterTemplate, ...]:
        return self.character_templates or (_ANYONE,)

    def template(self, name: str) -> CharacterTemplate | None:
        return next((each for each in self.templates if each.key == key_of(name)), None)

    @cached_property
    def fighting(self) -> Combat:
        """A system that says nothing of combat fights with its first skill of that category."""
        skill = next((each.name for each in self.skills if key_of(each.category or "") == "combat"), None)
        return self.combat or Combat(attack_with=skill)

    @property
    def health(self) -> Resource | None:
        return self.resource(self.fighting.health) if self.fighting.health else next(iter(self.resources), None)

    def require_health(self) -> Resource:
        if self.health is None:
            raise refusal(ErrorCode.INVALID, f"{self.name} has no resource such as health, so nobody can be hurt.")
        return self.health

    @property
    def outline(self) -> dict[str, str]:
        """For people to read."""
        skills = (each.name + (f" ({each.attribute})" if each.attribute else "") for each in self.skills)
        ways = ((it.name, ", ".join(it.creation.methods).replace("_", " "), it.creation.ranks) for it in self.templates)
        is_chosen = any(not each.formula for each in self.attributes)
        parts = {
            "Checks": [self.core_mechanic.summary or self.core_mechanic.formula],
            "Difficulties": [f"{name} {number}" for name, number in self.difficulties.items()],
            "Attributes": [each.name for each in self.attributes],
            "Skills": list(skills),
            "Numbers": [each.name for each in self.derived],
            "Resources": [each.name for each in self.resources],
            "Conditions": [each.name for each in self.conditions],
            "Characters": [f"{name} ({f'{how}; ' * is_chosen}{len(ranks)} skills)" for name, how, ranks in ways],
            "Levels": [f"{self.advancement.last_level}, by {self.advancement.method}"],
            "Credit": [self.credit],
        }
        return {name: ", ".join(texts) for name, texts in parts.items() if any(texts)}
