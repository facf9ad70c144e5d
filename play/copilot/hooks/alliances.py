"""Alliances that may not hold, and people who serve both sides of a quarrel."""

from collections.abc import Iterator
from itertools import combinations, islice

from graph.goals.findings import Finding, claims_of
from graph.goals.findings import GoalReasonKind as Reason
from graph.goals.situation import Standing
from graph.library.traits import EntityKind
from graph.tensions.climate import Climate, Side
from play.copilot.hooks.hook import HookKind, Tension
from play.copilot.hooks.phrasing import Phrases, opening, told

# An alliance that weighs no more is one of convenience.
_THIN = 0.35
# One friend of everybody would otherwise have a hook for each feud in the world.
_MOST_EACH = 3
_MOST_POSTS = 12


def unstable_alliances(climate: Climate) -> Iterator[Tension]:
    situation, say = climate.situation, Phrases(climate.situation)
    clashes = {frozenset(each.parties): each for each in climate.analysis.conflicts}
    for uid in climate.in_order(uid for uid, its in situation.allies.items() if its):
        allies = situation.allies[uid]
        feuds = (
            (one, other)
            for one in allies
            for other in climate.in_order(situation.enemies[one].keys() & allies.keys())
            if situation.place(one) < situation.place(other)
        )
        for one, other in islice(feuds, _MOST_EACH):
            yield _torn(climate, say, uid, one, other)
        for ally, tie in allies.items():
            if situation.place(uid) < situation.place(ally) and not climate.party.issuperset((uid, ally)):
                if clash := clashes.get(frozenset({uid, ally})):
                    yield _at_cross_purposes(say, tie, clash)
                elif tie.weight <= _THIN:
                    yield _thin(climate, say, uid, ally, tie)


def _torn(climate: Climate, say: Phrases, friend: str, one: str, other: str) -> Tension:
    allies, feud = climate.situation.allies[friend], climate.situation.enemies[one][other]
    firmer, looser = sorted((one, other), key=lambda uid: -allies[uid].weight)
    return Tension(
        HookKind.UNSTABLE_ALLIANCE,
        (friend, *sorted((one, other))),
        opening(f"{say(friend)} must choose between {say(one)} and {say(other)}"),
        told(
            f"{say.does(friend, 'stands')} with both {say(one)} and {say(other)}, who are {feud.words}.",
            f"Now {say.does(looser, 'demands')} a public show of loyalty, and {say(firmer)} will be watching.",
        ),
        "Neither alliance can be honoured without straining the other.",
        (
            told(f"{say.does(friend, 'sides')} with {say(firmer)}, and {say.does(looser, 'takes')} it as betrayal."),
            f"The party brokers a truce between {say(one)} and {say(other)}.",
            told(f"{say.does(friend, 'stalls')} until neither has any trust left."),
        ),
        (friend, one, other),
        say.grounds([allies[one].claim, allies[other].claim, feud.claim]),
        0.45 + 0.35 * feud.weight,
    )


def _at_cross_purposes(say: Phrases, tie: Standing, clash: Finding) -> Tension:
    (one, other), reason = clash.parties, clash.reasons[0]
    entities = tuple(dict.fromkeys(filter(None, (one, other, reason.over))))
    return Tension(
        HookKind.UNSTABLE_ALLIANCE,
        tuple(sorted(clash.parties)),
        opening(f"{say(one)} and {say(other)} at cross purposes"),
        told(
            f"{say(one)} and {say(other)} are {tie.words}, but want different things.",
            say.lowered(reason.text, entities),
            "One of them asks the party for a favour that the other must not hear of.",
        ),
        "The alliance will last only until one of them acts.",
        (
            "The favour comes to light, and the alliance breaks.",
            told(f"{say.does(other, 'gives')} way, at a price."),
            "The party finds terms that both can live with.",
        ),
        entities,
        say.grounds([tie.claim, *claims_of(clash.reasons)]),
        0.5 + 0.5 * reason.weight,
    )


