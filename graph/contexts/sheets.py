"""Lays out what was picked: the world, the scene, a section for each entity, and what belongs to none."""

from collections.abc import Collection, Iterator, Mapping, Sequence

from graph.canon.claim_reads import ClaimStatus
from graph.canon.claims import Axiom, ClaimKind, State
from graph.canon.view import View
from graph.canon.vocabulary import WORLD, state_slot
from graph.contexts.focus import Focus
from graph.contexts.picking import THE_WORLD, Pick
from graph.contexts.situation import Staged
from graph.contexts.values import Entry, Part, Reason, Section, Why
from graph.contexts.wording import Wording
from graph.state.declarations import ValueVisibility
from graph.state.values import values_of
from graph.store.database import Database
from nlp.prompts.quoting import inert

_WORLD, _RELATED = Section(Part.WORLD, "The world"), Section(Part.RELATED, "Also relevant")
_ROLES = {Reason.PLACE: "here", Reason.CAST: "present"}
# Within a section. The past comes after them all.
_KINDS = ("NAME", "PLACEMENT", "STATE", "RELATIONSHIP", "AXIOM", "CONTEXT", "FACT", "EVENT", "MEMORY")


def sections_of(focus: Mapping[str, Focus], wording: Wording) -> dict[str, Section]:
    def section(place: int, each: Focus) -> Section:
        role = [_ROLES[each.why.reason]] if each.why.reason in _ROLES else []
        labels = (each.entity.kind.lower(), *role, *wording.heading_labels(each.entity))
        return Section(Part.ENTITY, inert(each.entity.name), labels, place)

    return {uid: section(place, each) for place, (uid, each) in enumerate(focus.items())}


def scene_entries(staged: Staged, wording: Wording) -> Iterator[Entry]:
    scene, story = staged.scene, staged.story
    section = Section(Part.SCENE, f"Scene: {inert(scene.title)}", wording.secrecy(staged.audience))
    lines = (
        ("story", story.title, 1.5),
        ("premise", story.premise, 9),
        ("purpose of the scene", scene.purpose, 1),
        ("summary of the scene", scene.summary, 4),
    )
    for at, (label, text, rank) in enumerate(lines):
        if text:
            why = Why(Reason.SCENE, "it sets the scene", rank)
            yield Entry(section, inert(text), why, (label,), (0, at), text, is_divisible=True)


def claim_entries(picks: Sequence[Pick], sections: Mapping[str, Section], wording: Wording) -> Iterator[Entry]:
    """Each claim once, for its best reason, and under its subject if that has a section."""
    best: dict[str, Pick] = {}
    for pick in sorted(picks, key=lambda each: each.why.rank):
        best.setdefault(pick.viewed.claim.uid, pick)
    current = {each.viewed.claim.gist for each in picks if each.viewed.status is ClaimStatus.CURRENT}
    for pick in best.values():
        claim = pick.viewed.claim
        is_past = pick.viewed.status is ClaimStatus.PAST and claim.kind not in (ClaimKind.EVENT, ClaimKind.NAME)
        # What held once and holds again would be called both true and over.
        if is_past and claim.gist in current:
            continue
        home = next((uid for uid in (claim.subject, pick.home, *claim.entities) if uid in sections), None)
        if claim.subject is None and isinstance(claim, Axiom | State):
            home, section = None, _WORLD
        else:
            section = sections[home] if home else _RELATED
        place = (len(_KINDS) if is_past else _KINDS.index(claim.kind), claim.order)
        yield wording.entry(section, pick.viewed, pick.why, place, home)


def descriptions(
    focus: Mapping[str, Focus], sections: Mapping[str, Section], others: Sequence[Entry], wording: Wording
) -> Iterator[Entry]:
    """An entity of which nothing else is said still gets a line, so that it is known to be there."""
    spoken_of = {each.section for each in others}
    for uid, each in focus.items():
        entity, section = each.entity, sections[uid]
        if described := entity.record.description:
            text = inert(wording.expand(described))
            yield Entry(section, text, each.why, (), (-1, 0), described, is_divisible=True, entity=entity)
        elif section not in spoken_of:
            text = f"{section.title} is {'an' if entity.kind == 'ITEM' else 'a'} {entity.kind.lower()}."
            yield Entry(section, text, each.why, place=(-1, 0), entity=entity)


def value_entries(
    database: Database,
    view: View,
    focus: Mapping[str, Focus],
    sections: Mapping[str, Section],
    overruled: Collection[str],
) -> Iterator[Entry]:
    """The declared values that no visible state gives: those still at their default, and the bands of veiled ones."""
    holders = [None, *(each for each in focus.values() if each.is_main)]
    asks = [(view, each.entity.uid, each.entity.kind) if each else (view, None, None) for each in holders]
    for holder, values in zip(holders, values_of(database, asks), strict=True):
        entity = holder.entity if holder else None
        section, why = (sections[holder.entity.uid], holder.why) if holder else (_WORLD, THE_WORLD)
        for at, each in enumerate(values):
            declared = each.declaration.declared
            shown = declared.write(each.value) if each.is_open and each.value is not None else each.band
            slot = state_slot(each.entity or WORLD, each.declaration.title)
            if shown and each.state is None and slot not in overruled:
                key = each.declaration.title.replace("_", " ")
                text = inert(f"{entity.name if entity else 'The world'}'s {key} is {shown}.")
                labels = ("secret",) * (each.is_open and declared.visibility is not ValueVisibility.PUBLIC)
                yield Entry(section, text, why.later(6 + at), labels, (_KINDS.index("STATE"), at), entity=entity)
