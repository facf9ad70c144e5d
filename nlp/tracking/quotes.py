"""Finds the words that a model says it copied."""

import regex

_QUOTE_MARKS = "\"'“”‘’«»"
# Models straighten these, and drop Markdown's emphasis.
_ALIKE = dict.fromkeys(_QUOTE_MARKS, f"[{_QUOTE_MARKS}]") | dict.fromkeys("-–—", "[-–—]")
_SPACED_LETTER = r"[\p{Latin}\p{Greek}\p{Cyrillic}\p{N}]"


def find_quote(quote: str, text: str) -> tuple[int, str] | None:
    """Where it begins, and how the text spells it. The words must be the same, whole and in order."""
    words = regex.sub(r"[*_]", " ", quote).strip(f" \t\r\n.,;…{_QUOTE_MARKS}").split()
    if not any(map(str.isalnum, "".join(words))):
        return None
    pattern = r"[\s*_]+".join("[*_]*".join(_ALIKE.get(each) or regex.escape(each) for each in word) for word in words)
    found = regex.search(f"(?<!{_SPACED_LETTER}(?={_SPACED_LETTER})){pattern}", text, regex.IGNORECASE)
    if found is None:
        return None
    # A quotation that the schema's bound cut in the middle of a word is taken to that word's end.
    rest = regex.match(f"(?<={_SPACED_LETTER}){_SPACED_LETTER}*", text, pos=found.end())
    return found.start(), found[0] + (rest[0] if rest else "")
