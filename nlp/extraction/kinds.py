"""What sort of thing a name names, by the name itself and the company that it keeps."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from nlp.extraction import cues
from nlp.extraction.introductions import is_speaker, stated_kind
from nlp.extraction.mentions import Mention
from nlp.extraction.values import Kind

if TYPE_CHECKING:
    from spacy.tokens import Token

# The weights of a vote: the text says so outright, the name says so, the syntax allows little else, a hint.
STATED, NAMED, USED, HINTED = 12, 6, 3, 1

_RECOGNISED: dict[str, Kind] = {
    "PERSON": "CHARACTER",
    "GPE": "LOCATION",
    "LOC": "LOCATION",
    "FAC": "LOCATION",
}
_COLLECTIVES = cues.word_set("member leader head founder agent ally enemy")
_Vote = tuple[Kind, int]


def votes_for(mentions: Sequence[Mention]) -> Counter[Kind]:
    """The votes for each kind, from the mentions of one spelling."""
    votes: Counter[Kind] = Counter()
    for mention in mentions:
        for kind, weight in _by_context(mention):
            votes[kind] += weight
        if stated := stated_kind(mention):
            votes[stated] += STATED
    # The recogniser errs on invented names, and errs the same way each time.
    recognised = Counter(_RECOGNISED.get(each.span.root.ent_type_) for each in mentions if not each.has_article)
    votes.update({kind: min(count, USED) for kind, count in recognised.items() if kind})
    for kind, weight in _by_name(mentions):
        votes[kind] += weight + len(mentions) * weight // NAMED
    return votes


def _by_name(mentions: Sequence[Mention]) -> Iterator[_Vote]:
    words = mentions[0].key.split(" of ")[0].split()
    has_article = 2 * sum(mention.has_article for mention in mentions) >= len(mentions)
    by_noun = cues.kind_of_noun(words[-1])
    if words[0] in cues.TITLES and len(words) > 1 and not has_article:
        yield "CHARACTER", STATED
    elif by_noun:
        # Without an article it may as well be a surname: Tom Hill.
        yield by_noun, NAMED if has_article or " of " in mentions[0].key else USED
    elif words[0] in ("mount", "lake", "fort", "port", "castle", "cape", "house", "clan"):
        yield cues.kind_of_noun(words[0]) or "LOCATION", NAMED
    elif has_article and words[-1].endswith("s") and not words[-1].endswith(("ss", "us", "is")):
        yield "FACTION", NAMED
    elif len(words) > 1 and not has_article:
        yield "CHARACTER", HINTED
    elif ending := next(filter(None, (cues.kind_of_noun(words[-1][at:]) for at in range(3, len(words[-1]) - 3))), None):
        yield ending, USED if has_article else HINTED  # As in "the Sunstone".


def _by_context(mention: Mention) -> Iterator[_Vote]:
    root = mention.span.root
    head = root.head
    is_plural = mention.has_article and root.text.endswith("s") and not root.text.endswith("ss")
    person: Kind = "FACTION" if is_plural else "CHARACTER"
    if is_speaker(mention) or any(child.lower_ in ("who", "whom") for c in root.rights for child in c.lefts):
        yield person, USED
    elif root.dep_ == "nsubj" and head.pos_ == "VERB":
        yield person, USED if head.lemma_ in cues.PERSON_VERBS else HINTED
    elif root.dep_ == "poss" or (root.dep_ == "nsubj" and head.tag_ == "VBD"):
        yield person, HINTED
    while root.dep_ == "conj":
        root, head = head, head.head
    if root.dep_ == "dobj" and head.lemma_ in cues.ARRIVAL_VERBS:
        yield "LOCATION", USED
    elif root.dep_ == "dobj" and head.lemma_ in (
        "marry",
        "tell",
        "ask",
        "kill",
        "love",
        "meet",
        "thank",
        "hire",
    ):
        yield person, USED
    elif root.dep_ == "dobj" and head.lemma_ in ("wear", "wield", "forge", "steal"):
        yield "ITEM", USED
    elif root.dep_ == "dobj" and head.lemma_ in ("join", "lead") and mention.has_article:
        yield "FACTION", USED
    elif root.dep_ == "pobj":
        yield from _by_preposition(mention, head)


def _by_preposition(mention: Mention, preposition: Token) -> Iterator[_Vote]:
    word, governor = preposition.lower_, preposition.head
    if word == "aboard" or (word == "of" and governor.lemma_ in ("deck", "board", "crew", "cabin")):
        yield "ITEM", STATED
    elif word in ("in", "through", "beyond", "throughout", "across", "near", "outside", "inside", "beneath"):
        yield "LOCATION", HINTED if governor.lemma_ in ("believe", "trust", "confide") else USED
    elif word == "at" and governor.lemma_ not in (
        "look",
        "stare",
        "gaze",
        "smile",
        "laugh",
        "glance",
        "shout",
    ):
        yield "LOCATION", USED
    elif word in ("to", "from", "into", "toward", "towards") and governor.lemma_ in cues.TRAVEL_VERBS:
        yield "LOCATION", USED - HINTED
    elif word == "of" and governor.lemma_ in _COLLECTIVES and mention.has_article:
        yield "FACTION", USED
    elif word == "of" and governor.lemma_ in (
        "son",
        "daughter",
        "wife",
        "husband",
        "brother",
        "sister",
        "friend",
    ):
        yield "CHARACTER", USED
    elif word == "of" and (cues.kind_of_noun(governor.lower_) or governor.lower_ in ("north", "south", "east", "west")):
        yield "LOCATION", HINTED if mention.has_article else USED
    elif word == "by" and preposition.dep_ == "agent" and not mention.has_article:
        yield "CHARACTER", USED
