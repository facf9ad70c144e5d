"""Keys, and the parts of a note that stand under a label, such as "Edicts: ..."."""

from collections.abc import Iterator, Sequence

import regex

from nlp.questions.senses import key_of
from nlp.questions.words import GRAMMAR, content, content_of, stem, words_of

_UNSURE = regex.compile(
    r"[^:.\n]{0,40}\b(?:rumou?r|gossip|legend|myth|hook|idea|seed|theor|belief|prophec)[^:.\n]{0,30}:", regex.I
)
_LABELLED = regex.compile(r"(?:- )?(\p{Lu}[\p{L} &'’/-]{1,40}):\s*(.*)")


def is_same_key(asked: str, key: str) -> bool:
    """Also where one runs its words together, as "primarydomains" does."""
    joined = [stem("".join(word for word in words_of(each) if word not in GRAMMAR)) for each in (asked, key)]
    return bool(joined[0]) and (joined[0] == joined[1] or (bool(key_of(asked)) and key_of(asked) == key_of(key)))


def is_narrower_key(asked: str, key: str) -> bool:
    """A "primary domain" is a domain, though a "language" is no age."""
    wanted, words = stem("".join(words_of(asked))), words_of(key)
    return bool(words) and (stem(words[-1]) == wanted or (len(wanted) > 4 and stem(words[-1]).endswith(wanted)))


def lists(value: str, words: Sequence[str]) -> bool:
    """Whether one of a value's items is just these words."""
    return bool(content(words)) and any(content_of(each) == content(words) for each in regex.split(r"[,;]", value))


def is_hearsay(text: str) -> bool:
    """Whether a note's label says that what follows need not be so."""
    return bool(_UNSURE.match(text))


def labelled(text: str) -> Iterator[tuple[str, str]]:
    """A label on the first line heads the whole note, unless that is an item of a list. Any other heads its line."""
    for at, line in enumerate(lines := text.splitlines()):
        if found := _LABELLED.fullmatch(line.strip()):
            rest = lines[1:] if at == 0 and not line.startswith("-") else []
            parts = [part for each in (found[2], *rest) if (part := each.strip().removeprefix("- "))]
            if parts:
                yield (
                    found[1],
                    " ".join([*(each if each[-1] in ".!?:;" else f"{each};" for each in parts[:-1]), parts[-1]]),
                )
