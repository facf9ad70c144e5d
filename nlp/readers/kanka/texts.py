"""An entity's entry and posts as passages, with Kanka's mentions turned into names."""

from collections.abc import Iterator
from dataclasses import replace

import regex

from nlp.readers.kanka.campaign import Campaign, Page
from nlp.readers.passages import Passage, Role
from nlp.readers.prose.paragraphs import DIVISION_LEVEL, Paragraph, one_line
from nlp.readers.prose.sections import Hides, with_secrets_marked
from nlp.readers.prose.works import passages_of
from nlp.readers.values import Ref
from nlp.readers.web.markup import read_html

# Whatever type stands before the colon, the id is the entity's, but for a post's and an attribute's.
MENTION = regex.compile(r"\[(?P<type>[a-zA-Z_]+):(?P<id>[0-9]{1,18})(?:\|(?P<options>[^\[\]]*+))?\]")
_ATTRIBUTE = regex.compile(r"\{attribute:[0-9]+\}")
_OPTION = regex.compile(r"(?:page|anchor|field|params|tab|alias|tooltip):")
# Stands for an entity that is gone, or that the reader may not see.
_UNKNOWN = "…"


def in_words(text: str, campaign: Campaign, *, secret: bool) -> tuple[str, dict[str, Ref]]:
    """The text, and the things that it mentions by the words used. Public text never names a private one."""
    mentioned: dict[str, Ref] = {}

    def shown(found: regex.Match[str]) -> str:
        page = campaign.entity(int(found["id"])) if found["type"] not in ("post", "attribute") else None
        labels = [each for each in (found["options"] or "").split("|") if each.strip() and not _OPTION.match(each)]
        if page is None or (page.secret and not secret):
            return labels[0].strip() if labels else _UNKNOWN
        words = labels[0].strip() if labels else page.name
        if page.kind:
            mentioned[words] = page.ref
        return words

    return _ATTRIBUTE.sub(_UNKNOWN, MENTION.sub(shown, text)), mentioned


def written(page: Page, campaign: Campaign, hides: Hides) -> Iterator[tuple[Passage, tuple[Ref, ...]]]:
    """Each passage, with the other things that it mentions."""
    for heading, html, secret in _sections(page):
        place = f"{page.file.name} ({heading!r})" if heading else page.file.name
        body = [
            replace(each, level=each.level + 2) if 0 < each.level < DIVISION_LEVEL else each
            for each in read_html(place, html).paragraphs
        ]
        headed = [Paragraph(heading, Role.HEADING, 2), *body] if heading and body else body
        paragraphs = []
        mentioned: dict[bool, dict[str, Ref]] = {False: {}, True: {}}
        for paragraph in with_secrets_marked(headed, hides):
            is_secret = paragraph.secret or secret or page.secret
            text, named = in_words(paragraph.text, campaign, secret=is_secret)
            mentioned[is_secret] |= named
            paragraphs.append(replace(paragraph, text=text, secret=is_secret))
        for passage in passages_of(paragraphs, page.name):
            refs = (ref for words, ref in mentioned[passage.secret].items() if words in passage.text)
            placed = passage if heading else replace(passage, locator=f"Entry, {passage.locator}")
            yield placed, tuple(ref for ref in dict.fromkeys(refs) if ref != page.ref)


def _sections(page: Page) -> Iterator[tuple[str, str, bool]]:
    record = page.record
    yield "", record.entity.entry or record.entry, False
    for posts in (record.eras, record.elements, record.entity.posts):
        for post in sorted(posts, key=lambda post: post.position):
            # An element of a quest or a timeline may go by the name of an entity.
            name = post.name or (
                f"[entity:{post.entity_id}]" if posts is record.elements and post.entity_id else "Post"
            )
            heading = ", ".join(filter(None, map(one_line, (name, post.role, post.date))))
            yield heading, post.entry, post.secret
