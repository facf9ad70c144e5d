"""Changes to who knows something."""

from collections.abc import Iterable, Sequence

from cypher.statements import statement
from graph.canon.audience import EVERYONE, Audience, Revelation, told
from graph.canon.claims import Claim, Memory, Name, Relationship
from graph.canon.records import Attributed, Ending, SourceAudience, Told
from graph.canon.vocabulary import SYMMETRIC
from graph.errors import ErrorCode, listed, quoted, refusal
from graph.evidence.reads import sources_by_id, still_said
from graph.gate.changes import Reveal, Selection
from graph.gate.lookups import By
from graph.gate.rules import valuing
from graph.gate.rules.crediting import Credits
from graph.gate.rules.disclosing import disclosed, unknown_to
from graph.gate.step import Step
from graph.library.traits import EntityKind

_EXTRACTED_FROM = statement("queries/draft/extracted_from")
_MOST_WORDED = 3
_SEALED = "Who sees a declared value or ending follows from its declaration."


def reveal(step: Step, change: Reveal) -> str:
    record = _claim_or_ending(step, change.claim, "claim")
    audience = _hearers(step, change.to, change.party, "to") or EVERYONE
    news, when = _news(step, audience, change.at)
    step.touches.add(f"record:{record.uid}")
    if valuing.is_sealed(step, record):
        raise refusal(ErrorCode.INVALID, f"{_SEALED} Declare it again with another visibility.", "claim")
    _tell(step, record, [*record.revelations, *news])
    whom = step.whom(audience) + when
    if isinstance(record, Ending):
        return f"Reveal to {whom} that this ended: {step.sentence(step.claim(record.claim))}"
    if isinstance(record, Claim):
        return f"Reveal to {whom}: {step.sentence(record)}{_caveat(step, [record], audience)}"
    return f"Reveal to {whom}: {record.line(step.show)}"


def reveal_selection(step: Step, change: Selection) -> str:
    audience = _hearers(step, change.characters, change.party, "characters") or EVERYONE
    news, when = _news(step, audience, change.at)
    if change.sources and news[0].moment > step.draft.clock.instant and step.draft.clock.is_set:
        raise refusal(ErrorCode.INVALID, "A source is outside the story, and cannot be revealed for later.", "at")
    chosen, said, what = _selected(step, change, revealing=True)
    claims = [each for each in (*chosen, *(it for its in said.values() for it in its)) if isinstance(each, Claim)]
    step.draft.load(By.ENTITY, (uid for claim in claims for uid in claim.entities))
    files = Credits(step, audience)
    extracted, held = disclosed(files, said)
    records = list({each.uid: each for each in (*chosen, *extracted)}.values())
    outright = unknown_to(step, audience, (str(each.subject) for each in chosen if isinstance(each, Name)))
    introduced = unknown_to(step, audience, (str(each.subject) for each in extracted if isinstance(each, Name)))
    for record in records:
        # Told of a claim but not of its ending, they would take it for current.
        for each in (
            record,
            *(
                step.draft.endings(record)
                if isinstance(record, Claim) and record.audience_at(news[0].moment).secret
                else ()
            ),
        ):
            told_now = map(Revelation, audience.hearers) if isinstance(each, SourceAudience) else news
            _tell(step, each, [*each.revelations, *told_now])
    on_purpose = {each.uid for each in outright}
    notes = [
        files.withhold(each for each in introduced if each.uid not in on_purpose),
        files.warning(outright),
        f". Held back, for using a secret name: {_counted(held)}" if held else "",
    ]
    caveat = _caveat(step, [each for each in records if isinstance(each, Claim)], audience)
    return f"Reveal {what} to {step.whom(audience)}{when}{caveat}{''.join(notes)}"


def _counted(claims: int) -> str:
    return f"{claims:,} claim{'s' * (claims != 1)}"


def _news(step: Step, audience: Audience, at: str | None) -> tuple[list[Revelation], str]:
    """The revelations to an audience at a story time, or else at the clock, and a few words for that time."""
    if time := step.time(at, "at"):
        return [Revelation(each, time.start, time.precision) for each in audience.hearers], f" ({step.show(time)})"
    return [Revelation(each, step.draft.clock.instant) for each in audience.hearers], ""


def _caveat(step: Step, claims: Sequence[Claim], audience: Audience) -> str:
    hidden = listed(each.name for each in unknown_to(step, audience, (uid for it in claims for uid in it.entities)))
    return f" (unseen until they know of {hidden})" if hidden else ""


def conceal_selection(step: Step, change: Selection) -> str:
    audience = _hearers(step, change.characters, change.party, "characters")
    if change.at is not None:
        raise refusal(ErrorCode.INVALID, "What is concealed was never known, so concealing has no time.", "at")
    chosen, said, what = _selected(step, change, revealing=False)
    for record in {each.uid: each for each in (*chosen, *(it for its in said.values() for it in its))}.values():
        if audience and not record.audience_at(step.draft.clock.instant).secret:
            message = "What is public cannot be kept from some. Conceal it from everyone, then reveal it to the others."
            raise refusal(ErrorCode.INVALID, message, "characters" if change.characters else "party")
        left = [each for each in record.revelations if audience and each.hearer not in audience.characters]
        _tell(step, record, [*left, Revelation(str(record.subject))] if isinstance(record, Memory) else left)
    return f"Conceal {what} from {step.whom(audience or EVERYONE)}"


