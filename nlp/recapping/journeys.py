"""Where the narrator says that the party goes."""

from collections.abc import Iterator, Sequence

import regex

from nlp.recapping import cues
from nlp.recapping.beats import Beat, Cast, Pick, any_of, as_spoken
from nlp.recapping.lines import Sentence, Voice
from nlp.recapping.presence import PART_OF, is_only_meant
from nlp.recapping.tidying import pattern

_THEY = pattern(r"\b(?:your?|we|the party)\b")
_UNDONE = pattern(r"\b(?:if|whether|could|would|might|want|not|\w+n['’]t)\b")
_NAME = r"\p{Lu}\p{Ll}+(?: \p{Lu}\p{Ll}+){0,3}"
_THERE = r"(?:\b(?:to|into|at|across|through|around)|^) "


def journeys(sentences: Sequence[Sentence], cast: Cast) -> Iterator[Pick]:
    """Each place once. To head towards one is not to come to it."""
    known = any_of(cast.places)
    goal = regex.compile(
        rf"{_THERE}{PART_OF}(?:(?P<known>{known})|(?<=the )(?P<site>{cues.SITES})|(?P<new>{_NAME}))\b(?!['’]s)"
    )
    setting = regex.compile(rf"\b({known})\b")
    told = [each for each in sentences if each.voice is Voice.NARRATOR]
    openings = [(each, it[1]) for each in told if cues.OPENS.search(each.text) and (it := setting.search(each.text))]
    seen = set()
    # A narrator closes in from the realm to the room.
    for each, spelling in openings[-1:]:
        seen.add(place := as_spoken(cast.places[spelling], spelling, told))
        yield Pick(each, f"The game opens in {place}.", 8, Beat.JOURNEY)
    for each in told:
        goes = cues.ESCORT.search(each.text) or cues.ARRIVAL.search(each.text)
        if not goes or not _THEY.search(each.text, 0, goes.end()) or _UNDONE.search(each.text, 0, goes.end()):
            continue
        if is_only_meant(each.text, goes.start()):
            continue
        rest = regex.sub(r"^ ?(?=\p{Lu})", " ", each.text[goes.end() :].split(" toward")[0][:90])
        if not (found := goal.search(" the" + rest if goes[0].endswith(" the") else rest)):
            continue
        if spelling := found["known"]:
            place = as_spoken(cast.places[spelling], spelling, told)
        elif (new := found["new"]) and goes[0].lower().startswith("arriv") and new not in {**cast.party, **cast.people}:
            place = as_spoken(new, new, told)
        elif found["site"]:
            place = f"the {found['site']}"
        else:
            continue
        if place not in seen:
            seen.add(place)
            yield Pick(each, f"The party go to {place}.", 6 if found["site"] else 7, Beat.JOURNEY)
