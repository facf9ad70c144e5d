"""Finds the parties' names among a sentence's words."""

from collections.abc import Iterable, Sequence

from nlp.questions.words import ARTICLES, GRAMMAR, Token, tokens_of, word_set
from nlp.screening.watched import Party

TITLES = word_set(
    """king queen prince princess lord lady sir dame duke duchess baron baroness count countess emperor empress captain
    general master mistress father mother brother sister doctor dr mr mrs ms miss old young abbot abbess chancellor"""
)
_NO_ROLES = word_set("father mother brother sister sir dame dr mr mrs ms miss old young master count general")


def _spelling(name: str) -> list[Token]:
    tokens = tokens_of(name)
    return tokens[1:] if tokens[1:] and tokens[0].word in ARTICLES else tokens


def parts_of(name: str) -> list[str]:
    """A first or last name stands for a person, but no word of "the Grey Fox" or "Tam of the Marsh" but "Tam"."""
    parts = []
    for token in tokens_of(name):
        if token.word in GRAMMAR:
            break
        if token.is_capitalised and token.word not in TITLES and len(token.word) > 2 and token.word.strip("ivx"):
            parts.append(token.word)
    return parts


class Cast:
    def __init__(self, parties: Iterable[Party]) -> None:
        self.parties = {party.uid: party for party in parties}
        self._names: dict[tuple[str, ...], set[str]] = {}
        self._parts: dict[str, set[str]] = {}
        # What may follow "the" in lower case: a title, or the last word of a thing's name.
        self._nouns: dict[str, set[str]] = {}
        self._proper: set[tuple[str, ...]] = set()
        self._lengths: dict[str, set[int]] = {}
        for party in self.parties.values():
            for name in party.names:
                if spelling := _spelling(name):
                    self._learn(party, name, spelling)

    def _learn(self, party: Party, name: str, spelling: list[Token]) -> None:
        words = tuple(token.word for token in spelling)
        self._names.setdefault(words, set()).add(party.uid)
        self._lengths.setdefault(words[0], set()).add(len(words))
        if len(words) == 1 and spelling[0].is_capitalised:
            self._proper.add(words)
        if party.is_person:
            for part in parts_of(name):
                self._parts.setdefault(part, set()).add(party.uid)
            nouns = [word for word in words if word in TITLES - _NO_ROLES]
            # No list has every title, and nobody says "the mira".
            nouns += [word for word in words[:-1][:1] if word not in _NO_ROLES and word in parts_of(name)]
        else:
            nouns = [words[words.index("of") - 1 if "of" in words else -1]]
        for noun in nouns:
            self._nouns.setdefault(noun, set()).add(party.uid)

    def named(self, tokens: Sequence[Token]) -> list[tuple[frozenset[str], bool]]:
        """For each word, whom it may name, and whether it surely does."""
        words, found = tuple(token.word for token in tokens), list[tuple[frozenset[str], bool]]()
        while (at := len(found)) < len(tokens):
            if name := self._whole(words, at, tokens[at].is_capitalised):
                found += [(frozenset(self._names[name]), True)] * len(name)
            elif tokens[at].is_capitalised and words[at] in self._parts and not self._is_anothers(tokens, at):
                found.append((frozenset(self._parts[words[at]]), len(self._parts[words[at]]) == 1))
            elif words[at] in self._nouns and _is_definite(tokens, at):
                found.append((frozenset(self._nouns[words[at]]), len(self._nouns[words[at]]) == 1))
            else:
                found.append((frozenset(), True))
        return found

    def _whole(self, words: tuple[str, ...], at: int, is_capitalised: bool) -> tuple[str, ...] | None:
        for length in sorted(self._lengths.get(words[at], ()), reverse=True):
            name = words[at : at + length]
            if name in self._names and (is_capitalised or name not in self._proper):
                return name
        return None

    def _is_anothers(self, tokens: Sequence[Token], at: int) -> bool:
        """Edda Vane is not Aldric Vane. A sentence's first word has a capital whatever it is."""
        its, beside = tokens[at], [*tokens[max(at - 1, 1) : at], *tokens[at + 1 : at + 2]]
        touching = (each for each in beside if _is_proper(each) and 1 in (each.start - its.end, its.start - each.end))
        return any(self._parts[its.word].isdisjoint(self._parts.get(each.word, ())) for each in touching)


def _is_proper(token: Token) -> bool:
    return token.is_capitalised and token.word not in GRAMMAR and token.word not in TITLES and token.word != "i"


def _is_definite(tokens: Sequence[Token], at: int) -> bool:
    before = [token.word for token in tokens[max(at - 2, 0) : at]]
    is_determined = before[-1:] in (["the"], ["his"], ["her"], ["your"], ["my"], ["our"], ["that"], ["this"])
    is_described = before[:1] == ["the"] and before[-1] in ("old", "late", "young", "dead", "great", "missing")
    return (is_determined or is_described) and not any(map(_is_proper, tokens[at + 1 : at + 2]))
