"""A game as one viewer has it, and which controls they are offered. The engine decides what they may really do."""

from dataclasses import dataclass
from functools import cached_property

from api.console.lenses import in_universe
from api.console.problems import missing
from api.console.selections import ENTITY, TURN
from api.console.visits import Json, Visit
from graph.access.viewer import Role, Viewer

# In place of a character: the game master. No name can be this.
MASTER = "*"
_SHOWN_TURNS = 60
_GAME = f"""query($universe: String!, $id: String!, $character: Mention, $keeps: Boolean!, $recaps: Boolean!) {{
    viewer {{ characters {{ id name }} }} drivers {{ name }} playCommands {{ usage help }}
    universe(ref: $universe) {{ story(ref: $id) {{ id title premise lastPlayedAt cast {{ id name }}
        setup {{ problem }} quarantine @include(if: $keeps) {{ id }}
        table(character: $character) {{ revision hasNarrator fixedTurns place company partner staged
            recap @include(if: $recaps) character {{ id name }} turns(last: {_SHOWN_TURNS}) {{ {TURN} swipe swipes }}
            fight {{ round fighters {{ name isPlayed isUp health maxHealth conditions out }} }}
            scene {{ id number title status participants {{ {ENTITY} }} location {{ {ENTITY} }}
                timelines {{ number title parent inherits isSelected }} ranges(last: 1) {{ last }} }} }} }} }} }}"""
_TITLE = in_universe("story(ref: $id) { id title isPlayed }", "$id: String!")


def named(choice: str | None) -> str | None:
    return None if choice == MASTER else choice


async def story_of(visit: Visit) -> Json:
    if (story := (await visit.universe(_TITLE, id=visit.path["id"]))["story"]) is None:
        raise missing("story")
    return dict(story)


@dataclass(frozen=True)
class Seat:
    viewer: Viewer
    story: Json
    own: list[Json]
    drivers: list[str]
    commands: list[Json]
    asked_for: str | None

    @classmethod
    async def of(cls, visit: Visit, choice: str | None, *, recaps: bool = False) -> "Seat":
        asked = {"id": visit.path["id"], "character": named(choice), "keeps": visit.viewer.keeps, "recaps": recaps}
        found = await visit.read(_GAME, universe=visit.ref, **asked)
        if (story := (found["universe"] or {}).get("story")) is None:
            raise missing("story")
        drivers = [each["name"] for each in found["drivers"]]
        return cls(visit.viewer, story, found["viewer"]["characters"], drivers, found["playCommands"], choice)

    @property
    def table(self) -> Json:
        return dict(self.story["table"] or {})

    @property
    def present(self) -> list[Json]:
        return list((self.table.get("scene") or {}).get("participants", ()))

    @property
    def is_in_play(self) -> bool:
        return bool((self.table.get("scene") or {}).get("status") == "ACTIVE")

    @property
    def plays(self) -> bool:
        return self.viewer.sees_all or (self.viewer.role is Role.PLAYER and bool(self.own))

    @property
    def choices(self) -> list[tuple[str, str]]:
        if not self.viewer.sees_all:
            return [(each["id"], each["name"]) for each in self.own]
        played = [*self.story["cast"], *self.present, *filter(None, [self.table["character"]])]
        return [(MASTER, "Game master"), *{each["id"]: each["name"] for each in played}.items()]

    @property
    def choice(self) -> str | None:
        if self.viewer.sees_all and (self.asked_for == MASTER or not self.table["character"]):
            return MASTER
        return str(self.table["character"]["id"]) if self.table["character"] else None

    @property
    def leads(self) -> bool:
        """Whether they may do what touches everyone at the scene."""
        present, own = _ids(self.present), _ids(self.own)
        is_alone = bool(present & own) and present & _ids(self.story["cast"]) <= own
        return self.is_in_play and self.plays and (self.viewer.sees_all or (is_alone and self.table["hasNarrator"]))

    def is_answer(self, turn: Json) -> bool:
        return turn["speaker"] in ("GM", "CHARACTER") and turn["author"] in self.drivers

    def is_free(self, turn: Json) -> bool:
        return self.is_in_play and self.plays and bool(turn["position"] >= self.table["fixedTurns"])

    @cached_property
    def exchange(self) -> list[Json]:
        """The last turn that somebody wrote and the answers to it, if the viewer may take them back."""
        turns = self.table.get("turns") or []
        start = max((at for at, each in enumerate(turns) if not self.is_answer(each)), default=len(turns) - 1)
        if not (turns and self.is_free(turns[-1])):
            return []
        first = turns[start]
        is_own = (first["entity"] or {}).get("id") in _ids(self.own)
        is_own |= (first["speaker"], first["author"]) == ("SYSTEM", self.viewer.name)
        return turns[start:] if self.viewer.sees_all or is_own else []

    @property
    def may_undo(self) -> bool:
        turns = [each for each in self.exchange if (each["position"], each["speaker"]) != (0, "SYSTEM")]
        return bool(turns) and self.is_free(turns[0])

    def may_edit(self, turn: Json) -> bool:
        is_theirs = self.viewer.keeps or (self.exchange[:1] == [turn] and not self.viewer.narrator)
        return is_theirs and turn["speaker"] != "SYSTEM" and self.is_free(turn)

    def may_swipe(self, turn: Json) -> bool:
        return self.exchange[-1:] == [turn] and self.is_answer(turn)


def _ids(entities: list[Json]) -> set[str]:
    return {each["id"] for each in entities}
