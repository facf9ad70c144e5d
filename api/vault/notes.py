"""The text of every note of a vault."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import PurePosixPath

from api.typed_fields import TYPED_FIELDS
from api.vault.claim_lines import claim_lines, dates, entities_of, subject_of
from api.vault.linking import Links
from api.vault.markdown import front_matter, label, plain, wikilink
from api.vault.paths import FOLDERS
from api.vault.reading import Json, World
from api.vault.timeline_note import TIMELINE, timeline_blocks
from api.vault.value_lines import value_lines
from nlp.progress import Progress, silent

INDEX = "Index.md"
_SECTIONS = {
    "NAME": "Names",
    "PLACEMENT": "Place",
    "STATE": "State",
    "RELATIONSHIP": "Relationships",
    "AXIOM": "Axioms",
    "FACT": "Facts",
    "CONTEXT": "Context",
    "EVENT": "Events",
    "MEMORY": "Memories",
}
_CONTENTS, _REMEMBERED = "Contents", "Remembered by"
_ORDER = ("Names", "Place", _CONTENTS, *list(_SECTIONS.values())[2:], _REMEMBERED)
# Every note of a very deep tree would otherwise repeat most of it.
_LONGEST_TRAIL = 12


def write_notes(world: World, progress: Progress = silent) -> dict[str, str]:
    """Each note's path and text."""
    links = Links(world.entities)
    about: defaultdict[str, list[Json]] = defaultdict(list)
    lore: defaultdict[str, list[str]] = defaultdict(list)
    values = [*world.values, *(value for entity in world.entities.values() for value in entity["values"])]
    held = {value["state"]["id"] for value in values if value["state"]}
    states = {claim["id"]: claim for claim in world.claims if claim["id"] in held}
    for claim in (each for each in world.claims if each["id"] not in held):
        for uid in entities_of(claim):
            about[uid].append(claim)
        if not claim["subject"]:
            lore[_section(claim)] += claim_lines(claim, None, links)
    contents: defaultdict[str, list[str]] = defaultdict(list)
    for uid, entity in world.entities.items():
        if entity["parent"]:
            contents[entity["parent"]["id"]].append(uid)

    notes = {f"Lore/{title}.md": _note([f"# {title}", "\n".join(lore[title])]) for title in sorted(lore)}
    if timeline := timeline_blocks(world, links):
        notes[TIMELINE] = _note(timeline)
    notes[INDEX] = _index(world, links, states, list(notes))
    for done, uid in enumerate(world.entities, 1):
        notes[links.paths[uid]] = _entity_note(world, links, uid, about[uid], states, contents[uid])
        progress("Composing notes", done, len(world.entities))
    return notes


def _section(claim: Json) -> str:
    return _SECTIONS.get(claim["kind"]) or str(claim["kind"]).capitalize()


def _note(blocks: Iterable[str]) -> str:
    return "\n\n".join(filter(None, blocks)) + "\n"


def _paragraphs(text: str | None, here: str | None, links: Links) -> list[str]:
    return [links.text(line, here)[0] for line in (text or "").splitlines()]


def _index(world: World, links: Links, states: Mapping[str, Json], lore: Sequence[str]) -> str:
    if world.sees_all or world.is_public:
        audience = "The keeper's copy: it holds every secret." if world.sees_all else "What everyone knows."
    else:
        audience = f"What {links.to(world.knower) if world.knower else 'one character'} knows or believes."
    if world.at is not None:
        audience += f" As it stands at {plain(world.at)}."
    blocks = [f"# {plain(world.name)}", f"*{audience}*", *_paragraphs(world.description, None, links)]
    if values := "\n".join(value_lines(world.values, states, None, links)):
        blocks += ["## State", values]
    if lore:
        blocks += ["## Lore", "\n".join(f"- {wikilink(path, PurePosixPath(path).stem)}" for path in lore)]
    for kind, folder in FOLDERS.items():
        if uids := links.in_order(uid for uid, entity in world.entities.items() if entity["kind"] == kind):
            blocks += [f"## {folder}", "\n".join(_listed(world, links, uid) for uid in uids)]
    return _note(blocks)


