"""The manual's fenced blocks, and the comments that say how each is checked. docs/architecture.md lists those."""

import re
import shlex
from dataclasses import dataclass
from pathlib import Path

from tools.manual.pages import tokens

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
ID = r"\b[a-z]{3}_[0-9a-f]{16}\b"

_MARK = re.compile(r"\s*<!-- (?:(not run|file|read by): (.*\S)|(reply)) -->\s*")


@dataclass(frozen=True)
class Command:
    line: str
    # What it prints, if the manual says.
    shown: str | None = None

    @property
    def arguments(self):
        """Of each use of the program in the line, wherever it stands in a pipe or a list."""
        lexer = shlex.shlex(self.line, posix=True, punctuation_chars=True)
        lexer.whitespace_split = True
        simple = [[]]
        for word in lexer:
            simple.append([]) if re.fullmatch(r"[|&;<>()]+", word) else simple[-1].append(word)
        found = []
        for words in simple:
            while words and re.match(r"\w+=", words[0]):
                words = words[1:]
            if words[:1] == ["canonry"] or (words[:1] == ["./run"] and words[1] not in ("test", "check", "docs")):
                found.append(words[1:])
        return found

    @property
    def is_plain(self):
        """Whether it is the program and its arguments, with nothing that needs a shell."""
        return self.arguments == [shlex.split(self.line, comments=True)[1:]]


@dataclass(frozen=True)
class Example:
    place: str
    language: str
    text: str
    mark: str | None
    note: str | None

    @property
    def commands(self):
        joined = re.sub(r"\s*\\\n\s*", " ", self.text)
        if self.language == "sh":
            return [Command(line) for line in joined.splitlines() if line.strip() and not line.startswith("#")]
        if self.language == "console":
            return [Command(*each.split("\n", 1)) for each in re.split(r"^\$ ", joined, flags=re.MULTILINE)[1:]]
        return []


def examples(text, name="page"):
    lines, found = text.splitlines(), []
    for token in tokens(text):
        if token.type in ("fence", "code_block"):
            at = token.map[0]
            marked = _MARK.fullmatch(lines[at - 1]) if at else None
            mark, note = (marked[1] or marked[3], marked[2]) if marked else (None, None)
            found.append(Example(f"{name}:{at + 1}", token.info.strip(), token.content, mark, note))
    return found


def examples_of(page):
    return examples(page.read_text(encoding="utf-8"), page.relative_to(ROOT).as_posix())


def unchecked(example):
    """Why nothing would hold this block against the product, if that is so."""
    if example.mark is None and example.language not in ("sh", "console", "graphql"):
        return "nothing runs or reads it"
    if example.mark is None and example.language != "graphql":
        others = [each.line for each in example.commands if not each.is_plain]
        if others or not example.commands:
            return f"it has more than plain `canonry` commands: {others}"
    return None


def ids_if_printed(shown, printed):
    """The real id for each that is shown, or None if something else was printed. `…` stands for anything."""
    pattern, seen = "", set()
    for line in _lines(shown):
        if line == "…\n":
            pattern += r"(?:.*\n)*?"
            continue
        for piece in re.split(f"({ID}|…)", line):
            if re.fullmatch(ID, piece):
                pattern += f"(?P={piece})" if piece in seen else f"(?P<{piece}>{piece[:4]}[0-9a-f]+)"
                seen.add(piece)
            else:
                pattern += ".*" if piece == "…" else re.escape(piece)
    found = re.fullmatch(pattern, "".join(_lines(printed)))
    return found and found.groupdict()


def _lines(text):
    # Columns are as wide as their names, which differ here.
    return [" ".join(line.split()) + "\n" for line in text.splitlines() if line.strip()]
