"""The few words that make a claim, and whether a sentence has them close together."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from nlp.questions.words import ARTICLES, OWNING, stem, word_set
from nlp.screening.cast import TITLES
from nlp.screening.ideas import is_light, says_something
from nlp.screening.moods import Mood
from nlp.screening.reading import Word

# Stands among a gist's parties for anyone who is named and is not one of the claim's.
ANOTHER = "?"

_BARRIERS = word_set("; while but whereas although though because when until")
# What is done to these is done to their owner.
_OWN = frozenset(
    map(
        stem,
        word_set(
            """body throat neck heart chest back ribs life blood death wine cup goblet drink food name identity face
            hand hands blade knife dagger sword pocket coat cloak bag pack belt sleeve boot ranks cellar cellars floor
            walls depths doing work"""
        ),
    )
)
_WIDEST = 24
_LOOSER = 3


@dataclass(frozen=True)
class Gist:
    parties: tuple[str, ...]
    # A word fills one of these by sharing an idea with it.
    ideas: tuple[frozenset[str], ...]
    needed: int
    # How many other words of weight may stand among them.
    slack: int
    is_denied: bool = False
    # The least certain way of saying it that still gives it away.
    mood: Mood = Mood.HINTED
    # The claim's other ideas and parties, which cost no slack.
    beside: frozenset[str] = frozenset()
    # The idea that it cannot do without: to admire the crown jewels is not to steal them.
    deed: frozenset[str] | None = None

    @property
    def is_telling(self) -> bool:
        """Whether its words are so many that they seldom meet by chance, and give it away even when far apart."""
        return len(self.parties) + self.needed >= 3 and ANOTHER not in self.parties and self.slack > 0


@dataclass(frozen=True)
class Match:
    span: Sequence[Word]
    words: Sequence[Word]
    is_loose: bool = False

    @property
    def is_denied(self) -> bool:
        return any(word.is_denied for word in self.words)

    @property
    def mood(self) -> Mood:
        return max(word.mood for word in self.words)

    @property
    def is_stated(self) -> bool:
        return not self.is_loose and self.mood is Mood.STATED and all(word.is_sure for word in self.words)


def matches(gist: Gist, words: Sequence[Word], present: frozenset[str]) -> Iterator[Match]:
    """`present` has every idea and party among the words."""
    if any(uid not in present for uid in gist.parties if uid != ANOTHER):
        return
    if sum(not slot.isdisjoint(present) for slot in gist.ideas) < gist.needed:
        return
    known = gist.beside.union(gist.parties, *gist.ideas)
    for start in range(len(words)):
        if found := _from(gist, known, words, start) or (gist.is_telling and _from(gist, known, words, start, True)):
            yield found


def _from(gist: Gist, known: frozenset[str], words: Sequence[Word], start: int, is_loose: bool = False) -> Match | None:
    slots, slack = list(gist.ideas), gist.slack + _LOOSER * is_loose
    mentions: list[Word] = []
    said: list[Word] = []
    for at in range(start, min(len(words), start + _WIDEST + 2 * len(gist.ideas))):
        word = words[at]
        is_party = not word.parties.isdisjoint(gist.parties)
        is_another = ANOTHER in gist.parties and word.is_name and word.parties.isdisjoint(known)
        slot = None if is_party else next((each for each in slots if not each.isdisjoint(word.ideas)), None)
        # "Mira killed Aldric's horse" is too plain to be read loosely.
        is_hinted = is_loose and not (said and any(each is said[-1] for each in words[max(at - 2, 0) : at]))
        if slot:
            slots.remove(slot)
            said.append(word)
        elif (is_party or is_another) and (is_hinted or _stands_for_itself(words, at, known)):
            # The words of one name are one mention.
            if not (at > start and word.is_name and words[at - 1].is_name and words[at - 1].parties == word.parties):
                mentions.append(word)
        elif at == start or word.text in _BARRIERS or (word.text == "as" and _weight(words, at) > 1):
            return None
        elif word.ideas.isdisjoint(known) and word.parties.isdisjoint(known):
            slack -= _weight(words, at)
        if slack < 0:
            return None
        is_enough = len(said) >= gist.needed and gist.deed not in slots
        if is_enough and (cast := _assigned(gist.parties, mentions)) is not None:
            return (
                None
                if _act_together(gist, words, start, at)
                else Match(words[start : at + 1], [*said, *cast], is_loose)
            )
    return None


def _weight(words: Sequence[Word], at: int) -> int:
    word, after = words[at], words[at + 1] if at + 1 < len(words) else None
    begins_clause = after and not after.is_owner and (after.is_name or after.text in ("he", "she", "they"))
    if word.text in ("as", "and") and after and (begins_clause or (word.text == "and" and after.text in ARTICLES)):
        return 2
    is_title = word.text in TITLES and after is not None and after.is_name
    return 0 if is_title or word.is_owner or (is_light(word.text) and not word.is_name) else 1


def _stands_for_itself(words: Sequence[Word], at: int, known: frozenset[str]) -> bool:
    """ "Aldric's murder" is about Aldric, and "Aldric's horse" is not."""
    while words[at].is_name and at + 1 < len(words) and words[at + 1].is_name and not words[at].is_owner:
        at += 1
    if not words[at].is_owner:
        return True
    owned = [word for word in words[at + 1 : at + 6] if word.text != OWNING]
    for word in owned[:3]:
        if stem(word.text) in _OWN or not known.isdisjoint(word.ideas | word.parties):
            return True
        if word.text in ("is", "was", "are", "were", "lies", "has") or not word.text[0].isalnum():
            break
    return False


def _assigned(parties: Sequence[str], mentions: Sequence[Word]) -> list[Word] | None:
    """A different mention for each party, the surest first."""
    if not parties:
        return []
    for word in sorted(mentions, key=lambda each: not each.is_sure):
        if parties[0] in word.parties or (parties[0] == ANOTHER and word.is_name and word.parties.isdisjoint(parties)):
            rest = _assigned(parties[1:], [each for each in mentions if each is not word])
            if rest is not None:
                return [word, *rest]
    return None


def _act_together(gist: Gist, words: Sequence[Word], start: int, end: int) -> bool:
    """ "Mira and Aldric kill the wolf" says nothing of what one did to the other."""
    if len(gist.parties) != 2 or len(gist.ideas) != 1 or words[end].parties:
        return False
    is_pair = any(words[at].text == "and" and words[at - 1].is_name for at in range(start + 1, end))
    after = [word.text for word in words[end + 1 : end + 2]]
    return is_pair and any(word in ARTICLES or (says_something(word) and word != "each") for word in after)
