"""What a sentence would have to say to tell a claim, or to tell its opposite."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from math import ceil

from nlp.names import name_key, words
from nlp.questions.conditions import life_in
from nlp.questions.senses import meaning_of
from nlp.questions.words import ARTICLES, PREPOSITIONS, sentences_of, word_set, words_of
from nlp.screening.cast import Cast, parts_of
from nlp.screening.gists import ANOTHER, Gist
from nlp.screening.ideas import ALIVE, AT, DEAD, INSIDE, KILL, ideas_of, says_something
from nlp.screening.moods import JOINS, Mood
from nlp.screening.reading import Reader, Word
from nlp.screening.watched import Named, Party, Placed, Related, Saying, Told, Valued

_ANSWERS = {"yes": True, "true": True, "no": False, "false": False}
_TELLING_KEYS = word_set("password passphrase watchword code combination answer")
_HOLDING = frozenset({INSIDE, "=hide", "=hold"})
# Only one can have done or been these, so naming another goes against the claim.
_SOLE = frozenset({KILL, "=father", "=mother", "=spouse", "=found", "=make", "=steal", "=lead", "=own"})
_SLACK = 2
_MOST_PARTIES = 3


@dataclass(frozen=True)
class Life:
    party: str
    is_alive: bool
    # The hearers believe the opposite, so that merely to show them walking gives it away.
    is_news: bool = False


@dataclass(frozen=True)
class Signs:
    parties: tuple[Party, ...] = ()
    telling: tuple[Gist, ...] = ()
    against: tuple[Gist, ...] = ()
    life: Life | None = None
    # The party that a name stands for, if only to utter it gives it away.
    unspeakable: str | None = None


@lru_cache(maxsize=2_048)
def signs_of(saying: Saying | None) -> Signs:
    match saying:
        case Named():
            return _of_name(saying)
        case Placed():
            return _of_placement(saying)
        case Related():
            return _of_relationship(saying)
        case Valued():
            return _of_state(saying)
        case Told():
            return _of_text(saying)
    return Signs()


def _slots(said: Sequence[str]) -> tuple[frozenset[str], ...]:
    ideas = (ideas_of(word) for word in dict.fromkeys(said))
    return tuple(frozenset(idea for idea in each if idea[0] != "~") for each in ideas if each)


def _content(text: str) -> list[str]:
    """A value such as "old" has only light words, and is no less a value."""
    said = words_of(text)
    return [word for word in said if says_something(word)] or [word for word in said[-1:] if ideas_of(word)]


def _most(count: int) -> int:
    return count if count <= 2 else ceil(count * 0.6)


def _rivals(gist: Gist, said: Sequence[str]) -> Iterator[Gist]:
    """The gist with one word turned to any of its rivals: blue eyes for green, an open gate for a locked one."""
    for word in dict.fromkeys(said):
        sets = frozenset(idea for idea in ideas_of(word) if idea[0] == "~")
        if sets and not gist.is_denied and (gist.parties or gist.ideas[1:]):
            rest = _slots([each for each in said if each != word])
            slack = min(gist.slack, 1 if rest else 0)
            yield replace(gist, ideas=(*rest, sets), needed=len(rest) + 1, slack=slack, deed=None)


def _usurpers(gist: Gist) -> Iterator[Gist]:
    if len(gist.parties) == 2 and len(gist.ideas) == 1 and gist.ideas[0] & _SOLE and not gist.is_denied:
        sole = gist.ideas[0] & {"=father", "=mother"} or gist.ideas[0] & _SOLE
        yield replace(
            gist, parties=(ANOTHER, gist.parties[1]), ideas=(sole,), slack=0, beside=frozenset(gist.parties), deed=None
        )


def _of_name(named: Named) -> Signs:
    others = [name for name in named.subject.names if name_key(name) != name_key(named.name)]
    shared = {word for name in others for word in words(name)}
    parts = [part.title() for part in parts_of(named.name) if named.subject.is_person and part not in shared]
    name = Party(f"{named.subject.uid}/{named.name}", (named.name, *parts), named.subject.is_person, False)
    link = Gist((named.subject.uid, name.uid), (), 0, 0, beside=frozenset().union(*_slots(["go", "alias", "call"])))
    same = Gist(link.parties, (frozenset().union(*_slots(["same", "unmask"])),), 1, 1)
    return Signs((named.subject, name), (link, same), unspeakable=None if named.is_familiar else name.uid)


def _of_placement(placed: Placed) -> Signs:
    pair = (placed.subject.uid, placed.place.uid)
    nearby = frozenset(idea for name in placed.nearby for word in _content(name) for idea in ideas_of(word))
    return Signs(
        (placed.subject, placed.place),
        (Gist(pair, (_HOLDING,), 1, _SLACK), Gist(pair, (frozenset({AT}),), 1, 0)),
        (Gist((pair[0], ANOTHER), (frozenset({INSIDE, AT}),), 1, 0, beside=nearby | {pair[1]}),),
    )


def _of_relationship(related: Related) -> Signs:
    said = _content(related.wording)
    slots = _slots(said) or (frozenset({"=own", "=hold"}),)
    if len(slots) == 1:
        slots = (slots[0] | {f"={idea}" for idea in meaning_of(related.wording).ideas},)
    is_denied = not {"not", "never"}.isdisjoint(words_of(related.wording))
    gist = Gist((related.subject.uid, related.object.uid), slots, _most(len(slots)), _SLACK, is_denied)
    return Signs((related.subject, related.object), (gist,), (*_rivals(gist, said), *_usurpers(gist)))


def _of_state(state: Valued) -> Signs:
    cast = (state.subject,) if state.subject else ()
    parties = tuple(party.uid for party in cast)
    if parties and (is_alive := life_in(state.key, state.value)) is not None:
        is_news = state.believed is not None and life_in(state.key, state.believed) == (not is_alive)
        return Signs(cast, life=Life(parties[0], is_alive, is_news))
    key, value = _content(state.key), _content(state.value)
    answer = _ANSWERS.get(" ".join(words(state.value)))
    is_denied = answer is False or (answer is None and not {"not", "never"}.isdisjoint(words_of(state.value)))
    # "Mira is green" does not tell the colour of her eyes.
    needs_key = not parties or any({"~number", "~red"} & ideas_of(word) for word in value)
    noun = [word for word in key if word not in ("colour", "color", "count", "number", "current")] or key
    said = key if answer is not None else [*noun, *value] if needs_key else value
    if not (slots := _slots(said)):
        return Signs(cast)
    beside = frozenset().union(*_slots(key))
    needed = len(slots) if needs_key and len(value) == 1 else _most(len(slots))
    gist = Gist(parties, slots, needed, min(len(slots) - 1, _SLACK), is_denied, beside=beside)
    telling = [gist]
    if value and not _TELLING_KEYS.isdisjoint(key):
        telling.append(Gist((), _slots(value), len(_slots(value)), 1, mood=Mood.SUPPOSED))
    return Signs(cast, tuple(telling), tuple(_rivals(gist, said)))


def _of_text(told: Told) -> Signs:
    cast = (*filter(None, [told.subject]), *told.others)
    # In a memory, "I" is its owner.
    reader = Reader(Cast(replace(each, may_speak=each is told.subject, hears=False) for each in cast))
    if told.subject:
        reader.read(told.subject.names[0])
    telling, against, life = list[Gist](), list[Gist](), None
    for sentence in sentences_of(told.text):
        read = reader.read(sentence)
        beside = frozenset(each for word in read for each in word.ideas | word.parties)
        # "Fears water" needs its subject, and "a tunnel runs under the chapel" does not.
        least = 2 if read and read[0].text in ARTICLES else 3
        if told.subject and not any(word.parties for word in read) and len(_said(read)) < least:
            read.insert(0, Word("it", parties=frozenset({told.subject.uid})))
        for part in _parts(read):
            if not (gist := _gist(part, beside)):
                continue
            if len(gist.parties) == len(gist.ideas) == 1 and gist.ideas[0] & {DEAD, ALIVE}:
                life = Life(gist.parties[0], (ALIVE in gist.ideas[0]) != gist.is_denied)
                continue
            telling.append(gist)
            against += [*_rivals(gist, _said(part)), *_usurpers(gist)]
    return Signs(cast, tuple(dict.fromkeys(telling)), tuple(dict.fromkeys(against)), life)


def _said(read: Sequence[Word]) -> list[str]:
    said = [word for word in read if not word.parties and says_something(word.text)]
    # A smugglers' tunnel is given away as a tunnel.
    heads = [word for word in said if not word.is_owner]
    return [word.text for word in (heads if heads[1:] else said)]


def _named(read: Sequence[Word]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(min(word.parties) for word in read if len(word.parties) == 1))[:_MOST_PARTIES]


def _parts(read: list[Word]) -> Iterator[list[Word]]:
    """The sentence, and each clause up to where it has said something: "Mira poisoned Aldric (at the feast)"."""
    yield read
    if any(word.is_owner for word in read):
        yield [replace(word, is_owner=False) for word in read]
    start, is_told = 0, False
    for at, word in enumerate([*read, Word(";")]):
        if word.text in JOINS or word.text in PREPOSITIONS - {"of", "by"}:
            part = read[start:at]
            if not is_told and _said(part) and len(_said(part)) + len(_named(part)) >= 3:
                yield part
                is_told = True
            if word.text in JOINS and is_told:
                start, is_told = at + 1, False
    # What someone saw or knows is a secret without them.
    for at, word in enumerate(read[:4]):
        if word.text in ("saw", "knows", "remembers", "remember", "watched", "witnessed", "overheard", "learnt"):
            rest = read[at + 1 :]
            if len(_said(rest)) + len(_named(rest)) >= 3:
                yield from _parts(rest)
            break


def _gist(read: Sequence[Word], beside: frozenset[str]) -> Gist | None:
    parties, slots = _named(read), _slots(_said(read))
    if not slots and len(parties) < 2:
        return None
    if not slots and any(INSIDE in word.ideas for word in read):
        slots = (_HOLDING,)
    needed = len(slots) if len(slots) + len(parties) <= 3 else min(_most(len(slots)), max(3, len(slots) // 2))
    slack = int(not parties) if len(slots) + len(parties) <= 2 else _SLACK + len(slots) // 2
    mood = max(Mood.HINTED, *(word.mood for word in read))
    if any("=plan" in slot for slot in slots):
        mood = Mood.SUPPOSED
    deed = next((slot for slot in slots if "=plan" not in slot), None) if parties else None
    return Gist(parties, slots, needed, slack, any(word.is_denied for word in read), mood, beside, deed)
