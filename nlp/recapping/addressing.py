"""Works out whom the narrator's "you" is, and retells a sentence of that one character."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import regex

from nlp.articles import in_passing
from nlp.recapping.beats import any_of
from nlp.recapping.lines import LONG, Sentence, Voice
from nlp.recapping.tidying import ADDRESSED, is_a_sight, is_to_several, pattern

_DEED = regex.compile(r"I \p{Ll}")
_ADVERBS = r"(?: (?:\w+ly|also|now|just|then|still|never|soon))*"
# "You" is a subject where a clause begins, which a phrase such as "in his coat" may do without a comma.
_BEGINS = pattern(
    r"(?:^|[,;:] |\b(?:and|but|so|as|when|while|where|that|which|if|until|then|now|before|after|because) "
    r"|^(?:in|at|on|by|under|inside|behind|the next|that|tonight|there|here) (?:(?!\w{3,}s )\w+ ){0,4})$"
)
_YOU = pattern(rf"\byou(?P<rest>rself|rs|r)?(?P<short>['’](?:re|ve|d|ll))?(?![\w'’])(?P<verb>{_ADVERBS} [\w'’]+)?")
_SHORT = {"re": " is", "ve": " has", "d": " had", "ll": " will"}
_IRREGULAR = {"are": "is", "were": "was", "have": "has", "don't": "doesn't", "aren't": "isn't", "haven't": "hasn't"}
_UNCHANGING = pattern(
    r"can(?:not)?|could|may|might|must|shall|should|will|would|\w+n['’]t|\w+[^e]ed|had|did|saw|found|took|got|came|"
    r"went|made|heard|left|met|gave|knew|fell|ran|stole|won|lost|told|said|felt|kept|caught|fought|brought|thought"
)
_FURTHER = pattern(
    rf"(?P<and>\b(?:and|but|then){_ADVERBS} )(?P<verb>are|have|see|hear|find|discover|notice|reach|arrive|enter|take|"
    r"learn|meet|escape|flee|leave|go|come|make|get|give|receive|steal|kill|fall|run|climb|pull|push|decide|agree)\b"
)
_COMPOSED = regex.compile(r"^(?:The party|They) (go|talk|fight|hear)\b")


def with_addressees(sentences: Sequence[Sentence], party: Mapping[str, str]) -> list[Sentence]:
    """In notes "you" is the party unless one is called, or has just acted. In a transcript it could be anyone."""
    called = regex.compile(rf"(?:^|, )({any_of(party)}), you\b")
    found, line, actor = [], None, None
    last: Sentence | None = None
    for each in sentences:
        if each.line is not line and each.voice is not Voice.CANON:
            is_deed = last is not None and last.voice is Voice.PLAYER and bool(_DEED.match(last.text))
            line, actor = each.line, last.line.speaker if last and is_deed else None
        last = last if each.voice is Voice.CANON else each
        text = each.text
        one, is_plain = None, each.voice is Voice.NARRATOR and bool(ADDRESSED.search(each.text))
        if is_plain and not is_to_several(each.text):
            one = each.line.alone
            if len(sentences) <= LONG and (name := called.search(each.text)):
                one, text = party[name[1]], text[: name.start(1)] + text[name.end(1) + 2 :]
            elif len(sentences) <= LONG and each.text.startswith("You ") and not is_a_sight(each.text):
                one = one or actor
        to_all = not one and len(sentences) <= LONG
        found.append(replace(each, to_one=one, to_all=to_all, uncalled=text) if is_plain else each)
    return found


def told_of(name: str, text: str) -> str:
    """With the name for the first "you". Nothing says whether they are a he or a she, so the rest are "they"."""
    if not (first := _YOU.search(text)):
        return text
    before, name = text[: first.start()], in_passing(name)
    verb, after = first["verb"] or "", text[first.end() :]
    if first["rest"]:
        told = f"{name}'s{verb}{after}"
    elif first["short"]:
        told = f"{name}{_SHORT[first['short'][1:].lower()]}{verb}{after}"
    elif verb and _BEGINS.search(before):
        adverbs, _, word = verb.rpartition(" ")
        if _of_one(word) != word:
            after = _FURTHER.sub(lambda it: it["and"] + _of_one(it["verb"]), after)
        told = f"{name}{adverbs} {_of_one(word)}{after}"
    else:
        told = name + verb + after
    text = before + regex.sub(r"\byou(rself|rs|r)?\b", lambda it: _they(it, len(name)), told)
    return text[0].upper() + text[1:]


def done_alone(name: str, text: str) -> str:
    """Of a sentence that was composed for a party."""
    return _COMPOSED.sub(lambda it: f"{name} {_of_one(it[1])}", text)


def _they(found: regex.Match[str], after: int) -> str:
    if found[1]:
        return {"r": "their", "rs": "theirs", "rself": "themself"}[found[1]]
    return "they" if _BEGINS.search(found.string, after, found.start()) else "them"


def _of_one(verb: str) -> str:
    if irregular := _IRREGULAR.get(verb.replace("’", "'")):
        return irregular
    if _UNCHANGING.fullmatch(verb):
        return verb
    return regex.sub(r"(?<=[^aeiou])y$", "ie", verb) + ("es" if regex.search(r"(?:[sxzo]|[cs]h)$", verb) else "s")
