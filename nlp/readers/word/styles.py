"""What a Word paragraph or run is, by its own properties and by its styles."""

from collections.abc import Iterator
from typing import Any

import regex

from nlp.readers.secrecy import is_secret_heading

# Word stores the names of its own styles in English, whatever the language that it shows them in.
_HEADING = regex.compile(r"heading ?([1-9])")
_CONTENTS = regex.compile(r"toc ?(?:\d|heading)|contents \d|table of figures")
_BODY_TEXT = 9
_OFF = ("0", "false", "off")


def attribute(element: Any, name: str = "val") -> str | None:
    """In either of the format's two namespaces."""
    if element is None:
        return None
    return next((str(value) for key, value in element.items() if key.endswith(f"}}{name}")), None)


class Styles:
    def __init__(self, root: Any) -> None:
        styles = root.findall("{*}style") if root is not None else []
        self._by_id = {attribute(style, "styleId"): style for style in styles}

    def is_contents(self, paragraph: Any) -> bool:
        return any(_CONTENTS.fullmatch(name) for name in self._names(paragraph, "pPr/{*}pStyle"))

    def is_item(self, paragraph: Any) -> bool:
        return attribute(self._property(paragraph, "pPr/{*}pStyle", "pPr/{*}numPr/{*}numId")) not in (None, "0")

    def level(self, paragraph: Any) -> int:
        """Of a heading, the title being 1. Any other paragraph has 0."""
        outline = attribute(self._property(paragraph, "pPr/{*}pStyle", "pPr/{*}outlineLvl")) or ""
        if regex.fullmatch(r"[0-9]", outline):
            return int(outline) + 2 if int(outline) < _BODY_TEXT else 0
        for name in self._names(paragraph, "pPr/{*}pStyle"):
            if name == "title":
                return 1
            if found := _HEADING.fullmatch(name):
                return int(found[1]) + 1
        return 0

    def is_bold(self, run: Any) -> bool:
        return _is_on(self._property(run, "rPr/{*}rStyle", "rPr/{*}b"))

    def is_secret(self, run: Any, paragraph: Any) -> bool:
        """Hidden, or in a style with a name such as "GM Note"."""
        hidden = self._property(run, "rPr/{*}rStyle", "rPr/{*}vanish")
        if hidden is None:
            hidden = self._property(paragraph, "pPr/{*}pStyle", "rPr/{*}vanish")
        names = [*self._names(run, "rPr/{*}rStyle"), *self._names(paragraph, "pPr/{*}pStyle")]
        return _is_on(hidden) or any(map(is_secret_heading, names))

    def _property(self, element: Any, reference: str, path: str) -> Any:
        found = (each.find(f"{{*}}{path}") for each in (element, *self._chain(element, reference)))
        return next((each for each in found if each is not None), None)

    def _names(self, element: Any, reference: str) -> list[str]:
        return [(attribute(style.find("{*}name")) or "").lower() for style in self._chain(element, reference)]

    def _chain(self, element: Any, reference: str) -> Iterator[Any]:
        """Its style, and those that it is based on. The count ends a loop."""
        name = attribute(element.find(f"{{*}}{reference}"))
        for _ in range(12):
            if name is None or name not in self._by_id:
                return
            yield self._by_id[name]
            name = attribute(self._by_id[name].find("{*}basedOn"))


def _is_on(switch: Any) -> bool:
    return switch is not None and attribute(switch) not in _OFF
