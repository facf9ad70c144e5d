"""Where one goal meets another, or meets whoever has a stake in its target."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations, product

from graph.goals.findings import GoalReasonKind as Kind
from graph.goals.findings import Reason
from graph.goals.goal import USUAL, GoalAim
from graph.goals.situation import Belonging, Bond, Pair, Pursuit, Situation, weight_of
from graph.library.traits import EntityKind

GAIN, PROTECT, DESTROY, SUPPORT, OPPOSE = GoalAim
_FOR, _AGAINST = (PROTECT, SUPPORT), (DESTROY, OPPOSE)
# Whoever would change things is named first, and whoever stands to lose second.
_BOLDEST_FIRST = (DESTROY, OPPOSE, GAIN, SUPPORT, PROTECT)
# No one reason makes a finding certain, and one that goes by way of another entity counts for half.
DIRECT, INDIRECT = 0.8, 0.4


@dataclass(frozen=True)
class Meeting:
    parties: Pair
    is_clash: bool
    reason: Reason


def meetings(situation: Situation) -> Iterator[Meeting | None]:
    """None for each comparison that comes to nothing, so that the caller can bound the work."""
    for target, pursuits in list(situation.pursuits.items()):
        contested: set[tuple[Pursuit, str]] = set()
        for one, other in combinations(pursuits, 2):
            yield (met := _on_one_target(situation, one, other))
            if met:
                contested |= {(one, other.party), (other, one.party)}
        for link in (*situation.containers(target), *situation.backers(target)):
            for on_part, on_whole in product(pursuits, situation.pursuits.get(link.whole, ())):
                yield _on_part_and_whole(situation, on_part, on_whole, link)
        # A holder who has a goal for the target has been heard already.
        for pursuit, (party, stake) in product(pursuits, list(_stakes(situation, target))):
            yield None if (pursuit, party) in contested else _on_a_stake(situation, pursuit, party, stake)
    for party in list(situation.goals):
        for link in situation.containers(party):
            for pursuit in situation.pursuits.get(link.whole, ()):
                yield _on_a_seat(situation, pursuit, link)


def _would(situation: Situation, pursuit: Pursuit) -> str:
    """The one form of a verb that agrees with a name of any number: the Court, the Ringers."""
    if pursuit.target == pursuit.party:
        return f"{situation.name(pursuit.party)} would survive"
    return f"{situation.name(pursuit.party)} would {pursuit.aim.lower()} {situation.name(pursuit.target)}"


def _weight(reach: float, one: float, other: float) -> float:
    return round(reach * (one + other) / 2, 3)


def _on_one_target(situation: Situation, one: Pursuit, other: Pursuit) -> Meeting | None:
    one, other = sorted((one, other), key=lambda each: (_BOLDEST_FIRST.index(each.aim), situation.place(each.party)))
    pair, aims = frozenset({one.party, other.party}), (one.aim, other.aim)
    if len(pair) == 1:
        return None
    are_kin = situation.kinship(pair) is not None
    losers: tuple[str, ...] = ()
    if aims == (GAIN, GAIN) and not are_kin:
        kind, losers = Kind.RIVAL_AIMS, (one.party, other.party)
    elif aims in (*product(_AGAINST, _FOR), (DESTROY, GAIN)) or (aims == (GAIN, PROTECT) and not are_kin):
        kind, losers = Kind.CLASHING_AIMS, (other.party,)
    elif one.aim in _FOR:
        kind = Kind.SHARED_AIM
    elif other.aim in _AGAINST:
        kind = Kind.COMMON_ENEMY if situation.acts(one.target) else Kind.SHARED_AIM
    else:
        return None
    text, weight = _side_by_side(situation, one, other, bool(losers)), _weight(DIRECT, one.weight, other.weight)
    return Meeting(pair, bool(losers), Reason(kind, text, weight, (one.fact, other.fact), one.target, losers))


def _side_by_side(situation: Situation, one: Pursuit, other: Pursuit, is_clash: bool) -> str:
    first, second, target = map(situation.name, (one.party, other.party, one.target))
    if one.target not in (one.party, other.party):
        if one.aim is other.aim:
            return f"{first} and {second} would both {one.aim.lower()} {target}."
        if is_clash:
            whom = "whom" if situation.is_a(one.target, EntityKind.CHARACTER) else "which"
            return f"{_would(situation, one)}, {whom} {second} would {other.aim.lower()}."
    return f"{_would(situation, one)}, and {_would(situation, other)}."


def _on_part_and_whole(situation: Situation, part: Pursuit, whole: Pursuit, link: Belonging) -> Meeting | None:
    # Where a party is itself one of the two targets, it has a stake or a seat, and is met as that.
    if whole.party in (part.party, whole.target) or part.party in (part.target, whole.target):
        return None
    # A room is part of its castle, but a person or a thing only happens to be there.
    is_part = link.bond is not Bond.INSIDE or situation.is_a(part.target, EntityKind.LOCATION)
    loser, pair = None, frozenset({part.party, whole.party})
    if whole.aim in _FOR and part.aim in (*_AGAINST, GAIN) and is_part:
        loser = whole.party
    elif (
        (link.bond is Bond.INSIDE and whole.aim is DESTROY and part.aim in (*_FOR, GAIN))
        or (link.bond is Bond.INSIDE and whole.aim is GAIN and part.aim in (PROTECT, GAIN) and is_part)
        or (link.bond is Bond.SERVES and whole.aim in _AGAINST and part.aim in _FOR)
    ):
        loser = part.party
    elif not (is_part and any(part.aim in side and whole.aim in side for side in (_FOR, _AGAINST))):
        return None
    if loser and GAIN in (part.aim, whole.aim) and situation.kinship(pair):
        return None
    text = f"{_would(situation, whole)}, and {_would(situation, part)}, {_belongs(situation, link)}."
    kind, losers = (Kind.CLASHING_AIMS, (loser,)) if loser else (Kind.SHARED_AIM, ())
    weight, claims = _weight(INDIRECT, part.weight, whole.weight), (whole.fact, part.fact, *link.claims)
    return Meeting(pair, bool(loser), Reason(kind, text, weight, claims, part.target, losers))


def _belongs(situation: Situation, link: Belonging) -> str:
    return f"{link.words} {situation.name(link.whole)}"


def _stakes(situation: Situation, target: str) -> Iterator[tuple[str, Belonging | None]]:
    """Who minds what becomes of a target without having said so: itself, and those that it belongs to."""
    if situation.acts(target):
        yield target, None
    links = situation.backers(target)
    if situation.is_a(target, EntityKind.LOCATION):
        # A place that nobody holds is held by whoever holds the nearest place around it.
        for around in situation.containers(target):
            inside = f"in {situation.name(around.whole)}"
            links = links or [
                Belonging(target, each.whole, each.bond, f"{inside}, {each.words}", around.claims + each.claims)
                for each in situation.backers(around.whole)
            ]
    yield from ((link.whole, link) for link in links if situation.acts(link.whole))


def _on_a_stake(situation: Situation, pursuit: Pursuit, party: str, link: Belonging | None) -> Meeting | None:
    pair, is_clash = frozenset({pursuit.party, party}), pursuit.aim not in _FOR
    if len(pair) == 1 or pursuit.target == pursuit.party:
        return None
    reach = INDIRECT if link and (link.bond is Bond.SERVES or not is_clash) else DIRECT
    text = _would(situation, pursuit) + (f", {_belongs(situation, link)}." if link else ".")
    claims, weight = (pursuit.fact, *(link.claims if link else ())), _weight(reach, pursuit.weight, weight_of(USUAL))
    kind, losers = (Kind.THREAT, (party,)) if is_clash else (Kind.SUPPORT, ())
    return Meeting(pair, is_clash, Reason(kind, text, weight, claims, pursuit.target, losers))


def _on_a_seat(situation: Situation, pursuit: Pursuit, link: Belonging) -> Meeting | None:
    if pursuit.aim is not DESTROY or pursuit.party == link.part:
        return None
    text = f"{_would(situation, pursuit)}, with {situation.name(link.part)} in it."
    weight = _weight(INDIRECT, pursuit.weight, weight_of(USUAL))
    reason = Reason(Kind.THREAT, text, weight, (pursuit.fact, *link.claims), link.whole, (link.part,))
    return Meeting(frozenset({pursuit.party, link.part}), True, reason)
