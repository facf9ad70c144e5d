"""What extraction finds in the prose of documents, as the changes that the gate takes."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import TYPE_CHECKING, cast

from cypher.statements import statement
from graph.canon.claims import Fact, Name
from graph.gate.details import Visibility
from graph.ids import digest
from graph.imports import stating
from graph.imports.directory import Bound, Directory
from graph.imports.findings import DOUBTFUL, NEW, Turn
from graph.imports.keeping import Kept
from graph.imports.matching import Match, match_entities
from graph.imports.origins import Origin
from graph.store.database import Row
from nlp.extraction import CONFIDENT, Extraction, FoundAlias, FoundFact, Kind, KnownEntity, extract
from nlp.names import name_key, occurs_in
from nlp.progress import Progress
from nlp.readers.values import Cite

if TYPE_CHECKING:
    from spacy.language import Language

_NAMES = statement("queries/imports/names")

# It names no entity, because whoever may read a claim may read its rationale.
_DOUBT = "The name is like another, and the text does not say whether they are one."
_MOST_ALIASES = 40


def extract_all(directory: Directory, kept: Sequence[Kept], parser: "Language", progress: Progress) -> None:
    """Passages with one audience are read together, and apart from the rest, so that no secret shapes a public name."""
    groups: defaultdict[tuple[bool, tuple[str, ...]], list[Origin]] = defaultdict(list)
    for each in (each for each in kept if each.document.is_extracted):
        knowers = directory.knowers(each)
        for at in range(len(each.passages)):
            origin = Origin(each, Cite(at, ""), knowers)
            groups[origin.is_secret, tuple(origin.known_to)].append(origin)
    draft = directory.draft
    names = draft.database.run(_NAMES, ask=draft.view.ask()) if groups else []
    for (is_secret, _), origins in sorted(groups.items(), key=lambda group: group[0]):
        passages = [each.kept.document.passages[each.cite.passage] for each in origins]
        known = _known(directory, names, is_secret)
        found = extract(passages, parser, progress, known)
        progress("Preparing the review", 0, None)
        matches = match_entities(draft.database, draft.view, found.entities, secret=is_secret)
        reading = _Extracted(directory, origins)
        subjects = [reading.entity(match) for match in matches]
        guises = {name_key(name) for each in known for name in each.names} if is_secret else set()
        for fact in _in_their_own_words(found, origins):
            reading.fact(_in_its_own_guise(fact, found, guises), subjects)


def _known(directory: Directory, rows: Sequence[Row], is_secret: bool) -> list[KnownEntity]:
    names: dict[str, tuple[str, list[str]]] = {}
    for row in rows:
        if is_secret or not row["secret"]:
            names.setdefault(row["entity"], (row["kind"], []))[1].append(row["text"])
    for spelling, bound in directory.spellings(is_secret):
        names.setdefault(bound.mention, (bound.kind, []))[1].append(spelling)
    return [KnownEntity(cast(Kind, kind), tuple(dict.fromkeys(its))) for kind, its in names.values()]


def _in_their_own_words(found: Extraction, origins: Sequence[Origin]) -> Iterator[FoundFact]:
    """The facts, naming each entity only as the fact's own source does. That may be revealed without the others."""
    passages = [each.kept.passages[each.cite.passage] for each in origins]
    by_source: defaultdict[str, list[str]] = defaultdict(list)
    for passage in passages:
        by_source[passage.source] += [passage.speaker or "", passage.text]
    texts = {source: "\n".join(its) for source, its in by_source.items()}
    is_in = cache(lambda name, source: occurs_in(name, texts[source]))
    for fact in found.facts:
        source = passages[fact.passage].source
        for entity in (found.entities[at] for at in (fact.subject, *fact.others) if len(texts) > 1):
            if entity.name in fact.text and not is_in(entity.name, source):
                used = [alias.name for alias in entity.aliases if is_in(alias.name, source)]
                fact = replace(fact, text=fact.text.replace(entity.name, max(used, key=len, default=entity.name)))
        yield fact


def _in_its_own_guise(fact: FoundFact, found: Extraction, guises: set[str]) -> FoundFact:
    """Where it may be only another source that makes two names one person's, a fact keeps its sentence's."""
    for entity in (found.entities[at] for at in (fact.subject, *fact.others)):
        key = name_key(entity.name)
        if key in guises and entity.name in fact.text and not occurs_in(entity.name, fact.quote):
            others = (each.name for each in entity.aliases if name_key(each.name) in guises)
            used = [each for each in others if occurs_in(each, fact.quote)]
            if used and set(key.split()).isdisjoint(name_key(name := max(used, key=len)).split()):
                fact = replace(fact, text=fact.text.replace(entity.name, name))
    return fact


