"""Where each entity's note goes: a path that Windows, macOS, Linux and a wikilink all accept."""

import itertools
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Mapping

import regex

from api.vault.reading import Json

FOLDERS = {
    "CHARACTER": "Characters",
    "LOCATION": "Locations",
    "FACTION": "Factions",
    "ITEM": "Items",
    "CONCEPT": "Concepts",
}

# With a folder and a qualifier, these leave about 100 of the 260 characters that Windows allows a whole path.
_LONGEST_NAME, _LONGEST_QUALIFIER = 100, 40

_SEPARATOR = regex.compile(r"[/\\|]")
# What a file system refuses, what a link reads as syntax, and `~`, which could spell another file's short name.
_FORBIDDEN = regex.compile(r"[<>:?*#^\[\]%`$~\s]")
_INVISIBLE = regex.compile(r"[\p{C}\p{Default_Ignorable_Code_Point}]")
# A link to `Map.png` or `Notes.md` is a link to another file than `Map.png.md` or `Notes.md.md`.
_EXTENSION = regex.compile(r"\.(?=\d?[a-z][a-z\d]{0,5}$)", regex.IGNORECASE)
_DEVICE = regex.compile(r"^(con|prn|aux|nul|(?:com|lpt)[\d¹²³])(?= *(?:\.|$))", regex.IGNORECASE)


def file_stem(name: str, most_bytes: int = _LONGEST_NAME) -> str:
    spaced = _FORBIDDEN.sub(" ", _SEPARATOR.sub("-", unicodedata.normalize("NFC", name))).replace('"', "'")
    words = unicodedata.normalize("NFC", " ".join(_INVISIBLE.sub("", spaced).split())).lstrip(". ")
    cut = words.encode()[:most_bytes].decode(errors="ignore").rstrip(". ")
    return _DEVICE.sub(r"\1_", " ".join(_EXTENSION.sub(" ", cut).split())) or "Unnamed"


def same_file(path: str) -> str:
    """Equal for paths that some file system takes for one. Windows compares in upper case, macOS by folding."""
    return unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", path).upper().casefold())


def note_paths(entities: Mapping[str, Json]) -> dict[str, str]:
    """Of namesakes the first keeps the name, so that a newcomer breaks no link in the user's own notes."""
    paths: dict[str, str] = {}
    taken: set[str] = set()
    numbers: defaultdict[str, Iterator[int]] = defaultdict(lambda: itertools.count(2))
    bare = {uid: f"{FOLDERS[each['kind']]}/{file_stem(each['name'])}" for uid, each in entities.items()}

    def take(uid: str, path: str) -> bool:
        if same_file(path) in taken:
            return False
        taken.add(same_file(path))
        paths[uid] = f"{path}.md"
        return True

    for uid in [uid for uid in entities if not take(uid, bare[uid])]:
        if parent := entities[uid]["parent"]:
            take(uid, f"{bare[uid]} ({file_stem(entities[parent['id']]['name'], _LONGEST_QUALIFIER)})")
        while uid not in paths:
            take(uid, f"{bare[uid]} ({next(numbers[same_file(bare[uid])])})")
    return paths
