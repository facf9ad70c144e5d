"""Claims as answers to questions of yes or no, so that two that disagree meet under one key."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass

import regex

from graph.canon.claims import Claim, Relationship, State
from graph.reconciling.sentences import Sentence
from graph.reconciling.survey import Survey
from nlp.names import words

ALLIED, ALIVE, SO = "ally and enemy at once", "dead and alive at once", "so and not so"

_SIDES = {"ALLY_OF": True, "ALLIED_WITH": True, "ENEMY_OF": False, "AT_WAR_WITH": False}
_LIFE = {"alive": True, "living": True} | dict.fromkeys(("dead", "deceased", "killed", "slain"), False)
_ANSWERS = {"yes": True, "true": True, "no": False, "false": False}
_OF_LIFE = regex.compile(r"(?:\w+ )?(?:status|state|condition|health|fate|life|vitality)")
_LIVES = regex.compile(r"(?:is|are) (?:alive|living)(?: and well)?|lives")
_DIED = regex.compile(
    r"(?:is|are) (?:dead|deceased)|(?:has )?died|(?:was|has been) (?:killed|slain|murdered)(?: by .+)?"
)
_NEGATION = regex.compile(r"\b(?:no longer|not|never|no)\b")
_FILLER = regex.compile(r"\b(?:do|does|did|an?|the|any|still|now|ever)\b")
_PAST = regex.compile(r"\b(?:was|were|had|did|could|would)\b|^(?:never )?\w+ed\b")
_INFLECTION = regex.compile(r"(?<=\w\w)(?:ie[sd]|y|e?[sd]|e)$")
_AUXILIARIES = {"has": "have", "are": "is", "were": "was"}


@dataclass(frozen=True)
class Stance:
    # The rule, and whom and what it is about.
    question: tuple[str, Hashable]
    answer: bool
    claim: Claim
    sentence: Sentence | None = None
    # Told in the past tense, in which a story says one thing and later the opposite.
    is_narrated: bool = False


def read_stances(survey: Survey, sentences: Sequence[Sentence]) -> Iterator[Stance]:
    for claim in survey.current:
        if isinstance(claim, Relationship) and claim.type in _SIDES:
            yield Stance((ALLIED, frozenset(claim.entities)), _SIDES[claim.type], claim)
        elif isinstance(claim, State) and claim.subject and (lives := _life_in(claim)) is not None:
            yield Stance((ALIVE, claim.subject), lives, claim)
    yield from filter(None, map(_stance, sentences))


def _life_in(state: State) -> bool | None:
    key, value = " ".join(words(state.key)).removeprefix("is "), " ".join(words(state.value))
    if key in _LIFE and value in _ANSWERS:
        return _LIFE[key] == _ANSWERS[value]
    return _LIFE.get(value) if _OF_LIFE.fullmatch(key) else None


def _stance(sentence: Sentence) -> Stance | None:
    affirmed, negations = _NEGATION.subn("", sentence.said)
    said, answer = _FILLER.sub("", affirmed).split(), not negations
    if negations > 1 or not said:
        return None
    if sentence.subject and (_LIVES.fullmatch(phrase := " ".join(said)) or _DIED.fullmatch(phrase)):
        is_sure = answer or said[0] in ("is", "are")  # One who "was not killed by the wolf" may be dead anyway.
        if is_sure:
            return Stance((ALIVE, sentence.subject), answer == bool(_LIVES.fullmatch(phrase)), sentence.claim, sentence)
    is_past = bool(_PAST.search(sentence.said))
    stems = tuple(_AUXILIARIES.get(word) or word for word in said)
    about = sentence.subject or sentence.claim.subject, is_past, tuple(_INFLECTION.sub("", word) for word in stems)
    return Stance((SO, about), answer, sentence.claim, sentence, is_past)
