"""A map of speakers, as the command line and the console have it typed."""

from collections.abc import Iterable
from typing import Any

from graph.errors import quoted


def roles_in(pairs: Iterable[str]) -> list[dict[str, Any]]:
    """Each is `SPEAKER=CHARACTER`, with any aliases after slashes. Raises ValueError."""
    roles = []
    for pair in pairs:
        speaker, _, played = (each.strip() for each in pair.partition("="))
        character, *aliases = (each.strip() for each in played.split("/"))
        if not (speaker and character):
            raise ValueError(f"{quoted(pair)} should be SPEAKER=CHARACTER, as in Pat=Tamsin/Tam or Ines=GM.")
        roles.append({"speaker": speaker, "character": character, "aliases": list(filter(None, aliases))})
    return roles
