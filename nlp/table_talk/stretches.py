"""The stretches of a transcript in which nobody is playing: before the game, its breaks, and after it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import regex

from nlp.readers.transcripts.records import Said, Sort
from nlp.table_talk.remarks import is_of_the_room, sentences

_WE = r"(?:we(?:['’]ll| will| shall|['’]re (?:going to|gonna)| are going to)?|let['’]s)(?: go(?: ahead)? and)?"
_BREAK = regex.compile(
    rf"\b{_WE} (?:take|have|go to|call) (?:an? |our )?(?:[\w-]+ ){{0,2}}break\b|\[break\]|\bbreak time\b", regex.I
)
_END = regex.compile(
    rf"\b{_WE} (?:pick (?:\w+ )?up|end|stop|finish|leave (?:it|off)|wrap (?:\w+ )?up|call it)\b[^.!?]{{0,40}}"
    rf"\b(?:next (?:time|week|session|\w+day)|tonight|session|episode|game|(?:the|a) night)\b"
    r"|\bsee you (?:\w+ )?next (?:week|time)",
    regex.I,
)
_BUSINESS = regex.compile(
    r"\b(?:announcements?|welcome back|credits|winner|congratulations|shout-?outs?|thank-yous?|convention|campaign)\b",
    regex.I,
)
_RESUMING = regex.compile(
    r"\b(?:last we left|(?:when|where) we (?:last )?left|previously on|last (?:time|session|week),)", regex.I
)
# In turns: how soon business must come up for a game to open with it, and how long it may then go unmentioned.
_OPENING, _LULL = 10, 25
# In words: the least that the GM says in taking the story up.
_NARRATION = 30
# The share of a transcript after which the GM's goodbye is the end, and not a threat.
_LATE = 0.8


def with_stretches(said: Sequence[Said]) -> Iterator[Said]:
    """Marks them as table talk, and begins a scene after a break. A turn that leads into one is cut in two."""
    is_out = any(_is_business(each.text) for each in said[:_OPENING] if not _RESUMING.search(each.text))
    # Without a GM nothing would tell where a stretch ends.
    is_out &= any(_takes_up(said, at) for at in range(len(said)))
    is_over, has_begun = False, not is_out
    for at, each in enumerate(said):
        if each.sort is Sort.SCENE:
            is_out = is_over = False
        if each.sort is not Sort.SPEECH:
            yield each
        elif is_over or (is_out and not _takes_up(said, at)):
            yield replace(each, sort=Sort.TABLE_TALK)
        else:
            if is_out and has_begun:
                yield Said("", Sort.SCENE)
            parts, has_begun = sentences(each.text), True
            ending = _first(_END, parts) if _is_gm(each) and at >= _LATE * len(said) else None
            cut = _first(_BREAK, parts) if _is_gm(each) and ending is None else ending
            is_out, is_over = cut is not None, ending is not None
            if story := "".join(parts[:cut]).strip():
                yield replace(each, text=story)
            if cut is not None:
                yield replace(each, text="".join(parts[cut:]), sort=Sort.TABLE_TALK)


def _is_gm(said: Said) -> bool:
    return said.voice == "GM" or said.speaker is None


def _is_business(text: str) -> bool:
    return is_of_the_room(text) or _BUSINESS.search(text) is not None


def _takes_up(said: Sequence[Said], at: int) -> bool:
    text = said[at].text
    if not _is_gm(said[at]) or said[at].sort is not Sort.SPEECH:
        return False
    if _RESUMING.search(text):
        return True
    is_addressed = regex.search(r"\b(?:you|the party)\b", text, regex.I) and not regex.search(r"\b(?:I|[Ww]e)\b", text)
    if (
        _is_business(text)
        or _BREAK.search(text)
        or len(text.split()) < (_NARRATION // 4 if is_addressed else _NARRATION)
    ):
        return False
    return not any(is_of_the_room(each.text) or "[break]" in each.text for each in said[at + 1 : at + _LULL])


def _first(pattern: regex.Pattern[str], parts: Sequence[str]) -> int | None:
    """What is in quotation marks is a character's."""
    marks = 0
    for at, part in enumerate(parts):
        found = pattern.search(part)
        if found and not (marks + len(regex.findall(r'["“”]', part[: found.start()]))) % 2:
            return at
        marks += len(regex.findall(r'["“”]', part))
    return None
