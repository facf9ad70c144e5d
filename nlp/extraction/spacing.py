"""Text as the parser learnt it: no space between a word and its punctuation, as scans and corpora leave."""

import regex

from nlp.readers.wording import Wording

_SIGN = regex.compile(r"\w [,.](?: |$)")
_LOOSE = regex.compile(r" (?=[,.;:!?)\]”](?!\w)|’(?!\w)|(?:['’](?:s|d|m|ll|re|ve)|n['’]t)\b)|(?<=[(\[“‘]) ")


def closed_up(words: Wording) -> Wording:
    if not _SIGN.search(words.text):
        return words
    loose = {found.start() for found in _LOOSE.finditer(words.text)} | _inside_straight_quotes(words.text)
    kept = [at for at in range(len(words.text)) if at not in loose]
    return Wording("".join(words.text[at] for at in kept), tuple(words.offsets[at] for at in kept))


def _inside_straight_quotes(text: str) -> set[int]:
    """Such marks do not show which way they face, so they are taken in pairs."""
    spaces = set()
    for mark in "\"'":
        is_open = False
        for found in regex.finditer(rf"(?<!\S){mark}(?!\S)", text):
            at = found.start()
            if is_open or at == len(text) - 1 or (mark == "'" and text[:at].endswith("s ")):
                spaces.add(at - 1)
                is_open = False
            else:
                spaces.add(at + 1)
                is_open = True
    return spaces