@dataclass(frozen=True)
class _Subject:
    bound: Bound
    # Whether canon has it, or a document declares it.
    is_known: bool
    in_doubt: bool = False
    # The gate will bind it by a secret name, which a public claim would give away.
    meets_secret: bool = False

    @property
    def is_settled(self) -> bool:
        """Whether a fact can refer to it without having to wait for a person."""
        return not self.in_doubt and self.bound.confidence >= CONFIDENT


@dataclass(frozen=True)
class _Extracted:
    directory: Directory
    origins: Sequence[Origin]

    def _origin(self, found: FoundAlias | FoundFact) -> Origin:
        origin = self.origins[found.passage]
        return replace(origin, cite=Cite(origin.cite.passage, found.quote))

    def entity(self, match: Match) -> _Subject | None:
        """None for one that was rejected, of which nothing more is proposed."""
        found, directory, findings = match.found, self.directory, self.directory.findings
        origin = self._origin(FoundAlias(found.name, found.passage, found.quote))
        aliases = [each for each in match.aliases if not directory.coming[name_key(each.name)]][:_MOST_ALIASES]
        coming = directory.coming[name_key(match.name)] if not match.entities else {}
        usable = [bound for bound, is_public in coming.items() if is_public or origin.is_secret]
        if len(match.entities) > 1 or len(usable) > 1:
            # Only a person can say which is meant, and the gate asks of each fact.
            return _Subject(Bound(match.name, match.name, found.kind, is_public=False), is_known=True, in_doubt=True)
        if match.entities or usable:
            bound = usable[0] if usable else Bound.to(match.entities[0])
            for alias in aliases:
                own = self._origin(alias)
                body = {"entity": bound.mention, "addAliases": [alias.name]}
                change = {"editEntity": body | {"details": own.details(min(found.confidence, bound.confidence))}}
                findings.add(own, Turn.NAME, change, Name(subject=bound.mention, text=alias.name))
            return _Subject(bound, is_known=bound.confidence == 1)

        in_doubt = match.in_doubt or bool(coming)
        # In a vault, what has no note is a passing mention or a dangling link, until a person says otherwise.
        is_noteless = directory.is_vault and origin.kept.document.format in ("markdown", "obsidian")
        details = _details(origin, min(found.confidence, DOUBTFUL) if is_noteless else found.confidence, in_doubt)
        details["evidence"] += [self._origin(alias).evidence for alias in aliases]
        made = {"kind": found.kind, "name": match.name, "aliases": [each.name for each in aliases], "details": details}
        uid = findings.mint(origin, {"createEntity": made}, NEW + digest("entity", name_key(match.name)))
        if uid is None:
            return None
        bound = Bound(uid, match.name, found.kind, not origin.is_secret, details["confidence"])
        if match.meets_secret or coming:
            return _Subject(replace(bound, mention=match.name), is_known=False, in_doubt=True, meets_secret=True)
        directory.announce(bound, [each.name for each in aliases])
        for alias in aliases:
            findings.note(self._origin(alias), Name(subject=uid, text=alias.name))
        return _Subject(bound, is_known=False, in_doubt=in_doubt)

    def fact(self, fact: FoundFact, subjects: Sequence[_Subject | None]) -> None:
        subject, others = subjects[fact.subject], [subjects[at] for at in fact.others]
        origin, findings = self._origin(fact), self.directory.findings
        is_between = fact.shape in ("PLACEMENT", "RELATIONSHIP")
        ends = [subject, *others[:is_between]]
        if subject is None or None in ends:
            return
        both = list(filter(None, ends))
        confidence = min(
            fact.confidence_if_known if subject.is_known else fact.confidence, *(each.bound.confidence for each in both)
        )
        details = _details(origin, confidence, any(each.in_doubt for each in both))
        if any(each.meets_secret for each in both):
            details["visibility"] = Visibility.SECRET.value
        if fact.shape == "RELATIONSHIP":
            stating.relate(findings, origin, (subject.bound, both[1].bound), fact.label, details)
        elif fact.shape == "PLACEMENT":
            stating.place(findings, origin, subject.bound, both[1].bound, details)
        elif fact.shape == "STATE":
            stating.set_state(findings, origin, subject.bound, fact.label, fact.value, details)
        else:
            about = subject.bound.mention
            linked = dict.fromkeys(each.bound.mention for each in others if each and each.is_settled)
            involves = [uid for uid in linked if uid != about]
            body = {"kind": "FACT", "subject": about, "text": fact.text, "involves": involves, "details": details}
            findings.add(origin, Turn.CLAIM, {"addClaim": body}, Fact(subject=about, text=fact.text))


def _details(origin: Origin, confidence: float, in_doubt: bool) -> Row:
    return origin.details(min(confidence, DOUBTFUL), _DOUBT) if in_doubt else origin.details(confidence)
