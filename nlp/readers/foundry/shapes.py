"""A Foundry VTT journal entry as it is exported, and who may read it."""

from typing import Any

from pydantic import AliasChoices, Field

from nlp.readers.exports import Exported

_INHERIT, _NONE, _LIMITED, _OBSERVER = -1, 0, 1, 2
MARKDOWN = 2


class Ownership(Exported):
    """What every player may do. Its other keys are users' ids, which say nothing of who they are."""

    default: int | None = None


class Text(Exported):
    content: str = ""
    markdown: str = ""
    format: int = 1


class Title(Exported):
    level: int = 1


class Image(Exported):
    caption: str = ""


class Page(Exported):
    id: str = Field("", alias="_id")
    name: str = ""
    type: str = "text"
    title: Title = Title()
    text: Text = Text()
    image: Image = Image()
    src: str = ""
    system: dict[str, Any] = Field(default_factory=dict)
    category: str = ""
    sort: float = 0
    ownership: Ownership = Ownership()
    flags: dict[str, Any] = Field(default_factory=dict)


class Category(Exported):
    id: str = Field("", alias="_id")
    name: str = ""
    sort: float = 0


class Journal(Exported):
    id: str = Field("", alias="_id")
    name: str
    pages: list[Page] = Field(default_factory=list)
    categories: list[Category] = Field(default_factory=list)
    ownership: Ownership = Field(Ownership(), validation_alias=AliasChoices("ownership", "permission"))
    flags: dict[str, Any] = Field(default_factory=dict)
    # Until version 10 an entry had these in place of pages.
    content: str = ""
    img: str = ""

    def in_order(self) -> list[Page]:
        """By category, those with none last, and then as they were sorted."""
        ranks = {each.id: rank for rank, each in enumerate(sorted(self.categories, key=lambda each: each.sort))}
        pages = sorted(self.pages, key=lambda page: (ranks.get(page.category, len(ranks)), page.sort))
        if self.img:
            pages.insert(0, Page(type="image", src=self.img))
        return [Page(text=Text(content=self.content)), *pages] if self.content else pages

    @property
    def is_listed(self) -> bool:
        """Whether players see its name."""
        return (self.ownership.default or _NONE) >= _LIMITED

    def shows(self, page: Page) -> bool:
        own = page.ownership.default
        level = self.ownership.default if own in (None, _INHERIT) else own
        return self.is_listed and (level or _NONE) >= _OBSERVER
