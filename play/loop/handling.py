"""Taking, dropping, giving and putting. Each says why not, or stages a move."""

from graph.canon.entity import Entity
from graph.canon.resolver import Reason, Resolution
from graph.errors import listed
from graph.library.traits import EntityKind
from graph.stage.rulings import Deed, Effect, Thing
from nlp.deeds import bare, is_figurative, is_indefinite, is_portable, readings
from nlp.extraction.cues import kind_of_noun
from nlp.extraction.nouns import ANIMALS
from nlp.names import is_proper_name
from nlp.questions.words import GRAMMAR
from play.loop.referee import Referee

# How deep an item may lie in other items and still be within reach.
_DEEPEST = 4
_IT = ("it", "them", "that", "this")
_PERSON = ("pocket", "pockets", "pack", "bag", "backpack", "belt", "pouch", "satchel", "coat", "sleeve", "boot")


class Hands:
    """Those of one turn's actor, who may go on to speak of what they last handled as "it"."""

    def __init__(self, referee: Referee, *, is_told: bool = False) -> None:
        """A command `is_told` outright, and so needs no sign that its words are meant."""
        self.referee, self.actor, self.is_told = referee, referee.require_actor(), is_told
        self._last: str | None = None

    def take(self, phrase: str, *, is_loose: bool = False) -> None:
        referee = self.referee
        phrase, found = self._item(phrase)
        if found.entity is None:
            is_any = is_indefinite(phrase) and (is_portable(phrase) or not is_loose)
            is_there = self.is_told or is_any or referee.was_told_of(phrase)
            if is_there and _could_be_an_item(phrase) and (minted := referee.mint(found, EntityKind.ITEM, phrase)):
                self._move(minted, Thing(uid=self.actor), "takes {item}", phrase)
            return
        item, holder = referee.name(found.entity.uid, phrase), self._holder(found.entity.uid)
        if holder == self.actor:
            referee.say(f"{referee.name(self.actor)} already has {item}.")
        elif holder in referee.company and not referee.is_helpless(str(holder)):
            # Who has it may be the secret.
            is_seen = referee.mind.parent_of(found.entity.uid) == holder
            referee.say(f"{referee.name(str(holder))} has {item}, and keeps it." if is_seen else f"{item} is not here.")
        elif holder in (None, referee.place and referee.place.uid, *referee.company):
            self._move(referee.thing(found.entity), Thing(uid=self.actor), "takes {item}", phrase)
        else:
            referee.say(f"{item} is not here.")

    def drop(self, phrase: str) -> None:
        if item := self._held(phrase):
            self._move(self.referee.thing(item), self.referee.place, "puts {item} down", phrase)

    def give(self, phrase: str, to: str) -> None:
        referee = self.referee
        taker = next((each for it in readings(to) if (each := referee.resolve(it, EntityKind.CHARACTER).entity)), None)
        if taker and taker.uid != self.actor and (item := self._held(phrase)):
            if taker.uid in referee.company:
                self._move(referee.thing(item), referee.thing(taker), "gives {item} to {to}", phrase, to)
            else:
                referee.say(f"{referee.name(taker.uid, to)} is not here.")

    def put(self, phrase: str, into: str) -> None:
        """Where it is put in nothing that is on record, it is put down here."""
        referee, item = self.referee, self._held(phrase)
        if item is None:
            return
        vessel = self._item(into)[1].entity
        if vessel and self._holder(vessel.uid, avoiding=item.uid) in (
            None,
            self.actor,
            referee.place and referee.place.uid,
        ):
            self._move(referee.thing(item), referee.thing(vessel), "puts {item} in {to}", phrase, into)
        elif not (into.lower().startswith(("my ", "our ")) or bare(into).lower() in _PERSON):
            self._move(referee.thing(item), referee.place, "puts {item} down", phrase)

    def _item(self, phrase: str) -> tuple[str, Resolution]:
        referee = self.referee
        holders = [*referee.company, *([referee.place.uid] if referee.place else [])]
        near = [each.uid for its in referee.mind.contents(holders) for each in its]
        near += [
            thing.uid for _, each in referee.stage.holding(referee.mind.view) for thing in each.things if thing.name
        ]
        tried = [(each, each) for each in readings(phrase)] or [(phrase, "")]
        if tried[-1][0].lower() in _IT:
            tried = [(phrase, self._last or "")]
        found = [(said, referee.resolve(meant, EntityKind.ITEM, near)) for said, meant in tried]
        said, resolution = next((each for each in found if each[1].entity), found[-1])
        if resolution.reason is Reason.AMBIGUOUS:
            options = listed(dict.fromkeys(referee.name(each.uid, said) for each in resolution.candidates))
            referee.say(f"Nothing is moved, since {said} could be more than one thing: {options}.")
        if resolution.entity:
            self._last = resolution.entity.uid
        return said, resolution

    def _held(self, phrase: str) -> Entity | None:
        phrase, found = self._item(phrase)
        if found.entity and self._holder(found.entity.uid) != self.actor:
            self.referee.say(
                f"{self.referee.name(self.actor)} does not have {self.referee.name(found.entity.uid, phrase)}."
            )
            return None
        return found.entity

    def _holder(self, uid: str, avoiding: str | None = None) -> str | None:
        """The character or place that an item is with, through any items that it is in. None if nothing says."""
        truth = self.referee.truth
        for _ in range(_DEEPEST):
            if uid == avoiding:
                break
            parent = truth.parent_of(uid)
            entity = truth.with_id(parent) if parent else None
            if entity is None or entity.kind != EntityKind.ITEM:
                return entity.uid if entity else None
            uid = entity.uid
        return uid

    def _move(self, item: Thing, to: Thing | None, does: str, typed: str, typed_to: str = "") -> None:
        referee, self._last = self.referee, item.uid
        where = referee.name(to.uid, typed_to) if to and typed_to else ""
        line = f"{referee.name(self.actor)} {does.format(item=referee.name(item.uid, typed), to=where)}."
        referee.effect(Effect(deed=Deed.MOVE, subject=item, others=(to,) if to else ()))
        referee.say(line)


def _could_be_an_item(phrase: str) -> bool:
    name = bare(phrase)
    head = name.lower().partition(" of ")[0].rpartition(" ")[2]
    # A bare name is as likely a person's: "I take Mira to the door."
    is_named = name == phrase and name != name.lower() and is_proper_name(name)
    is_other = kind_of_noun(head) not in (None, "ITEM") or head in ANIMALS or head in GRAMMAR
    return not (is_named or is_other or is_figurative(head) or "'s " in name or "’s " in name)
