"""Foundry's links, rolls and other enrichers as the words that they show."""

from collections.abc import Callable, Iterator

import regex

_BRACKETED = r"(?:[^\[\]]++|\[[^\[\]]*+\])*+"
_ENRICHER = regex.compile(
    rf"(?:[@&](?P<kind>[A-Za-z]+)\[(?P<target>{_BRACKETED})\]|\[\[(?P<roll>{_BRACKETED})\]\])(?:\{{(?P<label>[^{{}}]*+)\}})?"
)
_ID = regex.compile(r"(?<![^\W_])[A-Za-z0-9]{16}(?![^\W_])")
_MALFORMED_ID = regex.compile(r"(?=.*(?:[0-9]|[a-z][A-Z].*[A-Z]))[A-Za-z0-9]+")
_LINKS = frozenset(
    {"uuid", "compendium", "journalentry", "actor", "item", "scene", "rolltable", "macro", "playlist", "cards"}
)
_OPTION = regex.compile(r"""(?<![\w-])([\w-]++)[=:]("[^"]*"|[^\s|]*)""")
_SPOKEN_OPTIONS = frozenset({"type", "ability", "skill", "tool", "condition", "rule", "formula", "distance"})
# Stands for a link to something that is gone, or that the reader may not see.
_UNKNOWN = "…"
_LONGEST = 400


def unlabelled_ids(text: str) -> Iterator[str]:
    for found in _ENRICHER.finditer(text):
        if found["target"] and not found["label"]:
            yield from _ID.findall(found["target"])


def in_words(text: str, name_of: Callable[[str], str | None]) -> str:
    return _ENRICHER.sub(lambda found: found["label"] or _unlabelled(found, name_of), text)


def _unlabelled(found: regex.Match[str], name_of: Callable[[str], str | None]) -> str:
    if len(found[0]) > _LONGEST:
        return _UNKNOWN
    if found["roll"] is not None:
        return _spoken(regex.sub(r"^/\w+ ?|#.*", "", found["roll"]))
    kind, target = found["kind"].lower(), found["target"]
    if kind in ("embed", "localize"):
        return ""
    if kind not in _LINKS:
        return _spoken(target)
    # Older links, and some systems', give a name where the id would be.
    last = target.partition("#")[0]
    last = last.rpartition(".")[2] if kind in ("uuid", "compendium") else last
    is_id = _ID.fullmatch(last) or _MALFORMED_ID.fullmatch(last)
    return (name_of(last) or _UNKNOWN) if is_id else last or _UNKNOWN


def _spoken(arguments: str) -> str:
    """`type:athletics|dc:20` is "athletics DC 20"."""

    def option(found: regex.Match[str]) -> str:
        key, value = found[1].lower(), found[2].strip('"')
        return f"DC {value}" if key == "dc" else value if key in _SPOKEN_OPTIONS else ""

    return " ".join(regex.sub(r"[\[\]|]", " ", _OPTION.sub(option, arguments)).split())
