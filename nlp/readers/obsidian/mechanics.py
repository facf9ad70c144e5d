"""Rules talk and preparation in prose notes: worth finding by search, but no source of names or facts."""

import re
from dataclasses import replace

from nlp.readers.obsidian.notes import Note
from nlp.readers.passages import Block, Passage, Role

# What such a note tells has not happened.
_PLANS = frozenset({"encounter", "sessionprep"})
_OF_A_REPOSITORY = frozenset({"LICENSE", "LICENCE", "COPYING", "CHANGELOG", "CONTRIBUTING"})
_NOTATION = re.compile(
    r"\b(?:DC|AC|CR|HP|XP|[Ll]vl\.?|Level):? ?\d|\d ?(?:XP|HP|[gscp]p)\b|\b\d*d(?:4|6|8|10|12|20|100)\b|(?<!\S)\+\d+ \w"
    r"|\b(?:[Ss]kill (?:check|challenge)|[Ss]aving throw|[Cc]rit(?:ical)? (?:success|fail)|N?PCs?\b|[GD]M\b)"
)
_TASK = re.compile(r"[>\s]*[-*+] \[[ xX]\]")
_PREPARATION = re.compile(
    r"\b(?:prep(?:aration)?|checklist|to.?do|tasks?|loot|rewards?|treasure|xp|tactics|mechanics|stat ?blocks?|rolls?"
    r"|skills?|checks?|encounters?|combat|prompts?|next session|tips|hooks|objectives?)\b",
    re.I,
)


def is_extracted(note: Note) -> bool:
    is_plan = bool(note.words) and note.words[0] in _PLANS
    return not (note.kind or note.is_exported or is_plan or note.file.path.stem in _OF_A_REPOSITORY)


def without_mechanics(passage: Passage, note: Note) -> Passage:
    is_of_a_session = any(word.startswith("session") or word == "recap" for word in note.words)
    blocks = tuple(
        replace(block, role=Role.ASIDE) if _is_mechanics(passage, block, is_of_a_session) else block
        for block in passage.blocks
    )
    is_prose = any(block.role in (Role.PARAGRAPH, Role.ITEM) for block in blocks)
    return replace(passage, blocks=blocks, is_prose=is_prose)


def _is_mechanics(passage: Passage, block: Block, is_of_a_session: bool) -> bool:
    text = passage.text[block.start : block.end]
    if not is_of_a_session:
        return _TASK.match(text) is not None
    is_prepared = any(map(_PREPARATION.search, block.headings[-2:]))
    # A session's headings name its episodes, and no one in the world.
    return is_prepared or block.role is Role.HEADING or bool(_TASK.match(text) or _NOTATION.search(text))
