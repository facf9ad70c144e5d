"""What a note is about, by the words that game masters file it under."""

from collections.abc import Sequence
from functools import lru_cache

import regex

from nlp.readers.files import File
from nlp.readers.rules import Rules, Treatment
from nlp.readers.selectors import has_tag, spaced, squashed, unnumbered

# From the largest to the smallest.
_SCALES = """multiverse universe plane galaxy starsystem planet world continent realm country nation region province
subregion county island settlement city town village hamlet district building room"""
SCALES = _SCALES.split()
# These say what a note is. The rest might only be its topic, as `tavern` is of an innkeeper's.
_PLAIN: dict[Treatment, str] = {
    "PROSE": "session sessionnote sessionlog sessionprep sessionsummary recap journal dailynote encounter chapter "
    "scene moc index",
    "CHARACTER": "character npc pc person people playercharacter nonplayercharacter",
    "LOCATION": "location place",
    "FACTION": "faction organization organisation",
    "ITEM": "item",
    "CONCEPT": "concept",
}
_PARTICULAR: dict[Treatment, str] = {
    "CHARACTER": "player villain antagonist hero deity god goddess demigod creature monster cast dramatispersonae",
    "LOCATION": _SCALES + " poi pointofinterest pointsofinterest landmark site dungeon ruin tavern inn shop "
    "temple shrine castle fortress stronghold kingdom geography atlas gazetteer forest mountain river lake sea",
    "FACTION": "guild cult clan tribe family noblehouse order government religion church pantheon party group "
    "company gang army institution",
    "ITEM": "object artifact artefact relic weapon armor armour equipment treasure magicitem potion vehicle ship "
    "literature letter",
    "CONCEPT": "event era year month holiday festival war battle quest spell species race ancestry language culture "
    "law myth legend prophecy technology material disease",
}
_WORDS = {
    word: (kind, table is _PLAIN) for table in (_PLAIN, _PARTICULAR) for kind in table for word in table[kind].split()
}
# A folder of this name holds anything at all.
_NO_FOLDER = frozenset({"world", "universe", "multiverse", "player", "party", "group", "realm", "material", "site"})
_TEMPLATES = regex.compile(r"(?:.* )?(?:templates?|templater)|excalidraw")
_LISTING = regex.compile(r"_.*|(?:.* )?(?:index|readme|overview|summary|moc|list|dashboard)|home|(?:list of|all) .*")


def is_template(file: File) -> bool:
    *folders, _ = file.name.split("/")
    return any(map(_holds_templates, folders)) or spaced(file.path.stem).endswith((" template", " excalidraw"))


@lru_cache(maxsize=4096)
def _holds_templates(folder: str) -> bool:
    return _TEMPLATES.fullmatch(spaced(unnumbered(folder))) is not None


def treatment(file: File, types: Sequence[str], tags: Sequence[str], rules: Rules) -> tuple[Treatment, list[str]]:
    """With the words of the vocabulary that agree, the most telling first. `tags` are keys."""
    typed = [word for each in types for part in each.split("/") if (word := _word(squashed(part)))]
    tagged = [word for tag in tags if (word := _word(tag.rpartition("/")[2]))]
    # `faction/harpers` may be a faction's own tag, or its members'.
    rooted = [word for tag in tags if (word := _word(tag.partition("/")[0]))]
    filed = _of_folders(tuple(file.name.split("/")[:-1]))
    stem = file.path.stem
    if _LISTING.fullmatch(stem[:1] * stem.startswith("_") + spaced(stem)) or _is_plural_of(stem, filed):
        filed = []
    plain = [word for word in (*tagged, *filed[:1]) if _WORDS[word][1]]
    words = [*typed, *plain, *tagged, *rooted, *filed]
    ruled = [
        *(rules.types[squashed(each)] for each in types if squashed(each) in rules.types),
        *(rules.tags[tag] for tag in sorted(rules.tags, key=len, reverse=True) if has_tag(tags, tag)),
    ]
    kind = next(iter(ruled), None) or rules.of_folder(file) or (_WORDS[words[0]][0] if words else "PROSE")
    if "IGNORE" in ruled or (not ruled and "template" in (*tags, *map(squashed, types))):
        kind = "IGNORE"
    return kind, [word for word in dict.fromkeys((*typed, *tagged, *filed)) if _WORDS[word][0] == kind]


def is_general(word: str) -> bool:
    return _WORDS[word][1]


def is_place_word(word: str) -> bool:
    found = _word(word)
    return found is not None and _WORDS[found][0] == "LOCATION"


def _word(name: str) -> str | None:
    singulars = (name, name.removesuffix("s"), name.removesuffix("es"), name.removesuffix("ies") + "y")
    return next((word for word in singulars if word in _WORDS), None)


def _is_plural_of(stem: str, filed: Sequence[str]) -> bool:
    """`Characters/Characters.md` lists them."""
    return stem.lower().endswith("s") and _word(squashed(unnumbered(stem))) in filed


@lru_cache(maxsize=4096)
def _of_folders(folders: tuple[str, ...]) -> list[str]:
    """Innermost first. "Minor Deities" counts only after every whole name, since "Spice Islands" may hold people."""
    names = [spaced(unnumbered(folder)).split() for folder in folders]
    whole = ["".join(words) for words in reversed(names)]
    last = [words[-1] for words in names if len(words) > 1 and words[-1].endswith("s")]
    return [word for name in (*whole, *last) if (word := _word(name)) and word not in _NO_FOLDER]
