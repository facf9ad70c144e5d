"""An entity as a wiki page, and the world's own. A long section goes on in pages of its own."""

from dataclasses import dataclass

from starlette.responses import RedirectResponse, Response

from api.console.articles import Linker, headed, ties_of
from api.console.lenses import in_canon
from api.console.problems import missing
from api.console.routing import Pages
from api.console.selections import CLAIM, EFFECT, ENTITY
from api.console.visits import PAGE, Json, Visit
from api.typed_fields import TRAITS

pages = Pages()

_PART = 100
_SAID = f"""fragment said on Claim {{ {CLAIM} ... on State {{ key value }} ... on Name {{ name isAlias }}
    ... on Memory {{ valence certainty }} ... on Axiom {{ domain }} }}"""
_VALUES = "values { key label kind visibility text number min max state { ...said } }"


@dataclass(frozen=True)
class Section:
    title: str
    field: str
    # How many of it the whole page shows.
    first: int
    nodes: str = "...said"

    def selection(self, name: str, paging: str) -> str:
        return f"{name}: {self.field}, {paging}) {{ {PAGE} nodes {{ {self.nodes} }} }}"


_OWN, _OTHERS = "where: {isOwn: true}", "where: {isOwn: false}"
_PAST = "status: [PAST, FUTURE, RETCONNED]"
_SECTIONS = {
    "lore": Section("Lore", f"claims(kinds: [CONTEXT], {_OWN}, orderBy: OLDEST", 24),
    "ties": Section("Relationships", "relationships(orderBy: OLDEST", 60),
    "axioms": Section("Laws", "claims(kinds: [AXIOM], orderBy: OLDEST", 12),
    "facts": Section("Facts", "claims(kinds: [FACT]", 20),
    "events": Section("Events", "claims(kinds: [EVENT]", 12),
    "memories": Section("Memories", f"claims(kinds: [MEMORY], {_OWN}, orderBy: IMPORTANCE", 8),
    "children": Section("Contains", "children(orderBy: NAME", 36, f"{ENTITY} visibility"),
    "recalled": Section("As others remember", f"claims(kinds: [MEMORY], {_OTHERS}", 6),
    "mentions": Section("Mentioned elsewhere", f"claims(kinds: [CONTEXT], {_OTHERS}", 6),
    "states": Section("State", "claims(kinds: [STATE]", 20),
    "past": Section("Other times, and retcons", f"claims({_PAST}", 0),
}
_WORLD_SECTIONS = {
    "axioms": Section("Laws", "claims(kinds: [AXIOM], orderBy: OLDEST", 20),
    "lore": Section("Lore", f"claims(kinds: [CONTEXT], {_OWN}, orderBy: OLDEST", 24),
    "facts": Section("Facts", f"claims(kinds: [FACT], {_OWN}", 20),
    "events": Section("Events", f"claims(kinds: [EVENT], {_OWN}", 12),
}
_HEAD = f"""{ENTITY} description aliases visibility {TRAITS} ancestors {{ {ENTITY} }} portrait {{ url visibility }}
    names: claims(kinds: [NAME], orderBy: OLDEST, first: 30) {{ nodes {{ ...said }} }}"""
_BOX = f"{_VALUES} placement: claims(kinds: [PLACEMENT], {_OWN}, first: 1) {{ nodes {{ ...said }} }}"
_HISTORY = f"""history(first: 15, after: $after) {{ {PAGE} nodes {{ commit {{ number message author createdAt }}
    effects(first: 8) {{ totalCount nodes {{ {EFFECT} }} }} }} }}"""
_GOALS = in_canon("goals(subject: $id, first: 50) { nodes { ...said } }", "$id: Mention!") + _SAID


def _selections(sections: dict[str, Section], part: str | None) -> str:
    if part:
        return sections[part].selection(part, f"first: {_PART}, after: $after")
    return " ".join(each.selection(name, f"first: {each.first}") for name, each in sections.items())


async def _read(visit: Visit, fields: str, **variables: str) -> Json:
    declared = "$id: Mention! " * ("id" in variables) + "$after: String" * ("$after" in fields)
    return await visit.canon(in_canon(fields, declared) + _SAID, after=visit.query.text("after"), **variables)


async def _entity(visit: Visit, fields: str) -> Json:
    entity = (await _read(visit, f"entity(ref: $id) {{ {_HEAD} {fields} }}", id=visit.path["id"]))["entity"]
    if entity is None:
        raise missing("page")
    return dict(entity)


async def _linker(visit: Visit, found: Json) -> Linker:
    parts = ("axioms", "facts", "events", "memories", "lore")
    texts = [each["text"] for part in parts if part in found for each in found[part]["nodes"]]
    return await Linker.of(visit, [found.get("description") or "", *texts], found.get("id"))


@pages.get("/entities/{id}")
async def article(visit: Visit) -> Response:
    part = visit.query.choice("part", *_SECTIONS)
    entity = await _entity(visit, _selections(_SECTIONS, part) + ("" if part else f" {_BOX}"))
    if entity["id"] != visit.path["id"]:
        # A name, or a duplicate that was merged. Reverting the merge gives the address back, so not for good.
        return RedirectResponse(visit.url("entities", entity["id"], part=part), 302)
    has_goals = not part and entity["facts"]["nodes"]
    goals = (await visit.canon(_GOALS, id=entity["id"]))["goals"]["nodes"] if has_goals else []
    if goals:
        shown = {each["id"] for each in goals}
        entity["facts"]["nodes"] = [each for each in entity["facts"]["nodes"] if each["id"] not in shown]
    is_written = part or goals or any(entity[name]["nodes"] for name in _SECTIONS if name != "states")
    return await visit.page(
        "entities/page.html",
        is_blank=not (is_written or entity["description"]),
        entity=entity,
        part=part,
        goals=goals,
        sections=_SECTIONS,
        prose=await _linker(visit, entity),
        ties=ties_of(entity, entity["ties"]["nodes"] if "ties" in entity else []),
        headed=headed,
    )


@pages.get("/entities/{id}/history", needs="keeper")
async def history(visit: Visit) -> Response:
    return await visit.page("entities/history.html", entity=await _entity(visit, _HISTORY))


@pages.get("/entities/world")
async def world(visit: Visit) -> Response:
    part = visit.query.choice("part", *_WORLD_SECTIONS)
    found = await _read(visit, f"{_VALUES} {_selections(_WORLD_SECTIONS, part)}")
    prose = await _linker(visit, found)
    return await visit.page(
        "entities/world.html", world=found, part=part, sections=_WORLD_SECTIONS, prose=prose, headed=headed
    )
