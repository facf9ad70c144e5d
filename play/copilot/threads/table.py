"""A story's play as one view has it, read once for threads and for agency."""

from bisect import bisect_left
from collections.abc import Collection, Iterable, Sequence
from textwrap import shorten

from graph.canon.entity import Entity
from graph.canon.view import View
from graph.contexts.naming import MOST_CHARACTERS, entities_of, named_in
from graph.store.database import Database
from graph.stories.models import Speaker, Story
from graph.threads.storage import played
from nlp.activating_chats import Message
from nlp.loose_ends.lines import LONGEST_SENTENCE, Line, Transcript, Voice
from nlp.names import occurs_in
from play.copilot.grounds import Ground, GroundKind

_VOICES = {Speaker.GM: Voice.GM, Speaker.PLAYER: Voice.PLAYER, Speaker.CHARACTER: Voice.CAST}


class Table:
    def __init__(self, database: Database, view: View, story: Story, through: Collection[str] = ()) -> None:
        self.database, self.view, self.story = database, view, story
        read = played(database, view, story.uid, through)
        self.scenes, self.turns, self.unread = [each.scene for each in read.scenes], read.turns, read.unread
        self.numbers = {each.uid: at for at, each in enumerate(self.scenes)}
        self._entities: dict[str, Entity | None] = {}
        self.load([*story.cast, *(each.entity for each in self.turns)])
        # The players' characters: those whom a player has spoken as or, before any has, the story's cast.
        spoken_as = self.ids(each.entity for each in self.turns if each.speaker == Speaker.PLAYER)
        self.party = spoken_as or self.ids(story.cast)
        self.lines = [
            Line(each.text, _VOICES[Speaker(each.speaker)], next(iter(self.ids([each.entity])), None), each.scene)
            for each in self.turns
        ]
        self.transcript = Transcript(self.lines)
        self._spoken: dict[str | None, list[int]] = {}
        for at, line in enumerate(self.lines):
            self._spoken.setdefault(line.who, []).append(at)

    def load(self, uids: Iterable[str | None]) -> None:
        if new := {uid for uid in uids if uid and uid not in self._entities}:
            self._entities |= dict.fromkeys(new) | entities_of(self.database, self.view, new)
            self._entities |= {each.uid: each for each in self._entities.values() if each}

    def entity(self, uid: str | None) -> Entity | None:
        """One that was loaded, if the view has it."""
        return self._entities.get(uid or "")

    def ids(self, uids: Iterable[str | None]) -> tuple[str, ...]:
        """Of those that the view has, followed through merges."""
        return tuple(dict.fromkeys(entity.uid for uid in uids if (entity := self.entity(uid))))

    def named(self, texts: Sequence[str]) -> list[dict[str, str]]:
        """For each sentence, the ids of the entities that it names, with the name that it uses."""
        found, batch = [], MOST_CHARACTERS // (LONGEST_SENTENCE + 2)
        for start in range(0, len(texts), batch):
            some = texts[start : start + batch]
            named = named_in(self.database, self.view, [Message(each) for each in some])
            self._entities |= {entity.uid: entity for entity, _ in named}
            found += [{entity.uid: name for entity, name in named if occurs_in(name, text)} for text in some]
        return found

    def lines_naming(self, uids: Iterable[str]) -> set[int]:
        """Those that name some entities or are spoken by them. The party is in everything, so it does not count."""
        others = [entity for uid in self.ids(uids) if uid not in self.party and (entity := self.entity(uid))]
        named = {at for each in others for name in each.names_in_use for at in self.transcript.naming(str(name.text))}
        return named.union(*(self._spoken.get(each.uid, ()) for each in others))

    def voice_after(self, line: int) -> Voice | None:
        return self.lines[line + 1].voice if line + 1 < len(self.lines) else None

    def line_at(self, scene: str | None, position: int) -> int:
        """The first line that was read from there on."""
        place = (self.numbers.get(scene or "", -1), position)
        return bisect_left(self.turns, place, key=lambda each: (each.scene, each.position))

    def ground(self, line: int, text: str | None = None) -> Ground:
        turn = self.turns[line]
        return Ground(GroundKind.TURN, turn.uid, text or clipped(turn.text, 200))

    def since(self, scene: int) -> tuple[int, int]:
        """How many scenes, and how many recorded games, were played after one."""
        later = self.scenes[scene + 1 :]
        own = self.scenes[scene].game if scene >= 0 else None
        return len(later), len({each.game for each in later} - {None, own})


def clipped(text: str, most: int) -> str:
    short = shorten(text[: most * 2], most, placeholder="…")
    # One long word, or a script with no spaces, is otherwise cut to nothing.
    return short if len(short) > 1 else text[:most]
