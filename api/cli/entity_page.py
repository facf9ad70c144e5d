"""All that a view holds about one entity, as a page to read."""

from api.cli.client import PAGE, Client, Json
from api.cli.effects import EVIDENCE, label, names, noted, show_evidence, spelt
from api.cli.lookup import in_canon
from api.cli.output import heading, paragraph, properties, say
from api.cli.presence_blocks import PRESENCE, block_table, presence_now
from api.cli.value_page import VALUE, value_table
from api.typed_fields import FIELDS, TRAITS


def _query(variables: str, fields: str) -> str:
    return in_canon(f"entity(ref: $entity) {{ {fields} }}", f"$entity: Mention! {variables}")


_ENTITY = _query(
    "",
    f"""id kind name aliases description visibility archetype {{ id name }} ancestors {{ id name }}
    {TRAITS} values {{ {VALUE} }} ... on Character {{ {PRESENCE} }}""",
)
_CHILDREN = _query(
    "$first: Int, $after: String", f"children(first: $first, after: $after) {{ {PAGE} nodes {{ id name }} }}"
)
_CLAIMS = _query(
    "$status: [ClaimStatus!], $first: Int, $after: String",
    f"""claims(status: $status, orderBy: OLDEST, first: $first, after: $after) {{ {PAGE} nodes {{
        id kind status text terms visibility retconReason subject {{ id name }} knownTo {{ id name }}
        validFrom validUntil revelations {{ to {{ id name }} at }} provenance {{ commit author {EVIDENCE} }}
        ... on Relationship {{ type weight }} ... on State {{ key value }} ... on Axiom {{ domain }}
        ... on Memory {{ importance valence certainty }} }} }}""",
)
_PATH = "universe.canon.entity"

_OF_KIND = {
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
_OF_STATUS = {"FUTURE": "Yet to come", "PAST": "No longer true", "RETCONNED": "Never true"}
_REMEMBERED = "Remembered by"


def read_entity(client: Client, view: Json, entity: str, with_past: bool) -> Json:
    status = ["CURRENT", *(_OF_STATUS if with_past else ["FUTURE"])]
    found: Json = client.read(_ENTITY, _PATH, entity=entity, **view)
    return found | {
        "children": client.pages(_CHILDREN, f"{_PATH}.children", entity=entity, **view).nodes,
        "claims": client.pages(_CLAIMS, f"{_PATH}.claims", entity=entity, status=status, **view).nodes,
    }


def show_entity(entity: Json) -> None:
    kind = ("secret " if entity["visibility"] == "SECRET" else "") + entity["kind"].lower()
    say(f"{entity['name']} ({kind})", style="bold")
    if entity["description"]:
        paragraph(entity["description"])
    say()
    fields = [
        (label(name).capitalize(), spelt(entity[name])) for name in FIELDS.split() if entity.get(name) is not None
    ]
    properties(
        [
            ("Id", entity["id"]),
            ("Also called", ", ".join(entity["aliases"])),
            ("Archetype", entity["archetype"] and entity["archetype"]["name"]),
            *fields,
            ("In", " > ".join(each["name"] for each in reversed(entity["ancestors"]))),
            ("Holds", names(entity["children"])),
        ]
    )
    if entity["values"]:
        heading("Values")
        value_table(entity["values"], 2)
    if presence := entity.get("presence"):
        heading(f"Presence ({presence_now(presence)})")
        block_table(presence)
    sections: dict[str, list[Json]] = {title: [] for title in (*_OF_KIND.values(), _REMEMBERED, *_OF_STATUS.values())}
    for claim in entity["claims"]:
        is_its_own = (claim["subject"] or {}).get("id") == entity["id"]
        if claim["kind"] == "PLACEMENT" and not is_its_own:
            continue  # What it holds is listed above.
        is_remembered = claim["kind"] == "MEMORY" and not is_its_own
        if is_remembered:
            claim = claim | {"text": f"{claim['subject']['name']}: {claim['text']}"}
        title = _OF_STATUS.get(claim["status"]) or (_REMEMBERED if is_remembered else _OF_KIND[claim["kind"]])
        sections[title].append(claim)
    previous = None
    for title, claims in sections.items():
        if claims:
            heading(title)
        for claim in claims:
            paragraph(noted(claim), 2, lead=f"{claim['id']}  ")
            evidence = claim["provenance"]["evidence"]
            # The change that makes an entity gives its names and its place one and the same quotation.
            if evidence != previous or claim["kind"] not in ("NAME", "PLACEMENT"):
                show_evidence(evidence, len(claim["id"]) + 6)
            previous = evidence
