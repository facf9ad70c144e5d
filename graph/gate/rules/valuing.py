"""Writes to declared values. Whichever change makes one, it is clamped, owned and as secret as declared."""

from collections.abc import Iterator
from contextlib import contextmanager

from graph.canon.arrangements import arrangements
from graph.canon.audience import EVERYONE, NOBODY, Audience
from graph.canon.claims import Claim, State
from graph.canon.records import Authority, Record
from graph.canon.vocabulary import WORLD, state_key, state_slot
from graph.errors import ErrorCode, RefusedError, listed, quoted, refusal
from graph.gate.details import Details
from graph.gate.lookups import By
from graph.gate.rules.repeating import say
from graph.gate.step import NO_DETAILS, Step
from graph.gate.story_changes import ChangeValue
from graph.library.traits import a_kind
from graph.state.declarations import Declared, Held, Meter, Track, ValueVisibility
from graph.state.records import EndingDeclaration, ValueDeclaration
from graph.state.values import value_in
from nlp.names import fold

_LONGEST_LIST = 2_000


def audience_of(declared: Declared) -> Audience:
    return EVERYONE if declared.visibility is ValueVisibility.PUBLIC else NOBODY


def _owns(step: Step, declaration: ValueDeclaration) -> bool:
    return fold(step.proposal.author.name) in map(fold, declaration.declared.owners)


def _is_agent(step: Step) -> bool:
    return step.proposal.author.authority is Authority.SYSTEM


def _declaration(step: Step, key: str) -> ValueDeclaration | None:
    draft, uid = step.draft, ValueDeclaration.id_of(fold(state_key(key)))
    draft.load(By.KIND, [ValueDeclaration.KIND])
    if draft.peek(uid) is None and _is_agent(step) and not draft.view.sees_all:
        # An agent knows of the hidden values that it owns, though not what they stand at.
        (every,) = arrangements(draft.database, [(draft.view.as_keeper(), ValueDeclaration.KIND)])
        hidden = next((each for each in every if each.uid == uid), None)
        return hidden if isinstance(hidden, ValueDeclaration) and _owns(step, hidden) else None
    found = draft.peek(uid)
    return found if isinstance(found, ValueDeclaration) else None


def declaration_of(step: Step, record: Record) -> ValueDeclaration | None:
    if not isinstance(record, State) or (declaration := _declaration(step, record.key)) is None:
        return None
    holder = step.draft.with_id(record.subject) if record.subject else None
    return declaration if declaration.declared.is_for(holder.kind if holder else None) else None


def is_sealed(step: Step, record: Record) -> bool:
    """Whether its audience is for a declaration to say, and not for a reveal."""
    return isinstance(record, ValueDeclaration | EndingDeclaration) or declaration_of(step, record) is not None


def guard(step: Step, claim: Claim, instead: str | None = None) -> None:
    """Before a state is revised: an agent must own it, and some revisions give way to a write."""
    if declaration := declaration_of(step, claim):
        _must_own(step, declaration)
        if instead:
            raise refusal(ErrorCode.INVALID, f"{declaration.title} is a declared value. {instead}", "claim")


def _must_own(step: Step, declaration: ValueDeclaration) -> None:
    if _is_agent(step) and not _owns(step, declaration):
        owners = step.draft.view.sees_all and listed(declaration.declared.owners)
        message = f"{step.proposal.author.name} is not an owner of {declaration.title}, and may not write it."
        raise refusal(ErrorCode.NOT_OWNER, message + (f" Owners: {owners}." if owners else ""), "key")


def set_value(step: Step, declaration: ValueDeclaration, state: State, details: Details | None) -> Claim:
    """A setState whose key is declared."""
    _must_own(step, declaration)
    with _options_withheld(step, declaration):
        wanted = declaration.declared.parse(state.value, "value")
    before = _before(step, declaration, state.subject, details)
    return _write(step, declaration, state.subject, wanted, details or NO_DETAILS, before)


