"""Asks "what if": checks the changes, tries them in a fork, and stores what followed."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from datetime import UTC, datetime
from typing import Any

from graph.access.viewer import Viewer
from graph.access.views import Standpoint, open_view
from graph.canon.entity_reads import entities_by_id
from graph.connections.connections import require_connection
from graph.errors import ErrorCode, RefusedError, refusal
from graph.ids import new_id
from graph.inputs import Input, Note, Title
from graph.store.database import Database, Store
from graph.store.latches import latched
from graph.universes.universes import require_universe
from graph.what_ifs.models import WhatIf, WhatIfStatus
from graph.what_ifs.storing import add_what_if, check_room
from graph.what_ifs.trials import Supposal, Trial, check_supposal, tried
from nlp.progress import Progress, silent
from play.copilot.polishing import Draft, polished
from play.copilot.what_ifs import aims, plans, powers, sides, truths
from play.copilot.what_ifs.contrasts import Contrast
from play.copilot.what_ifs.pictures import Picture
from play.copilot.what_ifs.reports import Consequence, ConsequenceKind, ConsequenceTerm, Report
from play.copilot.what_ifs.supposing import changes_meant

MOST_OF_A_KIND = 20
_LONGEST_TITLE = 200


class _Question(Input):
    sentence: Note | None = None
    title: Title | None = None
    as_of: int | None = None
    connection: Title | None = None


def ask_what_if(
    store: Store,
    viewer: Viewer,
    ref: str,
    raw: Mapping[str, Any],
    changes: Sequence[Mapping[str, Any]] = (),
    progress: Progress = silent,
) -> WhatIf:
    viewer.must_keep("ask what if")
    universe, asked = require_universe(store, viewer, ref), _Question.read(raw)
    if bool(asked.sentence) == bool(changes):
        raise refusal(ErrorCode.INVALID, "Give either a sentence or some changes.", "sentence")
    if asked.connection:
        require_connection(store, asked.connection)
    # One at a time, so that no keeper can have more than one copy of a universe.
    with latched(store, f"{universe.uid}/what-if"):
        universe = require_universe(store, viewer, universe.uid)
        check_room(store, universe.uid)
        view = open_view(store, viewer, universe, Standpoint(asked.as_of))
        changes = changes_meant(store, view, asked.sentence) if asked.sentence else changes
        title = asked.title or " ".join((asked.sentence or "").split())[:_LONGEST_TITLE]
        supposal = Supposal(title or "What if", view.head, changes)
        summaries = check_supposal(store, viewer, universe, supposal)
        with tried(store, viewer, universe, supposal, progress) as trial:
            report = report_on(store, trial)
    what_if = WhatIf(
        universe=universe.uid,
        uid=new_id("wif"),
        created_at=datetime.now(UTC),
        title=title or summaries[0][:_LONGEST_TITLE],
        author=viewer.name,
        status=WhatIfStatus.OPEN,
        basis=view.head,
        changes=list(changes),
        summaries=summaries,
        report=_reworded(store, viewer, universe.uid, asked.connection, report).model_dump(mode="json"),
    )
    return add_what_if(store, what_if)


def report_on(database: Database, trial: Trial) -> Report:
    before, after = Picture.of(database, trial.before), Picture.of(database, trial.after)
    missing = [uid for uid in before.entities if uid not in after.entities]
    survivors = entities_by_id(database, [(after.view, uid) for uid in missing])
    both = Contrast(before, after, frozenset(uid for uid, each in zip(missing, survivors, strict=True) if each))
    sections: dict[str, Iterable[Consequence]] = {
        "Losses": powers.losses(both),
        "Leaders": powers.leaders(both),
        "Holdings": powers.holdings(both),
        "Blocs": sides.blocs(database, both),
        "Conflicts": sides.quarrels(database, both),
        "Goals": aims.goals(both),
        "Threads": aims.threads(database, both),
        "Endings": aims.endings(database, both),
        "Things due": plans.fell_due(both, trial.fallen),
        "Plans": plans.plans(both),
        "Secrets": truths.secrets(both),
        "Contradictions": truths.contradictions(database, both),
    }
    found: list[Consequence] = []
    notes = []
    for name, section in sections.items():
        try:
            found += section
        except RefusedError as error:
            # One analysis that is past its limit does not cost the others.
            notes.append(f"{name} are left out. {error}")
    return _sorted(found, notes)


def _sorted(found: Iterable[Consequence], notes: list[str]) -> Report:
    terms, kinds = list(ConsequenceTerm), list(ConsequenceKind)
    kept, seen = [], Counter[ConsequenceKind]()
    for each in sorted(dict.fromkeys(found), key=lambda each: (terms.index(each.term), kinds.index(each.kind))):
        seen[each.kind] += 1
        if seen[each.kind] <= MOST_OF_A_KIND:
            kept.append(each)
    cut = [
        f"{total - MOST_OF_A_KIND:,} more of the kind {kind} are left out."
        for kind, total in seen.items()
        if total > MOST_OF_A_KIND
    ]
    return Report(consequences=tuple(kept), notes=(*notes, *cut))


def _reworded(store: Store, viewer: Viewer, universe: str, connection: str | None, report: Report) -> Report:
    drafts = [Draft(each.text, [ground.text for ground in each.grounds]) for each in report.consequences]
    words = polished(store, viewer, universe, connection, "a vivid sentence or two on what would follow", drafts)
    pairs = zip(report.consequences, words.texts, strict=True)
    return Report(
        consequences=tuple(each.model_copy(update={"text": text}) for each, text in pairs),
        notes=(*report.notes, *filter(None, [words.problem])),
        model=words.model,
    )
