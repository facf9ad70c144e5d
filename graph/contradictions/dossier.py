"""What the rules read: a draft of canon, loaded only as far as the claims under examination lead."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cached_property

import regex

from cypher.statements import statement
from graph.canon.claims import Axiom, Claim, Fact, Placement
from graph.canon.entity import Entity
from graph.canon.vocabulary import placement_slot
from graph.canon.wording import sentence
from graph.contradictions.spans import Span, spans_of, start_of
from graph.errors import ErrorCode, quoted, refusal
from graph.gate.draft import Draft
from graph.gate.lookups import By
from graph.library.traits import EntityKind
from graph.store.database import Row
from nlp.names import name_key

MOST_READ = 100_000
ANY = "(?s).*"

_ABOUT = statement("queries/contradictions/about")
_EVERYWHERE = statement("queries/contradictions/everywhere")
_AXIOMS = statement("queries/contradictions/axioms")
_PLAYED = statement("queries/contradictions/played")
_DEEPEST = 50


class Sieve:
    """For each kind of claim that is wanted, a pattern that its type, key or text must match. Neo4j reads it too."""

    def __init__(self, **patterns: str) -> None:
        self.patterns = patterns
        self._compiled = {kind: regex.compile(pattern) for kind, pattern in patterns.items()}

    def passes(self, claim: Claim) -> bool:
        own, pattern = vars(claim), self._compiled.get(claim.kind)
        # A settlement only speaks of other claims.
        if pattern is None or own.get("settles"):
            return False
        return bool(pattern.fullmatch(own.get("type") or own.get("key") or claim.text or ""))


class Dossier:
    """`focus` is the claims under examination, or None for all. `altered` is the entities whose own fields are."""

    def __init__(self, draft: Draft, focus: Sequence[Claim] | None = None, altered: Collection[str] = ()) -> None:
        self.draft, self.view, self.focus, self.altered = draft, draft.view, focus, altered
        self.reckoning = draft.clock.reckoning
        self._whole: dict[Sieve, list[Claim]] = {}
        self._chains: dict[str, list[Span]] = {}
        self._sites: dict[str, Claim] = {}

    @cached_property
    def _written(self) -> list[Claim]:
        return [each for each in self.draft.written.values() if isinstance(each, Claim)]

    def _standing(self, rows: Iterable[Row], written: Iterable[Claim]) -> list[Claim]:
        """What is stored and what is written, as the draft leaves them, oldest first."""
        uids = {claim.uid for claim in written}
        for row in rows:
            uids.add(uid := row["records"][0]["uid"])
            if uid not in self.draft.stored:
                self.draft.remember(self.view.records([row["records"]]))
        found = (each for each in map(self.draft.peek, uids) if isinstance(each, Claim) and not each.retconned)
        return sorted(found, key=lambda claim: claim.order)

    def everywhere(self, sieve: Sieve, resting: bool = False) -> list[Claim]:
        if sieve not in self._whole:
            ask = self.view.ask(sieve=sieve.patterns, resting=resting)
            rows = self.draft.database.run(_EVERYWHERE, ask=ask, rows=MOST_READ + 1)
            if len(rows) > MOST_READ:
                message = f"A check reads {MOST_READ:,} claims of a sort at most. Check a story, a scene or an entity."
                raise refusal(ErrorCode.TOO_LARGE, message)
            self._whole[sieve] = list(filter(sieve.passes, self._standing(rows, self._written)))
        return self._whole[sieve]

    def leads(self, sieve: Sieve, resting: bool = False) -> list[Claim]:
        """The claims under examination that a rule has any use for. They only say where to look."""
        return self.everywhere(sieve, resting) if self.focus is None else list(filter(sieve.passes, self.focus))

    def about(self, uids: Iterable[str | None], sieve: Sieve) -> dict[str, list[Claim]]:
        found: dict[str, list[Claim]] = {uid: [] for uid in uids if uid}
        if (claims := self._whole.get(sieve)) is None:
            ask = self.view.ask(uids=[uid for uid in found if uid not in self.draft.minted], sieve=sieve.patterns)
            rows = self.draft.database.run(_ABOUT, ask=ask) if ask["uids"] else []
            written = (each for each in self._written if any(uid in found for uid in each.entities)) if found else ()
            claims = list(filter(sieve.passes, self._standing(rows, written)))
        for claim in claims:
            for uid in claim.entities:
                if uid in found:
                    found[uid].append(claim)
        return found

    def axioms(self) -> list[Axiom]:
        rows = self.draft.database.run(_AXIOMS, ask=self.view.ask())
        found = self._standing(rows, (each for each in self._written if isinstance(each, Axiom)))
        return [each for each in found if isinstance(each, Axiom) and each.rule]

    def played(self, story: str, scene: str | None) -> list[Claim]:
        return self._standing(self.draft.database.run(_PLAYED, ask=self.view.ask(story=story, scene=scene)), ())

    def claims(self, uids: Collection[str]) -> dict[str, Claim]:
        self.draft.load(By.ID, (uid for uid in uids if uid not in self.draft.written))
        found = map(self.draft.peek, uids)
        return {each.uid: each for each in found if isinstance(each, Claim) and not each.retconned}

    def resting_on(self, uids: Collection[str]) -> list[Claim]:
        self.draft.load(By.GROUND, (uid for uid in uids if uid in self.draft.stored))
        return self._standing((), (each for uid in uids for each in self.draft.find(Claim, By.GROUND, uid, load=False)))

    def settled(self, uids: Collection[str]) -> set[frozenset[str]]:
        """The pairs, with one of these in each, that a mystery or an explanation lets stand."""
        return {frozenset(each.depends_on) for each in self.settlements(uids)}

    def settlements(self, uids: Collection[str]) -> list[Fact]:
        facts = (each for each in self.resting_on(uids) if isinstance(each, Fact) and each.settles)
        at = self.draft.present.at if self.draft.written else self.view.at
        return [each for each in facts if not self.draft.has_ended(each, at)]

    def entities(self, uids: Iterable[str | None]) -> dict[str, Entity]:
        wanted = [uid for uid in dict.fromkeys(uids) if uid]
        self.draft.load(By.ENTITY, wanted)
        return {uid: entity for uid in wanted if (entity := self.draft.with_id(uid))}

    def called(self, names: Iterable[str]) -> dict[str, Entity]:
        """For each text, the one entity that has it as a name."""
        keys = {name: key for name in names if len(name) <= 200 and (key := name_key(name))}
        self.draft.load(By.NAME, keys.values())
        return {name: found[0] for name, key in keys.items() if len(found := self.draft.named(key)) == 1}

    def spans(self, claims: Iterable[Claim]) -> list[Span]:
        return spans_of(self.draft, claims)

    def load_above(self, uids: Iterable[str]) -> None:
        """Every placement that these have had, and so on up."""
        wanted = set(uids) - self._chains.keys()
        while wanted:
            self.draft.load(By.SLOT, map(placement_slot, wanted))
            for uid in wanted:
                placements = self.draft.find(Placement, By.SLOT, placement_slot(uid), load=False)
                self._chains[uid] = self.spans(each for each in placements if not each.retconned)
            firsts = {uid: its[0].claim for uid in wanted if (its := self._chains[uid])}
            late = self.entities(uid for uid, first in firsts.items() if first.moment is not None and not first.date)
            self._sites |= {uid: firsts[uid] for uid, each in late.items() if each.kind == EntityKind.LOCATION}
            parents = {span.claim.object for uid in wanted for span in self._chains[uid]}
            wanted = set(filter(None, parents)) - self._chains.keys()

    def stays(self, uid: str) -> list[Span]:
        self.load_above([uid])
        return self._chains[uid]

    def above(self, uid: str, at: int) -> Mapping[str, Claim]:
        """What an entity is within at an instant, nearest first, each with the placement that leads into it."""
        found: dict[str, Claim] = {}
        while len(found) < _DEEPEST:
            held = next((span.claim for span in self.stays(uid) if span.start <= at < span.end), None)
            # A place that is put on the map late in the story, with no date, was there all along.
            if (site := self._sites.get(uid)) and at < start_of(site):
                held = site
            if held is None or not held.object or held.object in found:
                break
            found[uid := held.object] = held
        return found

    def name(self, uid: str | None) -> str:
        return self.draft.name_of(uid) if uid else "The world"

    def quoted(self, claim: Claim) -> str:
        return quoted(sentence(claim, self.name))


def by_subject(claims: Iterable[Claim]) -> dict[str, list[Claim]]:
    found = defaultdict(list)
    for claim in claims:
        if claim.subject:
            found[claim.subject].append(claim)
    return found
