"""What sort of thing a name names, by the name itself and the company that it keeps."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from nlp.extraction import cues
from nlp.extraction.introductions import is_speaker, stated_kind
from nlp.extraction.mentions import Mention
from nlp.extraction.usage import Usage
from nlp.extraction.values import Kind

if TYPE_CHECKING:
    from spacy.tokens import Token

# The weights of a vote: the text says so outright, the name says so, the syntax allows little else, a hint.
STATED, NAMED, USED, HINTED = 12, 6, 3, 1

_RECOGNISED: dict[str, Kind] = {"PERSON": "CHARACTER", "GPE": "LOCATION", "LOC": "LOCATION", "FAC": "LOCATION"}
_COLLECTIVES = cues.word_set("member leader head founder agent ally enemy")
_RELATIVES = cues.word_set("son daughter wife husband brother sister friend widow father mother death portrait")
_DONE_TO_PEOPLE = cues.word_set("marry tell ask kill love meet thank hire kiss answer greet beg persuade invite trust")
_DONE_TO_THINGS = cues.word_set("wear wield forge steal")
_AIMED = cues.word_set("look stare gaze smile laugh glance shout nod wink point frown fire")
_ADDRESSED = cues.SPEECH_VERBS - {"return", "continue"} | cues.word_set("speak talk write give marry listen belong")
_INSIDE = cues.word_set("in through beyond throughout across near outside inside beneath within around")
_DWELLING = cues.word_set("live dwell bear settle lie stand locate base")
_BEARINGS = cues.word_set("north south east west bank mouth border outskirt native inhabitant map")
_OF_A_PERSON = cues.word_set("eye face voice hand head heart mind arm hair lip smile") | _RELATIVES
_Vote = tuple[Kind, int]


def votes_for(mentions: Sequence[Mention], labels: Counter[str], usage: Usage) -> Counter[Kind]:
    """The votes for each kind, from the mentions of one spelling and the recogniser's labels for it."""
    votes: Counter[Kind] = Counter()
    for mention in mentions:
        for kind, weight in by_context(mention):
            votes[kind] += weight
        if stated := stated_kind(mention):
            votes[stated] += STATED
    has_article = 2 * sum(mention.has_article for mention in mentions) >= len(mentions)
    # The recogniser errs on invented names, and errs the same way each time, so it has one voice in all.
    is_real = all(map(usage.is_english, mentions[0].key.split()))
    is_several = is_plural(mentions[0].key)
    for label, count in labels.items():
        if (recognised := _RECOGNISED.get(label)) and not (has_article and (label == "PERSON" or is_several)):
            votes[recognised] += (2 + is_real) * count // max(labels.total(), 2) or HINTED
    for kind, weight in _by_name(mentions[0].key, has_article, usage):
        votes[kind] += weight + len(mentions) * weight // NAMED
    return votes


def _by_name(key: str, has_article: bool, usage: Usage) -> Iterator[_Vote]:
    words = key.split(" of ")[0].split(" the ")[0].split()
    first, last = words[0], words[-1]
    by_noun = cues.kind_of_noun(last)
    is_landmark = by_noun == "LOCATION" and len(words) > 2 and last not in cues.SURNAME_NOUNS
    if first in cues.TITLES and len(words) > 1 and not has_article and not is_landmark:
        yield "CHARACTER", STATED
    elif " the " in key and " of " not in key:
        yield "CHARACTER", NAMED
    elif len(words) > 1 and first in (*cues.PLACE_PREFIXES, "house", "clan"):
        yield cues.kind_of_noun(first) or "LOCATION", NAMED
    elif by_noun and (has_article or " of " in key):
        yield by_noun, NAMED
    elif by_noun and (len(words) > 1 or by_noun == "CHARACTER"):
        # Without an article it may as well be a surname: Tom Hill.
        yield by_noun, HINTED if cues.singular(last) in cues.SURNAME_NOUNS else USED
    elif first in cues.TITLES and len(words) > 1:
        yield "CHARACTER", NAMED
    elif has_article and is_plural(last):
        # A dictionary lists the Alps as they are, and a people in the singular.
        yield "LOCATION" if usage.is_listed(last) and last not in usage.lower else "FACTION", NAMED
    elif not words[1:] and is_plural(last) and last[:-1] in usage.lower and not usage.is_english(last):
        yield "FACTION", NAMED  # A people of the source's own making.
    elif first in ("new", "san", "north", "south", "east", "west") if words[1:] else last.endswith(cues.PLACE_ENDINGS):
        yield "LOCATION", USED - HINTED
    elif len(words) > 1 and not has_article:
        yield "CHARACTER", HINTED
    elif ending := next(filter(None, (cues.kind_of_noun(last[at:]) for at in range(3, len(last) - 3))), None):
        yield ending, USED if has_article else HINTED  # As in "the Sunstone".


