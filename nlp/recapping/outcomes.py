"""Tells a fight: against whom, who went down, and what died by whose hand."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice

import regex

from nlp.recapping import cues
from nlp.recapping.beats import Beat, Cast, Pick, any_of, joined
from nlp.recapping.fights import Fight
from nlp.recapping.lines import Sentence, Voice
from nlp.recapping.tidying import ADDRESSED, pattern

# In lines: how long after the last roll a fight is still being told, and how near a blow its victim is named.
_AFTER, _NEAR = 12, 12
_OUT = r"(?:unconscious|knocked out|dying|bleeding out|at (?:zero|0) hit points)"
_I_FALL = pattern(rf"\bI(?:['’]m| am| fall| go) (?:now )?{_OUT}")
_SLAIN = pattern(r"\b(?:(?:is|['’]s|falls|drops) dead|dies|is (?:slain|killed|destroyed)|you kill)\b")
_DOUBT = pattern(r"\b(?:if|unless|would|could|might|almost|nearly|not|\w+n['’]t)\b|\?$")


def fight_beats(fight: Fight, sentences: Sequence[Sentence], cast: Cast) -> list[Pick]:
    during = [each for each in sentences if fight.start <= each.place[0] <= fight.stop + _AFTER]
    foes = [f"the {each}s" if each in fight.several else f"the {each}" for each in fight.foes]
    named = (next((each for each in during if foe in each.text.lower()), during[0]) for foe in fight.foes)
    text = f"The party fight {joined(foes)}." if foes else "A fight breaks out."
    begins = Pick(during[0], text, 12, Beat.FIGHT, tuple(named))
    once = {each.text: each for each in reversed([*_falls(during, cast), *_kills(fight, during, cast)])}
    return [begins, *once.values()]


def _falls(during: Sequence[Sentence], cast: Cast) -> Iterator[Pick]:
    names = {**cast.people, **cast.party}
    falls = regex.compile(
        rf"\b({any_of(names)})(?:(?: is|['’]s| falls| drops| goes|, you(?:['’]re| are| fall| go)) (?:now )?{_OUT}|"
        r" (?:goes|go|went) down(?=[.,!]| and\b)|,[^,.]{0,30} death sav)"
    )
    for each in during:
        if each.voice is Voice.OTHER or _DOUBT.search(each.text):
            continue
        if found := falls.search(each.text):
            yield Pick(each, f"{names[found[1]]} goes down.", 9, Beat.OUTCOME)
        elif each.voice is Voice.PLAYER and each.line.speaker and _I_FALL.search(each.text):
            yield Pick(each, f"{each.line.speaker} goes down.", 9, Beat.OUTCOME)


def _kills(fight: Fight, during: Sequence[Sentence], cast: Cast) -> Iterator[Pick]:
    foe = pattern(rf"\b({any_of(each.split()[-1] for each in fight.foes)})s?\b")
    victims = {
        each.split()[-1]: f"one of the {each}s" if each in fight.several else f"the {each}" for each in fight.foes
    }
    offered = -_NEAR
    for at, each in enumerate(during):
        if each.voice is not Voice.NARRATOR:
            continue
        before = [it for it in reversed(during[:at]) if each.place[0] - it.place[0] <= _NEAR]
        if cues.LAST_BLOW.search(each.text):
            offered = each.place[0]
            if hand := _invited(each, during[at + 1 :], cast):
                who, answer = hand
                near = [it for it in (each, *answer, *before) if foe.search(it.text)]
                aimed = (it for it in reversed(during[:at]) if it.line.speaker == who and foe.search(it.text))
                near = near or list(islice(aimed, 1))
                # With two kinds of foe named near the blow, which of them it was is a guess.
                kinds = {name.lower() for it in near for name in foe.findall(it.text)} or set(victims)
                victim = f" on {victims[kinds.pop()]}" if len(kinds) == 1 else ""
                yield Pick(each, f"{who} lands the killing blow{victim}.", 11, Beat.OUTCOME, (*answer[:1], *near[:1]))
        elif each.place[0] - offered >= _NEAR and _is_a_death(each.text) and (found := foe.search(each.text)):
            victim = victims[found[1].lower()]
            last = next((it for it in before if it.line is not each.line), None)
            if last and last.voice is Voice.PLAYER and last.line.speaker and _is_their_doing(each, last):
                yield Pick(each, f"{last.line.speaker} kills {victim}.", 9, Beat.OUTCOME, (last,))
            else:
                yield Pick(each, f"{victim.capitalize()} dies.", 8, Beat.OUTCOME)


def _is_a_death(text: str) -> bool:
    return bool(_SLAIN.search(text)) and not _DOUBT.search(text)


def _is_their_doing(death: Sentence, last: Sentence) -> bool:
    return bool(ADDRESSED.search(death.text) and regex.search(r"\bI\b|\d|damage", last.line.text))


def _invited(offer: Sentence, after: Sequence[Sentence], cast: Cast) -> tuple[str, list[Sentence]] | None:
    """Whom the narrator asks to describe the blow: the one named, or else who answers at most length."""
    answers = []
    for each in (it for it in after if it.line is not offer.line):
        if each.voice is not Voice.PLAYER:
            break
        answers.append(each)
    said = Counter[str]()
    for each in answers:
        said[each.line.speaker or ""] += len(each.text)
    called = regex.search(rf"(?:^|, )({any_of(cast.party)})[,?]", offer.text)
    who = cast.party[called[1]] if called else max(said, key=said.__getitem__, default="")
    return (who, [each for each in answers if each.line.speaker == who]) if who else None
