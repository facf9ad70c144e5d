"""What the changes to who knows something do, in the model."""

from tests.promises.model.audiences import PUBLIC, Telling, news_in, tellings
from tests.promises.model.draft import refuse_if
from tests.promises.model.times import start
from tests.promises.model.values import SYMMETRIC


def _when(draft, change):
    date = change.get("at")
    return start(date) if date else draft.clock, date


def reveal(draft, change):
    claim = draft.claim(change["claim"], or_retconned=True)
    draft.touches.add(claim.id)
    draft.tell(claim, tellings(draft.characters(change["to"]) or PUBLIC, *_when(draft, change)))


def _is_its_own(claim, entity):
    mutual = claim.kind == "RELATIONSHIP" and claim.text in SYMMETRIC
    return claim.kind != "MEMORY" and entity in (claim.about if mutual else {claim.subject})


def _chosen_claims(draft, change):
    return [draft.claim(id, or_retconned=True) for id in change.get("claims", ())]


def reveal_selection(draft, change):
    moment, date = _when(draft, change)
    told = tellings(draft.characters(change["characters"]) or PUBLIC, moment, date)
    entities = list(map(draft.bind, change.get("entities", ())))
    draft.touches.update(("about", entity) for entity in entities)
    own = [claim for entity in entities for claim in draft.standing() if _is_its_own(claim, entity)]
    for claim in own + _chosen_claims(draft, change):
        if claim.audience_at(moment) is not PUBLIC:
            for value in (claim, *draft.endings(claim)):
                draft.tell(value, told)


def conceal_selection(draft, change):
    characters = draft.characters(change["characters"])
    names = [name for mention in change.get("entities", ()) for name in draft.names(draft.bind(mention))]
    for claim in names + _chosen_claims(draft, change):
        refuse_if(characters and claim.audience_at(draft.clock) is PUBLIC, "INVALID")
        left = [each for each in claim.told if characters and each.hearer not in characters]
        draft.put(claim, told=news_in([*left, Telling(claim.subject)] if claim.kind == "MEMORY" else left))


TELLING_CHANGES = {"reveal": reveal, "revealSelection": reveal_selection, "concealSelection": conceal_selection}
