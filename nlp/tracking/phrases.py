"""The keys under which an index would have the names in a text."""

import unicodedata
from collections import Counter

import regex

from nlp.names import name_key, words

_LONGEST_NAME_WORDS = 5
_LONGEST_UNSPACED_NAME = 8
_OWNING = regex.compile(r"(?<=\w)['’]s\b")
_UNSPACED = regex.compile(r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}ー]+")
# Where spaces are not used, a change of script is what sets a foreign name apart.
_ONE_SCRIPT = regex.compile(r"[\p{Katakana}ー]+|[\p{Han}\p{Hiragana}\p{Thai}\p{Hangul}]+")
_KOREAN = regex.compile(rf"\b\p{{Hangul}}{{3,{_LONGEST_UNSPACED_NAME}}}")
# Capitalised, and not for beginning a sentence.
_PROPER = regex.compile(r"(?<=[\p{L},;] )\p{Lu}[\p{L}\p{M}]{2,}")


def possible_names(text: str) -> Counter[str]:
    """Every short run of words, in any case, with how often it occurs."""
    keys: Counter[str] = Counter()
    text = unicodedata.normalize("NFKC", text)
    for spelling in {text, _OWNING.sub("", text), _ONE_SCRIPT.sub(r" \g<0> ", text)}:
        said = words(spelling)
        sizes = range(1, _LONGEST_NAME_WORDS + 1)
        runs = (said[at : at + size] for size in sizes for at in range(len(said) - size + 1))
        keys |= Counter(map(_key, runs))
    for run in _UNSPACED.findall(text):
        sizes = range(2, _LONGEST_UNSPACED_NAME + 1)
        keys |= Counter(run[at : at + size] for size in sizes for at in range(len(run) - size + 1))
    # Korean joins a particle to the end of a name.
    keys |= Counter(word[:size] for word in _KOREAN.findall(text) for size in range(2, len(word)))
    return keys


def name_parts(text: str) -> list[str]:
    """The words that may be one end of a longer name, as "Voss" is of Mara Voss."""
    return list(dict.fromkeys(map(name_key, _PROPER.findall(text))))


def _key(run: list[str]) -> str:
    # A key joins initials, and is otherwise the words themselves.
    return name_key(" ".join(run)) if sum(len(word) == 1 for word in run) > 1 else " ".join(run)
