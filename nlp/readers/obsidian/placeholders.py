"""The lines that a template left in notes, and that nobody filled in."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence

from nlp.readers.obsidian.notes import Note

# In so many notes, a line is a template's.
MANY = 8
_LEAD = re.compile(r"(?:[>\s]|[-*+•]\s|\d{1,3}[.)]\s|\[[ xX]\]\s)*")
_LABELLED = re.compile(r"[^:.!?]{1,40}:[:*_]*\s+\S")
# Roughly: a line of code that is counted only makes more notes' digests depend on the counts.
_CODE = re.compile(r"```(?!ad-)\w[^\n]*+(?:\n(?![> ]*+(?:```|\n))[^\n]*+)*+")
_COMPUTED = re.compile(r"(?:INPUT|VIEW)\[|`\$?=")
_LONGEST = 1000


def line_key(line: str) -> str:
    """Without its bullet, tick or quotation marks."""
    lead = _LEAD.match(line)
    return line[lead.end() if lead else 0 :].rstrip().replace("\xa0", " ")


def find_placeholders(notes: Sequence[Note], templates: Sequence[Note]) -> Mapping[Note, frozenset[str]]:
    keys: dict[str, str] = {}
    lines: dict[Note, set[str]] = {}
    counts: Counter[str] = Counter()
    for note in (*notes, *templates):
        raw = set(_CODE.sub("", note.front.body).split("\n"))
        keys.update((line, line_key(line)) for line in raw.difference(keys))
        lines[note] = {keys[line] for line in raw}
    for note in notes:
        counts.update(lines[note])
    given = {line for template in templates for line in lines[template]}
    repeated = {line for line in given.union(line for line in counts if counts[line] >= MANY) if _could_be(line)}
    prompts = {line for line in repeated if _is_prompt(line)}
    frames = {line for line in repeated if _COMPUTED.search(line)} | (repeated & given)

    def of(note: Note) -> frozenset[str]:
        sure = lines[note] & prompts
        beside = {counts[line] for line in sure}
        # "Common" under Languages is true of many. A short line is a template's if it goes wherever the prompts go.
        others = (lines[note] & repeated) - sure - frames
        short = {line for line in others if any(abs(counts[line] - count) <= count // 10 for count in beside)}
        return frozenset(sure | short | (lines[note] & frames))

    return {note: of(note) for note in notes}


def _could_be(line: str) -> bool:
    """`Race: Human` and a link to an ally are facts, however many notes have them."""
    if len(line) > _LONGEST or line.startswith(("#", "`", "[!")) or not any(map(str.isalpha, line)):
        return False
    return bool(_COMPUTED.search(line)) or not ("[[" in line or _LABELLED.match(line))


def _is_prompt(line: str) -> bool:
    return (len(line.split()) >= 4 or "](http" in line) and "|" not in line and "`" not in line
