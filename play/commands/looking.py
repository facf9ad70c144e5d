"""Commands that only read. What they show is for the one who asked."""

from graph.house_rules.in_force import rules_in_force
from graph.library.traits import EntityKind
from graph.protection.quarantine import quarantine_of
from graph.stories.models import SceneStatus
from play.commands.calls import Call, Command
from play.loop.outlooks import Outlook
from play.loop.recaps import recap
from play.loop.wording import capital, staged_lines
from play.rules.combat import Fight

_NO_SCENE = "No scene has been played yet."


def status(call: Call) -> None:
    seat, outlook, notes = call.seat, Outlook.of(call.seat), call.played.notes
    if (sitting := outlook.sitting) is None:
        notes.append(_NO_SCENE)
        return
    scene, standing = sitting.scene, outlook.world.stage.standing
    ended = ", ended" * (scene.status == SceneStatus.COMPLETED)
    notes.append(f"{seat.story.title}: {scene.title} ({sitting.length:,} turns, {sitting.sealed:,} sealed{ended})")
    notes += [f"Timeline: {sitting.timeline.title}"] if sitting.timeline else []
    notes += [f"Place: {outlook.place.name}"] if outlook.place else []
    notes.append(f"Present: {', '.join(each.name for each in outlook.company) or 'nobody that you know of'}")
    notes += [f"Talking with: {outlook.partner.name}"] if outlook.partner else []
    if standing.fight:
        fight = Fight.model_validate(standing.fight)
        notes.append(f"Fight, round {fight.round}. It is {fight.up.name}'s turn.")
        for each in fight.fighters:
            marks = ", ".join([*each.conditions, *filter(None, [each.out])])
            notes.append(f"- {capital(each.name)}: {each.health} of {each.max_health}" + f" ({marks})" * bool(marks))
    for rule in rules_in_force(seat.store, seat.universe, scene.story, scene.uid):
        limited = f" for {rule.applies_to}" * bool(rule.applies_to)
        notes.append(f"House rule ({rule.scope.lower()}, {rule.target.lower()}{limited}): {rule.value}")
    if staged := staged_lines(outlook.world):
        notes += ["Staged, and not yet canon:", *(f"- {each}" for each in staged.values())]
    if seat.viewer.keeps and (held := quarantine_of(seat.store, seat.viewer, seat.universe, scene.story)):
        notes.append(f"Quarantined narration: {len(held):,}")


def entities(call: Call) -> None:
    outlook = Outlook.of(call.seat)
    for holder, its in outlook.holdings.items():
        has = "Here" if holder is outlook.place else "Has"
        inside = f". {has}: {', '.join(each.name for each in its)}" * bool(its)
        call.played.notes.append(f"{capital(holder.name)} ({holder.kind.lower()}){inside}")
    call.played.notes += ["You know of nobody and nothing here."] * (not outlook.holdings)


def facts(call: Call) -> None:
    outlook = Outlook.of(call.seat)
    entity = (
        outlook.find(call.words) if call.words else outlook.place or outlook.find(call.seat.character or call.need())
    )
    call.played.notes += outlook.facts(entity)


def character(call: Call) -> None:
    outlook = Outlook.of(call.seat)
    call.played.notes += outlook.sheet(
        outlook.find(call.words or call.seat.character or call.need(), EntityKind.CHARACTER)
    )


def summary(call: Call) -> None:
    call.played.notes += recap(Outlook.of(call.seat), asks_a_model=call.played.narrates) or [
        "Nothing has happened yet."
    ]


def pause(call: Call) -> None:
    call.played.pauses = True
    call.played.notes.append("Paused. Every turn is saved, and the story goes on from here.")


COMMANDS = {
    "status": Command("/status", "The scene, who is in it, and what is staged.", status, writes=False),
    "recap": Command("/recap", "What has happened so far.", summary, writes=False),
    "entities": Command("/entities", "Who and what is here.", entities, writes=False),
    "facts": Command("/facts [NAME]", "What you know of someone or something.", facts, writes=False),
    "character": Command("/character [NAME]", "A character sheet.", character, writes=False),
    "pause": Command("/pause", "Leave the game. Everything is saved.", pause, writes=False),
}
