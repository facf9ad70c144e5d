"""What the model expects a viewer to read: the world that their visible claims alone would make."""

from tests.promises.model.audiences import EVERYONE, PUBLIC
from tests.promises.model.times import ALWAYS, day, days, start
from tests.promises.model.values import name_key
from tests.promises.model.view import View

STATE_KEYS = ("mood", "current_task")


def _visibility(audience):
    return "PUBLIC" if audience is PUBLIC else "SECRET"


def _status(view, claim):
    if claim.retconned:
        return "RETCONNED"
    if claim.moment > view.at:
        return "FUTURE"
    is_over = view.has_ended(claim, view.at) or (claim.slot and view.last(claim.slot, view.at) != claim)
    return "PAST" if is_over else "CURRENT"


def _valid_until(view, claim, rivals):
    """The date of the first thing to stop it. Of several on one day, the most exact."""
    stops = [(start(claim.until), claim.until)] if claim.until else []
    stops += [(ending.moment, ending.date) for ending in view.endings(claim)]
    above = [rival for rival in reversed(rivals) if rival.height > claim.height]
    # What a merge put beneath an earlier placement never held, and so has no end.
    stops += [
        (rival.moment, rival.date if rival.moment >= claim.moment else None)
        for rival in (above if claim.is_beneath else above[:1])
    ]
    first = min((moment for moment, _ in stops), default=None)
    dates = [date for moment, date in stops if moment == first and date]
    return min(dates, key=lambda date: len(days(date)), default=None)


def _knowers(view):
    """A character whose names are all concealed from them still has their secrets, but is not listed."""
    return view.knowers.intersection(view.entities())


def _revelations(view, claim, real_id):
    hearers = {EVERYONE, *_knowers(view)}
    told = (each for each in claim.told if each.moment != ALWAYS and (view.is_whole or each.moment <= view.heard))
    found = [
        {"to": None if each.hearer == EVERYONE else each.hearer, "at": each.date}
        for each in told
        if each.hearer in hearers
    ]
    return sorted(found, key=lambda each: real_id(each["to"]) or "")


def _parents(view):
    loops = view.on_loops().values()
    unseated = {min(loop, key=lambda claim: (claim.moment, claim.order)).subject for loop in loops}
    return {child: claim.others[0] for child, claim in view.placements().items() if child not in unseated}


def _aliases(view, entity):
    name, *others = view.names_in_use(entity)
    spellings = {name_key(name.text): name.text}
    for other in others:
        if other.moment <= view.at and view.hears(other, view.heard):
            spellings.setdefault(name_key(other.text), other.text)
    return list(spellings.values())[1:]


def answer(view, mentions, real_id):
    """In the shape of `readings.read`."""
    parents, statuses = _parents(view), {claim.id: _status(view, claim) for claim in view.claims}
    entities = sorted(view.entities(), key=lambda entity: (view.names(entity)[0].text.lower(), real_id(entity)))

    def ancestors(entity):
        return [parents[entity], *ancestors(parents[entity])] if entity in parents else []

    def of_entity(entity):
        about = [claim for claim in view.claims if entity in claim.about]
        states = {key: view.holder((entity, "STATE", key), view.at) for key in STATE_KEYS}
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
            "claims": [claim.id for claim in about if statuses[claim.id] in ("PAST", "FUTURE")],
        } | {key: claim and claim.id for key, claim in states.items()}

    def of_claim(claim):
        rivals = view.in_slot(claim.slot) if claim.slot and not claim.retconned else []
        audience = claim.audience_at(view.heard)
        return {
            "id": claim.id,
            "kind": claim.kind,
            "status": statuses[claim.id],
            "visibility": _visibility(audience),
            "knownTo": sorted(_knowers(view) & (audience or set()), key=real_id),
            "revelations": _revelations(view, claim, real_id),
            "validFrom": claim.date,
            "validUntil": _valid_until(view, claim, rivals),
            "subject": claim.subject,
            "involves": [other for other in claim.others if other != claim.subject],
            "supersedes": next((rival.id for rival in rivals if rival.height < claim.height), None),
            "says": claim.text,
            "key": claim.key,
            "isAlias": claim.is_alias,
        }

    return {
        "clock": day(view.clock),
        "claims": list(map(of_claim, view.claims)),
        "entities": list(map(of_entity, entities)),
        "totals": [len(entities), list(statuses.values()).count("CURRENT")],
        "meant": [[mention, sorted(view.named(mention), key=real_id)] for mention in mentions],
    }


def projection(snapshot):
    """In the shape of `readings.projection`, but for the order."""
    view = View(snapshot)
    ties = [claim for claim in view.claims if claim.kind == "RELATIONSHIP" and _status(view, claim) == "CURRENT"]
    nodes = [
        [
            entity,
            sorted(["Entity", "Identity", view[entity].kind.title()]),
            view.names(entity)[0].text,
            _aliases(view, entity),
            view.audience_of(entity) is not PUBLIC,
        ]
        for entity in view.entities()
    ]
    edges = [
        [claim.id, claim.subject, claim.text or "INSIDE", claim.others[0], claim.audience_at(view.clock) is not PUBLIC]
        for claim in (*ties, *view.placements().values())
    ]
    return nodes + edges
