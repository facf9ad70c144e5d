"""Who speaks the lines that a narrator voices, and what the party talks of with them."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

import regex

from nlp.recapping.beats import Beat, Cast, Pick, any_of, as_spoken, joined
from nlp.recapping.lines import Sentence, Voice
from nlp.recapping.tidying import pattern

# In lines: how long a talk may run, and the silence that ends it.
_LONGEST, _LULL = 80, 15
_FEWEST_LINES, _MOST_TALKS = 3, 5
_MATTERS = pattern(r"\b(?:investigation|reward|bounty|murders?|trial|ransom|debt|curse|war|treasure|contract)\b")
_ROLES = r"guard|soldier|captain|innkeeper|barkeep|merchant|priest|stranger|jailer|shopkeeper|messenger"


def with_speakers(sentences: Sequence[Sentence], cast: Cast) -> list[Sentence]:
    """A quotation is someone's only if they are the subject of the narration just before it, in the same turn."""
    subject = regex.compile(
        rf"(?:^|, )(?:(?:And|So|Then|At which point) )?(?:(?P<the>[Tt]he )?(?P<name>{any_of(cast.people)})|"
        rf"(?:[Tt]he|An?|One of the) (?P<role>{_ROLES})s?)\b(?!['’]s)(?:, [^,]+,)? (?:\w+ly |just )?\p{{Ll}}+s\b"
    )
    found, who, line = [], None, None
    for each in sentences:
        if each.line is not line:
            who, line = None, each.line
        if each.voice is Voice.NARRATOR and not (who and regex.match(r"(?:And )?(?:[Hh]e|[Ss]he)\b", each.text)):
            its = subject.findall(each.text)
            who = None
            if len(its) == 1:
                the, name, role = its[0]
                who = f"a {role}" if role else f"the {name}" if the and cast.people[name] == name else cast.people[name]
        is_voiced = who and each.voice is Voice.OTHER and not each.line.speaker
        found.append(replace(each, voiced=who) if is_voiced else each)
    return found


def talks(sentences: Sequence[Sentence], cast: Cast) -> list[Pick]:
    """The longest exchanges, one for each who is named as speaking."""
    longest: dict[str, Pick] = {}
    for pick in _exchanges(sentences, cast):
        who = str(pick.source.speaker)
        if who not in longest or pick.weight > longest[who].weight:
            longest[who] = pick
    return sorted(longest.values(), key=lambda each: -each.weight)[:_MOST_TALKS]


def _exchanges(sentences: Sequence[Sentence], cast: Cast) -> Iterator[Pick]:
    names = {**cast.places, **cast.people}
    named, until = regex.compile(rf"\b({any_of(names)})\b"), -1
    for at, first in enumerate(sentences):
        if first.voice is not Voice.OTHER or not first.speaker or first.place[0] <= until:
            continue
        said, until = [], first.place[0]
        for each in sentences[at : at + 10 * _LONGEST]:
            if each.place[0] > min(until + _LULL, first.place[0] + _LONGEST):
                break
            if each.voice in (Voice.OTHER, Voice.PLAYER):
                said.append(each)
                until = each.place[0] if each.voice is Voice.OTHER else until
        said = [each for each in said if each.place[0] <= until]
        voices = {each.speaker: each for each in reversed(said) if each.voice is Voice.OTHER and each.speaker}
        lines = len({each.place[0] for each in said if each.voice is Voice.OTHER})
        if lines < _FEWEST_LINES or not any(each.voice is Voice.PLAYER for each in said):
            continue
        matters, where = Counter[str](), {}
        for each in said:
            spelt = [it for it in named.findall(each.text) if not any(names[it] in who for who in voices)]
            for matter in [names[it] for it in spelt] + [f"the {it.lower()}" for it in _MATTERS.findall(each.text)]:
                matters[matter] += 1
                where[matter] = each
        chief = [matter for matter, count in matters.most_common(2) if count > 1]
        about = f" about {joined([as_spoken(each, each, sentences) for each in chief])}" if chief else ""
        who = sorted(voices, key=lambda name: voices[name].place)[:3]
        also = (*(voices[each] for each in who), *(where[each] for each in chief))
        weight = 5 + min(lines, 30) / 15 + bool(chief) - all(each.startswith("a ") for each in who)
        yield Pick(first, f"The party talk with {joined(who)}{about}.", weight, Beat.TALK, also)
