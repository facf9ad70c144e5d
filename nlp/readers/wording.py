"""The words of a passage without its markup, and the way back to the exact text."""

from dataclasses import dataclass

import regex

_ENTITY = r"&(?:nbsp|#160);"
_BULLET = r"\A[ \t]*(?:[-*+•]|\d{1,3}[.)])[ \t]+(?:\[[ xX]\][ \t]+)?"
# In each pattern the `words` group stays, and the rest of a match goes.
_PLAIN = (
    regex.compile(_BULLET),
    regex.compile(r"\[(?:Illustration|Footnote|Sidenote)[^\]]*\]|\[\d+\]"),
    regex.compile(r"(?<![\p{L}\p{N}])_+|_+(?![\p{L}\p{N}])"),
)
_MARKDOWN = (
    # Code that calls or computes is a plugin's; a plain word in backticks is only emphasis.
    regex.compile(r"`+(?:(?P<words>[\p{L}\p{N}\s'’-]+)|[^`]*)`+|~~.*?~~", regex.S),
    regex.compile(r"^(?:[ \t]*(?:>|(?:[-*+•]|\d{1,3}[.)])(?=[ \t])))+[ \t]*(?:\[[ xX]\][ \t])?", regex.M),
    regex.compile(r"^[\0 \t]*#{1,6}[ \t]|[ \t]#+$|^[ \t]*[=-]+[ \t]*$|\[![^\]\n]*\][+-]?.*", regex.M),
    regex.compile(r"!\[\[[^\]]*\]\]|!\[[^\]]*\]\([^)]*\)|\[\^[^\]]*\]:?|\s\^[\w-]+$"),
    regex.compile(r"\[\[(?>[^\[\]|]*\||[^\[\]|#]*/)?+(?P<words>[^\[\]#]*+)[^\[\]]*+\]\]"),
    regex.compile(r"\[(?P<words>[^\[\]]*)\](?:\((?:[^()]|\([^()]*\))*\)|\[[^\]]*\])"),
    regex.compile(rf"</?[A-Za-z][^<>]*>|https?://\S+|(?<!\S)#\p{{L}}[\w/-]*|\{{\{{.*?\}}\}}|{_ENTITY}"),
    regex.compile(r"\*+|==|\\(?=[\p{P}\p{S}\n])|(?<=&)amp;"),
    *_PLAIN[1:],
)
_GONE = "\0"
_SPACING = regex.compile(rf"<br\s*/?>|{_ENTITY}", regex.I)


@dataclass(frozen=True)
class Wording:
    """One line of plain words. `offsets` gives each character's place in the text that it came from."""

    text: str
    offsets: tuple[int, ...]


def wording(text: str, *, is_markdown: bool) -> Wording:
    if is_markdown:
        text = _SPACING.sub(lambda found: " " * len(found[0]), text)
    for pattern in _MARKDOWN if is_markdown else _PLAIN:
        text = pattern.sub(_blank, text)
    kept: list[str] = []
    offsets: list[int] = []
    for offset, character in enumerate(text):
        if character == _GONE or (character.isspace() and (not kept or kept[-1] == " ")):
            continue
        kept.append(" " if character.isspace() else character)
        offsets.append(offset)
    line = "".join(kept).rstrip()
    return Wording(line, tuple(offsets[: len(line)]))


def _blank(found: regex.Match[str]) -> str:
    if not (words := found.groupdict().get("words")):
        return _GONE * len(found[0])
    return _GONE * (found.start("words") - found.start()) + words + _GONE * (found.end() - found.end("words"))
