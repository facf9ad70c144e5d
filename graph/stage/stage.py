"""The effects that wait for a review, laid over canon."""

from collections.abc import Iterable, Iterator, Sequence

from graph.canon.audience import EVERYONE, NOBODY, Audience
from graph.canon.view import View
from graph.stage.rulings import Effect, Ruling, Standing, Stored, Thing


class Held(Stored):
    effect: Effect
    # With none, everyone knows it.
    known_to: tuple[str, ...] | None = None

    @property
    def audience(self) -> Audience:
        return EVERYONE if self.known_to is None else Audience.of(self.known_to)


class Stage(Stored):
    # For each slot, oldest first, the effects that someone still takes for the latest. The slot last written is last.
    slots: dict[str, tuple[Held, ...]] = {}  # noqa: RUF012 - pydantic copies it
    # The id that an entity has today, where a commit has made or merged it since an effect named it.
    became: dict[str, str] = {}  # noqa: RUF012
    standing: Standing = Standing()

    def id_of(self, thing: Thing) -> str:
        return self.became.get(thing.uid, thing.uid)

    def slot_of(self, effect: Effect) -> str | None:
        return effect.slot(self.id_of(effect.subject) if effect.subject else None)

    def last(self, view: View, slot: str) -> Effect | None:
        return next((each.effect for each in reversed(self.slots.get(slot, ())) if view.hears(each.audience)), None)

    def holding(self, view: View) -> Iterator[tuple[str, Effect]]:
        """What the view takes each slot to hold, the latest first."""
        for slot in reversed(self.slots):
            if effect := self.last(view, slot):
                yield slot, effect

    def after(self, ruling: Ruling, audience: Audience) -> "Stage":
        return self.with_effects(ruling.effects, audience).model_copy(update={"standing": ruling.standing})

    def with_effects(self, effects: Iterable[Effect], audience: Audience, settled: Sequence[Effect] = ()) -> "Stage":
        """Those that are `settled` are canon by now, which then takes the place of what was staged before them."""
        slots = dict(self.slots)
        if audience.secret:
            audience = Audience.of(self.became.get(uid, uid) for uid in audience.characters)
        for effect in (*settled, *effects):
            if slot := self.slot_of(effect):
                hearers = NOBODY if effect.is_hidden else audience
                kept = tuple(each for each in slots.pop(slot, ()) if not hearers.covers(each.audience))
                if all(effect is not each for each in settled):
                    kept += (Held(effect=effect, known_to=tuple(hearers.hearers) if hearers.secret else None),)
                slots |= {slot: kept} if kept else {}
        return self.model_copy(update={"slots": slots})
