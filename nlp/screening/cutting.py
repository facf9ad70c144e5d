"""Where a sentence ends in text that is still arriving."""

import regex

LONGEST_SENTENCE = 2_000

# Every branch looks at one character beyond the end, so that nothing which arrives later can move it.
_END = regex.compile(
    r"""(?: (?<!\b(?:Mr|Mrs|Ms|Dr|St|Lt|Sgt|Capt|Prof|[A-HJ-Z])|\.) \.(?!\.) | [!?] ) ["”’'»*_)\]]*+ \s++ (?=\P{Ll})
    | [。！？] [」』”）]*+ \s*+ (?=[^。！？])
    | \n [^\S\n]*+ \n \s*+ (?=\S)""",
    regex.X,
)
_LAST_SPACE = regex.compile(r"(?r)\s")


def sentence_end(text: str, start: int = 0) -> int | None:
    """Where the sentence that begins at `start` ends, with the space after it. None if more of it may come."""
    limit = start + LONGEST_SENTENCE
    if found := _END.search(text[start:limit]):
        return start + found.end()
    if len(text) < limit:
        return None
    space = _LAST_SPACE.search(text, start, limit)
    return space.end() if space else limit
