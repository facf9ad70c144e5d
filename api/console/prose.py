"""Users' text as HTML: escaped, with names linked and quotations marked."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

import regex
from jinja2 import pass_context
from jinja2.runtime import Context
from markupsafe import Markup, escape

Json = Mapping[str, Any]

# A name ends where a word does, in the scripts that have spaces.
_LETTER = r"[[\p{L}\p{N}]--[\p{Han}\p{Hiragana}\p{Katakana}\p{Hangul}\p{Thai}]]"


def link_names(text: str, entities: Iterable[Json], url: Callable[..., str]) -> Markup:
    """The first mention of each entity, by name or alias, becomes a link."""
    named = {name.casefold(): each for each in entities for name in (*each.get("aliases", ()), each["name"])}
    if not named:
        return escape(text)
    names = regex.compile(rf"(?V1i)(?<!{_LETTER})\L<names>(?!{_LETTER})", names=sorted(named))
    parts, done, linked = [], 0, set()
    for found in names.finditer(text):
        entity = named.get(found[0].casefold())
        if entity and entity["id"] not in linked:
            link = Markup('<a class="name" href="{}">{}</a>').format(url("entities", entity["id"]), found[0])
            parts += [text[done : found.start()], link]
            done = found.end()
            linked.add(entity["id"])
    return Markup().join([*parts, text[done:]])


@pass_context
def linked(context: Context, text: str, entities: Iterable[Json | None], but: str | None = None) -> Markup:
    """`but` is the id of an entity to leave plain, as on its own page."""
    return link_names(text, (each for each in entities if each and each["id"] != but), context["url"])


def marked(text: str, quote: str, around: int | None = None) -> Markup:
    """A passage with its quotation highlighted, and cut to so many characters on either side."""
    before, found, after = text.partition(quote) if quote else (text, "", "")
    if not found:
        return escape(text)
    if around and len(before) > around:
        before = "…" + before[-around:].split(" ", 1)[-1]
    if around and len(after) > around:
        after = after[:around].rsplit(" ", 1)[0] + "…"
    return Markup("{}<mark>{}</mark>{}").format(before, found, after)
