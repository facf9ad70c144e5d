"""Says who each of the people met is, in a few words from the readers' canon."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import regex

from graph.canon.claim_reads import ClaimList, claim_pages
from graph.canon.claims import Claim, ClaimKind, State
from graph.canon.view import View
from graph.paging import Page
from graph.store.database import Database
from play.copilot.grounds import Ground, GroundKind
from play.copilot.recaps.values import Item, RecapTopic

_MOST_READ, _LONGEST = 20, 40
_CALLINGS = ("occupation", "role", "title", "species", "race")
_IS_A = regex.compile(rf"^\p{{Lu}}[\p{{L}} -]* is (?:an?|the) ([\p{{L}} '’-]{{3,{_LONGEST}}})\.$")


def introduced(database: Database, view: View, items: Sequence[Item]) -> list[Item]:
    people = [each for each in items if each.topic is RecapTopic.PEOPLE and each.grounds[0].kind is GroundKind.ENTITY]
    kinds = (ClaimKind.STATE, ClaimKind.FACT)
    pages = claim_pages(database, [(ClaimList(view, each.grounds[0].uid, kinds), Page(_MOST_READ)) for each in people])
    told = {}
    for person, page in zip(people, pages, strict=True):
        own = [each.claim for each in page.items if each.claim.subject == person.grounds[0].uid]
        if found := next(_descriptions(person.text, own), None):
            claim, words = found
            ground = Ground(GroundKind.CLAIM, claim.uid, str(claim.text))
            told[person] = replace(person, text=f"{person.text} ({words})", grounds=(*person.grounds, ground))
    return [told.get(each, each) for each in items]


def _descriptions(name: str, claims: Sequence[Claim]) -> Iterator[tuple[Claim, str]]:
    for each in claims:
        if isinstance(each, State) and each.key in _CALLINGS and len(each.value) <= _LONGEST:
            yield each, each.value
    for each in claims:
        text = str(each.text)
        if (found := _IS_A.match(text)) and set(text.split(" is ")[0].split()) <= set(name.split()):
            yield each, found[1]
