"""The sentences of a claim, cut down to whom they are about and what they say of them."""

from collections.abc import Iterator
from dataclasses import dataclass

import regex

from graph.canon.claims import Axiom, Claim, Context, Fact
from graph.reconciling.survey import Survey
from nlp.names import name_key, words

_END = regex.compile(r"(?<!\b(?:\p{Lu}|Mrs?|Ms|Dr|St|Mt|Capt|Prof))[.!?]+[\"'”’)]*(?=\s+[^\s\p{Ll}])|\n")
_CONTRACTED = {"can't": "can not", "cannot": "can not", "won't": "will not", "n't": " not"}
_CONTRACTION = regex.compile(r"\b(?:can['’]t|cannot|won['’]t)\b|n['’]t\b", regex.I)
# What is asked, or only said by somebody, is not asserted.
_NOT_ASSERTED = regex.compile(r"""[?"“”]""")
_PRONOUNS = frozenset({"he", "she", "it", "they"})
_LONGEST_NAME = 8
_LONGEST = 300


@dataclass(frozen=True)
class Sentence:
    claim: Claim
    # Where it is in the claim's text.
    start: int
    end: int
    subject: str | None
    # The folded words after the subject, with single spaces.
    said: str

    @property
    def text(self) -> str:
        return str(self.claim.text)[self.start : self.end].strip()

    @property
    def rest(self) -> str:
        """The claim's text without it."""
        text = str(self.claim.text)
        return (text[: self.start] + text[self.end :]).strip()


def read_sentences(survey: Survey) -> Iterator[Sentence]:
    """Of what stands as true. An event is over, and a memory may be mistaken."""
    for claim in survey.current:
        if isinstance(claim, Fact | Context | Axiom):
            text, start, last = str(claim.text), 0, claim.subject
            for end in (*(found.end() for found in _END.finditer(text)), len(text)):
                part = text[start:end]
                if len(part) <= _LONGEST and not _NOT_ASSERTED.search(part) and (said := _words(part)):
                    subject, length = _subject(survey, claim, said, last)
                    yield Sentence(claim, start, end, subject, " ".join(said[length:]))
                    last = subject if subject == claim.subject else None
                start = end


def _words(text: str) -> list[str]:
    return words(_CONTRACTION.sub(lambda found: _CONTRACTED[found[0].lower().replace("’", "'")], text))


def _subject(survey: Survey, claim: Claim, said: list[str], last: str | None) -> tuple[str | None, int]:
    """The entity that it begins with, and in how many words."""
    for length in range(min(_LONGEST_NAME, len(said) - 1), 0, -1):
        phrase = " ".join(said[:length])
        named = survey.named.get(phrase) or (said[0] in ("the", "a", "an") and survey.named.get(name_key(phrase))) or {}
        name = named.get(claim.subject or "") or (next(iter(named.values())) if len(named) == 1 else None)
        # To read a secret name as its bearer's would give it away.
        if name and survey.is_known_with(name, claim):
            return name.subject, length
    return (last, 1) if said[0] in _PRONOUNS and last else (None, 0)
