"""The pictures that a note embeds or names."""

import re
from collections.abc import Iterator, Sequence

from nlp.readers.files import File
from nlp.readers.obsidian.layers import Layers
from nlp.readers.obsidian.links import PICTURE_SUFFIXES, Links
from nlp.readers.obsidian.notes import Note, is_hidden
from nlp.readers.obsidian.syntax import links_in
from nlp.readers.rules import Rules
from nlp.readers.selectors import spaced
from nlp.readers.values import Picture

_SOURCE = re.compile(r"""<img\s[^<>]*?src=["']([^"']+)""", re.I)
_SUFFIXES = tuple(PICTURE_SUFFIXES)


def files_named(text: str, here: File, links: Links) -> Iterator[File]:
    targets = [link.target for link in links_in(text)] + _SOURCE.findall(text)
    for target in targets or [text]:
        file = links.picture(target, here) if target.lower().endswith(_SUFFIXES) else None
        # A template's stand-in is a picture of nothing.
        if file and "placeholder" not in file.path.stem.lower():
            yield file


def pictures(note: Note, layers: Layers, links: Links, rules: Rules) -> tuple[Picture, ...]:
    found: dict[str, Picture] = {}
    for label, text, secret in sorted(_mentions(note, layers, rules), key=lambda mention: mention[2]):
        for file in files_named(text, note.file, links):
            is_map = {"map", "maps"} & set(spaced(f"{label} {file.name}").split())
            is_portrait = note.kind == "CHARACTER" and not found and label != "banner"
            found.setdefault(
                file.name,
                Picture(
                    file,
                    note.ref if note.kind else None,
                    "MAP" if is_map else "PORTRAIT" if is_portrait else "OTHER",
                    secret or bool(rules.is_secret(file)),
                ),
            )
    return tuple(found.values())


def _mentions(note: Note, layers: Layers, rules: Rules) -> Sequence[tuple[str, str, bool]]:
    front = [(each.name, value, is_hidden(each, rules)) for each in note.front.properties for value in each.values]
    sides = ((layers.public, False), (layers.secret, True))
    return front + [
        ("", line.text, secret) for lines, secret in sides for line in lines if "[" in line.text or "<" in line.text
    ]
