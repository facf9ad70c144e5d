"""Works out what a list of changes would do, each seeing those before it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from graph.canon.claims import Name, Placement
from graph.canon.mentions import Mention, near_spellings
from graph.canon.records import Authority, EntityRecord, Record, SourceAudience
from graph.canon.resolver import Reason, Resolution, why_unbound
from graph.errors import ErrorCode, Problem, RefusedError, quoted, refusal
from graph.gate.changes import Change, Retcon
from graph.gate.details import Cited, Detailed
from graph.gate.draft import Effect
from graph.gate.foresight import foresee
from graph.gate.loops import claims_touched, find_loops
from graph.gate.preview import Preview
from graph.gate.proposal import Proposal
from graph.gate.rules import (
    contracting,
    creating,
    declaring,
    mending,
    merging,
    naming,
    revealing,
    revising,
    saying,
    scheduling,
    timekeeping,
    valuing,
)
from graph.gate.step import Desk, Step

_RULES: dict[str, Callable[[Step, Any], str]] = {
    "createEntity": creating.create,
    "editEntity": mending.edit,
    "renameEntity": naming.rename,
    "moveEntity": saying.add,
    "changeKind": mending.change_kind,
    "mergeEntities": merging.merge,
    "splitEntity": merging.split,
    "retireEntity": mending.retire,
    "relate": saying.add,
    "setState": saying.add,
    "addClaim": saying.add,
    "correctClaim": revising.correct,
    "endClaim": revising.end,
    "retcon": revising.retcon,
    "reveal": revealing.reveal,
    "revealSelection": revealing.reveal_selection,
    "concealSelection": revealing.conceal_selection,
    "setTimekeeping": timekeeping.set_timekeeping,
    "moveClock": timekeeping.move_clock,
    "scheduleEvent": scheduling.schedule_event,
    "setDeadline": scheduling.set_deadline,
    "meetDeadline": scheduling.meet_deadline,
    "setPresence": scheduling.set_presence,
    "cancelPlan": scheduling.cancel,
    "offerContract": contracting.offer,
    "moveContract": contracting.move,
    "declareState": declaring.declare,
    "changeValue": valuing.change_value,
    "chooseEnding": declaring.choose_ending,
}
_SURE_ENOUGH = 0.5
_MOST_SUGGESTIONS = 100
_MOST_AFFECTED = 500


@dataclass
class Outcome:
    preview: Preview
    pins: Mapping[str, str] = field(default_factory=dict)
    # What must not change between staging and committing, as `kind:key`.
    touches: set[str] = field(default_factory=set)
    moved: set[str] = field(default_factory=set)
    moved_the_clock: bool = False
    unknown: str | None = None
    # Automatic acceptance left it out of the draft, for a person to decide.
    held: bool = False

    @property
    def is_drafted(self) -> bool:
        """Whether it moved something in the draft, so that a problem with it is a cycle."""
        return bool(self.moved) or self.moved_the_clock


def plan(desk: Desk, proposals: Sequence[Proposal], cautious: bool = False) -> list[Outcome]:
    """Apply to the desk's draft every change that has no problem, or if cautious, no doubt either."""
    read = [_read(proposal) for proposal in proposals]
    pairs = list(zip(proposals, read, strict=True))
    foresee(desk, [(proposal, change) for proposal, change in pairs if isinstance(change, Change)])
    outcomes = [
        _attempt(Step(desk, proposal), change, cautious)
        if isinstance(change, Change)
        else Outcome(Preview(_as_written(proposal.input, desk.unmade), change), proposal.pins)
        for proposal, change in pairs
    ]
    # Only the end matters, so that two entities can trade places in one commit.
    for loop, problem in find_loops(desk.draft):
        culprits = [at for at, each in enumerate(outcomes) if each.moved & loop]
        for at in (culprits or [at for at, each in enumerate(outcomes) if each.moved_the_clock])[-1:]:
            outcomes[at].preview.problems.append(problem.under(*proposals[at].input))
    _suggest(desk, [outcome for outcome in outcomes if outcome.unknown][:_MOST_SUGGESTIONS])
    return outcomes


def _read(proposal: Proposal) -> Change | list[Problem]:
    try:
        return list(proposal.blocked) or Change.read(proposal.input)
    except RefusedError as error:
        return list(error.problems)