def _listed(world: World, links: Links, uid: str) -> str:
    parent = world.entities[uid]["parent"]
    return f"- {links.to(uid)}" + (f", in {plain(world.entities[parent['id']]['name'])}" if parent else "")


def _entity_note(
    world: World, links: Links, uid: str, claims: Sequence[Json], states: Mapping[str, Json], contents: Sequence[str]
) -> str:
    entity = world.entities[uid]
    sections: dict[str, list[str]] = {title: [] for title in _ORDER}
    sections[_CONTENTS] = [f"- {links.to(each)}" for each in links.in_order(contents)]
    sections["State"] = list(value_lines(entity["values"], states, uid, links))
    for claim in _quoted_once(claims, uid):
        if _adds_something(claim, entity):
            title = _REMEMBERED if claim["kind"] == "MEMORY" and subject_of(claim) != uid else _section(claim)
            sections.setdefault(title, []).extend(claim_lines(claim, uid, links))
    return _note(
        [
            _properties(entity, links),
            f"# {plain(entity['name'])}",
            _trail(world, links, uid),
            *_paragraphs(entity["description"], uid, links),
            *(block for title, lines in sections.items() if lines for block in (f"## {title}", "\n".join(lines))),
        ]
    )


def _quoted_once(claims: Iterable[Json], uid: str) -> Iterator[Json]:
    """The change that makes an entity gives its names and its place one and the same evidence."""
    shown: list[Json] = []
    for claim in claims:
        if claim["kind"] in ("NAME", "PLACEMENT") and subject_of(claim) == uid:
            fresh = [each for each in claim["provenance"]["evidence"] if each not in shown]
            shown += fresh
            claim = claim | {"provenance": {"evidence": fresh}}
        yield claim


def _adds_something(claim: Json, entity: Json) -> bool:
    """The title, the trail and the contents give names and places, but not their evidence, dates or audience."""
    is_notable = bool(claim["provenance"]["evidence"] or dates(claim)) or claim["visibility"] != entity["visibility"]
    match claim["kind"]:
        case "NAME":
            return claim["isAlias"] or is_notable
        case "PLACEMENT":
            # On a loop, a placement that holds may still not count.
            counts = claim["involves"] == ([entity["parent"]] if entity["parent"] else [])
            return subject_of(claim) == entity["id"] and counts and is_notable
        case _:
            return True


def _properties(entity: Json, links: Links) -> str:
    typed = {
        re.sub(r"(?=[A-Z])", "_", name).lower(): _typed(name, entity[name])
        for name in TYPED_FIELDS[entity["kind"].capitalize()]
    }
    # Obsidian finds a note by its file's name and its aliases, so a name that the file could not keep is one too.
    is_respelt = links.paths[entity["id"]].rpartition("/")[2] != f"{entity['name']}.md"
    return front_matter(
        {
            "aliases": list(dict.fromkeys(map(label, [entity["name"]] * is_respelt + entity["aliases"]))),
            "kind": entity["kind"].lower(),
            **typed,
            "archetype": entity["archetype"] and label(entity["archetype"]["name"]),
            "parent": entity["parent"] and links.to(entity["parent"]["id"]),
            "secret": entity["visibility"] == "SECRET" or None,
        }
    )


def _typed(name: str, value: str | bool | None) -> str | bool | None:
    if not isinstance(value, str):
        return value
    return label(value) if name.endswith("Type") else value.lower()


def _trail(world: World, links: Links, uid: str) -> str:
    above: list[str] = []
    while (parent := world.entities[uid]["parent"]) and len(above) < _LONGEST_TRAIL:
        above.append(uid := parent["id"])
    return "In " + " › ".join(["…"] * bool(parent) + [links.to(each) for each in reversed(above)]) if above else ""
