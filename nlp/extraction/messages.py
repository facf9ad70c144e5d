"""Which words of a chat message are said, which are narrated, and which are no part of the story."""

import regex

from nlp.extraction.speech import Dialogue, find_speech
from nlp.names import is_voice
from nlp.readers.passages import Block, Passage
from nlp.readers.wording import Wording

_OUT_OF_CHARACTER = regex.compile(
    r"""\(\(.*?(?:\)\)|\Z)|\(\s*OOC\b(?:[^()]|\([^()]*\))*+\)?|\[\s*OOC\s*\].*?$|\[\s*OOC\b[^\]]*+\]?"""
    r"""|\{\s*OOC\b[^}]*+\}?|(?:\bOOC\s*[:–—-]|^\W{0,3}OOC\b|(?<!\S)//).*?$""",
    regex.I | regex.M | regex.S,
)
# "(OOC) ..." marks the rest of its line, whereas "(OOC: ...)" holds all that it marks.
_BARE_MARK = regex.compile(r"\(\s*OOC\s*\).*", regex.I)
_STARRED = regex.compile(r"(?<!\*)\*(?![\s*])(?:[^*]|\*\*)++(?:\*|\Z)")
_STRESSED = regex.compile(r"(?<=[\p{L},] )\*[\p{L}'’]+\*(?! \p{Lu})")


def dialogue_of(passage: Passage, block: Block, words: Wording, open_mark: str) -> Dialogue:
    """Like `find_speech`, but a message with no quotation marks is speech wherever it is not starred."""
    if passage.speaker is None:
        return find_speech(words, open_mark)
    text = passage.text
    label = regex.match(rf"{regex.escape(passage.speaker)}:\s*", text, regex.I)
    opening = label.end() if label else 0
    dropped = _places(_BARE_MARK, text, opening) | _places(_OUT_OF_CHARACTER, text, opening)
    kept = [at for at, offset in enumerate(words.offsets) if block.start + offset not in dropped]
    dialogue = find_speech(_only(words, kept), open_mark)
    words = dialogue.wording
    starred = _places(_STARRED, text, opening) - _places(_STRESSED, text, opening)
    is_narrated = bool(dialogue.speeches) or passage.voice in ("GM", "SYSTEM") or is_voice(passage.speaker)
    speeches = list(dialogue.speeches)
    if not is_narrated:
        marks = (
            "n" if block.start + offset < opening or block.start + offset in starred else "s"
            for offset in words.offsets
        )
        speeches = [
            run.span() for run in regex.finditer("s+", "".join(marks)) if words.text[slice(*run.span())].strip()
        ]
    elif name := sum(block.start + offset < opening for offset in words.offsets):
        # An empty speech, so that the sender's name is parsed apart from the narration.
        speeches.insert(0, (name, name))
    return Dialogue(words, tuple(speeches), dialogue.open_mark)


def _places(pattern: regex.Pattern[str], text: str, start: int) -> set[int]:
    return {start + at for found in pattern.finditer(text[start:]) for at in range(*found.span())}


def _only(words: Wording, places: list[int]) -> Wording:
    """Without stars, and without the doubled spaces that taking words out leaves."""
    kept: list[int] = []
    for at in places:
        is_spare = words.text[at] == " " and (not kept or words.text[kept[-1]] == " ")
        if words.text[at] != "*" and not is_spare:
            kept.append(at)
    return Wording("".join(words.text[at] for at in kept), tuple(words.offsets[at] for at in kept))
