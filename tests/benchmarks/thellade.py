"""What must hold once the Thellade vault has been imported as public. It reads the notes by rules of its own."""

import re
from collections import Counter

import yaml

from nlp.names import name_key, words

_THINGS = ("01 World", "02 Factions", "03 Entities")
_PLUGINS = re.compile(r"INPUT\[|VIEW\[|dataview|dv\.view|=this\.|TABLE without id|meta-bind|<%", re.IGNORECASE)
_SECRET_SECTION = re.compile(r"^(#+)[^\n]*(?:GM Notes|Secrets and Clues)[^\n]*\n(.*?)(?=^#+ |\Z)", re.S | re.M)
_LINK_TARGET = re.compile(r"\[\[[^\]|]*[|/]")


def every(world, connection, fields, within="canon { %s }"):
    after = ""
    while True:
        asked = f"{connection}(first: 500{after}) {{ nodes {{ {fields} }} pageInfo {{ hasNextPage endCursor }} }}"
        reply = world.universe(within % asked)
        page = reply.get("canon", reply)[connection]
        yield from page["nodes"]
        if not page["pageInfo"]["hasNextPage"]:
            return
        after = f', after: "{page["pageInfo"]["endCursor"]}"'


def phrases(text):
    its = words(_LINK_TARGET.sub("", text))
    return {" ".join(its[at : at + 6]) for at in range(len(its) - 5)}


def front_matter(text):
    found = re.match(r"---\n(.*?)\n---", text, re.S)
    try:
        return (found and yaml.load(found[1], yaml.CSafeLoader)) or {}
    except yaml.YAMLError:
        return {}


def check(bench, world, folder, report):
    notes = {path: path.read_text(encoding="utf-8") for path in folder.rglob("*.md")}
    entities = list(every(world, "entities", "name aliases"))
    names = Counter(name_key(each["name"]) for each in entities)
    # An index has no tags, a drawing is no note, and one file has no name.
    tagged = (path for path in notes if "excalidraw" not in (front_matter(notes[path]).get("tags") or ["excalidraw"]))
    things = [path for path in tagged if path.relative_to(folder).parts[0] in _THINGS and path.name != ".md"]
    missing = Counter(name_key(path.stem) for path in things) - names
    counts = f"{len(entities):,} entities, {report['leftOpen']} changes open, {len(report['skipped'])} notes skipped"
    bench.check("An entity for each note on a place, faction or being", not missing, f"{counts}; lacking {[*missing]}")

    called = {
        (name_key(each["name"]), name_key(alias)) for each in entities for alias in (each["name"], *each["aliases"])
    }
    given = ((path, front_matter(notes[path]).get("aliases") or []) for path in things)
    aliases = [(path.stem, str(it)) for path, its in given for it in (its if isinstance(its, list) else [its]) if it]
    lacking = [alias for name, alias in aliases if (name_key(name), name_key(alias)) not in called]
    taken = [alias for alias in lacking if name_key(alias) in {key for _, key in called}]
    figures = f"{len(aliases) - len(lacking)} of {len(aliases)}; lacking {lacking}, of which another has {taken}"
    bench.check("Aliases resolve, unless another entity has them", lacking == taken, figures)
    ties = world.claims("Nerys Vael", "RELATIONSHIP")
    bench.check("Nerys Vael is a Mistwalker", any(re.search("member of .*Mistwalkers", each["text"]) for each in ties))
    bench.check("The two Dellos stay two", names["dello"] == 2)

    claims = list(every(world, "claims", "text ... on Relationship { type }"))
    types = Counter(each.get("type") for each in claims)
    sides = {name: types[name] for name in ("ALLY_OF", "ENEMY_OF", "RIVAL_OF")}
    bench.check("Allies, enemies and rivals are ties", all(sides.values()), sides)
    bench.check(
        "No plugin's text in a claim", not any(_PLUGINS.search(it["text"]) for it in claims), f"{len(claims):,} claims"
    )
    _check_secrets(bench, world.player(), notes)


def _check_secrets(bench, player, notes):
    """A phrase is secret if it is in a GM's section of these notes, and nowhere in any note outside such sections."""
    guarded = [path for path in notes if path.name in ("Boba.md", "Mangagoy.md") or "Session Notes" in str(path)]
    secrets = {
        each for path in guarded for found in _SECRET_SECTION.finditer(notes[path]) for each in phrases(found[2])
    }
    for text in notes.values():
        secrets -= phrases(_SECRET_SECTION.sub("", text))
    sources = list(every(player, "sources", "title original { name } passages(first: 500) { nodes { text } }", "%s"))
    seen = [passage["text"] for each in sources for passage in each["passages"]["nodes"]]
    claims = list(every(player, "claims", "kind text provenance { evidence { quote } }"))
    uncited = [each["text"] for each in claims if not each["provenance"]["evidence"]]
    bench.check("Each claim that a player has cites text that they may read", not uncited, uncited[:3])
    # "X is a member of Y" is Canonry's own wording, which a secret about someone else may share.
    seen += [each["text"] for each in claims if each["kind"] != "RELATIONSHIP"]
    seen += [each["description"] or "" for each in every(player, "entities", "description")]
    for phrase in sorted(secrets)[:: max(len(secrets) // 20, 1)]:
        hits = player.canon("search(text: $text) { passage { text } claim { text } }", text=("String!", phrase))
        seen += [(hit["passage"] or hit["claim"] or {"text": ""})["text"] for hit in hits["search"]]
    leaks = {each for text in seen for each in phrases(text) & secrets}
    bench.check("A player gets Boba's public text", any("teeters on the edge of controlled chaos" in it for it in seen))
    bench.check("and no secret phrase", secrets and not leaks, f"{len(leaks)} of {len(secrets):,} {sorted(leaks)[:3]}")
    with_secrets = {path.name for path in guarded if any(phrases(notes[path]) & secrets)}
    files = [each["original"]["name"] for each in sources if each["original"]]
    bench.check("nor those notes' files", with_secrets.isdisjoint(files), f"{len(with_secrets)} notes")
