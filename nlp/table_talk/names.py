"""Judges what extraction found in a game's talk.

A book names a thing often or not at all, but a GM names it once or twice and then says "she". Players name much that
is not in the world: films, spells, each other. So what counts is whether the GM says it, and whether it is invented.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from typing import TYPE_CHECKING

import regex

from nlp.extraction import CONFIDENT, Extraction, FoundAlias, FoundEntity, Kind, KnownEntity
from nlp.extraction.cues import TITLES, kind_of_noun, word_set
from nlp.extraction.usage import Usage
from nlp.names import name_key, nearness
from nlp.readers.passages import Passage
from nlp.table_talk.candidates import Candidate, compact, gathered, only_opens
from nlp.table_talk.remarks import Table, sentences
from nlp.table_talk.terms import is_rules_term

if TYPE_CHECKING:
    from spacy.language import Language

_SURE, _DOUBTFUL = 0.75, 0.4
_ALIKE = 0.85
_HEADS: dict[Kind, frozenset[str]] = {
    "FACTION": word_set("guard watch concord assembly carnival circus troupe sisters brothers company syndicate cult"),
    "LOCATION": word_set("ward district quarter fields run coast wildlands brewery academy empire dominion"),
}
_PLACES = r"(?:city|town|village|continent|region|kingdom|realm|land|lake|capital|port|island|streets|edge|outskirts)s?"
_GOING = r"(?:road|route|travel\w*|sail\w*|journey\w*|(?:north|south|east|west)\w*)"
_AS_A_PLACE = (
    rf"(?i:\b(?:{_PLACES} (?:of|called|known as)|in|into|across|throughout|near|(?:north|south|east|west)ern"
    rf"|{_GOING} (?:to|towards|from|of)) (?:the )?)$"
)
_AS_A_PERSON = regex.compile(r"(?i:\b(?:name is|name['’]s|named|call me|I['’]m|I am) )$")
_ACTS = regex.compile(r" (?:say|said|goes|look|turn|nod|ask|smile|walk|step|lean|sit|stand|glance|shrug|who)\w*\b")
# Cries, and likenesses.
_NO_NAME = regex.compile(
    r"(?i)jesus|christ|(?:(?:oh )?(?:my|mein) )?(?:god|gott)|y['’]all|good ?night|nope|nah|y[eu]p|"
    r".*-(?:style|like|esque|ish|brand|y)|.*(\p{L})\1\1.*"
)
_OF_A_PEOPLE = ("ian", "ish", "ese")


def judged(
    found: Extraction,
    passages: Sequence[Passage],
    parser: Language,
    table: Table,
    known: Sequence[KnownEntity],
    heard: Sequence[KnownEntity] = (),
) -> Extraction:
    """What is `known` keeps its name and kind. What was only `heard` before keeps its name, and has been said twice."""
    judge = _Judge(passages, Usage([], parser), table, heard)
    keys = {compact(name) for each in known for name in each.names}
    named = [(at, each) for at, each in enumerate(found.entities) if compact(each.name) in keys or judge.may_be(each)]
    candidates = gathered(named, [*known, *heard], judge.kind, judge.is_plain)
    entities: list[FoundEntity] = []
    places: dict[int, int] = {}
    for candidate in candidates:
        if confidence := judge.confidence(candidate, candidates):
            places |= {at: len(entities) for at, _ in candidate.found}
            entities.append(judge.entity(candidate, confidence))
    facts = []
    for fact in found.facts:
        about = [places.get(each, -1) for each in (fact.subject, *fact.others)]
        if -1 not in about and len(set(about)) == len(about):
            confidence = min(fact.confidence_if_known, *(entities[each].confidence for each in about))
            facts.append(replace(fact, subject=about[0], others=tuple(about[1:]), confidence=confidence))
    return Extraction(tuple(entities), tuple(facts))


class _Judge:
    def __init__(self, passages: Sequence[Passage], usage: Usage, table: Table, heard: Sequence[KnownEntity]) -> None:
        self._passages, self._usage, self._table, self._heard = passages, usage, table, heard
        self._text = "\n".join(each.text for each in passages)
        self._told = "\n".join(each.text for each in passages if each.voice == "GM")
        self._votes = cache(self._kinds_by_context)

    def may_be(self, entity: FoundEntity) -> bool:
        is_rules = is_rules_term(entity.name, self._text)
        is_epithet = " " not in entity.name and regex.search(
            rf"\w \p{{Lu}}\w+ the {regex.escape(entity.name)}\b", self._text
        )
        return not (
            is_rules
            or (is_epithet and self.is_plain(entity.name))
            or _NO_NAME.fullmatch(entity.name)
            or only_opens(entity.name, self._text)
            or self._table.is_a_speaker(entity.name)
        )

    def is_plain(self, name: str) -> bool:
        """Of everyday words. The dictionary has first names too, which keep a capital and take no article."""
        key = name_key(name)
        if " " not in key and self._usage.is_only_a_noun(key) and self._usage.is_listed(key) and not kind_of_noun(key):
            return _said(key, self._text) or _said(f"the {name}", self._text) or _said(f"a {name}", self._text)
        return all(self._usage.is_common(regex.sub("ies$", "y", each)) for each in key.split())

    def kind(self, candidate: Candidate) -> Kind:
        if candidate.known and candidate.known not in self._heard:
            return candidate.known.kind
        votes: Counter[Kind] = Counter()
        for name in dict.fromkeys(candidate.names):
            votes += self._votes(name)
            if head := self._head(name):
                votes[head] += 100
        for _, each in candidate.found:
            # A bare name that nobody is ever in is somebody's.
            is_bare = " " not in each.name and not (votes["LOCATION"] or _said(f"the {each.name}", self._text))
            is_somebody = is_bare and each.kind == "LOCATION" and each.mentions > 2
            votes["CHARACTER" if is_somebody else each.kind] += 1 + (each.mentions > 5)
        return max(
            votes,
            key=lambda kind: (votes[kind], kind),
            default=candidate.known.kind if candidate.known else "CHARACTER",
        )

    def confidence(self, candidate: Candidate, others: Sequence[Candidate]) -> float:
        """0 for what is not worth a keeper's look."""
        own, names = max(each.confidence for _, each in candidate.found), candidate.names
        if candidate.known and candidate.known not in self._heard:
            return max(own, _SURE)
        if not any(_said(each, self._told) for each in names):
            is_a_home = any(regex.search(rf"\b{_PLACES} of {regex.escape(each)}", self._text) for each in names)
            return _DOUBTFUL if own >= CONFIDENT or is_a_home else 0
        is_invented, has_head = not all(map(self.is_plain, names)), any(map(self._head, names))
        is_titled = any(name_key(each).partition(" ")[0] in TITLES and " " in each for each in names)
        is_introduced = any(self._votes(each)["CHARACTER"] for each in names)
        if own < CONFIDENT and not (is_invented or has_head or is_titled or is_introduced):
            return _DOUBTFUL if candidate.mentions > 2 else 0
        times = candidate.mentions + bool(candidate.known)
        is_sure = own >= CONFIDENT or times > 1 or (is_invented and (has_head or is_titled))
        if " " in names[0] and self.kind(candidate) in ("CHARACTER", "CONCEPT") and not (is_titled or is_introduced):
            # Spells are named in everyday words, and shops for where they are.
            places = {compact(name) for each in others if self.kind(each) == "LOCATION" for name in each.names}
            is_sure &= is_invented and compact(names[0].split()[0]) not in places
        return max(own, _SURE) if is_sure and not self._is_suspect(candidate, others) else _DOUBTFUL

    def entity(self, candidate: Candidate, confidence: float) -> FoundEntity:
        spellings = list(map(self._as_told, candidate.spellings))
        first, kind = spellings[0], self.kind(candidate)
        if kind != "CHARACTER" or _said(f"the {first.name}", self._text):
            # "The Lawmaster" is Lawmaster Norda.
            first = next((each for each in spellings if each.name.startswith(f"{first.name} ")), first)
        name = candidate.known.names[0] if candidate.known else first.name
        had = set(map(name_key, candidate.known.names if candidate.known else [name]))
        aliases = {
            name_key(each.name): each
            for each in spellings
            if name_key(each.name) not in had
            and (not self.is_plain(each.name) or (" " in each.name and (kind != "CHARACTER" or _said(name, each.name))))
            and (_said(each.name, self._told) or _said(name, each.name))
            and name_key(each.name).removesuffix("s") not in had
        }
        return FoundEntity(name, kind, (*aliases.values(),), confidence, candidate.mentions, first.passage, first.quote)

    def _is_suspect(self, candidate: Candidate, others: Sequence[Candidate]) -> bool:
        """It may be a player's full name, a people or a sort of thing, or a slip or a pet name for another."""
        key = compact(candidate.names[0])
        if any(len(each) > 2 and key.startswith(each) for each in self._table.players):
            return True
        if key.endswith(_OF_A_PEOPLE) and regex.search(rf"(?i)\b(?:speaks?|in|an?) {regex.escape(key)}\b", self._text):
            return True
        name = regex.escape(candidate.names[0])
        one_of_a_sort = rf"\b(?:an? {name}\b(?!['’]| \p{{Lu}})|{name}s\b|{regex.escape(key)}s?\b)"
        if not candidate.names[0].count(" ") and 3 * len(regex.findall(one_of_a_sort, self._text)) > candidate.mentions:
            return True
        better = (
            each for each in others if each is not candidate and (each.known or each.mentions > candidate.mentions)
        )
        is_person = " " not in candidate.names[0] and self.kind(candidate) == "CHARACTER"
        return any(
            (len(key) > 5 and nearness(key, [compact(name)]) >= _ALIKE)
            or (
                is_person
                and " " not in name
                and self.kind(each) == "CHARACTER"
                and (key.startswith(compact(name)) or compact(name).startswith(key))
            )
            for each in better
            for name in each.names
        )

    def _as_told(self, spelling: FoundAlias) -> FoundAlias:
        """Cited from the GM, whose word has the more authority, if the GM says it."""
        for at, passage in enumerate(self._passages):
            if passage.voice == "GM" and _said(spelling.name, passage.text):
                quote = next((each for each in sentences(passage.text) if spelling.name in each), spelling.name)
                return FoundAlias(spelling.name, at, quote.strip(' "“”\n') if len(quote) < 300 else spelling.name)
        return spelling

    def _head(self, name: str) -> Kind | None:
        """The kind that "Marrow Valley" or "Library of the Soul" gives itself."""
        words = name_key(name).partition(" of ")[0].split()
        if " " not in name or not words or (words[0] in TITLES and words[-1] not in _HEADS["FACTION"]):
            return None
        if regex.fullmatch("(?:north|south|east|west)ern", words[0]) and not self.is_plain(words[-1]):
            return "LOCATION"
        kind = next((kind for kind, heads in _HEADS.items() if words[-1] in heads), None)
        kind = kind or kind_of_noun(words[-1]) or kind_of_noun(words[-1].removesuffix("s"))
        return kind if kind in _HEADS else None

    def _kinds_by_context(self, name: str) -> Counter[Kind]:
        votes: Counter[Kind] = Counter()
        for found in regex.finditer(rf"\b{regex.escape(name)}\b(?!['’]s)", self._text):
            before = self._text[max(0, found.start() - 40) : found.start()]
            votes["LOCATION"] += 2 * bool(regex.search(_AS_A_PLACE, before))
            votes["CHARACTER"] += 2 * bool(_AS_A_PERSON.search(before) or _ACTS.match(self._text, found.end()))
        return +votes


def _said(name: str, text: str) -> bool:
    return name in text and regex.search(rf"\b{regex.escape(name)}(?!\w)", text) is not None
