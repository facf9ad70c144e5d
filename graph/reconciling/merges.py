"""Which of the entities with like names are one."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

from graph.canon.claims import Placement, Relationship
from graph.canon.entity import Entity
from graph.canon.records import Authority
from graph.canon.vocabulary import SYMMETRIC
from graph.errors import listed
from graph.reconciling.findings import Concern, Finding, evidence_of, key_of
from graph.reconciling.forms import differ, form_of
from graph.reconciling.likeness import Likeness, Sign, likenesses
from graph.reconciling.precedents import Precedents
from graph.reconciling.survey import Survey
from nlp.names import occurs_in

_OPPOSITE = {"ALLY_OF": "ENEMY_OF", "ENEMY_OF": "ALLY_OF"}
# To be tied to one who is tied to more than this says little.
_HUB = 25
_MOST_NAMED = 3


@dataclass(frozen=True)
class _Company:
    """Whom an entity is found with, and where."""

    others: frozenset[str]
    # As the type, whether the entity is the subject, and the other end.
    ties: frozenset[tuple[str, bool, str]]
    passages: frozenset[str]


def find_merges(survey: Survey, precedents: Precedents) -> Iterator[Finding]:
    """Any of them can be committed without the others: no entity is both a duplicate and a survivor."""
    judge = _Judge(survey, precedents)
    joined: dict[str, list[Entity]] = {}
    gone: set[str] = set()
    for likeness in likenesses(survey):
        duplicate, survivor = judge.parts(likeness)
        if gone & {duplicate.uid, survivor.uid} or duplicate.uid in joined:
            continue
        fellows = joined.get(survivor.uid, [])
        if any(judge.are_two(duplicate, each) for each in (survivor, *fellows)):
            continue
        if any(differ(form_of(duplicate.name, each.kind), form_of(each.name, each.kind)) for each in fellows):
            continue
        if grounds := judge.grounds(likeness):
            gone.add(duplicate.uid)
            joined[survivor.uid] = [*fellows, duplicate]
            evidence = evidence_of(likeness.lesser.name, likeness.fuller.name)
            change = {"duplicate": duplicate.uid, "into": survivor.uid, "evidence": evidence}
            yield Finding(Concern.MERGE, (duplicate.uid, survivor.uid), {"mergeEntities": change}, grounds)


class _Judge:
    def __init__(self, survey: Survey, precedents: Precedents) -> None:
        self.survey, self.precedents = survey, precedents
        self.company = cache(self._company)

    def parts(self, likeness: Likeness) -> tuple[Entity, Entity]:
        """The duplicate and the survivor: that a person made or listed, or has the fuller name or more claims."""

        def standing(entity: Entity) -> tuple[bool, bool, int]:
            is_fuller = likeness.sign in (Sign.SHARED, Sign.TITLED, Sign.SHORTENED)
            known = entity is likeness.fuller.entity if is_fuller else len(self.survey.about.get(entity.uid, ()))
            return not entity.names[0].passages, _is_declared(entity), known

        duplicate, survivor = sorted((likeness.lesser.entity, likeness.fuller.entity), key=standing)
        return duplicate, survivor

    def are_two(self, one: Entity, other: Entity) -> bool:
        survey, own, others = self.survey, self.company(one), self.company(other)
        if key_of(Concern.MERGE, one.uid, other.uid) in self.precedents.decided or other.uid in own.others:
            return True
        # Those who knew of only one would learn of the other.
        if (one.audience, one.audience_at(survey.now)) != (other.audience, other.audience_at(survey.now)):
            return True
        for entity, namesake in ((one, other), (other, one)):
            same = namesake.called(entity.names[0].key)
            if same and (entity.uid in self.precedents.namesakes or same[0] not in survey.open_names(namesake)):
                return True
        if any((_OPPOSITE.get(spelt), *end) in others.ties for spelt, *end in own.ties):
            return True
        above, above_other = survey.ancestors(one.uid), survey.ancestors(other.uid)
        if one.uid in above_other or other.uid in above:
            return True
        is_apart = above and above_other and above[0] not in above_other and above_other[0] not in above
        return bool(is_apart) and one.kind == "LOCATION"

    def grounds(self, likeness: Likeness) -> str | None:
        """None if the likeness needs backing, and has none."""
        lesser, fuller, sign = likeness.lesser, likeness.fuller, likeness.sign
        one, other = f"“{lesser.name.text}”", f"“{fuller.name.text}”"
        backing = self._backing(lesser.entity, fuller.entity)
        # A table or a vault that lists both has had the chance to say that they are one.
        are_listed = all(_is_declared(each.entity) for each in (lesser, fuller))
        is_last_word = lesser.form.words == fuller.form.core[-1:]
        if sign is Sign.SHORTENED and are_listed and is_last_word:
            return None  # A family shares its ties as it does its name.
        is_weak = sign is Sign.SHORTENED and (are_listed or (is_last_word and lesser.entity.kind != "CHARACTER"))
        if (is_weak or sign is Sign.MISSPELT) and not backing:
            return None
        if sign is Sign.MISSPELT and _are_named_together(lesser.entity, fuller.entity):
            return None
        said = {
            Sign.SHARED: f"Both answer to {one}.",
            Sign.REWORDED: f"{one} and {other} are the same words.",
            Sign.TITLED: f"{one} is {other} without the title, and nobody else has that name.",
            Sign.SHORTENED: f"{one} is a short form of {other}, and of no other name.",
            Sign.MISSPELT: f"{one} and {other} are one letter apart.",
        }
        return " ".join([said[sign], *backing])

    def _backing(self, one: Entity, other: Entity) -> list[str]:
        own, others = self.company(one), self.company(other)
        shared = {uid for _, _, uid in own.ties & others.ties}
        is_telling = any(len(self.survey.about[uid]) <= _HUB for uid in shared) or len(shared) >= _MOST_NAMED
        backing = []
        if is_telling and 2 * len(own.ties & others.ties) >= min(len(own.ties), len(others.ties)):
            names = sorted(map(self.survey.name, shared))[:_MOST_NAMED]
            backing.append(f"Both have the same tie to {listed(names)}.")
        if count := len(own.passages & others.passages):
            backing.append(f"Both are cited from the same {'passage' if count == 1 else f'{count:,} passages'}.")
        return backing

    def _company(self, entity: Entity) -> _Company:
        claims = self.survey.about.get(entity.uid, [])
        # A merge is seen by all who see the entity, so it may rest on nothing that some of them cannot see.
        known = [each for each in claims if self.survey.audience(each).covers(entity.audience)]
        ties = {
            (spelt, spelt in SYMMETRIC or each.subject == entity.uid, uid)
            for each in known
            if isinstance(each, Relationship | Placement)
            for spelt in [each.type if isinstance(each, Relationship) else each.kind]
            for uid in each.entities
            if uid != entity.uid and uid in self.survey.entities
        }
        return _Company(
            frozenset(uid for each in claims for uid in each.entities),
            frozenset(ties),
            frozenset(uid for each in (*known, *self.survey.open_names(entity)) for uid in each.passages),
        )


def _is_declared(entity: Entity) -> bool:
    return entity.names[0].authority == Authority.SOURCE and entity.names[0].confidence == 1


def _are_named_together(one: Entity, other: Entity) -> bool:
    """A sentence that has both spellings, as in "Jon and John", means two."""
    quotes = (*one.names[0].quotes, *other.names[0].quotes)
    return any(occurs_in(one.name, quote) and occurs_in(other.name, quote) for quote in quotes)