def _thin(climate: Climate, say: Phrases, one: str, other: str, tie: Standing) -> Tension:
    enemies = climate.situation.enemies
    foes = sorted((*enemies[one].items(), *enemies[other].items()), key=lambda pair: -pair[1].weight)
    foe, enmity = next((each for each in foes if each[0] not in (one, other)), (None, None))
    wedge = f"{say(foe)} would pay well to see them parted." if foe else "One broken promise would part them."
    return Tension(
        HookKind.UNSTABLE_ALLIANCE,
        tuple(sorted((one, other))),
        f"A wedge between {say(one)} and {say(other)}",
        told(f"{say(one)} and {say(other)} are {tie.words}, but only just.", wedge),
        "The tie is weak enough for a small push to break it.",
        (
            told(f"{say.does(one, 'takes')} a better offer, and {say.does(other, 'is')} left exposed."),
            "The meddling is found out, and binds the two closer.",
        ),
        (one, other, *filter(None, [foe])),
        say.grounds([tie.claim, *([enmity.claim] if enmity else [])]),
        0.7 - tie.weight,
    )


def divided_loyalties(climate: Climate) -> Iterator[Tension]:
    situation, say = climate.situation, Phrases(climate.situation)
    clashes = {frozenset(each.parties): each for each in climate.analysis.conflicts}
    for uid in climate.in_order(uid for uid in situation.entities if situation.is_a(uid, EntityKind.CHARACTER)):
        found = []
        for one, other in combinations(list(climate.sides(uid).values())[1:_MOST_POSTS], 2):
            # Two masters of one faction are that faction's trouble.
            if one.links[0].whole == other.links[0].whole:
                continue
            feud, clash = situation.enemies[one.uid].get(other.uid), clashes.get(frozenset({one.uid, other.uid}))
            if feud or clash:
                found.append(_divided(say, uid, (one, other), feud, clash))
        if found:
            yield max(found, key=lambda each: each.strength)


def _divided(say: Phrases, uid: str, sides: tuple[Side, Side], feud: Standing | None, clash: Finding | None) -> Tension:
    one, other = (each.uid for each in sides)
    reason = next((each for each in clash.reasons if each.kind is not Reason.ENMITY), None) if clash else None
    entities = tuple(dict.fromkeys(filter(None, (uid, one, other, reason.over if reason else None))))
    strength = max(0.7 * feud.weight if feud else 0, clash.strength if clash else 0)
    if all(each.links[0].claims[0].type == "LEADS" for each in sides):
        incident = f"Both look to {say(uid)} for orders, and the same orders will not do for both."
        first = f"{say(uid)} sacrifices {say(one)}, and a lieutenant finds out."
        second = f"{say(uid)} hesitates, and {say.does(other, 'finds')} a bolder leader."
    else:
        incident = f"Word comes from {say(other)}: {say(uid)} is to report on {say(one)}."
        first = f"{say(uid)} obeys, and {say.does(one, 'begins')} to hunt for a spy."
        second = f"{say(uid)} refuses, and is cast out by {say(other)}."
    return Tension(
        HookKind.DIVIDED_LOYALTY,
        (uid, *sorted((one, other))),
        opening(f"{say(uid)}, between {say(one)} and {say(other)}"),
        told(
            f"{say(uid)} is {say.posts(sides[0].links)}, and {say.posts(sides[1].links)}.",
            say.lowered(reason.text, entities) if reason else f"The two are {feud and feud.words}.",
            incident,
        ),
        f"Whatever {say(uid)} does for one is now done against the other.",
        (opening(first), opening(second), opening(f"{say(uid)} plays both sides, and needs someone to cover for it.")),
        entities,
        say.grounds(
            [*sides[0].claims, *sides[1].claims, *([feud.claim] if feud else []), *(reason.claims if reason else ())]
        ),
        0.3 + 0.6 * strength - 0.1 * (len(sides[0].links) + len(sides[1].links) - 2),
    )
