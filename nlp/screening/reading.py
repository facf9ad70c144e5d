"""Sentences as words that know whom they mean and how they are said."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import regex

from nlp.questions.words import ARTICLES, ASKING, GRAMMAR, HAVE, OWNING, PREPOSITIONS, Token, tokens_of, word_set
from nlp.screening.cast import TITLES, Cast
from nlp.screening.ideas import ideas_of, is_light, says_something
from nlp.screening.moods import JOINS, Mood, denials, moods

_PERSONS, _THINGS = word_set("he she him her his hers himself herself"), word_set("it its")
_EITHER = word_set("they them their")
_SPEAKER, _HEARER = word_set("i me my mine myself we our us"), word_set("you your yours yourself")
_OWNERS = word_set("his her its their my our your")
_SUBJECTS = ARTICLES | _PERSONS | _THINGS | _EITHER | _SPEAKER | _HEARER | {"there", "no", "nobody", "someone"}
_HAVING = frozenset({"=own", "=hold"})
_QUOTE = regex.compile(r"[\"“”«»]")
_SHORTENED = regex.compile(r"(?<=\w)['’](m|ve|d|ll)\b|(?<=\b(?:he|she|it|that|there))['’](s)\b|_", regex.I)
_IN_FULL = {"m": " am", "ve": " have", "d": " had", "ll": " will", "s": " is", "": " "}
# Set phrases, as the one word that they mean.
_IDIOMS = {
    r"(?:took|takes?|taken|end(?:ed|s)?) (?=(?:\w+ ){0,2}(?:\w+['’]s|his|her) life)": "killed ",
    r"(?:did|does|done) away with|(?:struck|cut|strikes|cuts) down|put an end to": "killed",
    r"passed away|(?:is|was) no more\b(?! \w)|(?<=the )late(?= (?-i:\p{Lu})| king| queen| duke| lord| lady)": "dead",
    r"dead(?= (?:tired|drunk|set|wrong|right|serious|last|calm|silent|still|ahead)\b)|grave(?= \w+ly\b)": "very",
    r"(?:runs?|ran|heads?|headed|leads?|led)(?= (?:to|towards?|into|for|from|past|through|back)\b)": "goes",
    r"look(?:s|ed|ing)?(?= (?:at|for|to|up|down|over|into)\b)": "peers",
    r"(?:works?|worked|serves?|served) as|(?:runs|ran)(?= under| beneath| below)": "is",
    r"(?:none|no) other than": "really",
    r"blood (?:is|was) on": "killer is",
    r"(?<=\b(?:the|his|her|a|last|\w+['’]s) )will": "testament",
    r"at the (?:bottom|heart|back|foot|top) of": "in",
    r"(?:gave|gives|given) birth to": "mother of",
    r"set(?:s|ting)? fire to": "burned",
    r"with child": "pregnant",
    r"sold (?:\w+ )?out|double-crossed": "betrayed",
    r"made off with": "stole",
    r"in (?:league|cahoots) with": "allied with",
    r"in the (?:pay|service|employ) of": "paid serving",
    r"one of(?= the| them)": "member of",
}
_IDIOM = regex.compile("|".join(rf"\b({pattern})" for pattern in _IDIOMS), regex.I)
_MEANT = list(_IDIOMS.values())


@dataclass(frozen=True)
class Word:
    text: str
    ideas: frozenset[str] = frozenset()
    parties: frozenset[str] = frozenset()
    # False for a pronoun or a part of a name that could mean someone else.
    is_sure: bool = True
    is_name: bool = False
    is_owner: bool = False
    is_denied: bool = False
    mood: Mood = Mood.STATED


class Reader:
    """Reads one text in order, since a pronoun or a quotation reaches over from the sentence before."""

    def __init__(self, cast: Cast) -> None:
        self._cast = cast
        self._recent: list[Word] = []
        self._question: list[Word] = []
        self._is_quoting = False

    def read(self, sentence: str) -> list[Word]:
        text = _SHORTENED.sub(lambda found: _IN_FULL[(found[1] or found[2] or "").lower()], sentence)
        text = _IDIOM.sub(
            lambda found: _MEANT[(found.lastindex or 1) - 1], regex.sub(r"\s*(?:[—–(]|\)|--|…)\s*", ", ", text)
        )
        is_question = "?" in text
        words = list(self._resolved(self._words(text, is_question)))
        # A pronoun reaches past a sentence that has nobody in it.
        self._recent = [word for word in words if word.parties or word.is_name] or self._recent
        asked, self._question = self._question, words if is_question else []
        return _with_subjects(_answered(asked, words))

    def _words(self, text: str, is_question: bool) -> Iterator[Word]:
        tokens = tokens_of(text)
        said = [token.word for token in tokens]
        marks = zip(self._cast.named(tokens), denials(said), moods(said, is_question), strict=True)
        for at, (((parties, is_sure), is_denied, mood), is_quoted) in enumerate(
            zip(marks, self._quoted(text, tokens), strict=True)
        ):
            word, after = said[at], said[at + 1] if said[at + 1 :] else ""
            has = word in HAVE and (after in ARTICLES or after in _OWNERS or after == "it")
            owns = word == OWNING and bool(after) and tokens[at + 1].is_capitalised
            is_proper = tokens[at].is_capitalised and says_something(word) and word not in TITLES
            yield Word(
                word,
                _HAVING if has or owns else ideas_of(word),
                parties,
                is_sure,
                is_name=bool(parties) or (is_proper and not (at == 0 and word.endswith(("ing", "ed", "s")))),
                is_owner=after == OWNING or (word in _OWNERS and says_something(after or word)),
                is_denied=is_denied,
                # Whoever is quoted may lie.
                mood=max(mood, Mood.HINTED) if is_quoted else mood,
            )

    def _quoted(self, text: str, tokens: Sequence[Token]) -> list[bool]:
        found, at = [], 0
        for end in [*(token.start for token in tokens), len(text)]:
            for mark in _QUOTE.findall(text, at, end):
                self._is_quoting = mark in "“«" or (mark == '"' and not self._is_quoting)
            found.append(self._is_quoting)
            at = end
        if "\n" in text[len(text.rstrip()) :]:
            self._is_quoting = False
        return found[:-1]

    def _resolved(self, words: Iterator[Word]) -> Iterator[Word]:
        parties = self._cast.parties
        known = {uid for word in self._recent for uid in word.parties}
        # Each different someone whom a pronoun could mean. A stranger is the empty set.
        choices = {word.parties for word in self._recent}
        for word in words:
            if word.is_name:
                known |= word.parties
                choices.add(word.parties)
            elif word.text in _SPEAKER or word.text in _HEARER:
                is_speaker = word.text in _SPEAKER
                meant = {uid for uid, its in parties.items() if (its.may_speak if is_speaker else its.hears)}
                word = replace(word, parties=frozenset(uid for uid in meant if parties[uid].is_person), is_sure=False)
            elif word.text in _PERSONS or word.text in _THINGS or word.text in _EITHER:
                meant = {u for u in known if word.text in _EITHER or parties[u].is_person == (word.text in _PERSONS)}
                is_sure = len(meant) == 1 and frozenset() not in choices and word.text not in _EITHER
                word = replace(word, parties=frozenset(meant), is_sure=is_sure)
            yield word


def _answered(question: list[Word], words: list[Word]) -> list[Word]:
    """ "Who killed him? Mira." and "Did she? Yes." say what their questions ask."""
    if not question or not words or any(word.is_denied or word.text == "no" for word in words):
        return words
    asked = [replace(word, mood=Mood.HINTED) for word in question]
    if words[0].text in ("yes", "aye", "indeed"):
        return [*asked, Word(";"), *words]
    name = next((word for word in words[:4] if word.is_name), None)
    if (
        name
        and not any(says_something(word.text) and not word.is_name for word in words)
        and question[0].text in ASKING
    ):
        answer = words if question[0].text == "where" else [name]
        return [*asked, *answer, Word(";"), *words]
    return words


def _with_subjects(words: list[Word]) -> list[Word]:
    """Repeats a subject where it is understood: "Mira draws a knife and (Mira) kills him"."""
    found: list[Word] = []
    subject, begins = None, True
    for at, word in enumerate(words):
        if begins and word.text not in JOINS:
            if word.is_name or word.text in _SUBJECTS:
                named = (each for each in words[at : at + 3] if each.parties and not each.is_owner)
                first = word if word.is_name or word.text not in ARTICLES else next(named, None)
                subject = first if first and first.parties and not first.is_owner else None
            elif subject and word.text not in PREPOSITIONS and (word.text not in GRAMMAR or is_light(word.text)):
                if word.text not in ASKING:
                    found.append(replace(subject, is_denied=False, mood=word.mood))
            elif word.text in TITLES:
                found.append(word)
                continue
        begins = word.text in JOINS or (word.text == "as" and at + 1 < len(words) and words[at + 1].is_name)
        found.append(word)
    return found
