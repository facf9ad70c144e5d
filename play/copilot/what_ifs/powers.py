"""Who is lost, who leads, who belongs and who holds what."""

from collections.abc import Iterator

from graph.canon.claims import Claim
from graph.library.traits import EntityKind
from play.copilot.what_ifs.contrasts import Contrast
from play.copilot.what_ifs.reports import Consequence
from play.copilot.what_ifs.reports import ConsequenceKind as Kind
from play.copilot.what_ifs.reports import ConsequenceTerm as Term
from play.copilot.what_ifs.ties import FRIENDLY, HOLDING, HOSTILE, LEADING, SERVING

_MOST_HEIRS = 3
_KIN = frozenset({"HEIR_OF", "HEIR_TO", "DEPUTY_OF", "CHILD_OF", "SON_OF", "DAUGHTER_OF", "MARRIED_TO"})


def losses(both: Contrast) -> Iterator[Consequence]:
    before, after = both.before, both.after
    for uid in both.lost:
        name = both.name(uid)
        if both.comes_out(uid):
            signs = before.gone[uid]
            knowers = both.in_order({each for sign in signs for each in sign.audience_at(before.view.at).characters})
            fate = "dead" if both.is_a(uid, EntityKind.CHARACTER) else "destroyed"
            text = f"{name} was already {fate}, which only {both.names(knowers) or 'the keeper'} knew. Now it is out."
            yield both.follows(Term.IMMEDIATE, Kind.LOSS, text, *signs)
        if not both.is_a(uid, EntityKind.CHARACTER):
            if placed := [each for each in before.inside(uid) if after.stands(each.subject)]:
                text = (
                    f"The end of {name} puts at risk what is in it: {both.names(str(each.subject) for each in placed)}."
                )
                yield both.follows(Term.IMMEDIATE, Kind.LOSS, text, *placed)
            if holders := {each: tie for each, tie in before.holders(uid).items() if after.stands(each)}:
                text = f"{name} is lost to {both.names(holders)}."
                yield both.follows(Term.IMMEDIATE, Kind.LOSS, text, *holders.values())
        yield from _left_behind(both, uid)
    for uid in both.in_order(filter(after.stands, before.gone)):
        yield both.follows(Term.IMMEDIATE, Kind.LOSS, f"{both.name(uid)} is back in the world.", *before.gone[uid])


def _left_behind(both: Contrast, uid: str) -> Iterator[Consequence]:
    name = both.name(uid)
    for types, wording in (
        (FRIENDLY, "{} can no longer count on {}."),
        (HOSTILE, "{} need no longer fear {}."),
    ):
        ties = {
            other: tie for tie in both.before.ties(uid, types) for other in tie.entities if both.after.stands(other)
        }
        if ties:
            yield both.follows(Term.SHORT, Kind.TIE, wording.format(both.names(ties), name), *ties.values())
    if served := {each: tie for each, tie in both.before.towards(uid, SERVING).items() if both.after.stands(each)}:
        text = f"The end of {name} leaves {both.names(served)} adrift."
        yield both.follows(Term.SHORT, Kind.MEMBERSHIP, text, *served.values())


def leaders(both: Contrast) -> Iterator[Consequence]:
    for uid in both.in_order(filter(both.after.stands, both.before.entities)):
        name, was, now = both.name(uid), both.leaders_before(uid), both.after.towards(uid, LEADING)
        out = {each: tie for each, tie in was.items() if each not in now and each not in both.merged}
        if out and not now:
            text = f"Without {both.names(out)}, nobody leads {name}."
            yield both.follows(Term.IMMEDIATE, Kind.LEADER, text, *out.values())
            yield _succession(both, uid, out)
        elif out or now.keys() - was.keys():
            text = f"The lead of {name} falls to {both.names(now)}{f', in place of {both.names(out)}' if out else ''}."
            yield both.follows(Term.IMMEDIATE, Kind.LEADER, text, *out.values(), uid)
        members = (each for each in both.before.ties(uid, SERVING - LEADING) if each.object == uid)
        stay = both.after.towards(uid, SERVING).keys() | both.merged | out.keys()
        if left := {
            str(each.subject): each for each in members if both.counted(each.subject) and each.subject not in stay
        }:
            text = f"{name} must do without {both.names(left)}."
            yield both.follows(Term.IMMEDIATE, Kind.MEMBERSHIP, text, *left.values())


def _succession(both: Contrast, faction: str, out: dict[str, Claim]) -> Consequence:
    """Kin and deputies of the last leader come first, then members, and of each those with the most friends."""
    after = both.after
    kin = {each: tie for leader in out for each, tie in after.towards(leader, _KIN | {"SERVES", "WORKS_FOR"}).items()}
    claims = after.towards(faction, SERVING) | kin
    heirs = both.in_order(each for each in claims if both.is_a(each, EntityKind.CHARACTER) and each not in out)
    heirs.sort(key=lambda each: (each not in kin, -len(after.ties(each, FRIENDLY | HOLDING))))
    if not (heirs := heirs[:_MOST_HEIRS]):
        text = (
            f"Canon names nobody who could take over {both.name(faction)}, which may break up or fall to an outsider."
        )
        return both.follows(Term.SHORT, Kind.LEADER, text, faction)
    text = f"{both.name(heirs[0])} is best placed to take over {both.name(faction)}"
    text += f", ahead of {both.names(heirs[1:])}." if heirs[1:] else "."
    bases = [claims[each] for each in heirs]
    for heir in heirs:
        for tie in after.ties(heir, SERVING):
            if tie.subject == heir and (
                enmities := after.between(tie.object, faction, HOSTILE) * (tie.object != faction)
            ):
                text += f" But {both.name(heir)} also answers to its enemy, {both.name(tie.object)}."
                bases += [tie, *enmities]
    return both.follows(Term.SHORT, Kind.LEADER, text, *bases)


def holdings(both: Contrast) -> Iterator[Consequence]:
    before, after = both.before, both.after
    for uid in both.in_order(filter(after.stands, before.entities)):
        was = before.holders(uid) | {
            str(each.subject): each
            for each in before.ties(uid, HOLDING)
            if each.object == uid and each.subject in both.lost
        }
        name, now = both.name(uid), after.holders(uid)
        out = {each: claim for each, claim in was.items() if each not in now and each not in both.merged}
        come = [each for each in now if each not in was]
        if out and not now:
            text = f"Without {both.names(out)}, nobody holds {name}."
            if wants := [each for each in after.goals if uid in each.involves and after.stands(each.subject)]:
                text += f" It matters to {both.names(dict.fromkeys(str(each.subject) for each in wants))}."
            yield both.follows(Term.IMMEDIATE, Kind.HOLDING, text, *out.values(), *wants)
        elif come and (out or not was):
            text = f"{name} passes {f'from {both.names(out)} ' if out else ''}to {both.names(come)}."
            yield both.follows(Term.IMMEDIATE, Kind.HOLDING, text, *out.values(), uid)
        elif out:
            text = f"Without {both.names(out)}, only {both.names(now)} can lay claim to {name}."
            yield both.follows(Term.IMMEDIATE, Kind.HOLDING, text, *out.values(), *now.values())