def is_plural(word: str) -> bool:
    return word.endswith("s") and not word.endswith(("ss", "us", "is"))


def by_context(mention: Mention) -> Iterator[_Vote]:
    root = mention.span.root
    person: Kind = "FACTION" if mention.has_article and is_plural(root.lower_) else "CHARACTER"
    is_who = any(child.lower_ in ("who", "whom") for clause in root.rights for child in clause.lefts)
    if is_speaker(mention) or is_who or is_addressed(mention):
        yield person, USED
    while root.dep_ == "conj" and root.head.pos_ in ("PROPN", "NOUN"):
        root = root.head
    head = root.head
    if root.dep_ in ("attr", "acomp"):
        subjects = (cues.kind_of_noun(child.lower_) for child in head.lefts if child.dep_ == "nsubj")
        yield from ((kind, USED) for kind in subjects if kind)
    elif root.dep_ == "nsubj" and head.pos_ == "VERB":
        yield person, USED if head.lemma_ in cues.PERSON_VERBS else HINTED
    elif root.dep_ == "poss":
        yield person, USED if head.lemma_ in _OF_A_PERSON else HINTED
    elif root.dep_ in ("dative", "oprd") or (root.dep_ == "nsubj" and head.tag_ == "VBD"):
        yield person, HINTED
    elif root.dep_ == "compound" and head.is_lower and cues.kind_of_noun(head.lemma_) == "LOCATION":
        yield "LOCATION", HINTED
    elif root.dep_ == "dobj":
        yield from _by_verb(mention, head.lemma_, person)
    elif root.dep_ == "pobj":
        yield from _by_preposition(mention, head, person)


def is_addressed(mention: Mention) -> bool:
    """As in "Sit down, Ansa." """
    span = mention.span
    if not mention.paragraph.is_spoken(span[0]) or span.root.dep_ in ("conj", "pobj"):
        return False
    if span.root.dep_ == "appos" and span.root.head.pos_ == "PROPN":
        return False
    after = span.doc[span.end : span.end + 1].text
    return mention.before == "," and after in (",", ".", "!", "?", ";")


def _by_verb(mention: Mention, verb: str, person: Kind) -> Iterator[_Vote]:
    if verb in cues.ARRIVAL_VERBS:
        yield "LOCATION", USED
    elif verb in _DONE_TO_PEOPLE:
        yield person, USED
    elif verb in _DONE_TO_THINGS:
        yield "ITEM", USED
    elif verb in ("join", "lead") and mention.has_article:
        yield "FACTION", USED
    elif verb in ("leave", "cross"):
        yield "LOCATION", HINTED


def _by_preposition(mention: Mention, preposition: Token, person: Kind) -> Iterator[_Vote]:
    word, governor = preposition.lower_, preposition.head.lemma_.lower()
    if word == "aboard" or (word == "of" and governor in ("deck", "board", "crew", "cabin")):
        yield "ITEM", STATED
    elif word == "in" and governor in _DWELLING:
        yield "LOCATION", NAMED
    elif word in _INSIDE:
        yield "LOCATION", HINTED if governor in ("believe", "trust", "confide", "interest", "faith") else USED
    elif word == "at":
        yield (person, HINTED) if governor in _AIMED else ("LOCATION", USED)
    elif word == "to" and governor in _ADDRESSED:
        yield person, USED - HINTED
    elif word in ("to", "from", "into", "toward", "towards") and governor in cues.TRAVEL_VERBS:
        yield "LOCATION", USED - HINTED
    elif word == "for" and governor in ("leave", "sail", "start", "bind", "bound", "depart", "embark", "train"):
        yield "LOCATION", USED
    elif word in ("from", "into"):
        yield "LOCATION", HINTED
    elif word == "of":
        yield from _by_owner(mention, governor)
    elif word in ("by", "with") and not mention.has_article:
        yield "CHARACTER", USED if preposition.dep_ == "agent" else HINTED


def _by_owner(mention: Mention, noun: str) -> Iterator[_Vote]:
    """From what is said to be "of" it."""
    if noun in _COLLECTIVES and mention.has_article:
        yield "FACTION", USED
    elif noun in _OF_A_PERSON and not mention.has_article:
        yield "CHARACTER", USED
    elif noun in _BEARINGS or cues.kind_of_noun(noun) == "LOCATION":
        yield "LOCATION", USED - mention.has_article
    elif cues.kind_of_noun(noun) == "CHARACTER":
        yield "LOCATION", HINTED if mention.has_article else USED
