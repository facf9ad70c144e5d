"""Comments and hidden HTML, which may open in the middle of one line and close in another."""

import re

from nlp.readers.rules import Rules
from nlp.readers.secrecy import suggests_secrets

_OPENER = re.compile(
    r"\\[%<`]|(?P<ticks>`++)(?:(?!(?P=ticks)).){1,1000}?(?P=ticks)|%%|<!--|<%"
    r"|<(?P<tag>[a-zA-Z][\w-]*+)(?P<attributes>[^<>]*+)>(?:(?<=<summary>)(?P<summary>.{0,200}?)</summary>)?"
    r"|(?P<field>[\[(])(?P<key>[\w -]{1,40})::"
)
_CLOSERS = {"%%": "%%", "<!--": "-->", "<%": "%>"}
_CLASS = re.compile(r"""\b(?:class|id|data-\w+)\s*=\s*(?:"([^"]*)"|'([^']*)'|(\S+))""", re.I)
_INVISIBLE = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden|\shidden(?:\s|=|$)", re.I)
_VOID = frozenset({"img", "br", "hr", "input"})


class Spans:
    """Fed a note's lines in order. What is never closed runs to the end, as it does in Obsidian."""

    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self._edge: re.Pattern[str] | None = None  # Finds the closer, and as `again` whatever nests.
        self._depth = 0
        self._is_kept = False
        self.withholds = False

    @property
    def is_open(self) -> bool:
        return self._edge is not None

    def part(self, line: str) -> tuple[str, str]:
        """The line's open text and its GM-only text. An HTML comment, a script or Templater's code is neither."""
        if not self._edge and "%" not in line and "<" not in line and "::" not in line:
            return line, ""
        public, secret, at = [], [], 0
        while at < len(line):
            if self._edge:
                end, after = self._close(self._edge, line, at)
                secret += [line[at:end], " "] * self._is_kept
                at = after
            elif found := _OPENER.search(line, at):
                opens = self._open(found)
                public.append(line[at : found.start() if opens else found.end()])
                if opens and (label := found["key"] or found["summary"]):
                    secret.append(f"{label}:")
                at = found.end()
            else:
                public.append(line[at:])
                break
        return "".join(public), "".join(secret).rstrip()

    def _open(self, found: re.Match[str]) -> bool:
        tag = (found["tag"] or "").lower()
        if found[0] in _CLOSERS:
            edge, self._is_kept = re.escape(_CLOSERS[found[0]]), found[0] == "%%"
            self.withholds |= found[0] != "<%"
        elif tag in ("script", "style"):
            edge, self._is_kept = f"</{tag}>", False
        elif found["summary"] and self._rules.hides_heading(re.sub("<[^<>]*>", "", found["summary"])):
            edge, self._is_kept = r"(?P<again><details\b)|</details>", True
        elif tag and tag not in _VOID and not found[0].endswith("/>") and _is_hidden(found["attributes"]):
            edge, self._is_kept = rf"(?P<again><{tag}\b)|</{tag}\s*>", True
        elif found["key"] and self._rules.hides_field(found["key"]):
            edge, self._is_kept = r"(?P<again>[\[(])|[\])]", True
        else:
            return False
        self._edge, self._depth = re.compile(edge, re.I), 1
        return True

    def _close(self, edge: re.Pattern[str], line: str, at: int) -> tuple[int, int]:
        for found in edge.finditer(line, at):
            self._depth += 1 if found.lastgroup else -1
            if not self._depth:
                self._edge = None
                return found.span()
        return len(line), len(line)


def _is_hidden(attributes: str) -> bool:
    names = " ".join(part for found in _CLASS.findall(attributes) for part in found)
    return _INVISIBLE.search(attributes) is not None or (bool(names.strip()) and suggests_secrets(names))
