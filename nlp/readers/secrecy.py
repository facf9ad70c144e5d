"""The words by which game masters mark what is not for players."""

import regex

_GM = (
    r"(?:gm|dm|g m|d m|(?:game|dungeon) ?master|keeper|referee|storyteller|narrator|judge|mc)"
    r"(?:s| s)?"
)
# "Keeper" and "Judge" are also people of a world, so alone only these mean the one who runs the game.
_SURELY_GM = r"(?:gm|dm|g m|d m|(?:game|dungeon) ?master)(?:s| s)?"
_MATTER = r"(?:notes?|info|information|section|secrets?|stuff|materials?|details|knowledge|lore|prep|tips|advice)"
_SECRETS = r"(?:secrets|spoilers?)"
_HEADING = regex.compile(
    rf"""(?:.*\ )?(?:
        {_GM}\ (?:eyes\ )?only | {_SURELY_GM}\ (?:\w+\ )?{_MATTER} | for\ (?:the\ )?{_SURELY_GM}
        | not\ for\ (?:the\ )?(?:players?|pcs) | (?:hidden|secret)\ from\ (?:the\ )?(?:players|party|pcs)
        | (?:players|pcs)\ (?:keep\ out|(?:do\ not|don\ t)\ (?:read|know)) | spoilers?
    )(?:\ .*)?
    | (?:the\ )?(?:{_SURELY_GM} | {_GM}\ {_MATTER}(?:\ .*)?)
    | (?:top\ )?secret | private | hidden | confidential | behind\ the\ screen
    | (?:secret|private|hidden|confidential)\ (?:{_MATTER}|truths?|agendas?|motives?|motivations?|goals?|identity|plans?)
    | (?:(?:plot|story|campaign|character|npc|dark|known|unknown|unrevealed|other|major|minor|his|her|their|the)\ )?secrets
    | (?:secret|{_SECRETS})\ (?:and|or)\ .+ | .+\ (?:and|or)\ (?:\w+\ )?{_SECRETS}""",
    regex.X,
)
_SUGGESTIVE = regex.compile(rf"\b(?:{_SURELY_GM}|secrets?|spoilers?|private|hidden|confidential|unrevealed)\b")
# A label may stand before, after or inside a title: "Secrets: the well", "Motives (secret)", "Rumours / Secrets".
_PARTS = regex.compile(r"[:()\[\]/|,;–—]|\s-\s")
_LONGEST = 300


def is_secret_heading(text: str) -> bool:
    """Whether it labels GM-only text, as "GM Notes" does. A title that only has such a word in it does not."""
    text = text[:_LONGEST]
    return any(_HEADING.fullmatch(_words(part)) for part in (text, *_PARTS.split(text)))


def suggests_secrets(name: str) -> bool:
    """Looser, for a name that is worth a question but hides nothing by itself."""
    return is_secret_heading(name) or _SUGGESTIVE.search(_words(name)) is not None


def _words(text: str) -> str:
    """Without case, emoji, markup or a section's number."""
    spaced = regex.sub(r"(?<=\p{Ll})(?=\p{Lu})|(?<=[GD]M)(?=\p{Lu}\p{Ll})", " ", text.replace("&", " and "))
    return " ".join(regex.findall(r"\p{L}+", spaced.casefold()))