def change_value(step: Step, change: ChangeValue) -> str:
    declaration = _declaration(step, change.key)
    if declaration is None:
        raise refusal(ErrorCode.NOT_FOUND, f"No meter, clock or track is called {quoted(change.key)}.", "key")
    _must_own(step, declaration)
    declared, entity = declaration.declared, step.entity(change.entity, "entity") if change.entity else None
    if not declared.is_for(entity.kind if entity else None):
        whose = {"WORLD": "the world, so name no entity", "ENTITY": "each entity, so name one"}
        message = f"{declaration.title} is declared for {whose.get(declared.per) or a_kind(declared.per)}."
        raise refusal(ErrorCode.KIND_MISMATCH, message, "entity")
    details = (change.details or NO_DETAILS).model_copy(update={"rationale": change.why})
    subject = entity.uid if entity else None
    before = _before(step, declaration, subject, details)
    with _options_withheld(step, declaration):
        wanted = _wanted(declared, before, change)
    state = _write(step, declaration, subject, wanted, details, before)
    if change.to is None:
        # A step up or down is as good from wherever the value stands by then.
        step.touches.discard(f"slot:{state.slot}")
    what = f"{entity.name}'s {declaration.title}" if entity else declaration.title
    if not step.receipt:
        return f"Change {what}: {change.why}"
    before, after = step.receipt["before"], step.receipt["after"]
    bound = f", as far as it goes towards {step.receipt['requested']}" * (step.receipt["requested"] != after)
    return f"Change {what}{f' from {before}' if before else ''} to {after}{bound}: {change.why}"


@contextmanager
def _options_withheld(step: Step, declaration: ValueDeclaration) -> Iterator[None]:
    """What a track may yet come to hold is a spoiler."""
    try:
        yield
    except RefusedError as error:
        if step.draft.view.sees_all or not isinstance(declaration.declared, Track):
            raise
        raise refusal(
            ErrorCode.INVALID, f"{declaration.title} cannot be changed so.", *error.problems[0].field
        ) from None


def _before(step: Step, declaration: ValueDeclaration, subject: str | None, details: Details | None) -> Held:
    start = step.time(details.valid_from if details else None, "details", "validFrom")
    holder = step.draft.holder(state_slot(subject or WORLD, declaration.title), start.start if start else None)
    return value_in(declaration.declared, holder)


def _wanted(declared: Declared, before: Held, change: ChangeValue) -> Held:
    edits_a_list = change.add is not None or change.remove is not None
    if (change.to is not None) + (change.by is not None) + edits_a_list != 1:
        raise refusal(ErrorCode.INVALID, "Give one of to, by, and add or remove.")
    if change.to is not None:
        return declared.parse(change.to, "to")
    if change.by is not None:
        if not isinstance(before, int | float):
            raise refusal(ErrorCode.INVALID, "A track has no number to change by. Give to, add or remove.", "by")
        return before + change.by
    if not (isinstance(declared, Track) and isinstance(before, tuple)):
        raise refusal(ErrorCode.INVALID, "Only a track that is a list is added to or taken from.", "add")
    if any("," in each for each in change.add or ()):
        raise refusal(ErrorCode.INVALID, "An item of a list cannot hold a comma.", "add")
    items = {fold(item): item for item in (declared.item(each, "add") for each in change.add or ())}
    gone = {fold(declared.item(each, "remove")) for each in change.remove or ()}
    held = {fold(item): item for item in before}
    return tuple(item for key, item in (held | items | held).items() if key not in gone)


def _write(
    step: Step, declaration: ValueDeclaration, subject: str | None, wanted: Held, details: Details, before: Held
) -> Claim:
    declared = declaration.declared
    audience = audience_of(declared)
    if step.audience(details, audience) != audience and not (step.replacing and details.visibility is None):
        message = f"{declaration.title} is declared {declared.visibility.lower()}, and each of its values is so."
        raise refusal(ErrorCode.INVALID, message, "details")
    after = declared.clamp(wanted) if isinstance(declared, Meter) and isinstance(wanted, int | float) else wanted
    state = State(subject=subject, key=declaration.title, value=declared.write(after))
    if len(state.value) > _LONGEST_LIST:
        raise refusal(ErrorCode.TOO_LARGE, f"A track holds at most {_LONGEST_LIST:,} characters.")
    if audience.secret and not step.draft.view.sees_all:
        # The proposer may not know where it stands, so they are shown no outcome.
        state.value = "changed"
        step.sign(state, audience, details)
        state.derive()
        return state
    step.receipt = {
        "key": declaration.title,
        "entity": subject and {"id": subject, "name": step.draft.name_of(subject)},
        "before": None if before is None else declared.write(before),
        "requested": declared.write(wanted),
        "after": state.value,
        "by": step.proposal.author.name,
        "why": details.rationale,
    }
    return say(step, state, audience, details)
