"""What the model expects a viewer to read: the world that their visible claims alone would make."""

from tests.promises.model.snapshot import PUBLIC, Claim, Entity, Snapshot, name_key

STATE_KEYS = ("mood", "current_task")


def seen_by(snapshot, character):
    """The part of a snapshot that a character's player has, and who they are in it."""
    knower = snapshot.survivor(character)
    heard = Snapshot(
        (id, value)
        for id, value in snapshot.items()
        if isinstance(value, Entity) or value.audience is PUBLIC or knower in value.audience
    )
    visible = set(heard.entities())
    seen = Snapshot(
        (id, value) for id, value in heard.items() if not isinstance(value, Claim) or value.about <= visible
    )
    return seen, {knower} & visible


def _visibility(audience):
    return "PUBLIC" if audience is PUBLIC else "SECRET"


def _status(view, claim):
    if claim.retconned:
        return "RETCONNED"
    return "PAST" if view.endings(claim) or (claim.slot and view.holder(claim.slot) != claim) else "CURRENT"


def _parents(view):
    unseated = {min(loop, key=lambda claim: claim.order).subject for loop in view.on_loops().values()}
    return {child: claim.others[0] for child, claim in view.placements().items() if child not in unseated}


def _aliases(view, entity):
    spellings = {}
    for name in view.names_in_use(entity):
        spellings.setdefault(name_key(name.text), name.text)
    return list(spellings.values())[1:]


def newest_first(view):
    return sorted(view.all(Claim), key=lambda claim: claim.order, reverse=True)


def answer(snapshot, character, real_id):
    """In the shape of `readings.read`. A `character` of None is the keeper."""
    view, knowers = seen_by(snapshot, character) if character else (snapshot, set(snapshot.entities()))
    claims, parents = newest_first(view), _parents(view)
    statuses = {claim.id: _status(view, claim) for claim in claims}
    entities = sorted(view.entities(), key=lambda entity: (view.names(entity)[0].text.lower(), real_id(entity)))

    def ancestors(entity):
        return [parents[entity], *ancestors(parents[entity])] if entity in parents else []

    def of_entity(entity):
        about = [claim for claim in claims if entity in claim.about]
        states = {key: view.holder((entity, "STATE", key)) for key in STATE_KEYS}
        return {
            "id": entity,
            "kind": view[entity].kind,
            "name": view.names(entity)[0].text,
            "aliases": _aliases(view, entity),
            "visibility": _visibility(view.audience_of(entity)),
            "parent": parents.get(entity),
            "ancestors": ancestors(entity),
            "children": [child for child in entities if parents.get(child) == entity],
            "relationships": [c.id for c in about if c.kind == "RELATIONSHIP" and statuses[c.id] == "CURRENT"],
            "claims": [claim.id for claim in about if statuses[claim.id] == "PAST"],
        } | {key: claim and claim.id for key, claim in states.items()}

    def of_claim(claim):
        rivals = view.in_slot(claim.slot) if claim.slot and not claim.retconned else []
        return {
            "id": claim.id,
            "kind": claim.kind,
            "status": statuses[claim.id],
            "visibility": _visibility(claim.audience),
            "knownTo": sorted(knowers & (claim.audience or set()), key=real_id),
            "subject": claim.subject,
            "involves": [other for other in claim.others if other != claim.subject],
            "supersedes": next((rival.id for rival in rivals if rival.rank < claim.rank), None),
            "says": claim.text,
            "key": claim.key,
            "isAlias": claim.is_alias,
        }

    return {
        "entities": list(map(of_entity, entities)),
        "claims": list(map(of_claim, claims)),
        "totals": [len(entities), list(statuses.values()).count("CURRENT")],
    }


def projection(snapshot):
    """In the shape of `readings.projection`, but for the order."""
    ties = [claim for claim in snapshot.standing() if claim.kind == "RELATIONSHIP" and not snapshot.endings(claim)]
    nodes = [
        [
            entity,
            sorted(["Entity", "Identity", snapshot[entity].kind.title()]),
            snapshot.names(entity)[0].text,
            _aliases(snapshot, entity),
            snapshot.audience_of(entity) is not PUBLIC,
        ]
        for entity in snapshot.entities()
    ]
    edges = [
        [claim.id, claim.subject, claim.text or "INSIDE", claim.others[0], claim.audience is not PUBLIC]
        for claim in (*ties, *snapshot.placements().values())
    ]
    return nodes + edges
