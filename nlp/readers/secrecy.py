"""The words by which game masters mark what is not for players."""

from functools import lru_cache

import regex

# "Keeper" and "Judge" are also people of a world, so alone only these mean the one who runs the game.
_GM = r"(?:gm|dm|g\ m|d\ m|(?:game|dungeon)\ ?master)(?:\ ?s)?"
_REFEREE = rf"(?:{_GM}|(?:keeper|referee|storyteller|narrator|judge)(?:\ ?s)?)"
_MATTER = r"(?:notes?|info|information|section|secrets?|stuff|materials?|details|knowledge|lore|prep|tips|advice|use)"
_HEADING = regex.compile(
    rf"""(?:.*\ )?(?:
        {_REFEREE}\ (?:eyes\ )?only | {_GM}\ (?:\w+\ )?{_MATTER} | for\ (?:the\ )?{_GM} | (?<!no\ )spoilers?(?!\ free)
        | not\ for\ (?:the\ )?(?:players?|pcs) | (?:hidden|secret)\ from\ (?:the\ )?(?:players|party|pcs)
        | (?:players|pcs)\ (?:keep\ out|(?:do\ not|don\ t)\ (?:read|know))
    )(?:\ .*)?
    | (?:the\ )?(?:{_GM} | {_REFEREE}\ (?:notes?|info|information|section|secrets?))
    | (?:top\ )?secret | private | hidden | confidential | behind\ the\ screen
    | (?:secret|private|hidden|confidential)
      \ (?:{_MATTER}|truths?|agendas?|motives?|motivations?|goals?|identity|plans?|history|backstory)
    | (?:(?:plot|story|campaign|character|npc|dark|unknown|unrevealed|other|major|minor|his|her|their|the)\ )?secrets
    | secrets\ (?:list|hidden|to\ reveal)(?:\ .*)?
    | secrets?\ (?:and|or)\ .+ | .+\ (?:and|or)\ (?:\w+\ )?secrets""",
    regex.X,
)
_SUGGESTIVE = regex.compile(rf"\b(?:{_GM}|secrets?|spoilers?|private|hidden|confidential|unrevealed)\b")
# A label may stand before, after or inside a title: "Secrets: the well", "Motives (secret)", "Rumours / Secrets".
_PARTS = regex.compile(r"[:()\[\]/|,;–—]|\s-\s")
_HUMP = regex.compile(r"(?<=\p{Ll})(?=\p{Lu})|(?<=[GD]M)(?=\p{Lu}\p{Ll})")
_JOINED = regex.compile(r"\b([gd]m)(?=notes?\b|only\b|info\b|secrets?\b)")
_LONGEST = 300


@lru_cache(maxsize=4096)
def is_secret_heading(text: str) -> bool:
    """Whether it labels GM-only text, as "GM Notes" does. A title that only has such a word in it does not."""
    text = text[:_LONGEST]
    return any(_HEADING.fullmatch(_words(part)) for part in {text, *_PARTS.split(text)})


@lru_cache(maxsize=4096)
def suggests_secrets(name: str) -> bool:
    """Looser, for a name that is worth a question but hides nothing by itself."""
    return is_secret_heading(name) or _SUGGESTIVE.search(_words(name)) is not None


def _words(text: str) -> str:
    """Without case, emoji, markup or a section's number."""
    spaced = _JOINED.sub(r"\1 ", _HUMP.sub(" ", text.replace("&", " and ")).casefold())
    return " ".join(regex.findall(r"\p{L}+", spaced))
