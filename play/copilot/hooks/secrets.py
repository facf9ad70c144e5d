"""Secrets that someone on the other side knows."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import product

from graph.canon.claims import Claim
from graph.goals.findings import Finding
from graph.goals.situation import Pair
from graph.tensions.climate import Climate, Side
from play.copilot.hooks.hook import HookKind, Tension
from play.copilot.hooks.phrasing import Phrases, opening, told


@dataclass(frozen=True)
class _Danger:
    knower: str
    theirs: Side
    owners: Side
    words: str
    weight: float
    claims: tuple[Claim, ...]


def dangerous_secrets(climate: Climate, secrets: Sequence[Claim]) -> Iterator[Tension]:
    clashes = {frozenset(each.parties): each for each in climate.analysis.conflicts if not each.restraints}
    heard, entities = climate.situation.view.heard, climate.situation.entities
    for secret in secrets:
        if secret.subject in climate.gone or not all(uid in entities for uid in secret.entities):
            continue
        # Nobody knows a claim before they know every entity that it refers to.
        audiences = [entities[uid].audience_at(heard) for uid in secret.entities]
        knowers = [
            uid
            for uid in climate.in_order(climate.surviving(secret.audience_at(heard).characters))
            if all(not each.secret or uid in each.characters for each in audiences)
        ]
        # Whoever had a part in the party's own doings has not found them out.
        others = [uid for uid in knowers if not (secret.subject in climate.party and uid in secret.entities)]
        if dangers := list(filter(None, (_danger(climate, clashes, uid, str(secret.subject)) for uid in others))):
            is_news = climate.players.isdisjoint(knowers)
            yield _hook(climate, secret, sorted(dangers, key=lambda each: -each.weight), is_news)


def _danger(climate: Climate, clashes: Mapping[Pair, Finding], knower: str, owner: str) -> _Danger | None:
    theirs, owners, found = climate.sides(knower), climate.sides(owner), []
    for one, other in product(theirs.values(), owners.values()):
        is_personal = not (one.links or other.links)
        # Those of one side are let in on its secrets, whatever else they belong to.
        if not is_personal and not theirs.keys().isdisjoint(owners):
            continue
        nearness = 0.9 ** (len(one.links) + len(other.links))
        if feud := climate.situation.enemies[one.uid].get(other.uid):
            found.append(_Danger(knower, one, other, feud.words, (0.6 + 0.4 * feud.weight) * nearness, (feud.claim,)))
        elif clash := clashes.get(frozenset({one.uid, other.uid})):
            found.append(_Danger(knower, one, other, "at odds", clash.strength * nearness, clash.reasons[0].claims))
    return max(found, key=lambda each: each.weight, default=None)


def _hook(climate: Climate, secret: Claim, dangers: Sequence[_Danger], is_news: bool) -> Tension:
    say, worst, owner = Phrases(climate.situation), dangers[0], str(secret.subject)
    knowers, knower, foe = [each.knower for each in dangers], worst.knower, worst.theirs.uid
    is_party = len(knowers) > 1 and climate.players.issuperset(knowers)
    knows = "The party knows" if is_party else f"{say.each(knowers)} {'know' if knowers[1:] else 'knows'}"
    posts = ((knower, worst.theirs.links), (owner, worst.owners.links))
    ties = [f"{say.does(uid, 'is')} {say.posts(links)}" for uid, links in posts if links]
    if owner in climate.party:
        incident = f"{say(knower)} lets {say(owner)} know that silence has a price."
    elif knower in climate.party:
        incident = f"{say.does(owner, 'comes')} to the party with an offer for their silence."
    elif is_news:
        incident = f"{say(knower)} is looking for a buyer, and sounds out the party."
    else:
        incident = f"{say(knower)} means to make it public, and asks the party to bear witness."
    return Tension(
        HookKind.DANGEROUS_SECRET,
        (secret.uid,),
        opening(f"{knows} too much about {say(owner)}"),
        told(f"{knows} this: {say.said(secret)}", incident),
        told(
            f"It is not yet public, and {say(foe)} and {say(worst.owners.uid)} are {worst.words}.",
            f"{', and '.join(ties)}." if ties else None,
        ),
        (
            told(f"{say.does(foe, 'makes')} it public, at the worst moment for {say(owner)}."),
            told(f"{say.does(owner, 'pays')} for silence, and the price keeps rising."),
            told(f"{say.does(owner, 'moves')} first, to discredit {say(knower)}."),
        ),
        tuple(climate.surviving([*knowers[:4], owner, foe, worst.owners.uid, *secret.entities[:4]])),
        say.grounds([secret, *worst.claims, *worst.theirs.claims, *worst.owners.claims]),
        min(1.0, worst.weight + 0.05 * len(dangers)),
    )
