"""Whom "she", "his" and "the doctor" mean. Where two could be meant, nobody is."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass
from typing import TYPE_CHECKING

from nlp.extraction import cues
from nlp.extraction.appositions import beside
from nlp.extraction.clauses import SUBJECTS
from nlp.extraction.nouns import TITLED, is_person, is_trade
from nlp.extraction.paragraphs import Paragraph
from nlp.extraction.referents import Referents

if TYPE_CHECKING:
    from spacy.tokens import Span, Token

FIRST_PERSON = cues.word_set("i me my myself")
PRONOUNS = {
    form: forms.split()[0] for forms in ("he him his", "she her", "it its", "they them their") for form in forms.split()
}
_GENDERS = dict.fromkeys(cues.MALE_TITLES | cues.word_set("man boy lad son husband gentleman"), "he") | dict.fromkeys(
    cues.FEMALE_TITLES | cues.word_set("woman girl lass daughter wife widow maid"), "she"
)
# In paragraphs: how long after someone was last named "the doctor" may still mean them.
_MEMORY = 60


@dataclass(frozen=True)
class _Candidate:
    """Someone on the page. A stranger, such as "a girl", is no entity, but can be meant all the same."""

    token: Token
    entity: int | None


class Anaphora:
    """Reads the paragraphs of one source, in order."""

    def __init__(self, referents: Referents, *, is_story: bool) -> None:
        self._referents, self._is_story = referents, is_story
        self._holders: dict[str, set[int]] = defaultdict(set)
        self._last_named: dict[int, int] = {}
        self._count = 0
        # Who was last on the page, in speech and in narration.
        self._carried: dict[bool, list[_Candidate]] = {}
        self._last: Paragraph | None = None

    def meanings(self, paragraph: Paragraph, topic: int | None) -> dict[int, int]:
        """The entity that each token stands for, by the token's place."""
        self._count += 1
        meant = dict(self._referents.heads(paragraph))
        for name, entity in self._referents.spans(paragraph):
            if not paragraph.is_spoken(name[0]):
                self._note_roles(name, entity)
        earlier = {False: self._opening(paragraph, topic), True: self._answered(paragraph)}
        sender = self._referents.sender(paragraph)
        for sentence in paragraph.doc.sents:
            is_spoken = paragraph.is_spoken(sentence[0])
            voice = None if is_spoken else sender
            present = self._read(sentence, meant, earlier[is_spoken], voice, topic)
            has_subject = any(each.token.dep_ in SUBJECTS for each in present) or sentence.start < paragraph.label
            earlier[is_spoken] = (
                present if has_subject or (present and self._is_story) else earlier[is_spoken] + present
            )
            earlier[is_spoken] = earlier[is_spoken][-12:]
        self._carried, self._last = earlier, paragraph
        return meant

    def _opening(self, paragraph: Paragraph, topic: int | None) -> list[_Candidate]:
        last = self._last
        if topic is not None and not paragraph.block.continues:
            return [_Candidate(paragraph.doc[0], topic)]
        if last is None or last.block.headings != paragraph.block.headings or last.label:
            return []
        is_same_voice = last.passage.speaker == paragraph.passage.speaker and not last.dialogue.speeches
        return self._carried[False] if is_same_voice and not paragraph.is_spoken(paragraph.doc[0]) else []

    def _answered(self, paragraph: Paragraph) -> list[_Candidate]:
        """The "he" of an answer is whoever the question was about."""
        last = self._last
        return self._carried[True] if last and last.ending(last.doc[:]) == "?" and last.dialogue.speeches else []

    def _read(
        self,
        sentence: Span,
        meant: dict[int, int],
        earlier: list[_Candidate],
        voice: int | None,
        topic: int | None,
    ) -> list[_Candidate]:
        present: list[_Candidate] = []
        for token in sentence:
            word, entity = token.lower_, meant.get(token.i)
            if entity is not None:
                self._last_named[entity] = self._count
            elif word in FIRST_PERSON:
                if voice is not None:
                    meant[token.i] = voice
                continue
            elif word in PRONOUNS:
                entity = self._antecedent(token, present, earlier, topic)
            elif _is_referring(token, meant):
                entity = self._holder(token, earlier, topic)
                if entity is None and not self._is_rival(token):
                    continue
            else:
                continue
            if entity is not None:
                meant[token.i] = entity
            present.append(_Candidate(token, entity))
        return present

    def _is_rival(self, noun: Token) -> bool:
        return is_person(noun.lower_) or (not self._is_story and noun.dep_ in (*SUBJECTS, "dobj"))

    def _note_roles(self, name: Span, entity: int) -> None:
        titles = [child for child in name.root.lefts if child.dep_ == "compound"]
        for noun in (*titles, *beside(name, is_spoken=False)):
            role = TITLED.get(noun.lower_.rstrip("."), noun.lower_)
            if is_trade(role) and self._referents.kind(entity) == "CHARACTER":
                self._holders[role].add(entity)
                self._last_named[entity] = self._count

    def _holder(self, noun: Token, earlier: list[_Candidate], topic: int | None) -> int | None:
        """For "the doctor": the one doctor lately named. In a note, "the city" is the one under discussion."""
        modifiers = [child.lower_ for child in noun.children if child.dep_ not in ("case", "cc", "conj", "punct")]
        if modifiers not in (["the"], ["this"]) or noun.tag_ != "NN":
            return None
        if not self._is_story and noun.dep_ in SUBJECTS and not is_person(noun.lower_):
            lately = [each.entity for each in earlier if each.token.dep_ in (*SUBJECTS, "attr")]
            kind = cues.kind_of_noun(noun.lower_)
            return next(
                (at for at in (*lately[::-1], topic) if at is not None and self._referents.kind(at) == kind), None
            )
        holders = [each for each in self._holders[noun.lower_] if self._count - self._last_named[each] <= _MEMORY]
        return holders[0] if len(holders) == 1 else None

    def _antecedent(
        self, token: Token, present: list[_Candidate], earlier: list[_Candidate], topic: int | None
    ) -> int | None:
        pronoun = PRONOUNS[token.lower_]
        if pronoun in ("it", "they") and (self._is_story or _is_empty(token)):
            return None
        actor = _actor(token)
        here = [each for each in present if self._fits(pronoun, each)]
        own = [each for each in here if each.token == actor]
        if (
            not own
            and token.dep_ == "poss"
            and any(each.token == actor and each.entity is not None for each in present)
        ):
            return None
        if own and token.dep_ == "poss":
            has_rival = self._is_story and any(
                each.token.i > own[0].token.i and each.entity != own[0].entity for each in here
            )
            return None if has_rival else own[0].entity
        has_subject = any(each.token.dep_ in SUBJECTS and each.token != actor for each in here)
        fitting = [
            each
            for each in (here if has_subject and token.dep_ in SUBJECTS else (*earlier, *here))
            if self._fits(pronoun, each)
        ]
        if own and token.dep_ not in SUBJECTS:
            fitting = [each for each in fitting if each.entity != own[0].entity]
        # Someone named in passing, as in "a friend of Tam", is seldom the next subject.
        leading = [each for each in fitting if each.token.dep_ in SUBJECTS]
        leading = leading or [each for each in fitting if topic is not None and each.entity == topic]
        if leading and (token.dep_ in SUBJECTS or token.head.dep_ in SUBJECTS):
            if topic is not None and {each.entity for each in leading} == {topic}:
                return topic
            fitting = [each for each in fitting if each in leading or not self._is_in_passing(each.token, pronoun)]
        entities = {each.entity for each in fitting}
        if not entities and not own and topic is not None and self._referents.fits(pronoun, topic):
            return topic
        return entities.pop() if len(entities) == 1 else None

    def _is_in_passing(self, token: Token, pronoun: str) -> bool:
        if self._is_story:
            # The second name of "Tam is the Ferryman" brings in nobody new.
            return token.dep_ in ("poss", "attr") or (
                token.dep_ == "pobj" and token.head.lower_ in ("of", "like", "as", "than")
            )
        while token.dep_ == "conj":
            token = token.head
        return token.dep_ != "dobj" or pronoun in ("it", "they")

    def _fits(self, pronoun: str, candidate: _Candidate) -> bool:
        token = candidate.token
        if token.lower_ in PRONOUNS and candidate.entity is None:
            return PRONOUNS[token.lower_] == pronoun
        if candidate.entity is not None:
            is_same = PRONOUNS.get(token.lower_, pronoun) == pronoun
            return is_same and self._referents.fits(pronoun, candidate.entity)
        if pronoun in ("it", "they"):
            return (token.tag_ == "NNS") == (pronoun == "they") and not is_person(token.lower_)
        return is_person(token.lower_) and _GENDERS.get(token.lower_, pronoun) == pronoun


def _is_referring(noun: Token, meant: dict[int, int]) -> bool:
    """Whether a common noun brings someone in, rather than describing someone who is named."""
    is_named = any(child.i in meant and child.dep_ == "appos" for child in noun.rights)
    is_description = is_named or noun.dep_ in ("attr", "compound", "ROOT", "appos")
    return noun.pos_ == "NOUN" and noun.is_lower and not is_description


def _actor(token: Token) -> Token | None:
    """The subject of the clause that holds the token."""
    for above in token.ancestors:
        if subject := next((child for child in above.lefts if child.dep_ in SUBJECTS), None):
            return subject
    return None


def _is_empty(pronoun: Token) -> bool:
    """As in "it is hard to say" and "it rains"."""
    verb = pronoun.head
    is_weather = verb.lemma_ in ("rain", "snow", "seem", "take")
    return pronoun.lower_ == "it" and (is_weather or any(each.dep_ in ("ccomp", "xcomp") for each in verb.rights))