def _tell(step: Step, record: Told, revelations: Iterable[Revelation]) -> None:
    if not (amended := record.but(**told(revelations))).says_the_same(record):
        step.draft.put(amended)


def _claim_or_ending(step: Step, uid: str, *path: str | int) -> Attributed:
    return step.draft.get(Attributed, uid) or step.claim(uid, *path)


def _hearers(step: Step, characters: Sequence[str] | None, party: str | None, field: str) -> Audience | None:
    """The characters named and the party's members today, or None where nobody is named."""
    hearers = step.characters(characters, field)
    if party:
        faction = step.entity(party, "party", kind=EntityKind.FACTION)
        step.touches.add(f"about:{faction.uid}")
        members = [
            str(tie.subject)
            for tie in step.draft.find(Relationship, By.REFERENCE, faction.uid)
            if (tie.type, tie.object) == ("MEMBER_OF", faction.uid) and step.draft.holds(tie)
        ]
        step.draft.load(By.ENTITY, members)
        people = [each.uid for each in map(step.draft.with_id, members) if each and each.kind == EntityKind.CHARACTER]
        if not people:
            raise refusal(ErrorCode.INVALID, f"No character is a MEMBER_OF {faction.name}.", "party")
        hearers += people
    return Audience.of(hearers) if hearers else None


def _selected(step: Step, change: Selection, revealing: bool) -> tuple[list[Told], dict[str, list[Claim]], str]:
    """The records that a selection names, the claims of each of its sources, and a few words for it."""
    records: list[Told] = []
    said: dict[str, list[Claim]] = {}
    what = []
    for at, mention in enumerate(change.entities or ()):
        entity = step.entity(mention, "entities", at)
        what.append(entity.name)
        if revealing:  # A secret added meanwhile must not go out with those that the reviewer saw.
            step.touches.add(f"about:{entity.uid}")
        if not revealing:
            records += entity.names  # That hides all about it, and leaves the rest as it was for its return.
        elif change.with_claims:
            records += [
                claim for claim in step.draft.find(Claim, By.REFERENCE, entity.uid) if _is_its(claim, entity.uid)
            ]
        else:
            records.append(entity.names[0])
    for at, uid in enumerate(change.sources or ()):
        (viewed,) = sources_by_id(step.draft.database, [(step.draft.view, uid)])
        if viewed is None:
            raise refusal(ErrorCode.NOT_FOUND, f"No source in this universe has the id {quoted(uid)}.", "sources", at)
        what.append(quoted(viewed.source.title))
        as_stored = SourceAudience(uid=uid, title=viewed.source.title, secret=viewed.source.secret)
        records.append(step.draft.get(SourceAudience, uid) or as_stored)
        if change.with_claims:
            claims = [each for each in _extracted_from(step, uid) if not valuing.is_sealed(step, each)]
            said[uid] = still_said(step.draft.database, step.draft.view, uid, claims) if revealing else claims
    if named := [_claim_or_ending(step, uid, "claims", at) for at, uid in enumerate(change.claims or ())]:
        records += named
        what += [_worded(step, each) for each in named[:_MOST_WORDED]]
        what += [f"{_counted(len(rest))} besides"] if (rest := named[_MOST_WORDED:]) else []
    if not what:
        raise refusal(ErrorCode.INVALID, "The selection is empty: give entities, sources or claims.")
    free = {record.uid: record for record in records if not valuing.is_sealed(step, record)}
    for at, uid in enumerate(change.claims or ()):
        if uid not in free:
            raise refusal(ErrorCode.INVALID, _SEALED, "claims", at)
    return list(free.values()), said, listed(what)


def _worded(step: Step, record: Attributed) -> str:
    if isinstance(record, Ending):
        return f"the end of {_worded(step, step.claim(record.claim))}"
    return quoted(step.sentence(record) if isinstance(record, Claim) else record.line(step.show), 160)


def _is_its(claim: Claim, entity: str) -> bool:
    """What is said of others, and anyone's memories, stay theirs."""
    if claim.retconned or isinstance(claim, Memory):
        return False
    return claim.subject == entity or (
        isinstance(claim, Relationship) and claim.type in SYMMETRIC and claim.object == entity
    )


def _extracted_from(step: Step, source: str) -> list[Claim]:
    draft = step.draft
    (rows,) = draft.database.ask(_EXTRACTED_FROM, [draft.view.ask(key=source)])
    found = [record for row in rows for record in draft.view.records(row["records"])]
    draft.remember(found)
    claims = (draft.peek(record.uid) for record in found)
    return [
        claim for claim in claims if isinstance(claim, Claim) and not (claim.retconned or isinstance(claim, Memory))
    ]
