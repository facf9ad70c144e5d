"""A lorebook's `/pattern/flags` keys, which are JavaScript's regular expressions, as the `regex` module spells them."""

from functools import lru_cache

import regex

# The module writes a counted repeat out in full, so `(a{999}){999}` would take the memory that its length hides.
LARGEST_PATTERN = 20_000
_DEEPEST = 40

_LITERAL = regex.compile(r"/(?P<source>(?:[^/]|(?<=\\)/)+)/(?P<flags>[gimsuy]*)")
_ESCAPE = r"\\(?:u[0-9a-fA-F]{4}|x[0-9a-fA-F]{2}|c[A-Za-z]|[1-9]\d*|k<\w+>|%s.)"
_UNICODE_ESCAPE = r"u\{[0-9a-fA-F]+\}|[pP]\{[\w=]+\}|"
_TOKEN = r"%s|\[(?:\\.|[^\]\\])*\]|\((?:\?(?:[:=!]|<[=!]|<\w+>))?|(?P<repeat>[*+?]|\{(?P<least>\d+)(?:,\d*)?\})\??|."
# In JavaScript these know only ASCII, whatever the flags. Left out are the four letters that case would fold into it.
_BEYOND = r"{-\u012f\u0132-\u017e\u0180-\u2129\u212b-\U0010ffff"
_SETS = {"w": "A-Za-z0-9_", "d": "0-9", "W": rf"\x00-/:-@\[-^`{_BEYOND}", "D": r"\x00-/:-\U0010ffff"}
# Beside a set, as in `[\w-.]`, a hyphen makes no range.
_HYPHEN = r"(?<=\\[wWdDsS])-|-(?=\\[wWdDsS])"
_WORD = "(?-i:[A-Za-z0-9_])"
_EDGES = {
    r"\b": f"(?:(?<={_WORD})(?!{_WORD})|(?<!{_WORD})(?={_WORD}))",
    r"\B": f"(?:(?<={_WORD})(?={_WORD})|(?<!{_WORD})(?!{_WORD}))",
}


class BadPatternError(ValueError):
    """Its message completes "The key ..."."""


@lru_cache(maxsize=256)
def pattern_of(key: str) -> regex.Pattern[str] | None:
    """None for a key that is plain words."""
    if not (literal := _LITERAL.fullmatch(key)):
        return None
    flags = literal["flags"]
    source = _translated(literal["source"], flags)
    options = regex.V0 | sum(
        flag for letter, flag in zip("ims", (regex.I, regex.M, regex.S), strict=True) if letter in flags
    )
    try:
        return regex.compile(rf"\A(?:{source})" if "y" in flags else source, options)
    except (regex.error, OverflowError) as error:
        raise BadPatternError(f"is not a regular expression ({getattr(error, 'msg', error)})") from None


def _translated(source: str, flags: str) -> str:
    escape = _ESCAPE % (_UNICODE_ESCAPE if "u" in flags else "")
    parts: list[str] = []
    # How much each open group will hold once its repeats are written out, and how much the last item does.
    sizes, last = [0], 0
    for found in regex.finditer(_TOKEN % escape, source, regex.S):
        token = found[0]
        if found["repeat"]:
            if not last:
                raise BadPatternError("is not a regular expression (nothing to repeat)")
            sizes[-1] += last * int(found["least"] or token[0] == "+")
            last = 0
        elif token[0] == "(":
            sizes.append(last := 0)
        elif token == ")" and sizes[1:]:
            last = sizes.pop() + 1
            sizes[-1] += last
        elif token in ("[", ")", "\\"):
            raise BadPatternError(f"is not a regular expression (a stray {token})")
        else:
            last = token not in ("|", "^", "$", *_EDGES)
            sizes[-1] += 1
            token = _item(token, escape, flags)
        if sum(sizes) > LARGEST_PATTERN or len(sizes) > _DEEPEST:
            raise BadPatternError("repeats or nests too much")
        parts.append(token)
    return "".join(parts)


def _item(token: str, escape: str, flags: str) -> str:
    if token in ("[]", "[^]"):
        return "(?!)" if token == "[]" else r"[\s\S]"
    if token[0] == "[":
        inside = regex.sub(rf"{escape}|{_HYPHEN}|\[", lambda found: _escaped(found[0]), token[1:-1], flags=regex.S)
        return f"[{inside}]"
    if token in _EDGES:
        return _EDGES[token]
    if token[0] == "\\":
        return f"(?-i:[{_escaped(token)}])" if token[1:] in _SETS else _escaped(token)
    if token == "$" and "m" not in flags:
        return r"\Z"
    return token if token in ".|^$" else regex.escape(token)


def _escaped(token: str) -> str:
    name = token.removeprefix("\\")
    if name in _SETS:
        return _SETS[name]
    if name.startswith("u{"):
        return rf"\U{name[2:-1]:0>8}"
    if name.startswith("k<"):
        return rf"\g{name[1:]}"
    if len(name) == 2 and name[0] == "c":
        return rf"\x{ord(name[1]) % 32:02x}"
    # Any other letter stands for itself, where the module would give it a meaning of its own.
    return token if len(name) > 1 or name in "sSbfnrtv0123456789" else regex.escape(name)
