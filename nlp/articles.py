"""Names that begin with "The", as they are written within a sentence."""

import regex

# What is in quotation marks is a title, or somebody's own words.
_WITHIN = regex.compile(r"“[^”]*”(*SKIP)(*FAIL)|(?<=[\p{L},] )The(?= \p{Lu})")


def in_passing(name: str) -> str:
    return f"the {name[4:]}" if name.startswith("The ") else name


def with_small_articles(text: str) -> str:
    """Of sentences that were put together from whole names."""
    return _WITHIN.sub("the", text)
