"""An entity's claims, arranged to be read as an article."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import groupby

from markupsafe import Markup

from api.console.lenses import in_canon
from api.console.prose import link_names
from api.console.visits import Json, Visit
from api.console.wording import sentence_case, words
from graph.contexts.naming import MOST_CHARACTERS

# By type: as its subject says it, and as its object does.
_SIDES = {
    "LEADS": ("Leads", "Led by"),
    "MEMBER_OF": ("Member of", "Members"),
    "WORKS_FOR": ("Works for", "Served by"),
    "ALLY_OF": ("Allies", "Allies"),
    "FRIEND_OF": ("Friend of", "Friends"),
    "ENEMY_OF": ("Enemies", "Enemies"),
    "RIVAL_OF": ("Rival of", "Rivals"),
    "OWNS": ("Owns", "Owned by"),
}
_BULLET = re.compile(r"\s*[-*•] +")
_LABEL = re.compile(r"([^\s:.,!?]+(?: [^\s:.,!?]+){0,3}:)( .*)")
_ARTICLE = re.compile(r"^(?:the|an?) ", re.IGNORECASE)
_LONGEST_HEADING = 90
_NAMED = in_canon("namedIn(text: $text) { name entity { id } }", "$text: String!")


@dataclass
class Ties:
    """Relationships of one type and direction, each with the entity at its other end."""

    label: str
    type: str
    rows: list[tuple[Json, Json]] = field(default_factory=list)


def ties_of(entity: Json, relationships: Iterable[Json]) -> list[Ties]:
    groups: dict[str, Ties] = {}
    for each in relationships:
        is_inward, said = each["subject"]["id"] != entity["id"], sentence_case(words(each["type"]))
        label = _SIDES.get(each["type"], (said, f"{said} {entity['name']}"))[is_inward]
        other = each["subject"] if is_inward else each["object"]
        groups.setdefault(label, Ties(label, each["type"])).rows.append((other, each))
    for group in groups.values():
        group.rows.sort(key=lambda row: _ARTICLE.sub("", row[0]["name"]).casefold())
    ranks = {type: rank for rank, type in enumerate(_SIDES)}
    return sorted(groups.values(), key=lambda group: (ranks.get(group.type, len(ranks)), group.label))


def headed(lore: Iterable[Json]) -> Iterator[tuple[str | None, str, Json]]:
    """Each note's heading and body. An import repeats a heading over all of its passages; here it is said once."""
    last = None
    for each in lore:
        first, _, rest = each["text"].partition("\n")
        has_heading = rest.strip() and first.endswith(":") and len(first) <= _LONGEST_HEADING
        heading = first[:-1] if has_heading else None
        yield (None if heading == last else heading), (rest if has_heading else each["text"]), each
        last = heading


class Linker:
    """Sets the text of one page, with links to the entities that it names."""

    def __init__(self, url: Callable[..., str], namings: list[Json], but: str | None = None) -> None:
        bearers = Counter(each["name"].casefold() for each in namings)
        self._named = [each for each in namings if bearers[each["name"].casefold()] == 1]
        self._url, self._but = url, but

    @classmethod
    async def of(cls, visit: Visit, texts: Iterable[str], but: str | None = None) -> "Linker":
        """Past the limit, a text links only what its claim refers to, and names that came before."""
        text = "\n".join(texts).strip()[:MOST_CHARACTERS]
        return cls(visit.url, (await visit.canon(_NAMED, text=text))["namedIn"] if text else [], but)

    def line(self, text: str, claim: Json | None = None) -> Markup:
        return self._link(text, self._entities(text, claim))

    def blocks(self, text: str, claim: Json | None = None) -> Markup:
        """Paragraphs and lists. Only the lines' own shape is read: users' text is never markup."""
        entities, blocks = self._entities(text, claim), []
        for is_list, lines in groupby(filter(str.strip, text.splitlines()), lambda line: bool(_BULLET.match(line))):
            if is_list:
                items = (Markup("<li>{}</li>").format(self._set(_BULLET.sub("", x, count=1), entities)) for x in lines)
                blocks.append(Markup("<ul>{}</ul>").format(Markup("\n").join(items)))
            else:
                blocks += [Markup("<p>{}</p>").format(self._set(line, entities)) for line in lines]
        return Markup("\n").join(blocks)

    def _entities(self, text: str, claim: Json | None) -> list[Json]:
        # What the claim does not refer to must be spelt as a name, or "the key" would lead to The Key.
        named = [(each["entity"]["id"], _ARTICLE.sub("", each["name"]), each["name"]) for each in self._named]
        found = [{"id": id, "name": bare, "aliases": [name]} for id, bare, name in named if bare in text]
        return [*found, *filter(None, [claim["subject"], *claim["involves"]] if claim else [])]

    def _set(self, line: str, entities: list[Json]) -> Markup:
        if labelled := _LABEL.fullmatch(line):
            return Markup("<b>{}</b>{}").format(*(self._link(part, entities) for part in labelled.groups()))
        return self._link(line, entities)

    def _link(self, text: str, entities: list[Json]) -> Markup:
        folded = text.casefold()
        here = (each for each in entities if each["id"] != self._but and each["name"].casefold() in folded)
        return link_names(text, here, self._url)
