"""Where in a paragraph someone is speaking."""

from dataclasses import dataclass

import regex

from nlp.readers.wording import Wording

_QUOTED = regex.compile(r"""["“][^"“”]*(?:["”]|$)|(?<![^\s(—-])['‘](?=\p{L})(?:.*?[,.!?;—-]['’](?!\p{L})|(?<=^.).*)""")
# Quotation marks around a nickname or a title close on a letter.
_SCARE_QUOTED = regex.compile(r"""["“](?:\S+ ){0,4}\S*\w["”]""")
_CLOSING = "\"”'’"
_DASH = regex.compile(r" ?(?:-{2,}|—) ?")


@dataclass(frozen=True)
class Dialogue:
    """A paragraph's words without the marks around speech, and where the speeches lie in them."""

    wording: Wording
    speeches: tuple[tuple[int, int], ...]
    # The opening mark of a speech that runs on into the next paragraph, if there is one.
    open_mark: str


def find_speech(words: Wording, open_mark: str = "") -> Dialogue:
    """`open_mark` is for a piece of a paragraph that begins in the middle of a speech."""
    words = _with_spaced_dashes(words)
    marked, offsets = open_mark + words.text, (0,) * len(open_mark) + words.offsets
    kept: list[int] = []
    speeches, done, open_mark = [], 0, ""
    for found in _QUOTED.finditer(marked):
        if _SCARE_QUOTED.fullmatch(found[0]):
            continue
        is_closed = len(found[0]) > 1 and found[0][-1] in _CLOSING
        kept += range(done, found.start())
        start = len(kept)
        kept += range(found.start() + 1, found.end() - is_closed)
        speeches.append((start, len(kept)))
        done, open_mark = found.end(), "" if is_closed else found[0][0]
    kept += range(done, len(marked))
    unmarked = Wording("".join(marked[at] for at in kept), tuple(offsets[at] for at in kept))
    return Dialogue(unmarked, tuple(speeches), open_mark)


def _with_spaced_dashes(words: Wording) -> Wording:
    """The tokeniser leaves a dash stuck to a name when punctuation follows it."""
    text, offsets = words.text, words.offsets
    for found in reversed(list(_DASH.finditer(text))):
        start, end = found.span()
        dash = " — " if text[end : end + 1].isalnum() else " —"
        text = text[:start] + dash + text[end:]
        offsets = offsets[:start] + (offsets[end - 1],) * len(dash) + offsets[end:]
    return Wording(text, offsets)
