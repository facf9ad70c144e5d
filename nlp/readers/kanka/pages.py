"""One Kanka entity as a document: a thing, and what its file says of it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

import regex

from nlp.errors import ReadError
from nlp.readers.kanka.campaign import CUSTOM, Campaign, Page
from nlp.readers.kanka.links import PLACEMENT, Link
from nlp.readers.kanka.shapes import Attribute
from nlp.readers.kanka.texts import in_words, written
from nlp.readers.passages import Passage, Role
from nlp.readers.prose.paragraphs import Paragraph, has_words, one_line
from nlp.readers.prose.sections import with_secrets_marked
from nlp.readers.rules import Rules
from nlp.readers.secrecy import is_secret_heading
from nlp.readers.values import Alias, Cite, Document, Lore, Picture, Placed, Statement, Thing, Tie, Valued
from nlp.readers.web.markup import read_html

_TYPE_FIELDS = {"LOCATION": "locationType", "FACTION": "factionType", "ITEM": "itemType", "CONCEPT": "conceptType"}
_FIELDS = ("title", "age", "sex", "pronouns", "price", "size", "weight", "date")
_STATUSES = ("dead", "destroyed", "defunct", "extinct", "completed")
_CHARACTER_STATUSES = {1: "dead", 2: "missing"}
_ALIAS, _CHECKBOX, _SECTION, _PERSONALITY = 3, 3, 4, 2
_RANGE = regex.compile(r"\[range:[^\]]*\]")
_MARKUP = regex.compile(r"</\w+>|<br\b|<!--")
_LONGEST_VALUE, _LONGEST_TEXT = 2000, 19_000
# Under what is accepted without a person: a template is as a rule no thing of the world.
_TEMPLATE = 0.4


@dataclass
class _Sheet:
    """The fields of a file have no text to quote, so each becomes a line of a small passage."""

    is_secret: bool
    passages: list[Passage] = field(default_factory=list)
    _open: dict[tuple[str, bool], int] = field(default_factory=dict)

    def cite(self, locator: str, line: str, secret: bool = False) -> Cite:
        secret = secret or self.is_secret
        at = self._open.get((locator, secret))
        if at is None or len(self.passages[at].text) + len(line) > 600:
            at = self._open[locator, secret] = len(self.passages)
            self.passages.append(Passage(line, locator, is_prose=False, secret=secret))
        else:
            self.passages[at] = Passage(f"{self.passages[at].text}\n{line}", locator, is_prose=False, secret=secret)
        return Cite(at, line)


def read_page(
    page: Page, campaign: Campaign, links: Sequence[Link], pictures: Sequence[Picture], rules: Rules
) -> Document:
    if not has_words(page.name):
        raise ReadError(f"{page.file.name} cannot be read at 'entity.name': it has no name.")
    sheet = _Sheet(page.secret)
    things = tuple(_things(page, sheet))
    statements = [*(_stated(link, sheet) for link in links), *(_states(page, campaign, sheet, rules) if things else ())]
    for passage, mentioned in written(page, campaign, rules.hides_heading):
        sheet.passages.append(passage)
        if start := [block.start for block in passage.blocks if block.role is not Role.HEADING][:1]:
            text = passage.text[start[0] :]
            statements.append(Lore(text, Cite(len(sheet.passages) - 1, text), page.ref if things else None, mentioned))
    return Document(
        page.name,
        tuple(sheet.passages),
        "kanka",
        things,
        tuple(statements),
        tuple(pictures),
        # A thing's own file says outright what a journal leaves to be found.
        is_extracted=not things,
        secret=page.secret or None,
        # The file holds more than is read here, such as private reminders and map markers.
        withholds=True,
    )


def _things(page: Page, sheet: _Sheet) -> Iterator[Thing]:
    entity = page.record.entity
    own_type = one_line(entity.type or page.record.type)[:100]
    words = ", ".join(filter(None, ("" if page.type == CUSTOM else page.type, own_type)))
    cite = sheet.cite("Name", f"{page.name} ({words})" if words else page.name)
    if page.kind is None:
        return
    names = [(one_line(asset.name)[:200], asset.secret) for asset in entity.assets if asset.type_id == _ALIAS]
    aliases = [
        Alias(name, sheet.cite("Name", f"Also called: {name}", secret)) for name, secret in names if has_words(name)
    ]
    sort = own_type or (page.type if page.type not in (CUSTOM, "location", "item") else "")
    yield Thing(
        page.name,
        page.kind,
        cite,
        page.ref.key,
        tuple(aliases),
        fields={_TYPE_FIELDS[page.kind]: sort} if sort and page.kind in _TYPE_FIELDS else {},
        is_kind_a_guess=page.type == CUSTOM,
        confidence=_TEMPLATE if entity.is_template else 1.0,
    )


def _stated(link: Link, sheet: _Sheet) -> Statement:
    remark = f" ({link.remark[:200]})" if link.remark else ""
    cite = sheet.cite("Connections", f"{link.subject.name} - {link.label}: {link.object.name}{remark}", link.secret)
    if link.type == PLACEMENT:
        return Placed(link.subject, link.object, cite)
    return Tie(link.subject, link.type, link.object, cite, link.weight)


def _states(page: Page, campaign: Campaign, sheet: _Sheet, rules: Rules) -> Iterator[Statement]:
    for locator, name, html, is_private in _values(page):
        key = one_line(_RANGE.sub("", name)).rstrip(":")[:100]
        is_html = _MARKUP.search(html)
        paragraphs = read_html(f"{page.file.name} ({key!r})", html).paragraphs if is_html else [Paragraph(html)]
        is_marked = any(each.secret for each in with_secrets_marked(paragraphs) if not each.is_heading)
        secret = is_private or page.secret or rules.hides_field(key) or is_marked
        plain = " ".join(each.text for each in paragraphs)
        value = one_line(in_words(plain, campaign, secret=secret)[0])[:_LONGEST_TEXT]
        if has_words(key) and has_words(value):
            cite = sheet.cite(locator, f"{key}: {value}", secret)
            yield (
                Valued(page.ref, key, value, cite) if len(value) <= _LONGEST_VALUE else Lore(cite.quote, cite, page.ref)
            )


def _values(page: Page) -> Iterator[tuple[str, str, str, bool]]:
    record = page.record
    for name in _FIELDS:
        yield "Fields", name, getattr(record, name), False
    status = _CHARACTER_STATUSES.get(record.status_id, "") if page.type == "character" else ""
    yield "Fields", "status", next((name for name in _STATUSES if getattr(record, f"is_{name}")), status), False
    for trait in record.character_traits:
        is_veiled = trait.section_id == _PERSONALITY and not record.is_personality_visible
        yield "Traits", trait.name, _value(trait), trait.secret or is_veiled
    in_secret_section = False
    for attribute in sorted(record.entity.entity_attributes, key=lambda each: each.default_order):
        if attribute.type_id == _SECTION:
            in_secret_section = is_secret_heading(attribute.name)
            continue
        secret = attribute.secret or attribute.is_hidden or record.entity.is_attributes_private or in_secret_section
        yield "Attributes", attribute.name, _value(attribute), secret


def _value(attribute: Attribute) -> str:
    if attribute.type_id == _CHECKBOX or isinstance(attribute.value, bool):
        return "no" if attribute.value in ("", "0", "off", False) else "yes"
    return attribute.value