def _attempt(step: Step, change: Change, cautious: bool) -> Outcome:
    draft, began = step.draft, step.draft.clock.instant
    try:
        _weigh(step, change.body)
        preview = Preview(_applied(step, change))
        preview.receipt = step.receipt
    except RefusedError as error:
        draft.undo()
        summary = _as_written(step.proposal.input, step.desk.unmade)
        preview = Preview(summary, [each.under(change.name) for each in error.problems])
        step.affects, step.told, step.pins = [], [], {**step.proposal.pins, **step.pins}
        step.unknown = step.unknown if error.code == ErrorCode.UNKNOWN_ENTITY else None

    effects = draft.pending()
    preview.evidence, preview.confidence = step.evidence, step.confidence
    preview.affects, preview.told = step.affects[:_MOST_AFFECTED], step.told
    preview.show(
        draft,
        [(before or step.superseded.get(getattr(after, "slot", None)), after) for before, after in effects],
    )
    outcome = Outcome(preview, step.pins, step.touches | _touched(step, effects), unknown=step.unknown)
    outcome.held = cautious and _doubtful(step, effects)
    if outcome.held:
        draft.undo()
    else:
        outcome.moved = {str(each.subject) for each in claims_touched(draft, effects) if isinstance(each, Placement)}
        outcome.moved_the_clock = draft.clock.instant != began
        draft.keep()
    return outcome


def _applied(step: Step, change: Change) -> str:
    if not step.proposal.author.must_cite or step.evidence:
        return _RULES[change.name](step, change.body)
    try:
        _RULES[change.name](step, change.body)
    except RefusedError as error:
        # An agent's reach for a value that is not its own is recorded as that, evidence or none.
        if error.code == ErrorCode.NOT_OWNER:
            raise
    raise refusal(ErrorCode.EVIDENCE_REQUIRED, "An agent or an extractor must quote a passage or turn for each change.")


def _weigh(step: Step, body: object, *path: str) -> None:
    """Take in a change's evidence and confidence, wherever it carries them."""
    if isinstance(body, Cited):
        step.cite(body.evidence, *path)
    if isinstance(body, Detailed) and body.details:
        step.cite(body.details.evidence, *path, "details")
        if body.details.confidence is not None:
            step.confidence = body.details.confidence
    if isinstance(body, Retcon) and body.replace_with:
        _weigh(step, body.replace_with.body, *path, "replaceWith", body.replace_with.name)


def _touched(step: Step, effects: Sequence[Effect]) -> set[str]:
    touches = {f"record:{before.uid}" for before, _ in effects if before and before.uid in step.draft.stored}
    for before, after in effects:
        if isinstance(after, Name) and after.key != getattr(before, "key", None):
            touches.add(f"name:{after.key}")
    return touches


def _doubtful(step: Step, effects: Sequence[Effect]) -> bool:
    """Whether it is too unsure to accept unseen, or would alter or contradict canon rather than add to it."""
    unsure = step.confidence * step.author.weight < _SURE_ENOUGH
    alters = any(
        (before and not _fills_gaps(before, after))
        or (isinstance(after, SourceAudience) and not _is_introduced(step, after))
        for before, after in effects
    )
    supersedes = bool(step.affects) and not step.proposal.is_ruling
    return bool(effects) and (unsure or alters or step.goes_against_canon or supersedes)


def _fills_gaps(before: Record, after: Record | None) -> bool:
    """Whether an entity only gains a description or fields that it lacked."""
    if not (isinstance(after, EntityRecord) and type(before) is type(after)) or after.is_tombstone:
        return False
    return all(value in (None, vars(after)[name]) for name, value in vars(before).items() if name != "since")


def _is_introduced(step: Step, audience: SourceAudience) -> bool:
    """Whether an import is saying which characters were there for a secret source, such as a chat's."""
    cited = (step.desk.passages[uid] for uid, _ in step.evidence)
    is_its_own = any(passage and passage.source == audience.uid for passage in cited)
    return audience.secret and is_its_own and step.proposal.author.authority is Authority.SOURCE


def _suggest(desk: Desk, outcomes: Sequence[Outcome]) -> None:
    mentions = [Mention(desk.draft.view, str(outcome.unknown)) for outcome in outcomes]
    for outcome, mention, near in zip(outcomes, mentions, near_spellings(desk.draft.database, mentions), strict=True):
        message = why_unbound(mention.text, Resolution(Reason.NEW, candidates=near)).message
        outcome.preview.problems[0] = replace(outcome.preview.problems[0], message=message)


def _as_written(raw: Mapping[str, Any], names: Mapping[str, str]) -> str:
    """A summary of a change that could not be planned."""
    name, body = next(iter(raw.items()), ("change", None))
    fields = body.items() if isinstance(body, Mapping) else ()
    said = (f"{key} {quoted(names.get(value, value))}" for key, value in fields if isinstance(value, str))
    return f"{name}: {', '.join(said)}"
