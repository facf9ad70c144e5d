"""Who is likely to appear, what they want, and what they are hiding."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence

from graph.canon.claim_reads import ClaimList, claim_pages
from graph.canon.claims import Claim, ClaimKind, Fact, Relationship
from graph.canon.view import View
from graph.library.traits import EntityKind
from graph.paging import Page
from graph.recaps.material import sentences_for
from graph.store.database import Database
from graph.stories.models import Story
from graph.tensions.climate import Climate
from graph.tensions.reads import read_climate, shared_secrets
from nlp.articles import in_passing
from play.copilot.grounds import Ground, GroundKind
from play.copilot.hooks.phrasing import opening, short
from play.copilot.prep.sheet import TOPICS, Item, Layout, PrepTopic
from play.copilot.prep.standing import Standing

_PLANNED, _PRESENT, _ON_THE_SHEET, _HERE, _LEADER = 8, 3, 2, 1, 1
_OWN_SECRETS, _LONGEST = 20, 130
_TELLING = (ClaimKind.FACT, ClaimKind.EVENT, ClaimKind.RELATIONSHIP)


def people_items(database: Database, view: View, story: Story, standing: Standing, layout: Layout) -> Iterator[Item]:
    scenes = [each for each in (standing.planned, standing.last) if each]
    named = [uid for each in layout.items for uid in each.entities]
    climate = read_climate(database, view, story.cast, [*named, *(uid for it in scenes for uid in it.participants)])
    party = {*climate.players, *(each.uid for each in standing.party)}
    likely = [uid for uid in _likeliest(climate, standing, named) if uid not in party]
    shown = likely[: TOPICS[PrepTopic.PEOPLE][1]]
    own = claim_pages(database, [(ClaimList(view, uid, _TELLING, secret=True), Page(_OWN_SECRETS)) for uid in shown])
    heard = shared_secrets(database, view) if shown else []
    # A hook may have quoted a goal in passing.
    quoted = (it for each in layout.items for it in each.grounds if it.text.lower().rstrip(".") in each.text.lower())
    told = {*layout.told, *(each.uid for each in quoted)}
    for uid, its in zip(shown, own, strict=True):
        goal = next((each for each in _goals(climate, uid) if each.uid not in told), None)
        held = _secrets(view, uid, [each.claim for each in its.items], heard, [each.uid for each in standing.party])
        # A secret about another who is shown is told under them.
        secret = next(
            (it for it in held if it.uid not in told and (it.subject == uid or it.subject not in shown)), None
        )
        told |= {each.uid for each in (goal, secret) if each}
        yield _item(database, climate, uid, goal, secret)
    # They are only counted.
    yield from (Item(uid) for uid in likely[len(shown) :])


def _likeliest(climate: Climate, standing: Standing, named: Sequence[str]) -> list[str]:
    situation, scores = climate.situation, Counter[str]()
    for scene, points in ((standing.planned, _PLANNED), (standing.last, _PRESENT)):
        scores.update(dict.fromkeys(climate.surviving(scene.participants if scene else ()), points))
    for uid in (each for one in named for each in climate.surviving([one])):
        scores[uid] += _ON_THE_SHEET
        scores.update(dict.fromkeys(climate.leaders[uid], _LEADER))
    if place := standing.place:
        here = climate.surviving(uid for uid in situation.entities if climate.place_of(uid) == place.uid)
        scores.update(dict.fromkeys(here, _HERE))
    people = climate.in_order(uid for uid in scores if situation.is_a(uid, EntityKind.CHARACTER))
    return sorted(people, key=lambda uid: -scores[uid])


def _goals(climate: Climate, uid: str) -> Iterator[Fact]:
    """Their own, and then those of whom they serve."""
    for side in climate.sides(uid):
        yield from (fact for fact, _ in sorted(climate.situation.goals.get(side, ()), key=lambda it: it[1].priority))


def _secrets(view: View, uid: str, own: Sequence[Claim], heard: Sequence[Claim], party: Collection[str]) -> list[Claim]:
    """About themselves, and then those that they were told. One that all the party knows is no longer held."""

    def is_held(claim: Claim) -> bool:
        audience = claim.audience_at(view.heard)
        is_out = not audience.secret or (bool(party) and audience.characters.issuperset(party))
        is_goal = isinstance(claim, Fact) and claim.goal
        return not (is_out or is_goal) and (claim.subject == uid or uid in audience.characters)

    every = [each for each in (*own, *heard) if each.kind in _TELLING and is_held(each)]
    ties = [each for each in every if isinstance(each, Relationship)]
    # A leader is a member too, which is the lesser secret.
    led = {(each.subject, each.object) for each in ties if each.type == "LEADS"}
    implied = [each for each in ties if each.type == "MEMBER_OF" and (each.subject, each.object) in led]
    every = [each for each in every if each not in implied]
    return sorted(every, key=lambda each: each.subject != uid)


def _item(database: Database, climate: Climate, uid: str, goal: Claim | None, secret: Claim | None) -> Item:
    situation = climate.situation
    post = next((f", {each.words} {in_passing(situation.name(each.whole))}" for each in climate.posts(uid)), "")
    parts = [f"{situation.name(uid)}{post}."]
    grounds = [Ground(GroundKind.ENTITY, uid, situation.name(uid))]
    wants = "Wants" if goal and goal.subject == uid else "Their side"
    hides = "Secret" if secret and secret.subject == uid else "Knows"
    for label, claim in ((wants, goal), (hides, secret)):
        if claim:
            (text,) = sentences_for(database, situation.view, [claim])
            parts.append(f"{label}: {opening(short(text, _LONGEST))}")
            grounds.append(Ground(GroundKind.CLAIM, claim.uid, text))
    return Item(" ".join(parts), tuple(grounds), frozenset(each.uid for each in (goal, secret) if each))
