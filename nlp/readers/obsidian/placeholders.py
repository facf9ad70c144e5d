"""The lines that a template left in notes, and that nobody filled in."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence

from nlp.readers.obsidian.notes import Note

# In so many notes, a line is a template's.
MANY = 8
_LEAD = re.compile(r"(?:[>\s]|[-*+•]\s|\d{1,3}[.)]\s|\[[ xX]\]\s)*")
_LABELLED = re.compile(r"[^:.!?]{1,40}:[:*_]*\s+\S")
_LONGEST = 1000


def line_key(line: str) -> str:
    """Without its bullet, tick or quotation marks."""
    lead = _LEAD.match(line)
    return line[lead.end() if lead else 0 :].rstrip()


def find_placeholders(notes: Sequence[Note], templates: Sequence[Note]) -> Mapping[Note, frozenset[str]]:
    keys: dict[str, str] = {}
    lines: dict[Note, set[str]] = {}
    counts: Counter[str] = Counter()
    for note in (*notes, *templates):
        raw = set(note.front.body.split("\n"))
        keys.update((line, line_key(line)) for line in raw.difference(keys))
        lines[note] = {keys[line] for line in raw}
    for note in notes:
        counts.update(lines[note])
    given = {line for template in templates for line in lines[template]}
    repeated = {line for line in given.union(line for line in counts if counts[line] >= MANY) if _could_be(line)}
    prompts = {line for line in repeated if _is_prompt(line)}

    def of(note: Note) -> frozenset[str]:
        sure = lines[note] & prompts
        beside = {counts[line] for line in sure}
        # "Common" under Languages is true of many. A short line is a template's if it goes wherever the prompts go.
        short = {
            line
            for line in (lines[note] & repeated) - sure
            if line in given or any(abs(counts[line] - count) <= count // 50 for count in beside)
        }
        return frozenset(sure | short)

    return {note: of(note) for note in notes}


def _could_be(line: str) -> bool:
    """`Race: Human` and a link to an ally are facts, however many notes have them."""
    if len(line) > _LONGEST or line.startswith(("#", "`", "[!")) or not any(map(str.isalpha, line)):
        return False
    return "`" in line or "|" in line.replace("\\|", "").split("[[")[0] or not ("[[" in line or _LABELLED.match(line))


def _is_prompt(line: str) -> bool:
    words = line.split()
    is_query = "`" in line or (words[0].isupper() and len(words[0]) > 3)
    return (len(words) >= 4 or "](http" in line) and "|" not in line and not is_query
